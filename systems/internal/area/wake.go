package area

// Waking the bodies in an area that has changed or moved.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// region is a place where the effect of an area with some filter has changed.
type region struct {
	box    physics.Bounds
	filter collider.Filter
}

// Disturb belongs before and after a change to a collider. If that is an area, the next WakeDisturbed wakes what is in it.
func (s *Store) Disturb(id collider.ID) {
	if _, found := s.search(id); found {
		s.DisturbNear(id, s.colliders.Of(id).Bounds(s.colliders.Frame(id)))
	}
}

// DisturbNear is Disturb for a change within a box of the world.
func (s *Store) DisturbNear(id collider.ID, box physics.Bounds) {
	if _, found := s.search(id); found {
		s.disturbed = append(s.disturbed, region{box, s.colliders.Of(id).Filter})
		if s.colliders.Is(id, collider.Static) {
			s.version++
		}
	}
}

// WakeDisturbed adds the bodies in the disturbed regions to [body.Store.Waking], and restarts the sleep timers of those that are awake.
func (s *Store) WakeDisturbed() { s.wake(false) }

// WakeUnderMoving wakes the sleepers in each area that the last tick has moved.
func (s *Store) WakeUnderMoving() {
	for i := range s.rows {
		id := s.rows[i].Collider
		if of := s.colliders.Carrier(id); s.bodies.Status[of].Moves() && s.bodies.Stillness[of].Seconds == 0 {
			def := s.colliders.Of(id)
			s.disturbed = append(s.disturbed, region{def.Bounds(s.colliders.Frame(id)).Union(def.Bounds(s.colliders.StartFrame(id))), def.Filter})
		}
	}
	s.wake(true)
}

func (s *Store) wake(onlySleepers bool) {
	if len(s.disturbed) == 0 {
		return
	}
	// A body counts by the circle round all of it, as its centre of mass may lie in none of its shapes.
	for i := range s.bodies.Status {
		id, status := body.ID(i), &s.bodies.Status[i]
		if status.Kind != body.Dynamic || onlySleepers && status.Sleep != body.Asleep {
			continue
		}
		center := s.bodies.Center(id).Center
		box := physics.Bounds{Min: center, Max: center}.Inflate(s.bodies.Of(id).Radius + s.bodies.Settings(id).Center.Distance(s.bodies.Of(id).Pivot))
		for k := range s.disturbed {
			if r := &s.disturbed[k]; r.box.Overlaps(box) && s.feels(id, &r.filter) {
				s.bodies.Wake(id)
				break
			}
		}
	}
	s.disturbed = s.disturbed[:0]
}

// feels reports whether an area with some filter may act on a body.
func (s *Store) feels(of body.ID, filter *collider.Filter) bool {
	for id := range s.colliders.OfBody(of) {
		if filter.Meets(&s.colliders.Of(id).Filter) {
			return true
		}
	}
	return s.colliders.Own(of) == 0 && filter.Meets(&shapeless)
}
