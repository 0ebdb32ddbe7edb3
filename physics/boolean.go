package physics

// Subtracting, uniting and intersecting shapes. Of a large shape only the parts near the other are made anew.

import (
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// Subtract takes cut out of shape, and returns what is left: a shape for each connected
// piece, the largest first. Both shapes and the results are in one frame, so position cut
// first with [Shape.Rotate] and [Shape.Offset]. Pieces that meet only at a corner are not connected.
//
// A cut that misses a connected shape returns that shape, and one that covers it returns
// no shapes. Round edges become polygons, as [Shape.Flatten] describes. A segment or chain
// cuts nothing, and cannot be cut.
//
// The cost depends on the parts near the cut and not on the rest, so Subtract suits terrain.
// Only the first cut of a large shape that no cut or [Trace] has made looks at all of it.
func Subtract(shape, cut Shape) ([]Shape, error) {
	if err := checkOperands("Subtract", shape, cut); err != nil {
		return nil, err
	}
	cutters := solidParts(cut)
	near, overlaps := shape.partsNear(cutters)
	if !overlaps {
		return shape.pieces(), nil
	}
	pieces, err := shape.rework(near, cutters, polygon.Difference)
	return pieces, named("Subtract", err)
}

// Union returns the area that any of the shapes covers, as [Subtract] returns its result.
// Unlike in a [Compound], what overlaps counts once. Put a large shape first: the cost
// then depends on the others alone.
//
// It returns an error if the shapes' sides cross each other more than 262,144 times.
func Union(shapes ...Shape) ([]Shape, error) {
	if len(shapes) == 0 {
		return nil, nil
	}
	if err := checkOperands("Union", shapes...); err != nil {
		return nil, err
	}
	var others []Shape
	for _, s := range shapes[1:] {
		if len(others)+s.NumParts() > MaxCutParts {
			return nil, named("Union", errTooManyParts)
		}
		others = append(others, solidParts(s)...)
	}
	near, _ := shapes[0].partsNear(others)
	if len(shapes) == 1 {
		near = shapes[0].allParts()
	}
	pieces, err := shapes[0].rework(near, others, polygon.Union)
	return pieces, named("Union", err)
}

// Intersect returns the area that both shapes cover, as [Subtract] returns its result.
func Intersect(a, b Shape) ([]Shape, error) {
	if err := checkOperands("Intersect", a, b); err != nil {
		return nil, err
	}
	if a.NumParts() < b.NumParts() {
		a, b = b, a
	}
	others := solidParts(b)
	near, _ := a.partsNear(others)
	parts, err := overlayParts(near, others, polygon.Intersection)
	return piecesOf(parts), named("Intersect", err)
}

// checkOperands refuses an invalid shape, and a first shape that has no area.
func checkOperands(function string, shapes ...Shape) error {
	for i, s := range shapes {
		if err := s.Err(); err != nil {
			return fmt.Errorf("physics: %s: shape %d: %w", function, i, err)
		}
	}
	if shapes[0].Area() == 0 {
		return fmt.Errorf("physics: %s: the shape has no area; make terrain that is to be cut with Outline, and not with Chain or Loop", function)
	}
	return nil
}

func hasNoArea(part Shape) bool { return part.Area() == 0 }

// solidParts returns the parts of s that are not segments.
func solidParts(s Shape) []Shape { return slices.DeleteFunc(s.allParts(), hasNoArea) }

// partsNear returns, in order, the parts of s that must be made anew if it is combined with
// some convex shapes, and whether one of those overlaps s. They include the parts that
// only come close, as a sliver would otherwise be left between such a part and the new edge.
func (s Shape) partsNear(others []Shape) (near []Shape, overlaps bool) {
	const closeShare = 1. / 32 // of the other shape's width
	var indices []int
	for _, other := range others {
		size := other.g.bounds.Size()
		margin := max(seam, float64(closeShare*min(size.X, size.Y)))
		s.PartsIn(other.g.bounds.Inflate(margin), func(i int) bool {
			var between separation
			part := s.Part(i)
			between.find(part.g, other.g, Pose{})
			if between.gap <= margin {
				indices = append(indices, i)
				overlaps = overlaps || between.gap < -MinSize/2 && part.Area() > 0
			}
			return true
		})
	}
	if s.g.large == nil {
		return s.allParts(), overlaps
	}
	slices.Sort(indices)
	for _, i := range slices.Compact(indices) {
		near = append(near, s.Part(i))
	}
	return near, overlaps
}

// rework combines some of s's parts with other convex shapes, and returns the connected pieces of all that s then has.
func (s Shape) rework(parts, others []Shape, rule polygon.Rule) ([]Shape, error) {
	parts = slices.DeleteFunc(parts, hasNoArea)
	fresh, err := overlayParts(parts, others, rule)
	if err != nil {
		return nil, err
	}
	large := s.g.large
	switch {
	case s.NumParts()-len(parts)+len(fresh) > MaxCutParts:
		return nil, errTooManyParts
	case large == nil:
		return piecesOf(append(fresh, slices.DeleteFunc(s.allParts(), func(part Shape) bool { return !hasNoArea(part) })...)), nil
	case !large.sorted || !large.connected.Load():
		set := sortedSet(s.allParts()).edited(parts, fresh)
		graph := newTouchGraph(holdTogether)
		return graph.pieces(set, graph.everyNode(&set), true), nil
	}
	set, graph := large.partSet, large.touching.Swap(nil)
	if graph == nil {
		graph = newTouchGraph(holdTogether)
	}
	seeds := graph.replace(&set, parts, fresh)
	return graph.pieces(set, seeds, true), nil
}

// pieces returns the connected pieces of s, or s itself if there is only one.
func (s Shape) pieces() []Shape {
	large := s.g.large
	if large == nil || !large.connected.Load() {
		if pieces := piecesOf(s.allParts()); len(pieces) > 1 {
			return pieces
		}
	}
	if large != nil {
		large.connected.Store(true)
	}
	return []Shape{s}
}
