// Package solver holds resting contacts apart, in sub-steps, with soft
// constraints and warm starting (Catto's "soft step").
//
// Contacts are packed eight to a bundle, no two of which move the same body,
// so that a bundle is solved at once in vector lanes or lane by lane in plain
// Go, with the same bits.
package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/crew"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Solver is the working state of one tick. Only the residents outlast it.
type Solver struct {
	// Bodies[0] stands for every static body.
	Bodies []Body
	// Before is Bodies as the present sub-step found them.
	Before []Body
	Drives []Drive
	// Stances is by ID.
	Stances []Stance

	halls         []hall
	lodgings      []lodging // by ID
	slots         []int32   // by ID
	moved, seated bool
	wings         []wing
	residents     int
	limits        limits

	bundles     []bundle
	placed      []colorRun // the colours of those
	firstFixed  int        // the first of those with an immovable body, plus one
	firstPlaced int        // the first bundle of the last Place
	rollers     []roller
	colors      coloring

	h             float32
	slop, pushOut float32
	softness      [footings]softness
	strayed       []byte

	crew     *crew.Crew
	jobs     struct{ accelerate, move, weigh, seat, conclude, warmStart, solve crew.Job }
	teamJobs struct{ warmStart, solve crew.TeamJob }
	span     []bundle // what the running job works on
	pass     pass
}

// colorRun is the bundles of one colour.
type colorRun struct {
	from, to int
	stage    int
}

// softness is a damped spring, as an implicit step of it: the speed asked for
// each unit of overlap, and the share of a rigid contact's impulse that is given up.
type softness struct{ rate, give float32 }

func soften(hertz, damping, h float64) softness {
	omega := 2 * math.Pi * hertz
	lag := float64(2*damping) + float64(h*omega)
	return softness{float32(omega / lag), float32(1 / (1 + float64(h*omega*lag)))}
}

// Reset takes out all but the residents.
func (s *Solver) Reset(workers *crew.Crew) {
	if s.crew == nil {
		s.jobs.accelerate, s.jobs.move, s.jobs.seat, s.jobs.conclude = s.accelerateSome, s.moveSome, s.seatSome, s.concludeSome
		s.teamJobs.warmStart = func(m *crew.Member) { s.sweepHalls(m, (*Solver).warmStartBundles) }
		s.teamJobs.solve = func(m *crew.Member) { s.sweepHalls(m, (*Solver).solveBundles) }
		s.jobs.weigh = func(from, to int) { weigh(s.span[from:to], s.Bodies) }
		s.jobs.warmStart = func(from, to int) { warmStart(s.span[from:to], s.Bodies) }
		s.jobs.solve = func(from, to int) { solve(s.span[from:to], s.Bodies, &s.pass) }
	}
	s.crew, s.placed = workers, s.placed[:0]
	s.Bodies, s.Before, s.Drives = append(s.Bodies[:0], Body{}), append(s.Before[:0], Body{}), append(s.Drives[:0], Drive{})
	s.bundles, s.rollers = s.bundles[:0], s.rollers[:0]
	s.firstFixed, s.seated = 0, false
}

// Soften readies s for sub-steps that last h.
func (s *Solver) Soften(h float64, lengths *tuning.Lengths) {
	s.h, s.slop, s.pushOut = float32(h), float32(lengths.Slop), float32(lengths.PushOut)
	s.softness = [footings]softness{
		Between: soften(tuning.ContactHertz, tuning.ContactDamping, h),
		Fixed:   soften(tuning.FixedHertz, tuning.FixedDamping, h),
		Jointed: soften(tuning.JointedHertz, tuning.ContactDamping, h),
	}
}

// Grow makes room for count more Bodies and Drives, which the caller must fill.
func (s *Solver) Grow(count int) {
	size := len(s.Bodies) + count
	s.Bodies, s.Before, s.Drives = slices.Grow(s.Bodies, count)[:size], slices.Grow(s.Before, count)[:size], slices.Grow(s.Drives, count)[:size]
}

// The fewest bodies, and bundles, that are worth a worker.
const bodyGrain, bundleGrain = 512, 12

// sweep runs a kernel over all bundles in order, the residents' first. Workers share a colour at a time.
func (s *Solver) sweep(residents crew.TeamJob, others crew.Job) {
	if s.residents > 0 {
		s.crew.Together(s.Wings()/2, residents)
	}
	s.sweepFrom(0, others)
}

// sweepHalls is one worker's part of that for the residents. In each colour it
// begins with the wings whose bodies others may have too. By the time that it
// has done the rest, those others have long done theirs.
func (s *Solver) sweepHalls(m *crew.Member, kernel func(*Solver, []bundle)) {
	first, end := m.Share(len(s.wings))
	shared := s.shared(first, end)
	sweep := func(color int, wings uint64) {
		for ; wings != 0; wings &= wings - 1 {
			if bundles := s.halls[bits.TrailingZeros64(wings)*palette+color].bundles; len(bundles) > 0 {
				kernel(s, bundles)
			}
		}
	}
	for color := range palette {
		m.Await(color)
		sweep(color, shared)
		m.Step()
		sweep(color, (1<<end-1<<first)&^shared)
	}
}

func (s *Solver) warmStartBundles(bundles []bundle) { warmStart(bundles, s.Bodies) }
func (s *Solver) solveBundles(bundles []bundle)     { solve(bundles, s.Bodies, &s.pass) }

// sweepFrom is sweep for the colours from the first on that Place has made.
func (s *Solver) sweepFrom(first int, job crew.Job) {
	for _, color := range s.placed[first:] {
		if s.span = s.bundles[color.from:color.to]; color.stage >= stageKinematic {
			job(0, len(s.span)) // the lanes write to an immovable body, if only what it had
		} else {
			s.crew.Split(len(s.span), bundleGrain, job)
		}
	}
}

// WarmStart applies the impulses that each contact needed in the last sub-step.
func (s *Solver) WarmStart() {
	s.sweep(s.teamJobs.warmStart, s.jobs.warmStart)
	s.warmStartRollers()
}

// Solve makes one pass that stops closing and pushes overlap out.
func (s *Solver) Solve() {
	s.solveRollers()
	s.pass = s.softPass()
	s.sweep(s.teamJobs.solve, s.jobs.solve)
	s.solveFixed()
	s.guard()
}

func (s *Solver) softPass() pass {
	return pass{invH: 1 / s.h, soft: 1, floor: -s.pushOut / s.softness[Between].rate}
}

// SolveSome makes Solve's pass over just the bundles that hold these lanes, which are in rising order.
func (s *Solver) SolveSome(some []Lane) {
	p := s.softPass()
	for i, lane := range some {
		if k := lane / lanes; i == 0 || k != some[i-1]/lanes {
			solve(s.bundles[k:k+1], s.Bodies, &p)
		}
	}
}

// Relax makes one rigid pass, which takes back the speed that pushing out gave.
func (s *Solver) Relax() {
	s.solveRollers()
	s.pass = pass{invH: 1 / s.h, tally: 1}
	s.sweep(s.teamJobs.solve, s.jobs.solve)
	s.pass.tally = 0
	s.solveFixed()
}

// solveFixed makes a second pass over the contacts with immovable bodies and
// those that came late: a body that slides over tiles keeps meeting new ones,
// which have no impulses to start from.
func (s *Solver) solveFixed() { s.sweepFrom(max(s.firstFixed-1, 0), s.jobs.solve) }
