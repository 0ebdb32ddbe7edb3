package physics

// Finding what a cut has changed, by comparing the shapes from before and after it.

import (
	"slices"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// ChangedParts compares two versions of a shape. It returns, in rising order, the indices of
// the parts of before that have gone and of the parts of after that are new. All their other
// parts are the same and in the same order. Use it to redraw only what a cut has changed.
//
// If after came from before by [Subtract] or [Union] and both have more than 64 parts, the lists
// hold only the parts near the cuts, and the cost depends on those alone. Otherwise they may hold all parts.
func ChangedParts(before, after Shape) (removed, added []int) {
	if before == after {
		return nil, nil
	}
	older, newer := before.geometry().large, after.geometry().large
	if older == nil || newer == nil || !older.sorted || !newer.sorted {
		return firstIndices(before.NumParts()), firstIndices(after.NumParts())
	}
	a, b := newPartCursor(&older.root), newPartCursor(&newer.root)
	for {
		switch p, q := skipShared(&a, &b); {
		case p == q:
			return removed, added
		case q == Shape{} || p != Shape{} && compareParts(p, q) < 0:
			removed = append(removed, a.index)
			a.skip()
		default:
			added = append(added, b.index)
			b.skip()
		}
	}
}

func firstIndices(count int) []int {
	indices := make([]int, count)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

// ChangedRegion returns convex shapes that cover what is in one of two versions of a shape
// and not in the other. After a cut, that is the material which has gone. Its cost is that of
// [ChangedParts]. A round part or a segment that is not in both versions counts as changed all over.
func ChangedRegion(before, after Shape) (region []Shape) {
	removed, added := ChangedParts(before, after)
	polygonsOf := func(s Shape, indices []int) (polygons []Shape) {
		for _, i := range indices {
			if part := s.Part(i); part.Radius() > 0 || hasNoArea(part) {
				region = append(region, part)
			} else {
				polygons = append(polygons, part)
			}
		}
		return polygons
	}
	gone, fresh := polygonsOf(before, removed), polygonsOf(after, added)
	differing, err := overlayParts(gone, fresh, polygon.Either)
	if err != nil { // they are too complex to compare, so all of them count
		return slices.Concat(region, gone, fresh)
	}
	return append(region, differing...)
}
