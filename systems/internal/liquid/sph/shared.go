package sph

// The quick search, for a block whose particles lie close together: they share one list of candidates, which a kernel tests.

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// sharedSearch is the candidates of one block. A byte numbers them, so an index needs no check.
type sharedSearch struct {
	points  kernel.FluidCandidates
	offsets [256]uint32 // as in [kernel.FluidNeighbours]
	count   int
	own     int // the number of the block's first particle
	circle  kernel.FluidCircle

	nearness [256 / lanes]kernel.FluidNearness
	found    [lanes][256 + lanes]uint8
}

// setBits has, for each byte, the numbers of its set bits as the low bytes of a word, and how many they are.
var setBits = func() (all [256]struct{ numbers, count uint64 }) {
	for mask := range all {
		for number := range table.Bits(uint8(mask)) {
			all[mask].numbers = all[mask].numbers>>8 | uint64(number)<<56
		}
		all[mask].count = uint64(bits.OnesCount8(uint8(mask)))
		all[mask].numbers >>= 64 - 8*all[mask].count
	}
	return all
}()

// gather lists a block's candidates. It reports false if they are too many, or not all act on each other alike. runs are those of an earlier particle.
func (s *Solver) gather(block int, runs *[3]span, shared *sharedSearch) bool {
	first, last := block*lanes, block*lanes+lanes-1
	// The bound on the keys keeps the candidates within half a period.
	if s.meets != nil || !s.oneSize || last >= len(s.Particles) || s.keys[last]-s.keys[first] > lanes*columnsPerStrip || s.Strip(first) != s.Strip(last) {
		return false
	}
	var wide [3]span
	total := 0
	for k, run := range runs {
		low, _ := s.window(first, k)
		_, high := s.window(last, k)
		for s.keys[run.from] < low {
			run.from++
		}
		for s.keys[run.to] <= high {
			run.to++
		}
		wide[k] = run
		total += int(run.to - run.from)
	}
	if total > mostShared {
		return false
	}
	*runs = wide
	count := 0
	for _, run := range wide {
		copy(shared.points.X[count:], s.wrappedX[run.from:run.to])
		copy(shared.points.Y[count:], s.wrappedY[run.from:run.to])
		count += copy(shared.offsets[count:], s.offsets[run.from:run.to])
	}
	shared.count, shared.own = total, int(wide[0].to-wide[0].from)+first-int(wide[1].from)
	shared.circle.Radius2, shared.circle.Wrap = float32(s.reach2), s.step.Wrap
	return true
}

// link appends the block's slots to a list, and returns how many each lane uses.
func (c *sharedSearch) link(list *[]kernel.FluidNeighbours) (counts [lanes]int) {
	nearness, most := c.nearness[:(c.count+lanes-1)/lanes], 0
	for lane := range counts {
		own := uint8(c.own + lane)
		c.circle.X, c.circle.Y = c.points.X[own], c.points.Y[own]
		kernel.FluidNear(nearness, &c.points, &c.circle)
		c.nearness[own/lanes].Near &^= 1 << (own % lanes)
		nearness[len(nearness)-1].Near &= 0xff >> (-c.count & (lanes - 1))
		found, count, base := &c.found[lane], uint8(0), uint64(0)
		for _, n := range nearness {
			set := &setBits[n.Near]
			binary.LittleEndian.PutUint64(found[count:int(count)+8], set.numbers+base)
			count += uint8(set.count)
			base += lanes * 0x0101010101010101
		}
		counts[lane], most = int(count), max(most, int(count))
	}

	first := len(*list)
	*list = slices.Grow(*list, most)[:first+most]
	slots, found := (*list)[first:], &c.found
	for k := range slots {
		slot, n := &slots[k], uint8(k)
		slot.Offset[0], slot.Offset[1], slot.Offset[2], slot.Offset[3] = c.offsets[found[0][n]], c.offsets[found[1][n]], c.offsets[found[2][n]], c.offsets[found[3][n]]
		slot.Offset[4], slot.Offset[5], slot.Offset[6], slot.Offset[7] = c.offsets[found[4][n]], c.offsets[found[5][n]], c.offsets[found[6][n]], c.offsets[found[7][n]]
		slot.Weight = unlinked.Weight
	}
	return counts
}
