package solver

// Beginning a sub-step: each body gains what its acceleration and its contacts' stored impulses give.

import (
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// WarmStart begins a sub-step. It adds to each body's velocity what its acceleration gives, and applies the impulses that
// each contact needed in the last sub-step. With undisturbed, the caller says that only this solver has changed a velocity since the last call.
//
// Normals and arms stay the same within a tick. So if no constraint has changed, the two together are just
// what each body gained in the last sub-step, and one pass over the bodies does for the pass over the constraints.
func (s *Solver) WarmStart(undisturbed bool) {
	active := len(s.bodies.Steps.Active)
	if undisturbed && s.repeats > 0 && s.count >= tuning.RepeatConstraints {
		s.repeats--
		s.workers.Split(active, bodyGrain, s.repeatJob)
		return
	}
	s.repeats = tuning.MostRepeats
	s.workers.Split(active, bodyGrain, s.accelerateJob)
	s.warming = true
	s.passAll()
	s.warming = false
	for _, at := range s.rolling {
		s.batches[at.batch-1].WarmStartRolling(int(at.index), s.bodies.Steps.Now)
	}
}

func (s *Solver) accelerate(from, to int) {
	steps := &s.bodies.Steps
	kernel.Accelerate(steps.Now, steps.Before, steps.Drives, steps.Active[from:to])
}

func (s *Solver) repeat(from, to int) {
	steps := &s.bodies.Steps
	kernel.Repeat(steps.Now, steps.Before, steps.Active[from:to])
}
