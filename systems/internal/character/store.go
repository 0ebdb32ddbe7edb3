package character

// The characters of a world, and their part in a tick.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/ccd"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Store holds every character.
type Store struct {
	// Rows is in order of creation.
	Rows       []Character
	places     []int32 // by body: where its row was as the last tick began, which saves a search if it is still there
	steering   bool    // in this tick
	controller controller

	walkers  table.Sparse[Walker]
	near     []contact.ID // of one walker
	ahead    []wall
	slipping []body.ID
}

// controller works on one character at a time. It writes that body's State, path and traits, and adds
// accelerations and events.
type controller struct {
	*Character
	*body.State
	outline []ownShape
	dt      float64
	surroundings
	reach  kinematicReach
	walker *Character // lets a walker use the probes; it is made for the first that does

	bodies    *body.Store
	colliders *collider.Store
	contacts  *contact.Store
	pairs     *broad.Phase
	forces    *force.Forces
	areas     *area.Store
	impacts   *ccd.Phase
	events    *event.Queue
	rules     *surface.Rules
	lengths   *tuning.Lengths
}

// NewStore returns an empty store. The caller makes it the Listener of impacts.
func NewStore(bodies *body.Store, colliders *collider.Store, contacts *contact.Store, pairs *broad.Phase, forces *force.Forces,
	areas *area.Store, impacts *ccd.Phase, events *event.Queue, rules *surface.Rules, l *tuning.Lengths,
) *Store {
	return &Store{controller: controller{
		bodies: bodies, colliders: colliders, contacts: contacts, pairs: pairs, forces: forces, areas: areas,
		impacts: impacts, events: events, rules: rules, lengths: l,
	}}
}

// controllerFor returns the controller, set to work on a character. Its probes also need findOutline or prepareProbes.
func (s *Store) controllerFor(ch *Character) *controller {
	c := &s.controller
	c.Character = ch
	c.State = &c.bodies.State[ch.Body]
	c.dt = c.bodies.Clock.Duration
	return c
}

func (s *Store) search(id body.ID) (at int, found bool) {
	if int(id) < len(s.places) && int(s.places[id]) < len(s.Rows) && s.Rows[s.places[id]].Body == id {
		return int(s.places[id]), true
	}
	identity := s.controller.bodies.Identity
	// A search by index copies no row, and a row is large.
	return sort.Find(len(s.Rows), func(i int) int { return cmp.Compare(identity[id].Serial, identity[s.Rows[i].Body].Serial) })
}

// Of returns a body's character, or nil.
func (s *Store) Of(id body.ID) *Character {
	if at, found := s.search(id); found {
		return &s.Rows[at]
	}
	return nil
}

// Control gives a dynamic body with a shape a controller, or new controls for the one that it has. Nil takes it away.
func (s *Store) Control(id body.ID, controls *Controls) {
	bodies := s.controller.bodies
	switch at, found := s.search(id); {
	case !found && controls == nil, found && controls != nil && s.Rows[at].Controls == *controls:
		return
	case found && controls != nil:
		old := s.Rows[at].Controls
		s.Rows[at].Controls = *controls
		old.Abilities = cmp.Or(old.Abilities, controls.Abilities)
		if old == *controls {
			return
		}
	case found:
		s.controller.contacts.ReopenBody(id)
		s.Rows = slices.Delete(s.Rows, at, at+1)
		bodies.Status[id].Traits = 0
	default:
		s.controller.contacts.ReopenBody(id)
		s.Rows = slices.Insert(s.Rows, at, Character{Body: id, Controls: *controls})
		bodies.Status[id].Traits = body.Exact
	}
	bodies.Wake(id)
}

// BeginTick begins a tick, in which the characters are steered or not. It wakes those that have something to do.
func (s *Store) BeginTick(steering bool) {
	s.steering = steering
	s.controller.populous = len(s.Rows) >= tuning.CrowdBodies
	if steering {
		s.wakeWalkers()
	}
	for i := range s.Rows {
		c := s.controllerFor(&s.Rows[i])
		table.Extend(&s.places, int(c.Body)+1)
		s.places[c.Body] = int32(i)
		c.tickState = tickState{}
		c.Shift = physics.Vec2{}
		if !steering {
			c.Memory = Memory{}
			continue
		}
		if c.needsWaking() {
			c.bodies.Wake(c.Body)
		}
	}
}

// Steer sets the Velocity with which each character starts the tick, and its acceleration. It follows
// BeginTick, once islands have been woken.
func (s *Store) Steer() {
	for i := range s.Rows {
		c := s.controllerFor(&s.Rows[i])
		if s.steering {
			c.orient()
		}
		switch {
		case !s.steering:
		case c.bodies.Status[c.Body].Sleep == body.Awake:
			c.steer()
		case c.Ground != 0 && c.weight > 0: // in case it is woken in mid-tick
			c.walking = true
			c.stood = true
			c.floor = c.Normal
			c.forces.Accelerate(c.bodies, c.Body, c.up.Scale(c.weight).Project(c.along(c.Normal)).Add(c.turnedGravity), 0)
		}
		s.controller.setTraits()
	}
	if s.steering {
		s.steerWalkers()
	}
}

// EndTick finds the ground, wall and ceiling of each character that moved.
func (s *Store) EndTick() {
	s.controller.reach.known = false
	for i := range s.Rows {
		if c := s.controllerFor(&s.Rows[i]); s.steering && c.bodies.Status[c.Body].Moves() {
			c.endTick()
		}
	}
}

// setTraits tells the rest of the engine how to treat the body.
func (c *controller) setTraits() {
	traits := &c.bodies.Status[c.Body].Traits
	table.SetBits(traits, body.Packed, c.packed)
	table.SetBits(traits, body.Airborne, !c.walking)
	table.SetBits(traits, body.PassesOneWay, c.passesOneWay)
}

// needsWaking reports whether the character must be awake for this tick.
func (c *controller) needsWaking() bool {
	if c.Controls.Move != 0 || c.Dashing > 0 || c.Heading == (physics.Vec2{}) { // with no Heading it has never been steered
		return true
	}
	// A kinematic body that it touches may have been edited to move.
	for id := range c.contacts.Near(c.Body, true) {
		con := &c.contacts.Rows[id]
		other := con.Colliders[table.Bit(con.Bodies[0] == c.Body)]
		if con.Touches() && !con.Sensor() && c.colliders.Pending(other) != 0 && c.bodies.Status[con.Other(c.Body)].Kind == body.Kinematic {
			return true
		}
	}
	return false
}
