package solver

// The passes of a sub-step, and the order in which they take the batches.

import (
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// bodyGrain is the fewest bodies that are worth a worker, for a loop that does little to each.
const bodyGrain = 4 * tuning.Grain

// schedule is what Prepare works out for the passes.
type schedule struct {
	prepared   bool
	usedColors uint16      // a bit for each colour that some partition has
	order      []scheduled // the other batches that are not empty
	firstFixed int         // the first of those with an immovable body
	rolling    []lane      // the constraints that resist rolling, in order of colour
	strayed    []byte      // for each of Steps.Active
	pass       kernel.Pass
	warming    bool // the running pass is the warm start
	repeats    int  // how many more sub-steps may repeat the last one's gain, in place of a warm start
}

type scheduled struct {
	number int
	class  class
}

func (at scheduled) overflow() bool { return at.number%groupSize == Overflow }

// jobs are the loops that workers share, bound once so that running one allocates nothing.
type jobs struct {
	massesJob, accelerateJob, repeatJob, moveJob, concludeJob parallel.Job
	passJob                                                   parallel.GroupJob
}

func (s *Solver) bindJobs() {
	s.jobs = jobs{s.updateMasses, s.accelerate, s.repeat, s.move, s.conclude, s.passPartitions}
}

// IncludeKinematics puts the kinematic bodies of the constraints in the solver.
func (s *Solver) IncludeKinematics() {
	s.eachKinematic(func(id body.ID) { s.bodies.Include(id, s.lengths) })
}

// Prepare readies the passes. It comes before the first sub-step of a tick, and
// before any other for which constraints were added. All their bodies must be in the solver.
func (s *Solver) Prepare() {
	s.prepared, s.repeats = true, 0
	s.workers.Run(s.Shares(), 1, s.massesJob)
	s.usedColors, s.firstFixed = 0, 0
	s.order, s.rolling = s.order[:0], s.rolling[:0]
	table.Reserve(&s.order, min(groupSize, len(s.batches)))
	for color := range colors {
		for number := classes*groupSize + color; number < len(s.batches); number += groupSize {
			if s.batches[number].Len() > 0 {
				s.usedColors |= 1 << color
				s.listRolling(number)
			}
		}
	}
	for c := range class(classes) {
		for number, end := s.span(c); number < end; number++ {
			if s.batches[number].Len() > 0 {
				s.order = append(s.order, scheduled{number, c})
				s.firstFixed += int(table.Bit(c < kinematicClass))
				s.listRolling(number)
			}
		}
	}
}

func (s *Solver) listRolling(number int) {
	for k, marks := range s.batches[number].Marks {
		for i := range table.Bits(marks.Rolling) {
			s.rolling = append(s.rolling, lane{int32(number + 1), int32(k*kernel.Lanes + i)})
		}
	}
}

func (s *Solver) updateMasses(from, to int) {
	for share := from; share < to; share++ {
		batches := s.Share(share)
		for i := range batches {
			batches[i].UpdateMasses(0, len(batches[i].Marks), s.bodies.Steps.Now)
		}
	}
}

func (s *Solver) softPass() kernel.Pass {
	return kernel.SoftPass(float32(s.h), float32(s.lengths.Recovery)/s.softness[dynamicClass].Rate, float32(1/s.lengths.Hardening))
}

// Solve stops closing and pushes overlap out. Afterwards no body is about to
// sink further than slop into an immovable one. Where a kinematic and a static
// body disagree, the static one wins.
func (s *Solver) Solve() {
	s.solveTwice(s.softPass(), s.softPass())
	floor := kernel.NewFloor(float32(s.h), s.lengths)
	for round, lifted := 0, true; round < tuning.FloorRounds && lifted; round++ {
		lifted = false
		for _, at := range s.order[s.firstFixed:] {
			lifted = s.batches[at.number].EnforceFloor(s.bodies.Steps.Now, &floor) || lifted
		}
		if lifted { // those impulses are not stored
			s.repeats = 0
		}
	}
}

// Move takes each body to the end of the sub-step, and appends those that have gone further than the broadphase has searched.
func (s *Solver) Move(strayed []body.ID) []body.ID {
	active := s.bodies.Steps.Active
	s.strayed = table.Resize(s.strayed, cap(active))[:len(active)]
	s.workers.Split(len(active), bodyGrain, s.moveJob)
	for i := range table.Marked(s.strayed) {
		strayed = append(strayed, active[i])
	}
	return strayed
}

func (s *Solver) move(from, to int) {
	steps := &s.bodies.Steps
	kernel.Move(steps.Now, steps.Before, steps.Drives, steps.Active[from:to], s.strayed[from:to], float32(s.h))
}

// Relax takes back the speed that pushing out of overlap gave.
func (s *Solver) Relax() {
	s.solveTwice(kernel.RigidPass(float32(s.h), true), kernel.RigidPass(float32(s.h), false))
}

// solveTwice makes one pass over all constraints, and a second over those with an
// immovable body: a body that slides over tiles keeps meeting new ones, which have no impulses to start from.
func (s *Solver) solveTwice(first, second kernel.Pass) {
	for _, at := range s.rolling {
		s.batches[at.batch-1].SolveRolling(int(at.index), s.bodies.Steps.Now)
	}
	s.pass = first
	s.passAll()
	s.pass = second
	s.passInOrder(s.order[s.firstFixed:])
}

func (s *Solver) passAll() {
	if s.usedColors != 0 {
		s.workers.Together(len(s.partitions)/2, s.passJob)
	}
	s.passInOrder(s.order)
}

func (s *Solver) passInOrder(order []scheduled) {
	for _, at := range order {
		s.passBatch(&s.batches[at.number], at.overflow())
	}
}

// passPartitions is one worker's part of a pass over the partitions. In each
// colour it begins with those whose bodies others may have too. By the time that
// it has done the rest, those others have long done theirs.
func (s *Solver) passPartitions(w *parallel.Member) {
	first, end := w.Share(len(s.partitions))
	bordering := s.bordering(first, end)
	pass := func(color int, partitions uint64) {
		for ; partitions != 0; partitions &= partitions - 1 {
			s.passBatch(&s.Share(bits.TrailingZeros64(partitions))[color], false)
		}
	}
	for steps, left := 0, s.usedColors; left != 0; steps, left = steps+1, left&(left-1) {
		color := bits.TrailingZeros16(left)
		w.Await(steps)
		pass(color, bordering)
		w.Step()
		pass(color, (1<<end-1<<first)&^bordering)
	}
}

func (s *Solver) passBatch(batch *kernel.Batch, overflow bool) {
	switch {
	case batch.Len() == 0:
	case s.warming:
		batch.WarmStart(s.bodies.Steps.Now, overflow)
	default:
		batch.Solve(s.bodies.Steps.Now, &s.pass, overflow)
	}
}
