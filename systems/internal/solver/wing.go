package solver

// Wings: the residents are kept apart by ranges of their bodies' IDs, with a
// hall for each colour in each wing. A sweep through a hall then stays in the
// cache, and workers that have their own wings seldom want the same body.

import (
	"math"
	"math/bits"
	"slices"
)

// wing is the residents of which the mean of the two IDs is at most wall, and above the last wing's.
type wing struct {
	wall      int32
	low, high int32 // no ID of theirs is outside these
}

func newWing(wall int32) wing { return wing{wall, math.MaxInt32, 0} }

const (
	mostWings = 64
	// A worker is worth having for leastForWorker residents, and a wing wants no more than mostInWing.
	leastForWorker, mostInWing = 1500, 6000
)

// Halls returns how many there are. A hall's colour is its number modulo [Colors].
func (s *Solver) Halls() int { return len(s.halls) }

// Wings returns how many are in use.
func (s *Solver) Wings() int { return len(s.wings) }

// HallsOf returns the numbers of the halls of the wings from one up to another.
func (s *Solver) HallsOf(from, to int) (first, end int) {
	return from * palette, to * palette
}

// hallFor returns where a resident of these bodies belongs, and has its wing allow for them.
func (s *Solver) hallFor(a, b int32, color int) int {
	if len(s.wings) == 0 {
		s.addWing(math.MaxInt32)
	}
	number := 0
	for s.wings[number].wall < (a+b)/2 {
		number++
	}
	w := &s.wings[number]
	w.low, w.high = min(w.low, a, b), max(w.high, a, b)
	return number*palette + color
}

func (s *Solver) addWing(wall int32) {
	if s.wings = append(s.wings, newWing(wall)); len(s.halls) < len(s.wings)*palette {
		s.halls = append(s.halls, make([]hall, palette)...)
	}
}

// shared returns a bit for each wing from first up to end that may have a body in common with one outside those.
func (s *Solver) shared(first, end int) (wings uint64) {
	before, after := int32(-1), int32(math.MaxInt32)
	for _, w := range s.wings[:first] {
		before = max(before, w.high)
	}
	for _, w := range s.wings[end:] {
		after = min(after, w.low)
	}
	for number := first; number < end; number++ {
		if w := s.wings[number]; w.low <= before || w.high >= after {
			wings |= 1 << number
		}
	}
	return wings
}

// Replan divides the residents evenly among as many wings as suit so many
// workers, unless they nearly are. If it does, the caller must ask of each
// whether it is Misplaced, which its wing then allows for, and Rehouse it if so.
func (s *Solver) Replan(workers int) (replanned bool) {
	wings := wingsFor(s.residents, workers)
	if s.residents == 0 || s.Wings() >= wingsFor(s.residents*3/4, workers) && s.Wings() <= wingsFor(s.residents*5/4, workers) && s.even() {
		return false
	}
	s.wings = s.wings[:0]
	ends := 0
	for id := 0; id < len(s.lodgings) && len(s.wings) < wings-1; id++ {
		if ends += bits.OnesCount16(s.lodgings[id].all); ends*wings >= 2*s.residents*(len(s.wings)+1) {
			s.addWing(int32(id))
		}
	}
	s.addWing(math.MaxInt32)
	return true
}

func wingsFor(residents, workers int) int {
	each := 1 // every worker gets as many, and two at least if it has company
	if workers = max(1, min(workers, residents/leastForWorker)); workers > 1 {
		each = 2
	}
	return min(workers*max(each, 1+residents/(workers*mostInWing)), mostWings)
}

// even reports whether no wing has a twenty-fifth more than its share.
func (s *Solver) even() bool {
	for wing := range slices.Chunk(s.halls, palette) {
		size := 0
		for i := range wing {
			size += wing[i].size
		}
		if 25*size*s.Wings() > 26*s.residents {
			return false
		}
	}
	return true
}

// Misplaced reports whether a resident belongs in another wing.
func (s *Solver) Misplaced(lane Lane) bool {
	hall, _ := lane.Address()
	a, b := s.Ends(lane)
	return s.hallFor(a, b, hall%palette) != hall
}

// Rehouse takes a resident to the end of the hall where it belongs. The last of its old hall takes its lane.
func (s *Solver) Rehouse(lane Lane) Lane {
	number, _ := lane.Address()
	a, b := s.Ends(lane)
	moved := s.extend(s.hallFor(a, b, number%palette))
	from, k, i := s.room(lane)
	to, last, j := s.room(moved)
	to.take(last, j, from, k, i)
	from.fill(k, i)
	return moved
}
