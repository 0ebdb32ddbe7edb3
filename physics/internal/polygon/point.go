// Package polygon is the plane geometry behind the functions of package physics that
// cut and trace shapes. It overlays rings of points, splits the result into convex
// pieces, follows the edges of a bitmap and simplifies outlines.
//
// Every decision about which side of a line a point is on is exact. Points that are
// too close together to be corners of one shape are merged first.
package polygon

// Points and rings.

import "math"

const (
	// Weld is the distance within which two points become one. It is physics.MinSize.
	Weld = 1e-6
	// snap is the distance within which an edge is bent to pass through a point.
	// At half of Weld, both new edges are shorter than the old one, so bending comes to an end.
	snap = Weld / 2
	// leastTurn is the sine of the least turn that counts as a corner.
	leastTurn = 1e-9
	// noise is the share of a coordinate that repeated rounding may have changed.
	noise = 0x1p-46
)

// Point has the fields of physics.Vec2, which this package cannot import.
type Point struct{ X, Y float64 }

// Ring is a closed outline with its inside on the left, which is the side of positive
// angles. So an outer ring has a positive area, and a hole has a negative one.
type Ring []Point

func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) times(s float64) Point { return Point{float64(p.X * s), float64(p.Y * s)} }
func (p Point) dot(q Point) float64   { return float64(p.X*q.X) + float64(p.Y*q.Y) }
func (p Point) cross(q Point) float64 { return float64(p.X*q.Y) - float64(p.Y*q.X) }
func (p Point) squared() float64      { return p.dot(p) }
func (p Point) length() float64       { return math.Sqrt(p.dot(p)) }
func (p Point) unit() Point           { return p.times(1 / p.length()) }
func (p Point) left() Point           { return Point{-p.Y, p.X} }

// before orders points by x, and then by y.
func (p Point) before(q Point) bool { return p.X < q.X || p.X == q.X && p.Y < q.Y }

func comparePoints(p, q Point) int {
	switch {
	case p.before(q):
		return -1
	case p == q:
		return 0
	}
	return 1
}

// squaredToSegment returns the square of the distance from p to the segment ab.
func squaredToSegment(p, a, b Point) float64 {
	side, arm := b.minus(a), p.minus(a)
	along, length := arm.dot(side), side.squared()
	switch {
	case along <= 0:
		return arm.squared()
	case along >= length:
		return p.minus(b).squared()
	}
	across := side.cross(arm)
	return across * across / length
}

// inLine reports whether the way from a by b to c goes straight on or straight back, but for rounding.
func inLine(a, b, c Point) bool {
	in, out := b.minus(a), c.minus(b)
	cross, blur := in.cross(out), noise*(math.Abs(b.X)+math.Abs(b.Y))
	return cross*cross <= max(leastTurn*leastTurn*in.squared()*out.squared(), blur*blur*max(in.squared(), out.squared()))
}

func goesStraight(a, b, c Point) bool { return b.minus(a).dot(c.minus(b)) > 0 && inLine(a, b, c) }

// isReflex reports whether the inner angle at b is more than half a turn.
func isReflex(a, b, c Point) bool { return orient(a, b, c) < 0 && !goesStraight(a, b, c) }

// Area returns r's signed area.
func (r Ring) Area() float64 {
	sum := 0.0
	for i := 2; i < len(r); i++ {
		sum += r[i-1].minus(r[0]).cross(r[i].minus(r[0]))
	}
	return float64(sum / 2)
}

// without removes, in place, each point b for which drop reports true, until there is no such point or fewer than three are left.
func (r Ring) without(drop func(a, b, c Point) bool) Ring {
	kept := r[:0]
	for _, p := range r {
		for len(kept) >= 2 && drop(kept[len(kept)-2], kept[len(kept)-1], p) {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, p)
	}
	for len(kept) >= 3 {
		switch last := len(kept) - 1; {
		case drop(kept[last-1], kept[last], kept[0]):
			kept = kept[:last]
		case drop(kept[last], kept[0], kept[1]):
			kept = kept[1:]
		default:
			return kept
		}
	}
	return kept
}
