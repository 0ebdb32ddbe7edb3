package solver

// The order in which a pass takes the bundles, and how workers share it.

import (
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/crew"
)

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

// solveFixed makes a second pass over the contacts with immovable bodies and
// those that came late: a body that slides over tiles keeps meeting new ones,
// which have no impulses to start from.
func (s *Solver) solveFixed() { s.sweepFrom(max(s.firstFixed-1, 0), s.jobs.solve) }
