package solver

// The solver's part in the beginning and the end of a tick.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// H returns the length of the sub-step that the impulses are for.
func (s *Solver) H() float64 { return s.h }

// SetH changes that. Each constraint must be read before, and written after.
func (s *Solver) SetH(h float64) {
	s.h = h
	between := kernel.Soften(tuning.ContactHertz, tuning.ContactDamping, h)
	fixed := kernel.Soften(tuning.FixedHertz, tuning.FixedDamping, h)
	s.softness = [classes]kernel.Softness{dynamicClass: between, kinematicClass: fixed, staticClass: fixed}
}

// BeginTick readies the batches for [Solver.Review]. It follows SetStances for each body that moves.
func (s *Solver) BeginTick() {
	s.Limits = kernel.NewLimits(s.bodies.Clock.Duration, s.h, s.lengths)
	if s.count == 0 {
		return
	}
	if s.bodies.Clock.Tick%tuning.RepartitionEvery == 0 {
		s.repartition()
	}
	s.eachKinematic(s.setStance) // it may be still
}

// SetStances notes for the review where these bodies stand, which have just been launched. Workers may call it at once.
func (s *Solver) SetStances(ids []body.ID) {
	if s.count == 0 {
		return
	}
	for _, id := range ids {
		if s.bodies.Status[id].Resting > 0 && int(id) < len(s.stances) {
			s.setStance(id)
		}
	}
}

func (s *Solver) setStance(id body.ID) {
	stance, path := &s.stances[id], &s.bodies.Motion[id].Path
	stance.X, stance.Y = path.Position.X, path.Position.Y
	stance.VX, stance.VY = float32(path.Velocity.X), float32(path.Velocity.Y)
	stance.Angle, stance.Spin, stance.Swing = 0, 0, 0
	stance.Crowding = s.bodies.Status[id].Crowding()
	if radius := s.bodies.Of(id).TurnRadius; radius != 0 {
		stance.Angle, stance.Spin = path.Angle, float32(path.AngularVelocity)
		stance.Swing = float32(radius * math.Abs(path.AngularVelocity))
	}
}

// eachKinematic visits the kinematic body of each constraint that has one.
func (s *Solver) eachKinematic(visit func(body.ID)) {
	for number, end := s.span(kinematicClass); number < end; number++ {
		batch := &s.batches[number]
		for index := range batch.Len() {
			a, b := batch.Bodies(index)
			if s.bodies.Status[a].Kind != body.Kinematic {
				a = b
			}
			visit(a)
		}
	}
}

// Review is [kernel.Batch.Review] for where the bodies begin this tick. Workers may call it at once, for different shares.
func (s *Solver) Review(batch *kernel.Batch, from, to int) {
	batch.Review(from, to, s.stances, &s.Limits)
}

// Conclude ends the sub-steps of a tick. It marks as Flagged the constraints that may have begun or ceased to touch.
func (s *Solver) Conclude() {
	s.prepared = false
	s.workers.Run(s.Shares(), 1, s.concludeJob)
}

func (s *Solver) conclude(from, to int) {
	for share := from; share < to; share++ {
		batches := s.Share(share)
		for i := range batches {
			if batches[i].Len() > 0 {
				batches[i].Conclude(s.bodies.Steps.Now, &s.Limits)
			}
		}
	}
}
