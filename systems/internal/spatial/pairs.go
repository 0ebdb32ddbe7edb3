package spatial

// A list of pairs, and the pass that picks out those whose boxes overlap.

import "github.com/tendon2d/tendon/physics"

// Pair is two ids, and what is known of them.
type Pair struct {
	a      uint32
	bState uint32 // the second id, shifted left to make room for the State
}

// State is what is known of a pair. A [Scan] picks out those from Near on.
type State uint32

// The states.
const (
	Apart     State = iota // the boxes do not overlap, or neither is busy
	Filtered               // the two pass through each other
	Settled                // they have their contact, and need no attention while they overlap
	Near                   // they have just come to overlap, or one has changed
	Composite              // one has several child shapes, so they need attention in every tick

	stateBits = 3
	stateMask = 1<<stateBits - 1
)

// NewPair returns a pair that is Apart.
func NewPair(a, b int32) Pair { return Pair{uint32(a), uint32(b) << stateBits} }

// IDs returns the pair's two ids.
func (p Pair) IDs() (a, b int32) { return int32(p.a), int32(p.bState >> stateBits) }

// State returns p's state.
func (p Pair) State() State { return State(p.bState & stateMask) }

// Set changes p's state.
func (p *Pair) Set(s State) { p.bState = p.bState&^stateMask | uint32(s) }

// Scan is one pass over pairs.
type Scan struct {
	// Boxes and Flags are by id.
	Boxes []physics.Bounds
	Flags []uint8
	// These are bits of Flags. A pair is dropped if either has a Stale one. It is Apart
	// unless either has a Busy one, and is Near again if either has a Changed one.
	Stale, Busy, Changed uint32

	// Picked gets the indices of the pairs from Near on. It must have room for all.
	Picked []int32
	// Overlaps and Settled count the pairs that are not Apart, and that are Settled.
	Overlaps, Settled int
}

// Run updates the pairs from the index first on, and returns the list without those dropped.
func (s *Scan) Run(pairs []Pair, first int) []Pair {
	// The processor cannot predict which pairs overlap, so the loop has no branch for that. It
	// always writes the pair and its index, and advances past each only if that is to be kept.
	flags, boxes, picked := s.Flags, s.Boxes[:len(s.Flags)], s.Picked[:cap(s.Picked)]
	kept, count, overlaps, settled := first, len(s.Picked), 0, 0
	for _, p := range pairs[first:] {
		a, b := p.IDs()
		either, state := uint32(flags[a]|flags[b]), p.State()
		if either&s.Stale != 0 {
			continue
		}
		if bit(state == Apart)|bit(either&s.Changed != 0) != 0 {
			state = Near
		}
		near := overlap(&boxes[a], &boxes[b]) & bit(either&s.Busy != 0)
		state &= State(-near)
		p.Set(state)
		pairs[kept], picked[count] = p, int32(kept)
		kept++
		count += bit(state >= Near)
		overlaps += near
		settled += bit(state == Settled)
	}
	s.Picked, s.Overlaps, s.Settled = picked[:count], s.Overlaps+overlaps, s.Settled+settled
	return pairs[:kept]
}

// Overlap is Bounds.Overlaps with one branch, for callers where the processor would often mispredict.
func Overlap(a, b *physics.Bounds) bool { return overlap(a, b) != 0 }

func overlap(a, b *physics.Bounds) int {
	return bit(a.Min.X <= b.Max.X) & bit(b.Min.X <= a.Max.X) & bit(a.Min.Y <= b.Max.Y) & bit(b.Min.Y <= a.Max.Y)
}

// Inside reports whether b contains a. Like Overlap, it has one branch.
func Inside(a, b *physics.Bounds) bool {
	return bit(b.Min.X <= a.Min.X)&bit(a.Max.X <= b.Max.X)&bit(b.Min.Y <= a.Min.Y)&bit(a.Max.Y <= b.Max.Y) != 0
}

func bit(flag bool) int {
	if flag {
		return 1
	}
	return 0
}
