package character

// The controller of a character that is seen from above. A walker is an ordinary body with no friction, so that a
// crowd of them costs little more than a pile. The controller only chooses its acceleration, and remembers nothing.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Walker is what the game asks of one, with the defaults filled in.
type Walker struct {
	Move         physics.Vec2 // no longer than 1
	Speed        float64
	RunUp, Force float64 // accelerations: its own, which may be infinite, and the most with which it pushes
	Corner       float64
	WindDrift    float64
}

// Walker returns a body's controls, for reading, or nil if it is no walker.
func (s *Store) Walker(id body.ID) *Walker { return s.walkers.Get(id) }

// Walkers returns how many there are.
func (s *Store) Walkers() int { return len(s.walkers.IDs) }

// ControlWalker makes a dynamic body with a shape a walker, or gives it new controls. Nil takes them away.
func (s *Store) ControlWalker(id body.ID, controls *Walker) {
	switch old := s.walkers.Get(id); {
	case old == nil && controls == nil, old != nil && controls != nil && *old == *controls:
		return
	case controls == nil:
		s.walkers.Remove(id)
	default:
		s.walkers.Set(id, *controls)
	}
	// Where it stands against a corner, its acceleration says which way it is going.
	table.SetBits(&s.controller.bodies.Status[id].Traits, body.Airborne, controls != nil)
	s.controller.bodies.Wake(id)
}

// wakeWalkers wakes those that are told to move, and keeps them awake.
func (s *Store) wakeWalkers() {
	for i, id := range s.walkers.IDs {
		if s.walkers.Values[i].Move != (physics.Vec2{}) {
			s.controller.bodies.Wake(id)
		}
	}
}

// steerWalkers sets the Velocity and the acceleration of each awake walker. None depends on what another was given.
func (s *Store) steerWalkers() {
	bodies, forces, dt := s.controller.bodies, s.controller.forces, s.controller.bodies.Clock.Duration
	for i, id := range s.walkers.IDs {
		if bodies.Status[id].Sleep != body.Awake {
			continue
		}
		w, state, ambient := &s.walkers.Values[i], &bodies.State[id], forces.AmbientOf(id)
		external, _ := forces.Applied(bodies.Settings(id), id)
		external = external.Add(ambient.Linear)
		own, way := w.Move.Scale(w.Speed), s.inTheWay(id, w.Move)
		if way.walls != (physics.Vec2{}) {
			own = s.easeIntoCorner(id, own, way.walls)
		}
		if way.headOn && w.Corner > 0 && !way.walkers {
			s.slipping = append(s.slipping, id)
		}
		target := own.Add(ambient.Floor).Add(ambient.Flow).AddScaled(ambient.Wind, w.WindDrift)

		var drive physics.Vec2
		if way == (obstruction{}) {
			state.Velocity, drive = force.Approach(state.Velocity, target, external, w.RunUp, dt)
			drive = drive.Sub(external)
		} else {
			drive = w.push(&way, target.Sub(state.Velocity).Scale(1/dt).Sub(external).Add(way.resistance))
		}
		forces.Accelerate(bodies, id, drive, 0)
	}
	for _, id := range s.slipping { // last, as this moves them
		s.slipPast(id, s.walkers.Get(id))
	}
	s.slipping = s.slipping[:0]
}

// obstruction is what a walker is heading into.
type obstruction struct {
	// These sum the normals toward immovable bodies, and toward dynamic ones that are no walkers.
	walls, loads    physics.Vec2
	resistance      physics.Vec2 // how hard it has been pushing those, as an acceleration
	walkers, headOn bool
}

// push returns the acceleration of a walker that has something in its way, given that which would bring it to its speed. Its
// velocity is then never set at once, which would push without limit, and would make it coast out of a corner in every tick.
func (w *Walker) push(way *obstruction, needed physics.Vec2) physics.Vec2 {
	if way.walkers && way.loads == (physics.Vec2{}) { // it gives way to the sides too, or a crowd would wedge itself in a door
		if length, most := needed.Length(), min(w.RunUp, float64(w.Force*tuning.JostlingShare)); length > most {
			return needed.Scale(most / length)
		}
		return needed
	}
	into, most := way.loads.Unit(), w.Force
	if into == (physics.Vec2{}) {
		into, most = cmp.Or(way.walls, w.Move).Unit(), w.RunUp
	}
	across := into.Perp()
	return into.Scale(max(-w.RunUp, min(needed.Dot(into), most))).AddScaled(across, max(-w.RunUp, min(needed.Dot(across), w.RunUp)))
}

