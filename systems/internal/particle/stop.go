package particle

// Stopping a fast carrier at what it will hit. It would otherwise push the particles behind that, and leave behind those that it holds.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// stop is a line that a carrier's centre may not cross. It moves along its normal at a speed. The zero value stops nothing.
type stop struct {
	point, normal physics.Vec2
	speed         float64
}

// stopOf returns where a dynamic body would first hit a shape in this tick, if it would otherwise go deep into that.
func (s *Scene) stopOf(id body.ID) (first stop) {
	bodies, colliders, meter := s.engine.Bodies, s.engine.Colliders, s.engine.Lengths.Meter
	by, earliest := bodies.State[id].Velocity.Scale(s.seconds), 1.0
	if by.Length() < wallDepth*meter {
		return stop{}
	}
	for part := range colliders.OfBody(id) {
		def := colliders.Of(part)
		if def.Sensor || def.Shape == (physics.Shape{}) {
			continue
		}
		s.filter = query.Filter{Filter: def.Filter, Skip: colliders.Identity[part].Owner}
		hits := s.engine.Query.Trace(def.Shape, colliders.Frame(part), by, &s.filter, true)
		for i := range hits {
			hit, allowed := &hits[i], bodyDepth
			if colliders.Is(hit.Collider, collider.Static) {
				allowed = wallDepth
			}
			other := colliders.Carrier(hit.Collider)
			speed := bodies.State[other].Velocity.Dot(hit.Normal)
			depth := float64(speed*s.seconds) - float64(by.Dot(hit.Normal)*(1-hit.Time))
			if hit.Time < earliest && depth > allowed*meter && other != id && colliders.CanCollide(part, hit.Collider) {
				first, earliest = stop{bodies.Center(id).Center.AddScaled(by, hit.Time), hit.Normal, speed}, hit.Time
			}
		}
	}
	return first
}

// hold returns where a carrier's centre goes in place of some point, in a step of some seconds. Once it is at its stop, it goes along with that.
func (c *Carrier) hold(center physics.Vec2, seconds float64) physics.Vec2 {
	at := &c.stop
	at.point = at.point.AddScaled(at.normal, at.speed*seconds)
	depth := at.point.Sub(center).Dot(at.normal)
	if depth <= 0 {
		return center
	}
	c.Velocity = c.Velocity.AddScaled(at.normal, max(at.speed-c.Velocity.Dot(at.normal), 0))
	return center.AddScaled(at.normal, depth)
}
