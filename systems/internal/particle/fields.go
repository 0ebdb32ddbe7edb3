package particle

// What areas do to a particle.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// Probe is what an area needs to know of a particle.
type Probe struct {
	// Shape is what water acts on. It may be the zero Shape.
	Shape              physics.Shape
	Mass, GravityScale float64
	Filter             collider.Filter
}

// AnyArea reports whether an area may act within a box in this tick. Where none does, Acceleration is just gravity.
func (s *Scene) AnyArea(box physics.Bounds) bool {
	s.subject.Path, s.subject.Radius = physics.Motion{Position: box.Center()}, max(box.Size().X, box.Size().Y)/2
	return s.areas != nil && s.areas.Near(&s.subject)
}

// Acceleration returns what gravity, fields, attractors and water do to a particle in this tick.
func (s *Scene) Acceleration(probe *Probe, position, velocity physics.Vec2) physics.Vec2 {
	b, own := &s.subject, s.gravity.Scale(probe.GravityScale)
	b.Path = physics.Motion{Position: position, Velocity: velocity, Acceleration: own}
	b.Radius = probe.Shape.Bounds(physics.Pose{}).Max.Length()
	if s.areas == nil || !s.areas.Near(b) {
		return own
	}
	b.Mass, b.Gravity, b.GravityScale, b.Held = probe.Mass, s.gravity, probe.GravityScale, true
	b.Pieces = append(b.Pieces[:0], area.Piece{Shape: probe.Shape, Filter: probe.Filter})
	return own.Add(s.areas.Effect(b).Linear)
}
