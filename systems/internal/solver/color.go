package solver

// The order of contacts: by colour, where no two of a colour move the same body.

import (
	"math/bits"
	"slices"
)

// Pair names the bodies of a contact. Seed is a hash that does not depend on
// their indices; colours taken in plain spawn order make stacks lean.
type Pair struct {
	A, B int32
	Seed uint32
}

const palette = 12

// The stages, in the order solved. The last word goes to what cannot give way.
const (
	stageColored = iota
	stageCrowded // dynamic pairs that found no free colour
	stageKinematic
	stageStatic
	stages
)

type coloring struct {
	used   []uint16        // by body: a bit for each colour; all, if it is immovable
	levels [][stages]int32 // by body: the first colour of each later stage that is free
	next   [stages][]int32 // for each colour: its size, then its next free lane
}

// Place appends a lane for each pair, in order. The result depends on the
// order of pairs and on their seeds alone. It may be called again in a later
// sub-step; those contacts are solved after the earlier ones.
func (s *Solver) Place(pairs []Pair, dst []Lane) []Lane {
	colors := &s.colors
	colors.used, colors.levels = append(colors.used[:0], make([]uint16, len(s.Bodies))...), colors.levels[:0]
	for _, pair := range pairs {
		for _, i := range [2]int32{pair.A, pair.B} {
			if s.Bodies[i].InvMass == 0 {
				colors.used[i] = 1<<palette - 1
			}
		}
	}
	for stage := range colors.next {
		colors.next[stage] = colors.next[stage][:0]
	}
	first := len(dst)
	s.firstPlaced = len(s.bundles)
	dst = slices.Grow(dst, len(pairs))[:first+len(pairs)]
	codes := dst[first:]
	colors.next[stageColored] = append(colors.next[stageColored], make([]int32, palette)...)
	for k := s.paint(pairs, codes, 0); k < len(pairs); k = s.paint(pairs, codes, k+1) {
		stage, color := s.stack(pairs[k])
		for int(color) >= len(colors.next[stage]) {
			colors.next[stage] = append(colors.next[stage], 0)
		}
		colors.next[stage][color]++
		codes[k] = Lane(color*stages + stage)
	}
	for stage, sizes := range colors.next {
		if stage == stageKinematic && s.firstFixed == 0 {
			s.firstFixed = len(s.placed) + 1
		}
		for color, size := range sizes {
			from, count := len(s.bundles), int(size+lanes-1)/lanes
			sizes[color] = int32(from * lanes)
			s.bundles = slices.Grow(s.bundles, count)[:from+count]
			if count == 0 {
				continue
			}
			// Set fills every lane but the spare ones of a colour's last bundle.
			s.bundles[from+count-1] = bundle{count: uint32(size-1)%lanes + 1}
			s.placed = append(s.placed, colorRun{from, from + count, stage})
		}
	}
	next := &colors.next
	for k := range pairs {
		code := uint(codes[k])
		free := &next[code%stages][code/stages]
		codes[k] = Lane(*free)
		*free++
	}
	return dst
}

// paint gives colours to the pairs from this one on. It returns the first that
// finds none free, as one with an immovable body never does.
func (s *Solver) paint(pairs []Pair, codes []Lane, from int) int {
	used, sizes := s.colors.used, (*[palette]int32)(s.colors.next[stageColored])
	codes = codes[:len(pairs)]
	for k := uint(from); k < uint(len(pairs)); k++ {
		a, b := &used[pairs[k].A], &used[pairs[k].B]
		color, ok := freeColor(*a|*b, uint32(pairs[k].FirstColor()))
		if !ok {
			return int(k)
		}
		*a, *b, codes[k] = *a|1<<(color&15), *b|1<<(color&15), Lane(color*stages+stageColored)
		sizes[color]++
	}
	return len(pairs)
}

// FirstColor returns where the pair's search for a colour starts.
func (p *Pair) FirstColor() int { return int(uint64(p.Seed) * palette >> 32) }

// freeColor returns the first colour from start on, going round, whose bit is not in used.
func freeColor(used uint16, start uint32) (color uint32, ok bool) {
	free := uint32(^used) & (1<<palette - 1)
	if color = start + uint32(bits.TrailingZeros32((free|free<<palette)>>(start&15))); color >= palette {
		color -= palette
	}
	return color, free != 0
}

// stack puts a pair that has no colour after the last such pair of either body.
func (s *Solver) stack(pair Pair) (stage, color int32) {
	colors := &s.colors
	if len(colors.levels) == 0 {
		colors.levels = append(colors.levels, make([][stages]int32, len(s.Bodies))...)
	}
	a, b := &colors.levels[pair.A], &colors.levels[pair.B]
	switch fixedA, fixedB := s.Bodies[pair.A].InvMass == 0, s.Bodies[pair.B].InvMass == 0; {
	case fixedA:
		a, stage = b, stageKinematic
	case fixedB:
		b, stage = a, stageKinematic
	default:
		stage = stageCrowded
	}
	if pair.A == 0 || pair.B == 0 {
		stage = stageStatic
	}
	color = max(a[stage], b[stage])
	a[stage], b[stage] = color+1, color+1
	return stage, color
}
