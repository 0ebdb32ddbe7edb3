package polygon

// Dropping points from rings, by the method of Douglas and Peucker. A shortcut that
// would sweep over a point of any ring is refused, so rings that were apart stay apart.

import (
	"math"
	"slices"
)

// evenDepth is the depth of recursion from which a run is split in the middle, which bounds the time on a comb or a spiral.
const evenDepth = 48

// stepDepth is how far the corners of a step may be from a line through its middle. A smaller tolerance keeps the corners.
const stepDepth = 0.5

type simplifier struct {
	tolerance float64
	points    []Point // of every ring, each closed by a repeat of its first
	grid      *grid
	middles   map[Point]bool // of steps, if the rings follow pixels
	near      []int32
	kept      Ring
}

// Simplify returns each ring with fewer points, none of the dropped ones being farther
// than tolerance from it. A ring of four corners or more keeps at least four, unless they are in a line.
func Simplify(rings []Ring, tolerance float64) []Ring { return simplify(rings, tolerance, nil) }

// SimplifyPixels is like Simplify for the rings of a [Bitmap]. Where it can, it keeps the middle of a step in
// place of its corners. Those lie on either side of the slope that was drawn, and would put dents in a convex edge.
func SimplifyPixels(rings []Ring, tolerance float64) []Ring {
	if tolerance < stepDepth {
		return Simplify(rings, tolerance)
	}
	longer, middles := make([]Ring, len(rings)), map[Point]bool{}
	for k, ring := range rings {
		for i, from := range ring {
			before, to, after := ring[(i+len(ring)-1)%len(ring)], ring[(i+1)%len(ring)], ring[(i+2)%len(ring)]
			longer[k] = append(longer[k], from)
			if isStepOfSlope(from.minus(before), to.minus(from), after.minus(to)) {
				middle := from.plus(to).times(0.5)
				longer[k], middles[middle] = append(longer[k], middle), true
			}
		}
	}
	return simplify(longer, tolerance, middles)
}

// isStepOfSlope reports whether the second of three edges is a step of one pixel between two treads. It is
// not if one of those is a flat side, far longer than the other, whose corner must stay for it to stay level.
func isStepOfSlope(first, rise, second Point) bool {
	const flatRatio = 8
	return rise.squared() == 1 && first.dot(second) > 0 && max(first.length(), second.length()) < flatRatio*min(first.length(), second.length())
}

func simplify(rings []Ring, tolerance float64, middles map[Point]bool) []Ring {
	if len(rings) == 0 {
		return nil
	}
	s := simplifier{tolerance: tolerance, grid: newGrid(rings), middles: middles}
	for _, ring := range rings {
		least := slices.Index(ring, slices.MinFunc(ring, comparePoints)) // certain to be a corner
		s.points = append(append(s.points, ring[least:]...), ring[:least+1]...)
	}
	for i, p := range s.points {
		s.grid.add(int32(i), p, p)
	}
	simple, first := make([]Ring, len(rings)), 0
	for i, ring := range rings {
		s.kept = nil
		s.keep(first, first+len(ring), 0)
		simple[i] = s.kept.without(goesStraight)
		first += len(ring) + 1
	}
	return simple
}

// keep adds to s.kept the points from first up to last that are needed, but not last itself.
func (s *simplifier) keep(first, last, depth int) {
	a, b := s.points[first], s.points[last]
	farthest, most := first, 0.0
	for i := first + 1; i < last; i++ {
		if distance := squaredToSegment(s.points[i], a, b); distance > most {
			farthest, most = i, distance
		}
	}
	if most == 0 || depth >= 2 && most <= s.tolerance*s.tolerance && !s.sweepsPoint(first, last, most) {
		s.kept = append(s.kept, a)
		return
	}
	if depth >= evenDepth {
		farthest = (first + last) / 2
	}
	for _, beside := range [2]int{farthest - 1, farthest + 1} {
		if first < beside && beside < last && s.middles[s.points[beside]] {
			farthest = beside
			break
		}
	}
	s.keep(first, farthest, depth+1)
	s.keep(farthest, last, depth+1)
}

// sweepsPoint reports whether another point lies between a run and its shortcut, or on the shortcut.
// The run strays from the shortcut by at most the root of straySquared.
func (s *simplifier) sweepsPoint(first, last int, straySquared float64) bool {
	a, b := s.points[first], s.points[last]
	s.near = s.grid.near(a, b, math.Sqrt(straySquared), s.near[:0])
	sharesA, sharesB := false, false
	for _, id := range s.near {
		p := s.points[id]
		if first <= int(id) && int(id) <= last {
			continue
		}
		if p == a || p == b {
			sharesA, sharesB = sharesA || p == a, sharesB || p == b
			continue
		}
		distance := squaredToSegment(p, a, b)
		if distance < Weld*Weld || distance <= straySquared && Ring(s.points[first:last+1]).covers(p) {
			return true
		}
	}
	return sharesA && sharesB // another run between the same two corners might take the same shortcut
}

// covers reports whether r goes round a point an odd number of times, or has it as a corner.
func (r Ring) covers(p Point) (inside bool) {
	a := r[len(r)-1]
	for _, b := range r {
		if b == p {
			return true
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && (orient(a, b, p) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
