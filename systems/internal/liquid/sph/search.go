package sph

// Listing each particle's neighbours.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// candidates has room for all that the scans of one particle can find. It is a power of two, so that an index needs no check.
type candidates [4 * mostScanned]int32

// Link finds the neighbours. meets says whether two different materials act on each other, and may be nil if all do. Workers call it.
func (s *Solver) Link(meets func(a, b int32) bool) {
	s.meets = meets
	s.spans = table.Resize(s.spans, len(s.blocks))
	table.Extend(&s.lists, (len(s.blocks)+grain-1)/grain)
	s.Workers.Run(len(s.blocks), grain, s.linkJob)
}

func (s *Solver) neighboursOf(block int) []kernel.FluidNeighbours {
	return s.lists[block/grain][s.spans[block].from:s.spans[block].to]
}

// unlinked has the weights that a new slot starts with.
var unlinked = kernel.FluidNeighbours{Weight: [lanes]float32{weight, weight, weight, weight, weight, weight, weight, weight}}

func (s *Solver) link(from, to int) {
	var runs [3]span // in the strip above, its own, and that below
	for k := range runs {
		low, _ := s.window(from*lanes, k)
		first, _ := slices.BinarySearch(s.keys, low)
		runs[k] = span{int32(first), int32(first)}
	}
	var found candidates
	var shared sharedSearch
	for block := from; block < to; block++ {
		list := &s.lists[block/grain]
		if block%grain == 0 {
			*list = (*list)[:0]
			table.Reserve(list, min(grain, len(s.blocks)-block)*usualNeighbours)
		}
		first := len(*list)
		var counts [lanes]int
		if s.gather(block, &runs, &shared) {
			counts = shared.link(list)
		} else {
			counts = s.linkSingly(block, &runs, &found, list)
		}
		slots := (*list)[first:]
		for lane, count := range counts {
			for slot := count; slot < len(slots); slot++ {
				slots[slot].Offset[lane], slots[slot].Weight[lane] = uint32(block*lanes+lane)*kernel.FluidRowBytes, 0
			}
		}
		s.spans[block] = span{int32(first), int32(len(*list))}
	}
}

// linkSingly appends a block's slots to a list, and returns how many each lane uses. It suits any particles.
func (s *Solver) linkSingly(block int, runs *[3]span, found *candidates, list *[]kernel.FluidNeighbours) (counts [lanes]int) {
	first := len(*list)
	for lane := range min(lanes, len(s.Particles)-block*lanes) {
		rows := s.find(block*lanes+lane, runs, found)
		for len(*list) < first+len(rows) {
			*list = append(*list, unlinked)
		}
		slots := (*list)[first:][:len(rows)]
		for slot, j := range rows {
			slots[slot].Offset[lane&(lanes-1)] = uint32(j) * kernel.FluidRowBytes
		}
		counts[lane] = len(rows)
	}
	return counts
}

// window returns the least and the greatest key that a particle's neighbours can have in the k-th of its three strips.
func (s *Solver) window(i, k int) (low, high uint64) {
	middle := s.keys[i] + uint64(k-1)<<(s.columnBits&63)
	return middle - columnsPerStrip, middle + columnsPerStrip
}

// find returns a particle's neighbours. runs are those of the particle before it.
func (s *Solver) find(i int, runs *[3]span, found *candidates) []int32 {
	keys, here, count := s.keys, s.points[i], 0
	for k := range runs {
		low, high := s.window(i, k)
		from, to := int(runs[k].from), int(runs[k].to)
		// A run seldom moves on by more than two, and those steps need no branch.
		for range 2 {
			from += int(table.Bit(keys[from] < low))
			to += int(table.Bit(keys[to] <= high))
		}
		for keys[from] < low {
			from++
		}
		for keys[to] <= high {
			to++
		}
		runs[k] = span{int32(from), int32(to)}
		if excess := to - from - mostScanned; excess > 0 {
			from += min(max(i-from-mostScanned/2, 0), excess)
			to = from + mostScanned
		}
		if k == 1 {
			count = scan(s.points[:i], from, here, s.reach2, found, count)
			from = i + 1
		}
		count = scan(s.points[:to], from, here, s.reach2, found, count)
	}
	rows := found[:count]
	if s.meets != nil || !s.oneSize || count > mostNeighbours {
		rows = s.narrow(i, rows)
	}
	return rows
}

// scan adds the points from some index on that are near another to the first count of those found, and returns the new count.
func scan(points []physics.Vec2, from int, here physics.Vec2, reach2 float64, found *candidates, count int) int {
	for j := uint(from); j < uint(len(points)); j++ {
		x, y := points[j].X-here.X, points[j].Y-here.Y
		found[uint(count)%uint(len(found))] = int32(j)
		count += int(table.Bit(float64(x*x)+float64(y*y) < reach2))
	}
	return count
}

// narrow returns those of a particle's candidates that it acts on. If they are too many it
// shortens the reach, so that in an even crowd two particles still list each other.
func (s *Solver) narrow(i int, rows []int32) []int32 {
	own, share := s.Particles[i].Material, 1.0
	for range 4 {
		kept := rows[:0]
		for _, j := range rows {
			other := s.Particles[j].Material
			within := Reach / 2 * (s.Materials[own].Size + s.Materials[other].Size)
			if s.points[i].DistanceSquared(s.points[j]) < share*within*within && (other == own || s.meets == nil || s.meets(own, other)) {
				kept = append(kept, j)
			}
		}
		if rows = kept; len(rows) <= mostNeighbours {
			return rows
		}
		share *= 0.9 * mostNeighbours / float64(len(rows))
	}
	return rows[:mostNeighbours]
}

// Neighbours appends those of a particle.
func (s *Solver) Neighbours(i int, dst []int) []int {
	slots, lane := s.neighboursOf(i/lanes), uint(i)%lanes
	for k := range slots {
		if slots[k].Weight[lane] > 0 {
			dst = append(dst, int(slots[k].Offset[lane]/kernel.FluidRowBytes))
		}
	}
	return dst
}

// Weaken has two neighbours act on each other with at most a share of their strength, in this round.
func (s *Solver) Weaken(i, j int, share float64) {
	for _, pair := range [2][2]int{{i, j}, {j, i}} {
		slots, lane := s.neighboursOf(pair[0]/lanes), pair[0]%lanes
		for k := range slots {
			if slot := &slots[k]; int(slot.Offset[lane]/kernel.FluidRowBytes) == pair[1] {
				slot.Weight[lane] = min(slot.Weight[lane], weight*float32(share))
			}
		}
	}
}
