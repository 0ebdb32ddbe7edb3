package broad

// A list of pairs in blocks of eight, and the pass that finds those whose boxes overlap.

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// State is what is known of a pair.
type State uint8

// The states.
const (
	Apart     State = iota // the boxes do not overlap, or neither is busy
	Filtered               // the two pass through each other
	Settled                // they have their contact, and need no attention while they overlap
	Near                   // they have just come to overlap, or one has changed
	Composite              // one has several child shapes, so they need attention in every tick
	Unmatched              // as Composite, but they have no contact. Whoever gives them one in mid-tick must Reindex either
)

// List is pairs of colliders, each with a State, in no fixed order. The zero value is empty.
type List struct {
	blocks []kernel.Pairs // an unused lane is collider 0 twice, which is never busy
	states []states
	size   int
}

// states has a byte for each State but Apart, with a bit for each lane of a block.
type states uint64

// firstLane has the bits of lane 0.
const firstLane states = 0x01_01_01_01_01

// withState returns the states in which some lanes have a State that is not Apart.
func withState(state State, lanes uint8) states { return states(lanes) << (8 * (state - 1)) }

// lanes returns those that have a State which is not Apart.
func (s states) lanes(state State) uint8 { return uint8(s >> (8 * (state - 1))) }

// overlapping returns the lanes that are not Apart.
func (s states) overlapping() uint8 { return uint8(s | s>>8 | s>>16 | s>>24 | s>>32) }

// place returns where the pair with an index is.
func place(index int32) (block, lane uint32) {
	return uint32(index) / kernel.Lanes, uint32(index) % kernel.Lanes
}

// Len returns how many pairs there are.
func (l *List) Len() int { return l.size }

// IDs returns the colliders of a pair.
func (l *List) IDs(index int32) (a, b collider.ID) {
	k, i := place(index)
	return l.blocks[k].A[i], l.blocks[k].B[i]
}

// All yields the colliders of each pair.
func (l *List) All() iter.Seq2[collider.ID, collider.ID] {
	return func(yield func(a, b collider.ID) bool) {
		for index := int32(0); int(index) < l.size && yield(l.IDs(index)); {
			index++
		}
	}
}

// State returns that of a pair.
func (l *List) State(index int32) State {
	k, i := place(index)
	return State((bits.Len64(uint64(l.states[k]>>i&firstLane)) + 7) / 8)
}

// Set changes the state of a pair.
func (l *List) Set(index int32, state State) {
	k, i := place(index)
	l.states[k] &^= firstLane << i
	if state != Apart {
		l.states[k] |= withState(state, 1<<i)
	}
}

// Append adds a pair that is Apart.
func (l *List) Append(a, b collider.ID) {
	k, i := place(int32(l.size))
	if i == 0 {
		table.Extend(&l.blocks, int(k)+1)
		table.Extend(&l.states, int(k)+1)
	}
	l.blocks[k].A[i], l.blocks[k].B[i] = a, b
	l.size++
}

// reserve makes room for so many more pairs.
func (l *List) reserve(more int) {
	blocks := kernel.Blocks(l.size + more)
	table.Reserve(&l.blocks, blocks)
	table.Reserve(&l.states, blocks)
}

// swap exchanges two pairs.
func (l *List) swap(first, second int32) {
	j, h := place(first)
	k, i := place(second)
	x, y := &l.blocks[j], &l.blocks[k]
	x.A[h], y.A[i] = y.A[i], x.A[h]
	x.B[h], y.B[i] = y.B[i], x.B[h]
	differ := (l.states[j]>>h ^ l.states[k]>>i) & firstLane
	l.states[j] ^= differ << h
	l.states[k] ^= differ << i
}

// remove fills a pair's place with the last one. It may leave an empty block at the end.
func (l *List) remove(index int32) {
	l.size--
	j, h := place(index)
	k, i := place(int32(l.size))
	hole, last := &l.blocks[j], &l.blocks[k]
	hole.A[h], hole.B[h] = last.A[i], last.B[i]
	last.A[i], last.B[i] = 0, 0
	l.states[j] = l.states[j]&^(firstLane<<h) | l.states[k]>>i&firstLane<<h
	l.states[k] &^= firstLane << i
}

