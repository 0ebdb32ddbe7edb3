package body

// Taking float32's rounding out of a fast body's motion.
//
// The solver adds nearly the same small gain to a large velocity in every sub-step, so
// it rounds the same way each time, and the error grows as an acceleration would.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// entrance is how a body's centre moved when it entered the solver, and when that was.
type entrance struct {
	position, velocity physics.Vec2
	time               float64
}

// noteEntrance keeps in float64 the path on which a fast dynamic body enters the solver.
func (s *Store) noteEntrance(id ID, path *physics.Motion, l *tuning.Lengths) {
	if status := &s.Status[id]; s.Steps.Refining && path.Velocity.LengthSquared() > l.Fast*l.Fast && status.Kind == Dynamic && !status.Is(InCrowd) {
		s.Steps.fast[id] = 1
		s.Steps.entrances[id] = entrance{path.Position, path.Velocity, s.Clock.From}
	}
}

// TakeFast yields, once each, the bodies that were fast when they entered the solver in this tick.
func (s *Store) TakeFast(yield func(ID) bool) {
	for i := range table.Marked(s.Steps.fast) {
		s.Steps.fast[i] = 0
		if !yield(ID(i)) {
			return
		}
	}
}

// Refine follows Leave, for a body that TakeFast yields. Along a unit normal, and across
// it, it puts the body back on its parabola if the solver has left it there but for rounding.
func (s *Store) Refine(id ID, normal physics.Vec2) {
	from, acceleration, state := &s.Steps.entrances[id], s.Motion[id].Acceleration, &s.State[id]
	seconds := s.Clock.Duration - from.time
	free := physics.Motion{Position: from.position, Velocity: from.velocity, Acceleration: acceleration}.After(seconds)
	rounding := tuning.StepRounding * float64(s.Clock.SubSteps()) * max(from.velocity.Length(), free.Velocity.Length())
	at, velocity := s.Center(id), state.Velocity
	for _, axis := range [2]physics.Vec2{normal, normal.Perp()} {
		speed, distance := axis.Dot(free.Velocity.Sub(velocity)), axis.Dot(free.Position.Sub(at.Center))
		if math.Abs(speed) <= rounding && math.Abs(distance) <= rounding*s.Clock.Duration {
			velocity = velocity.AddScaled(axis, speed)
			at.Center = at.Center.AddScaled(axis, distance)
		}
	}
	s.SetState(id, at, velocity, state.Spin)
	s.MarkChanged(id)
}
