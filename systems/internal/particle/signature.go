package particle

// Telling whether anything has changed round particles that sleep.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Signature is a hash. It depends on no id, so it can be saved.
type Signature uint64

// With returns the signature of what s stands for, followed by some numbers.
func (s Signature) With(numbers ...float64) Signature {
	for _, x := range numbers {
		s = s.WithBits(math.Float64bits(x + 0)) // adding 0 turns -0 into 0
	}
	return s
}

// WithBits is With for a whole number.
func (s Signature) WithBits(bits uint64) Signature {
	s = (s + 1 + Signature(bits)) * 0x9E3779B97F4A7C15
	return s ^ s>>29
}

// Sign returns the signature of all that may act on particles in a box: gravity, solids, sensors and areas.
// It also reports whether a body that has a speed, or is dynamic and awake, may be in the box, in which case the signature means nothing.
// It belongs after Begin or Settle, and makes no carrier.
func (s *Scene) Sign(box physics.Bounds, filter collider.Filter) (sum Signature, moving bool) {
	colliders := s.engine.Colliders
	sum, moving = s.signOutlines(box, filter)
	for _, id := range s.search(box) {
		def, frame := colliders.Of(id), colliders.Frame(id)
		if !filter.Meets(&def.Filter) {
			continue
		}
		if of := colliders.Carrier(id); s.mayMove(of) {
			moving = moving || len(s.childrenNear(id, box.Inflate(s.rangeOf(of)))) > 0
			continue
		}
		// Adding makes the order of the colliders count for nothing.
		for _, child := range s.childrenNear(id, box) {
			part := child.Placed(frame)
			bounds, center := part.Shape.Bounds(part.Pose), part.Pose.ToWorld(part.Shape.Centroid())
			sum += signArea(s.engine.Areas.Of(id)).With(bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y, center.X, center.Y).
				With(part.Shape.Area(), frame.Rotation.Apply(physics.Vec2{X: 1}).Y, child.Side.X, child.Side.Y, def.SurfaceSpeed).
				WithBits(uint64(table.Bit(child.Sensor))).WithBits(uint64(child.Tile.Kind))
		}
	}
	return sum.With(s.gravity.X, s.gravity.Y), moving
}

func (s *Scene) mayMove(id body.ID) bool {
	status := &s.engine.Bodies.Status[id]
	return status.Kind == body.Dynamic && status.Sleep != body.Asleep || status.Kind == body.Kinematic && s.engine.Bodies.HasSpeed(id)
}

func signArea(def *area.Def) (sum Signature) {
	if def == nil {
		return 0
	}
	for _, scope := range [...]area.Scope{def.Field.Scope, def.Attractor.Scope} {
		sum = sum.With(float64(table.Bit(scope.ReplaceGravity)), float64(scope.Priority), float64(scope.TileKind))
	}
	water := &def.Water
	return sum.With(water.Density, water.Drag, water.Flow.X, water.Flow.Y, float64(water.TileKind)).
		With(def.Field.Acceleration.X, def.Field.Acceleration.Y, def.Attractor.Strength)
}

// WakeIn wakes the bodies that reach into a box. It belongs after Begin, where particles that may have held one up are gone.
func (s *Scene) WakeIn(box physics.Bounds) {
	s.wakeOutlines(box)
	colliders := s.engine.Colliders
	for _, id := range s.search(box) {
		if of := colliders.Carrier(id); s.engine.Bodies.Status[of].Sleep == body.Asleep && len(s.childrenNear(id, box)) > 0 {
			s.engine.Bodies.Wake(of)
		}
	}
}
