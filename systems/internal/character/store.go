package character

// The characters of a world, and their part in a tick.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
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
	Rows     []Character
	steering bool // in this tick
	agent    agent
}

// agent works on one character at a time. It writes that body's State, path and traits, and adds pushes and events.
type agent struct {
	*Character
	*body.State
	shape physics.Shape
	dt    float64
	surroundings

	bodies    *body.Store
	colliders *collider.Store
	contacts  *contact.Store
	pairs     *broad.Phase
	forces    *force.Forces
	impacts   *ccd.Phase
	events    *event.Queue
	rules     *surface.Rules
	lengths   *tuning.Lengths
}

// NewStore returns an empty store. The caller makes it the Listener of impacts.
func NewStore(bodies *body.Store, colliders *collider.Store, contacts *contact.Store, pairs *broad.Phase, forces *force.Forces,
	impacts *ccd.Phase, events *event.Queue, rules *surface.Rules, l *tuning.Lengths,
) *Store {
	return &Store{agent: agent{
		bodies: bodies, colliders: colliders, contacts: contacts, pairs: pairs, forces: forces, impacts: impacts, events: events, rules: rules, lengths: l,
	}}
}

func (a *agent) frame() physics.Pose { return a.bodies.Frame(a.Body) }

// agentFor returns the agent, set to work on a character.
func (s *Store) agentFor(ch *Character) *agent {
	a := &s.agent
	a.Character = ch
	a.State = &a.bodies.State[ch.Body]
	a.shape = a.colliders.Of(a.colliders.First(ch.Body)).Shape
	a.dt = a.bodies.Clock.Duration
	return a
}

func (s *Store) search(id body.ID) (at int, found bool) {
	identity := s.agent.bodies.Identity
	return slices.BinarySearchFunc(s.Rows, identity[id].Serial, func(ch Character, serial uint64) int { return cmp.Compare(identity[ch.Body].Serial, serial) })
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
	bodies := s.agent.bodies
	switch at, found := s.search(id); {
	case !found && controls == nil, found && controls != nil && s.Rows[at].Controls == *controls:
		return
	case found && controls != nil:
		s.Rows[at].Controls = *controls
	case found:
		s.agent.contacts.ReopenBody(id)
		s.Rows = slices.Delete(s.Rows, at, at+1)
		bodies.Status[id].Traits = 0
	default:
		s.agent.contacts.ReopenBody(id)
		s.Rows = slices.Insert(s.Rows, at, Character{Body: id, Controls: *controls})
		bodies.Status[id].Traits = body.Exact
	}
	bodies.Wake(id)
}

// BeginTick begins a tick, in which the characters are steered or not. It wakes those that have something to do.
func (s *Store) BeginTick(steering bool) {
	s.steering = steering
	for i := range s.Rows {
		a := s.agentFor(&s.Rows[i])
		a.tickState = tickState{}
		a.Shift = physics.Vec2{}
		if !steering {
			a.Memory = Memory{}
			continue
		}
		a.orient()
		if a.prompted() {
			a.bodies.Wake(a.Body)
		}
	}
}

// Steer sets the Velocity with which each character starts the tick, and its acceleration. It follows Prompt, once islands have been woken.
func (s *Store) Steer() {
	for i := range s.Rows {
		switch a := s.agentFor(&s.Rows[i]); {
		case !s.steering:
		case a.bodies.Status[a.Body].Sleep == body.Awake:
			a.steer()
		case a.Ground != 0 && a.weight > 0: // in case it is woken in mid-tick
			a.walking, a.stood = true, true
			a.floor = a.Normal
			a.forces.Accelerate(a.bodies, a.Body, a.up.Scale(a.weight).Project(a.along(a.Normal)), 0)
		}
		s.agent.setTraits()
	}
}

// EndTick finds each character's footing as the tick ends.
func (s *Store) EndTick() {
	for i := range s.Rows {
		if a := s.agentFor(&s.Rows[i]); s.steering && a.bodies.Status[a.Body].Moves() {
			a.settle()
		}
	}
}

func (a *agent) setTraits() {
	traits := &a.bodies.Status[a.Body].Traits
	table.SetBits(traits, body.Airborne, !a.walking)
	table.SetBits(traits, body.PassesOneWay, a.passes)
}

// orient sets the character's axes and weight for a tick.
func (a *agent) orient() {
	def := a.bodies.Of(a.Body)
	gravity := a.forces.Gravity.Scale(def.GravityScale)
	down := cmp.Or(gravity, def.Acceleration, a.forces.Gravity)
	a.topDown = down == physics.Vec2{}
	a.up = cmp.Or(down, physics.Vec2{Y: 1}).Unit().Neg()
	a.right = a.up.Perp()
	if a.right.X < 0 || a.right.X == 0 && a.right.Y < 0 {
		a.right = a.right.Neg()
	}
	a.weight = max(0, -gravity.Add(def.Acceleration).Dot(a.up))
}

// prompted reports whether the character must be awake for this tick.
func (a *agent) prompted() bool {
	if a.Controls.Move != 0 || a.Heading == (physics.Vec2{}) { // the latter has never been steered
		return true
	}
	for id := range a.contacts.OfBody(a.Body) {
		c := &a.contacts.Rows[id]
		other := c.Colliders[table.Bit(c.Bodies[0] == a.Body)]
		if c.Touches() && !c.Sensor() && a.colliders.Pending(other) != 0 && a.bodies.Status[c.Other(a.Body)].Kind == body.Kinematic {
			return true
		}
	}
	return false
}
