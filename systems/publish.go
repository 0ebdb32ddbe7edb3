package systems

// Writing the engine's results to the components.

import (
	"math"
	"sync/atomic"

	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/fetch"
)

type publisher struct {
	publishing []*engine.Body
	publishJob func(from, to int)
	overshot   atomic.Bool // some of them are past a limit
}

// publish writes the State of these bodies to their components.
func (s *state) publish(bodies []*engine.Body) {
	if s.publishJob == nil {
		s.publishJob = s.publishSome
	}
	s.publishing = bodies
	s.engine.Share(len(bodies), s.publishJob)
	if !s.overshot.Swap(false) {
		return
	}
	for _, b := range bodies {
		if !withinLimits(&b.State) { // it is read again, and sits out
			s.tables[b.Table].mark(int(b.Row))
		}
	}
}

func (s *state) publishSome(from, to int) {
	bodies := s.publishing
	for i := from; i < to; i++ {
		if i%fetch.Every == 0 {
			fetch.Ahead(bodies, i, engine.StateLines)
		}
		b := bodies[i]
		t, row := s.tables[b.Table], b.Row
		t.position.put(row, b.Position)
		t.velocity.put(row, b.Velocity)
		if t.spin != nil {
			t.rotation.put(row, b.Angle)
			t.spin.put(row, b.Spin)
		}
		// The sum is a quick test that nearly every body passes.
		size := math.Abs(b.Position.X) + math.Abs(b.Position.Y) + math.Abs(b.Velocity.X) + math.Abs(b.Velocity.Y) + math.Abs(b.Angle) + math.Abs(b.Spin)
		if !(size <= MaxAngularVelocity) && !withinLimits(&b.State) {
			s.overshot.Store(true)
		}
	}
}

func withinLimits(s *engine.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}