// inTheWay looks at what a walker touches in the direction of its Move, and lists in s.ahead the walls that are near.
func (s *Store) inTheWay(of body.ID, move physics.Vec2) (way obstruction) {
	if move == (physics.Vec2{}) {
		return way
	}
	c := &s.controller
	s.near, s.ahead = s.near[:0], s.ahead[:0]
	surrounded := c.bodies.Status[of].Resting >= tuning.SurroundedContacts
	for id := range c.contacts.OfBody(of) {
		con := &c.contacts.Rows[id]
		if !con.Touches() && !con.Fixed || !con.Blocks() {
			continue
		}
		if other := con.Other(of); s.walkers.Get(other) == nil {
			s.near = append(s.near, id)
		} else if !way.walkers {
			way.walkers = c.bodies.State[other].Position.Sub(c.bodies.State[of].Position).Dot(move) > 0
		}
		if way.walkers && surrounded { // it can only jostle, whatever else it touches
			return way
		}
	}
	c.contacts.Sort(s.near)
	var m manifold.Manifold
	direction := move.Unit()
	for _, id := range s.near {
		c.contacts.Load(id, &m)
		con, normal := &c.contacts.Rows[id], m.Normal
		if con.Bodies[0] != of {
			normal = normal.Neg()
		}
		switch against, at := normal.Dot(direction), c.contacts.Centers(id); {
		case against < tuning.UprightSine:
		case !con.Fixed:
			way.loads = way.loads.Add(normal)
			way.resistance = way.resistance.AddScaled(normal, m.Load()*c.bodies.Of(of).InvMass)
		case con.Touches() && m.GapAt(at[0], at[1]) <= c.lengths.Touch:
			way.walls, way.headOn = way.walls.Add(normal), way.headOn || against > tuning.HeadOnCosine
		default:
			s.ahead = append(s.ahead, wall{id, normal, max(m.GapAt(at[0], at[1]), 0)})
		}
	}
	return way
}

// wall is one that a walker does not touch yet.
type wall struct {
	contact contact.ID
	normal  physics.Vec2 // into it
	gap     float64
}

// easeIntoCorner returns a walker's own velocity, slowed if the wall that it slides along leads it into a corner that will hold it.
// At full speed it would coast out of a blunt corner along the other wall, be driven back, and never come to rest.
func (s *Store) easeIntoCorner(of body.ID, own, touched physics.Vec2) physics.Vec2 {
	c, share := &s.controller, 1.0
	sliding := own.Sub(own.Project(touched))
	for _, next := range s.ahead {
		if closing := sliding.Dot(next.normal); closing > 0 && own.Sub(own.Project(next.normal)).Dot(touched) > 0 && s.juts(of, next.contact, touched.Unit()) {
			share = min(share, (float64(tuning.CornerApproach*next.gap/c.bodies.Clock.Duration)+c.lengths.Creep)/closing)
		}
	}
	return own.AddScaled(sliding, share-1)
}

// juts reports whether the other shape of a walker's contact stands out from the wall that it touches, as the next tile of that wall does not.
func (s *Store) juts(of body.ID, id contact.ID, into physics.Vec2) bool {
	var own, other surface.Part
	contacts := s.controller.contacts
	side, at := int(table.Bit(contacts.Rows[id].Bodies[1] == of)), contacts.Centers(id)
	contacts.SetPart(&own, id, side, at[side])
	contacts.SetPart(&other, id, 1-side, at[1-side])
	return surface.Along(&own, &other, into, at[side].Center).Depth > s.controller.lengths.Slop
}

// slipPast moves a walker that heads squarely into a wall toward the end of that, if the end is within its Corner.
func (s *Store) slipPast(id body.ID, w *Walker) {
	if s.controller.walker == nil {
		s.controller.walker = new(Character)
	}
	*s.controller.walker = Character{Body: id}
	c, l := s.controllerFor(s.controller.walker), s.controller.lengths
	c.topDown = true
	c.findOutline()
	c.findObstacles(w.Corner + l.Margin)
	// Other bodies give way, and another walker may have been moved already.
	c.obstacles = slices.DeleteFunc(c.obstacles, func(o obstacle) bool { return !o.fixed })
	direction := w.Move.Unit()
	_, wall := c.sweep(c.Position, direction.Scale(2*l.Slop))
	if wall.obstacle == nil || wall.corner {
		return // a round shape slides round a corner by itself
	}
	ahead, least, best := wall.normal.Scale(-l.Margin/2), math.Inf(1), physics.Vec2{}
	for _, side := range [2]physics.Vec2{wall.normal.Perp(), wall.normal.PerpBack()} {
		// It is not led against the way that the stick leans.
		if need := c.clearance(ahead, side, w.Corner); need < least && side.Dot(direction) > -tuning.UprightSine {
			least, best = need, side
		}
	}
	if best == (physics.Vec2{}) {
		return
	}
	shift := best.Scale(min(least, float64(w.Speed*c.dt)))
	free, _ := c.sweep(c.Position, shift)
	c.Position = c.Position.AddScaled(shift, free)
	c.pairs.Follow(id)
	for at := range c.contacts.OfBody(id) {
		if con := &c.contacts.Rows[at]; con.Fixed && con.Set == contact.Resting { // its plane goes on past the end of the wall
			c.contacts.Reopen(at)
		}
	}
}

// clearance returns how far to one side the character must move to overlap nothing once it has gone ahead. It is infinite if that is more than most.
func (c *controller) clearance(ahead, side physics.Vec2, most float64) (need float64) {
	for moved := true; moved; {
		moved = false
		for i := range c.outline {
			for k := range c.obstacles {
				o, own := &c.obstacles[k], c.outline[i].at(c.Position.Add(ahead).AddScaled(side, need))
				if o.oneWay() || !c.meets(&c.outline[i], o) || physics.Nearest(o.Shape, o.Pose, own.Shape, own.Pose, 0).Depth <= c.lengths.Touch {
					continue
				}
				need += max(surface.Along(&o.Part, &own, side, c.Position).Depth, c.lengths.Touch)
				moved = true
				if !(need <= most) {
					return math.Inf(1)
				}
			}
		}
	}
	return need
}
