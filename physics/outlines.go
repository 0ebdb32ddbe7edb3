package physics

// Making shapes from loose points and outlines, and getting the outlines back.

import (
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// MaxPoints is the most points that [Hull], [Simplify] and [OutlineWithHoles] take in one call.
const MaxPoints = 1 << 18

// Outlines returns the edges of s in its local coordinates, without the seams between its
// parts. There is an outer outline for each connected piece, and an inner one for each hole.
// Outer outlines run in the direction of positive angles and inner ones against it, so the
// material is always on the side of [Vec2.Perp]. No outline repeats its first point.
//
// Round edges are flattened as [Shape.Flatten] describes. Segments and chains enclose
// nothing, and have no outline. Nor has an invalid shape, or one whose parts cross
// each other more often than [Union] allows.
func (s Shape) Outlines() (outer, inner [][]Vec2) {
	rings, _ := ringsOf(s.allParts(), nil, polygon.Union) // an error comes with no rings
	for _, ring := range rings {
		if ring.Area() > 0 {
			outer = append(outer, appendVectors(nil, ring))
		} else {
			inner = append(inner, appendVectors(nil, ring))
		}
	}
	return outer, inner
}

// Hull returns the smallest convex shape that contains the points, which may be in any
// order. It returns an error if they are all in one line. A hull with more than
// [MaxVertices] corners has several parts.
func Hull(points ...Vec2) (Shape, error) {
	if err := checkManyPoints("Hull", points); err != nil {
		return failed(err)
	}
	ring := polygon.Hull(ringOf(points))
	if len(ring) < 3 {
		return failed(fmt.Errorf("physics: Hull: it needs 3 points that are not in a line"))
	}
	return fill("Hull", []polygon.Ring{ring})
}

// OutlineWithHoles is like [Outline], but takes some holes out of the polygon. Each
// outline may be in either winding order, and must not cross or touch itself. Holes may
// overlap each other and the outer outline.
func OutlineWithHoles(outer []Vec2, holes ...[]Vec2) (Shape, error) {
	const maker = "OutlineWithHoles"
	outlines, count := append([][]Vec2{outer}, holes...), 0
	for _, points := range outlines {
		count += len(points)
	}
	if count > MaxPoints {
		return failed(tooManyPoints(maker, count))
	}
	var overlay polygon.Overlay
	layer, name := polygon.Subject, maker
	for i, points := range outlines {
		ring, err := simpleRing(name, points)
		if err != nil {
			return failed(err)
		}
		overlay.Add(layer, ringOf(ring))
		layer, name = polygon.Clip, fmt.Sprintf("%s: hole %d", maker, i)
	}
	rings, err := overlay.Rings(polygon.Difference)
	if err != nil {
		return failed(named(maker, err))
	}
	return fill(maker, rings)
}

// fill returns the one shape that the rings of an overlay enclose.
func fill(maker string, rings []polygon.Ring) (Shape, error) {
	parts, err := partsOf(rings)
	if err != nil {
		return failed(named(maker, err))
	}
	if len(parts) == 0 {
		return failed(fmt.Errorf("physics: %s: the result has no area", maker))
	}
	slices.SortFunc(parts, compareParts)
	return join(parts), nil
}

// Simplify returns a closed outline with fewer points. No point of the old outline is
// farther than tolerance from the new one, and an outline that did not cross itself still
// does not. A tolerance of 0 drops only repeated points and those in the middle of a straight side.
func Simplify(outline []Vec2, tolerance float64) ([]Vec2, error) {
	if err := checkManyPoints("Simplify", outline); err != nil {
		return nil, err
	}
	if err := checkTolerance("Simplify", tolerance); err != nil {
		return nil, err
	}
	ring := ringOf(withoutRepeats(outline))
	if len(ring) >= 3 {
		ring = polygon.Simplify([]polygon.Ring{ring}, tolerance)[0]
	}
	if len(ring) < 3 {
		return nil, fmt.Errorf("physics: Simplify: it needs 3 points that are not in a line")
	}
	return appendVectors(nil, ring), nil
}

func checkManyPoints(maker string, points []Vec2) error {
	if len(points) > MaxPoints {
		return tooManyPoints(maker, len(points))
	}
	return checkPoints(maker, points)
}

func tooManyPoints(maker string, count int) error {
	return fmt.Errorf("physics: %s: %d points, and the limit is %d", maker, count, MaxPoints)
}

func checkTolerance(maker string, tolerance float64) error {
	if !(tolerance >= 0 && tolerance <= MaxSize) {
		return fmt.Errorf("physics: %s: the tolerance %g is not between 0 and %g", maker, tolerance, MaxSize)
	}
	return nil
}

// named says in which function an error arose. It returns nil for nil.
func named(function string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("physics: %s: %w", function, err)
}
