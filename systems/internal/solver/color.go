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
	bodies []bodyColors
	next   [stages][]int32 // for each colour: its size, then its next free lane
}

type bodyColors struct {
	used  uint16
	level [stages]int32
}

// Place appends a lane for each pair, in order. The result depends on the
// order of pairs and on their seeds alone. It may be called again in a later
// sub-step; those contacts are solved after the earlier ones.
func (s *Solver) Place(pairs []Pair, dst []Lane) []Lane {
	colors := &s.colors
	colors.bodies = append(colors.bodies[:0], make([]bodyColors, len(s.Bodies))...)
	for stage := range colors.next {
		colors.next[stage] = colors.next[stage][:0]
	}
	first := len(dst)
	s.firstPlaced = len(s.bundles)
	for _, pair := range pairs {
		stage, color := s.color(pair)
		for int(color) >= len(colors.next[stage]) {
			colors.next[stage] = append(colors.next[stage], 0)
		}
		colors.next[stage][color]++
		dst = append(dst, Lane(color*stages+stage))
	}
	for stage, sizes := range colors.next {
		if stage == stageKinematic && s.firstFixed == 0 {
			s.firstFixed = len(s.bundles) + 1
		}
		for color, size := range sizes {
			from, count := len(s.bundles), int(size+lanes-1)/lanes
			sizes[color] = int32(from * lanes)
			s.bundles = slices.Grow(s.bundles, count)[:from+count]
			if clear(s.bundles[from:]); s.firstFixed == 0 && count > 0 {
				s.colorEnds = append(s.colorEnds, len(s.bundles))
			}
		}
	}
	for k, pair := range pairs {
		code := uint(dst[first+k])
		next := &colors.next[code%stages][code/stages]
		lane := Lane(*next)
		*next++
		c, i := s.lane(lane)
		c.a[i], c.b[i], c.count, dst[first+k] = uint32(pair.A)*bodySize, uint32(pair.B)*bodySize, uint32(i+1), lane
		if code%stages >= stageKinematic {
			s.guarded = append(s.guarded, lane)
		}
	}
	return dst
}

func (s *Solver) color(pair Pair) (stage, color int32) {
	a, b := &s.colors.bodies[pair.A], &s.colors.bodies[pair.B]
	if fixedA, fixedB := s.Bodies[pair.A].InvMass == 0, s.Bodies[pair.B].InvMass == 0; fixedA || fixedB {
		if fixedA {
			a = b
		}
		if stage = stageKinematic; pair.A == 0 || pair.B == 0 {
			stage = stageStatic
		}
		a.level[stage]++
		return stage, a.level[stage] - 1
	}
	free := uint32(^(a.used | b.used)) & (1<<palette - 1)
	if free == 0 {
		color = max(a.level[stageCrowded], b.level[stageCrowded])
		a.level[stageCrowded], b.level[stageCrowded] = color+1, color+1
		return stageCrowded, color
	}
	start := pair.Seed % palette
	color = int32((start + uint32(bits.TrailingZeros32((free|free<<palette)>>start))) % palette)
	a.used, b.used = a.used|1<<color, b.used|1<<color
	return stageColored, color
}
