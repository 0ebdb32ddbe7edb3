package particle

// Stopping a fast carrier at a wall. It would otherwise push the particles behind that, and leave behind those that it holds.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// stop is a line that a carrier's centre may not cross. The zero value stops nothing.
type stop struct{ point, normal physics.Vec2 }

// stopOf returns where a dynamic body would first hit a static shape in this tick, if it is too fast to ignore that.
func (s *Scene) stopOf(id body.ID) (first stop) {
	colliders, by, earliest := s.engine.Colliders, s.engine.Bodies.State[id].Velocity.Scale(s.seconds), 1.0
	if by.Length() < stoppedRange*s.engine.Lengths.Meter {
		return stop{}
	}
	// The index has every static shape, so the search need not look elsewhere.
	unindexed := s.engine.Query.Unindexed
	s.engine.Query.Unindexed = false
	for part := range colliders.OfBody(id) {
		def := colliders.Of(part)
		if def.Sensor || def.Shape == (physics.Shape{}) {
			continue
		}
		s.filter = query.Filter{Filter: def.Filter, Skip: colliders.Identity[part].Owner}
		hits := s.engine.Query.Trace(def.Shape, colliders.Frame(part), by, &s.filter, true)
		for i := range hits {
			hit := &hits[i]
			// A floor that it slides along, or barely sinks into, is no wall.
			depth := -by.Dot(hit.Normal) * (1 - hit.Time)
			if hit.Time < earliest && depth > stoppedRange/2*s.engine.Lengths.Meter && colliders.Is(hit.Collider, collider.Static) && colliders.CanCollide(part, hit.Collider) {
				first, earliest = stop{s.engine.Bodies.Center(id).Center.AddScaled(by, hit.Time), hit.Normal}, hit.Time
			}
		}
	}
	s.engine.Query.Unindexed = unindexed
	return first
}

// hold returns where a carrier's centre goes in place of some point, and takes away its speed into the wall once it is there.
func (c *Carrier) hold(center physics.Vec2) physics.Vec2 {
	depth := c.stop.point.Sub(center).Dot(c.stop.normal)
	if depth <= 0 {
		return center
	}
	c.Velocity = c.Velocity.AddScaled(c.stop.normal, max(-c.Velocity.Dot(c.stop.normal), 0))
	return center.AddScaled(c.stop.normal, depth)
}
