// Package solver holds resting contacts apart, in sub-steps, with soft
// constraints and warm starting (Catto's "soft step").
//
// Contacts are packed eight to a bundle, no two of which move the same body,
// so that a bundle is solved at once in vector lanes or lane by lane in plain
// Go, with the same bits. Most contacts of a pile are residents, which keep
// their lanes from tick to tick. The others are placed anew in each.
package solver

import (
	"math"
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

	// The residents.
	wings         []wing
	halls         []hall // a run of palette for each wing
	residents     int
	hallRoom      int       // see MakeRoom
	lodgings      []lodging // by ID
	limits        limits
	slots         []int32 // as Seat was given them
	moved, seated bool    // in this tick: see Seat

	// The contacts that are placed for one tick.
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
		s.jobs.warmStart = func(from, to int) { s.warmStartBundles(s.span[from:to]) }
		s.jobs.solve = func(from, to int) { s.solveBundles(s.span[from:to]) }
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
