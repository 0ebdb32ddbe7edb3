package soft

// Finding the shapes that a body may meet.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
)

// wayOf returns how a rigid body may be displaced from where its State has it: by a vector, and by a distance more in any direction.
// Before the engine's tick that is the way ahead, and afterwards the way back.
func (s *world) wayOf(id body.ID) (by physics.Vec2, spread float64) {
	bodies := s.engine.Bodies
	radius, seconds := bodies.Of(id).Radius, bodies.Clock.Duration
	switch {
	case s.standIns.resolved && bodies.Status[id].Moves():
		from, to := bodies.Motion[id].Origin, bodies.Center(id)
		return from.Center.Sub(to.Center), float64(min(math.Abs(to.Angle-from.Angle), 2) * radius)
	case s.standIns.resolved || !s.mayMove(id):
		return by, 0
	}
	state := &bodies.State[id]
	fall := float64(s.accelerationOf(id).Linear.Length() * seconds * seconds)
	return state.Velocity.Scale(seconds), fall + float64(min(math.Abs(state.Spin)*seconds, 2)*radius)
}

func (s *world) listFast() {
	all := &s.standIns
	all.fast = all.fast[:0]
	for id := range body.ID(s.engine.Bodies.Rows()) {
		if status := &s.engine.Bodies.Status[id]; status.Kind == body.Static || status.Sleep == body.Asleep {
			continue
		}
		if by, spread := s.wayOf(id); by.Length()+spread > slowTravel*s.engine.Lengths.Pixel {
			for c := range s.engine.Colliders.OfBody(id) {
				all.fast = append(all.fast, c)
			}
		}
	}
}

// reachOf returns the box that a collider, where its State has it, must overlap if it is to enter another box in this tick.
func (s *world) reachOf(id collider.ID, box physics.Bounds) physics.Bounds {
	by, spread := s.wayOf(s.engine.Colliders.Carrier(id))
	return box.Union(box.Offset(by.Neg())).Inflate(spread)
}

// collidersNear returns, in order of creation, those that a body does not ignore and that may enter a box. The list is good until the next call.
func (s *world) collidersNear(b *Body, box physics.Bounds) []collider.ID {
	all, colliders := &s.standIns, s.engine.Colliders
	all.found = append(s.engine.Pairs.Search(box.Inflate(float64(slowTravel*s.engine.Lengths.Pixel)), all.found[:0]), all.fast...)
	all.found = slices.DeleteFunc(all.found, func(id collider.ID) bool {
		def := colliders.Of(id)
		return colliders.Body[id] == b.Frame || !b.Filter.Meets(&def.Filter) || !def.Bounds(colliders.Frame(id)).Overlaps(s.reachOf(id, box))
	})
	slices.SortFunc(all.found, func(x, y collider.ID) int {
		return cmp.Compare(colliders.Identity[x].Serial, colliders.Identity[y].Serial)
	})
	return slices.Compact(all.found)
}

// childrenNear returns those of a collider that may enter a box. The list is good until the next call.
func (s *world) childrenNear(id collider.ID, box physics.Bounds) []collider.Child {
	all, colliders := &s.standIns, s.engine.Colliders
	all.children = colliders.Of(id).Children(s.reachOf(id, box).ToLocal(colliders.Frame(id)), all.children[:0])
	return all.children
}

// Find implements [dynamics.Surroundings].
func (s *world) Find(seeker *dynamics.Body, box physics.Bounds) {
	b, colliders := s.bodyOf(seeker), s.engine.Colliders
	for _, id := range s.collidersNear(b, box) {
		if colliders.Of(id).Sensor || s.exempt(b, id) {
			continue
		}
		carrier, identity := colliders.Carrier(id), colliders.Identity[id]
		frame, home := colliders.Frame(id), s.centerFrame(carrier)
		o := dynamics.Obstacle{Serial: identity.Serial, Owner: identity.Owner, SurfaceSpeed: colliders.Of(id).SurfaceSpeed}
		o.Local.Rotation = physics.Turn(colliders.Angle(id) - s.engine.Bodies.State[carrier].Angle)
		for i, end := range &b.ends {
			o.Holds[i] = b.Ends[i].Tied && s.carrierOf(end.To) == carrier
		}
		for _, child := range s.childrenNear(id, box) {
			if !child.Sensor {
				o.Child, o.Tile, o.Shape, o.Side, o.Friction = child.Number, child.Tile, child.Shape, child.Side, s.frictionOf(id, child.Material)
				o.Local.Position, o.Rigid = home.ToLocal(frame.ToWorld(child.Offset)), s.standInFor(carrier)
				s.ballast(carrier, b)
				s.steady(carrier, b.forceOn(identity.Serial))
				b.Obstacles = append(b.Obstacles, o)
			}
		}
	}
}

// exempt reports whether a pin or a joint keeps a body from colliding with a collider.
func (s *world) exempt(b *Body, id collider.ID) bool {
	colliders := s.engine.Colliders
	return colliders.Body[id] != body.World && colliders.Exempt.Get(b.Frame, colliders.Body[id]) != 0 || slices.ContainsFunc(b.bonds, func(to bond) bool {
		carrier := s.carrierOf(to.entity)
		return !to.collide && (uint64(to.entity) == colliders.Identity[id].Owner || carrier != body.World && carrier == colliders.Body[id])
	})
}

// Meet implements [dynamics.Surroundings].
func (s *world) Meet(first, second *dynamics.Body) bool {
	a, b := s.bodyOf(first), s.bodyOf(second)
	return a.Filter.Meets(&b.Filter) && s.engine.Colliders.Exempt.Get(a.Frame, b.Frame) == 0 &&
		!slices.ContainsFunc(a.bonds, func(to bond) bool { return to.other == b && !to.collide })
}

// anyIntruder reports whether the tick has brought a solid collider near a body that slept through it.
func (s *world) anyIntruder(b *Body) bool {
	for _, id := range s.collidersNear(b, b.Bounds) {
		if by, spread := s.wayOf(s.engine.Colliders.Carrier(id)); by.Length()+spread > b.Radius && !s.engine.Colliders.Of(id).Sensor {
			return true
		}
	}
	return false
}
