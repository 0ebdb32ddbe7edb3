package physics

// Checking and tidying a closed ring of points.

import (
	"fmt"
	"math"
	"slices"
)

// straight is the sine of the least turn that counts as a corner.
const straight = 1e-9

// simpleRing returns the corners of the ring through points, wound positively.
// It refuses a ring that has no area or meets itself.
func simpleRing(maker string, points []Vec2) ([]Vec2, error) {
	if len(points) > MaxOutlinePoints {
		return nil, fmt.Errorf("physics: %s: %d points, and the limit is %d", maker, len(points), MaxOutlinePoints)
	}
	if err := checkPoints(maker, points); err != nil {
		return nil, err
	}
	ring := withoutRepeats(points)
	for len(ring) > 1 && ring[0].Distance(ring[len(ring)-1]) < MinSize {
		ring = ring[:len(ring)-1]
	}
	if ring = withoutStraights(ring); len(ring) < 3 {
		return nil, fmt.Errorf("physics: %s: it needs 3 points that are not in a line", maker)
	}
	area := 0.0
	for i, a := range ring {
		before, _, b := corner(ring, i)
		if turn(before, a, b) == 0 {
			return nil, fmt.Errorf("physics: %s: the outline doubles back on itself at %v", maker, a)
		}
		area += a.Sub(ring[0]).Cross(b.Sub(ring[0]))
		for j := i + 2; j < len(ring) && (j+1)%len(ring) != i; j++ {
			c, d := ring[j], ring[(j+1)%len(ring)]
			if at, ok := meeting(a, b, c, d); ok {
				return nil, fmt.Errorf("physics: %s: the outline crosses itself at %v, where the side from %v to %v meets the side from %v to %v",
					maker, at, a, b, c, d)
			}
		}
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	return ring, nil
}

// withoutRepeats returns a copy of points in which none lies on the one before.
func withoutRepeats(points []Vec2) []Vec2 {
	kept := make([]Vec2, 0, len(points))
	for _, p := range points {
		if len(kept) == 0 || p.Distance(kept[len(kept)-1]) >= MinSize {
			kept = append(kept, p)
		}
	}
	return kept
}

// withoutStraights removes, in place, the points at which ring goes straight on.
func withoutStraights(ring []Vec2) []Vec2 {
	for i := len(ring) - 1; i >= 0 && len(ring) > 2; i-- {
		if a, b, c := corner(ring, i); turn(a, b, c) == 0 && b.Sub(a).Dot(c.Sub(b)) > 0 {
			ring = slices.Delete(ring, i, i+1)
		}
	}
	return ring
}

// corner returns ring[i] between its neighbours.
func corner[T Vec2 | int](ring []T, i int) (before, at, after T) {
	return ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]
}

// turn returns 1 if the way from a by b to c turns positively, -1 if negatively, else 0.
func turn(a, b, c Vec2) int {
	in, out := b.Sub(a), c.Sub(b)
	cross := in.Cross(out)
	switch {
	case cross*cross <= straight*straight*in.LengthSquared()*out.LengthSquared():
		return 0
	case cross > 0:
		return 1
	}
	return -1
}

// reflexCorner returns the index of a concave corner of ring, or -1.
func reflexCorner(ring []Vec2) int {
	for i := range ring {
		if turn(corner(ring, i)) < 0 {
			return i
		}
	}
	return -1
}

// meeting returns a point that the segments ab and cd share.
func meeting(a, b, c, d Vec2) (Vec2, bool) {
	if !BoundsFromCorners(a, b).Inflate(MinSize).Overlaps(BoundsFromCorners(c, d)) {
		return Vec2{}, false
	}
	for _, end := range [4][3]Vec2{{a, c, d}, {b, c, d}, {c, a, b}, {d, a, b}} {
		if nearest, _ := nearestOnSegment(end[0], end[1], end[2]); nearest.Distance(end[0]) < MinSize/2 {
			return end[0], true
		}
	}
	if turn(a, b, c)*turn(a, b, d) >= 0 || turn(c, d, a)*turn(c, d, b) >= 0 {
		return Vec2{}, false
	}
	fromA, fromB := math.Abs(d.Sub(c).Cross(a.Sub(c))), math.Abs(d.Sub(c).Cross(b.Sub(c)))
	return a.Lerp(b, fromA/(fromA+fromB)), true
}

// nearestOnSegment returns the point of ab nearest to p, and whether it lies between the ends.
func nearestOnSegment(p, a, b Vec2) (nearest Vec2, between bool) {
	side := b.Sub(a)
	along, length := p.Sub(a).Dot(side), side.LengthSquared()
	switch {
	case along <= 0:
		return a, false
	case along >= length:
		return b, false
	}
	return a.AddScaled(side, along/length), true
}
