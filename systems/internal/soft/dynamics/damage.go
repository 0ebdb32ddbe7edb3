package dynamics

// Dents and tears.

import (
	"math"
	"slices"
)

// strain lets each triangle yield, and notes how far it has been stretched.
func (b *Body) strain() {
	stretch := 1 + b.Material.Yield
	square := float64(stretch * stretch)
	limit := (square - 1) / (square + 1) // |s|/|p| at that stretch
	for i := range b.Elements {
		e := &b.Elements[i]
		n0, n1, n2 := b.corners(e)
		first, second := n1.Position.Sub(n0.Position), n2.Position.Sub(n0.Position)
		p, s := e.similarity(first, second), e.shear(first, second)
		size, shear := p.Length(), s.Length()
		if size+shear > e.peak {
			e.peak, e.peakAxis = size+shear, times(p, s)
		}
		if limit > 0 && shear > limit*size && shear < size {
			e.yield(times(s, conjugate(p)).Unit().Scale(min(shear/size-limit, mostFlow)))
		}
	}
}

// yield shears the triangle's shape at rest by z → z + flow·z̄, and keeps its area.
func (e *Element) yield(flow Vec2) {
	scale := 1 / math.Sqrt(1-flow.LengthSquared())
	var g [2]Vec2
	for i, old := range e.Gradients {
		g[i] = old.Sub(times(flow, conjugate(old))).Scale(scale)
	}
	distortion := func(g [2]Vec2) float64 {
		return e.Area * (g[0].LengthSquared() + g[1].LengthSquared() + g[0].Add(g[1]).LengthSquared())
	}
	if distortion(g) <= max(mostDistortion, distortion(e.Gradients)) {
		e.Gradients = g
	}
}

// Break tears a soft body where the last tick, of some seconds, stretched it too far, or snaps a cord whose tension
// is more than a force, unless that is 0. It returns a point where it gave way. Every [Point] on it is then out of date.
func (b *Body) Break(seconds, force float64) (at Vec2, broke bool) {
	if b.IsCord() {
		return b.snap(force)
	}
	var all []side
	for splits, refusals := 0.0, 0; b.Material.Tear > 0 && splits < tearRate*seconds && refusals < mostRefusals; {
		worst := &b.Elements[0]
		for i := range b.Elements {
			if b.Elements[i].peak > worst.peak {
				worst = &b.Elements[i]
			}
		}
		if !(worst.peak > 1+b.Material.Tear) {
			break
		}
		worst.peak = 0
		if b.pieces[b.Nodes[worst.Nodes[0]].piece].count < 2*leastPiece {
			continue
		}
		if all == nil {
			all = b.sides()
		}
		point, ok := b.tearAt(worst, all)
		if !ok {
			refusals++
			continue
		}
		at, broke, all = point, true, nil
		splits++
	}
	return at, broke
}

// tearAt splits one of a triangle's nodes, across the direction of its stretch. One on the outline comes first, so that a crack grows from its tip.
func (b *Body) tearAt(e *Element, all []side) (at Vec2, ok bool) {
	axis := Vec2{X: 1}.Rotate(e.peakAxis.Angle() / 2)
	for _, outer := range [2]bool{true, false} {
		for _, node := range e.Nodes {
			if at = b.Nodes[node].Position; b.Nodes[node].outer == outer && b.split(node, axis, all) {
				return at, true
			}
		}
	}
	return at, false
}

// split parts the triangles round a node that lie on either side of a line through it, which has this normal.
// Triangles share a node only through the sides that still join them, so no two pieces hang together by a point.
func (b *Body) split(node int32, normal Vec2, all []side) (changed bool) {
	ahead := func(element int32) bool {
		n0, n1, n2 := b.corners(&b.Elements[element])
		return n0.Position.Add(n1.Position).Add(n2.Position).AddScaled(b.Nodes[node].Position, -3).Dot(normal) > 0
	}
	corners, joined := newSets(3*len(b.Elements)), newSets(len(b.Elements))
	for _, s := range all {
		twin, inner := twinOf(s, all)
		if inner && (s.from == node || s.to == node) && ahead(s.element) != ahead(twin.element) {
			changed = true
		} else if inner {
			joined.join(s.element, twin.element)
			corners.join(3*s.element+s.corner, 3*twin.element+(twin.corner+1)%3)
		}
	}
	if !changed || b.makesCrumb(node, joined) {
		return false
	}
	for i := range b.Elements { // the crack has relieved these
		if e := &b.Elements[i]; slices.Contains(e.Nodes[:], node) {
			e.peak = 0
		}
	}
	taken := make([]bool, len(b.Nodes))
	for corner := range int32(len(corners)) {
		own := &b.Elements[corner/3].Nodes[corner%3]
		switch root := corners.root(corner); {
		case root != corner:
			*own = b.Elements[root/3].Nodes[root%3]
		case taken[*own]:
			b.Nodes = append(b.Nodes, b.Nodes[*own])
			*own = int32(len(b.Nodes) - 1)
		default:
			taken[*own] = true
		}
	}
	b.Loads = b.Loads[:0] // they name edges by number
	b.Connect()
	return true
}

// makesCrumb reports whether a triangle round a node is in a set of fewer than leastPiece.
func (b *Body) makesCrumb(node int32, joined sets) bool {
	sizes := make([]int, len(joined))
	for i := range int32(len(joined)) {
		sizes[joined.root(i)]++
	}
	for i := range int32(len(joined)) {
		if sizes[joined.root(i)] < leastPiece && slices.Contains(b.Elements[i].Nodes[:], node) {
			return true
		}
	}
	return false
}