// blocksPerWord is how many blocks have their lanes in the bits of one word. A loop over those bits is mispredicted far less often than one for each block.
const blocksPerWord = 64 / kernel.Lanes

// scan sets the states of the pairs from an index on, and perhaps of a few before it. A pair is Apart unless its
// boxes overlap and a collider is busy. It becomes Near if it was Apart or a collider is edited. A pair is removed if a collider has one of the flags stale.
func (l *List) scan(first int, boxes []physics.Bounds, flags []collider.Flags, stale collider.Flags) {
	// It goes backward, so that a pair which fills the place of another has been scanned already.
	for end := len(l.blocks); end > first/kernel.Lanes; end -= blocksPerWord {
		from := max(end-blocksPerWord, first/kernel.Lanes)
		for lanes := scanBlocks(l.blocks[from:end], l.states[from:end], boxes, flags, stale); lanes != 0; {
			lane := bits.Len64(lanes) - 1
			lanes &^= 1 << (lane & 63)
			l.remove(int32(from*kernel.Lanes + lane))
		}
	}
	used := kernel.Blocks(l.size)
	l.blocks, l.states = l.blocks[:used], l.states[:used]
}

// scanBlocks is scan for at most blocksPerWord blocks. It returns a bit for each lane that is to be removed.
func scanBlocks(blocks []kernel.Pairs, all []states, boxes []physics.Bounds, flags []collider.Flags, stale collider.Flags) (removed uint64) {
	kernel.Overlap(blocks, boxes)
	for k := len(blocks) - 1; k >= 0; k-- {
		block := &blocks[k]
		either := flagsOf(block, flags)
		near := block.Overlap & lanesWith(either, collider.Busy)
		kept := all[k] & (firstLane * states(near&^lanesWith(either, collider.Edited)))
		all[k] = kept | withState(Near, near&^kept.overlapping())
		removed = removed<<kernel.Lanes | uint64(lanesWith(either, stale))
	}
	return removed
}

// flagsOf returns the flags that either collider of each pair has, a byte for each.
func flagsOf(block *kernel.Pairs, flags []collider.Flags) uint64 {
	of := func(i int) uint64 { return uint64(flags[block.A[i]]|flags[block.B[i]]) << (8 * i) }
	return of(0) | of(1) | of(2) | of(3) | of(4) | of(5) | of(6) | of(7)
}

// lanesWith returns a bit for each byte of a word that has any of some flags.
func lanesWith(word uint64, flags collider.Flags) uint8 {
	const ones, low, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	word &= ones * uint64(flags)
	// The sum carries any low bit of a byte into its top bit, and the product brings the eight top bits together.
	return uint8((word&low + low | word) &^ low * gather >> 56)
}

// pick appends the indices of the pairs that need attention, from an index on. It also counts those that are not Apart, and that are Settled.
func (l *List) pick(first int, dst []int32) (picked []int32, overlaps, settled int) {
	for from := first / kernel.Lanes; from < len(l.states); from += blocksPerWord {
		var wanted, overlapping, settledLanes uint64
		for _, s := range slices.Backward(l.states[from:min(from+blocksPerWord, len(l.states))]) {
			wanted = wanted<<kernel.Lanes | uint64(s.lanes(Near)|s.lanes(Composite)|s.lanes(Unmatched))
			overlapping = overlapping<<kernel.Lanes | uint64(s.overlapping())
			settledLanes = settledLanes<<kernel.Lanes | uint64(s.lanes(Settled))
		}
		overlaps += bits.OnesCount64(overlapping)
		settled += bits.OnesCount64(settledLanes)
		for ; wanted != 0; wanted &= wanted - 1 {
			dst = append(dst, int32(from*kernel.Lanes+bits.TrailingZeros64(wanted)))
		}
	}
	return dst, overlaps, settled
}
