package physics

// Shapes of several convex parts.

import (
	"errors"
	"fmt"
	"slices"
)

// Compound joins several shapes into one. They may overlap. Position each one
// first with [Shape.Offset] and [Shape.Rotate].
func Compound(shapes ...Shape) (Shape, error) {
	var parts []Shape
	for i, s := range shapes {
		if err := s.Err(); err != nil {
			return failed(fmt.Errorf("physics: Compound: shape %d: %w", i, err))
		}
		if len(parts)+s.NumParts() > MaxParts {
			return failed(fmt.Errorf("physics: Compound: more than %d parts", MaxParts))
		}
		for j := range s.NumParts() {
			parts = append(parts, s.Part(j))
		}
	}
	if len(parts) == 0 {
		return failed(errors.New("physics: Compound: no shapes"))
	}
	return join(parts), nil
}

// Chain returns an open polyline through points, for use as terrain. It is solid
// from both sides, and bodies slide from one segment to the next without catching.
// On a body, the tag components.OneSided makes it solid from one side only.
func Chain(points ...Vec2) (Shape, error) { return chain("Chain", points) }

// Loop returns a closed [Chain] through points. It is hollow, so it can be the
// walls of a room.
func Loop(points ...Vec2) (Shape, error) {
	if len(points) < 3 {
		return failed(fmt.Errorf("physics: Loop: %d points, and it needs 3", len(points)))
	}
	return chain("Loop", append(slices.Clip(points), points[0]))
}

func chain(maker string, points []Vec2) (Shape, error) {
	if len(points) > MaxParts+1 {
		return failed(fmt.Errorf("physics: %s: %d segments, and the limit is %d", maker, len(points)-1, MaxParts))
	}
	if err := checkPoints(maker, points); err != nil {
		return failed(err)
	}
	points = withoutRepeats(points)
	if len(points) < 2 {
		return failed(fmt.Errorf("physics: %s: it needs 2 different points", maker))
	}
	parts := make([]Shape, len(points)-1)
	for i := range parts {
		parts[i] = convex(0, points[i], points[i+1])
	}
	return join(parts), nil
}

// join returns the shape of these convex parts, or the first invalid one. It keeps the slice.
func join(parts []Shape) Shape {
	if len(parts) == 1 {
		return parts[0]
	}
	if i := slices.IndexFunc(parts, func(part Shape) bool { return part.Err() != nil }); i >= 0 {
		return parts[i]
	}
	if len(parts) > fewParts {
		return internLarge(newPartSet(parts), parts)
	}
	var key []byte
	for _, part := range parts {
		key = appendPart(key, part.g.radius, part.g.vertices)
	}
	g := &geometry{parts: parts, tree: make([]Bounds, 2*len(parts)-1)}
	g.bounds = g.buildTree(0, 0, len(parts))
	for _, part := range parts {
		g.area += part.g.area
	}
	g.weighParts(parts)
	return intern(key, g)
}

// buildTree stores the bounds of parts[from:to] at node, followed by the trees
// of its two halves. Parts that are near in the list are usually near in space.
func (g *geometry) buildTree(node, from, to int) Bounds {
	g.tree[node] = g.parts[from].g.bounds
	if half := (to - from) / 2; half > 0 {
		g.tree[node] = g.buildTree(node+1, from, from+half).Union(g.buildTree(node+2*half, from+half, to))
	}
	return g.tree[node]
}

// PartsIn calls visit with the index of each convex part whose bounds overlap
// local, a box in s's local coordinates. It visits the parts in order, and stops
// if visit returns false.
func (s Shape) PartsIn(local Bounds, visit func(part int) bool) {
	switch g := s.geometry(); {
	case g.large != nil:
		g.large.root.visit(&local, 0, func(i int, _ Shape) bool { return visit(i) })
	case g.parts != nil:
		g.visitTree(0, 0, len(g.parts), &local, visit)
	case g.err == nil && g.bounds.Overlaps(local):
		visit(0)
	}
}

func (g *geometry) visitTree(node, from, to int, box *Bounds, visit func(int) bool) bool {
	if !g.tree[node].Overlaps(*box) {
		return true
	}
	half := (to - from) / 2
	if half == 0 {
		return visit(from)
	}
	return g.visitTree(node+1, from, from+half, box, visit) && g.visitTree(node+2*half, from+half, to, box, visit)
}
