package surface

// Parts that lie flush or overlap make one surface.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// CorrectSeam corrects m, the manifold from ground to body, for the neighbours that
// share a surface with ground. If a neighbour covers the normal, the exposed face
// with the least overlap replaces it. CorrectSeam reports false if ground has no
// such face, and the contact is then a ghost collision that should be ignored.
func (r *Rules) CorrectSeam(m *physics.Manifold, ground, body *Part, neighbours []Part) bool {
	if len(neighbours) == 0 || r.exposed(m, ground, neighbours) {
		return true
	}
	// A face on the far side is no way out, unless the body is deep inside anyway.
	deep := m.Depth > r.lengths.Margin
	deepest := max(m.Depth, 0) + r.lengths.Margin
	if deep {
		deepest = math.Inf(1)
	}
	found := false
	behind := deepest
	first := m.Normal
	for face := range faces(ground.Shape) {
		normal := ground.Pose.Rotation.Apply(ground.Shape.Normal(face))
		if !deep && normal.Dot(first) < -0.5 {
			continue
		}
		// Nor is one that the rest of the body is behind, such as the other side of a peak.
		whole := Along(ground, body, normal, m.Points[0].Position).Depth
		if whole > behind {
			continue
		}
		next := physics.NearestToFace(ground.Shape, ground.Pose, face, body.Shape, body.Pose, r.lengths.Flush)
		if next.Count > 0 && next.Depth < deepest && r.faceExposed(&next, ground, face, neighbours) &&
			(deep || whole <= max(next.Depth, 0)+r.lengths.Touch || r.continuesLevel(&next, ground, face, neighbours) ||
				r.atInnerCorner(&next, ground, face, neighbours)) {
			*m = next
			deepest = next.Depth
			found = true
		}
	}
	return found || deep
}

// SeamReach returns how far from ground a neighbour can be and still bear on CorrectSeam.
func (r *Rules) SeamReach() float64 { return r.lengths.Pixel + r.lengths.Slop }

// continuesLevel reports whether the surface carries on level past the end of a face
// that is nearest m. If it falls away, a body that dips behind the face's plane
// has gone over the crest.
func (r *Rules) continuesLevel(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape := ground.Shape
	point := ground.Pose.ToLocal(m.Points[0].Position)
	from, end := shape.Vertex(face), shape.Vertex((face+1)%shape.NumVertices())
	if point.DistanceSquared(from) < point.DistanceSquared(end) {
		from, end = end, from
	}
	beyond := end.AddScaled(end.Sub(from).Unit(), r.lengths.Pixel).AddScaled(shape.Normal(face), shape.Radius())
	return r.covered(ground.Pose.ToWorld(beyond), m.Normal, -r.lengths.Flush, neighbours)
}

// atInnerCorner reports whether m is deepest at an end of a face where the surface
// turns up. A sharp tip in such a corner reaches a little past the end.
func (r *Rules) atInnerCorner(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape := ground.Shape
	deepest := m.Points[0]
	if m.Count == 2 && m.Points[1].Depth > deepest.Depth {
		deepest = m.Points[1]
	}
	for _, vertex := range [2]int{face, (face + 1) % shape.NumVertices()} {
		end := ground.Pose.ToWorld(shape.Vertex(vertex).AddScaled(shape.Normal(face), shape.Radius()))
		if math.Abs(m.Normal.Cross(deepest.Position.Sub(end))) <= r.lengths.Slop && r.covered(end, m.Normal, r.lengths.Flush, neighbours) {
			return true
		}
	}
	return false
}

// faces returns how many straight faces a convex shape has. A circle has none.
func faces(shape physics.Shape) int {
	n := shape.NumVertices()
	if n > 1 {
		return n
	}
	return 0
}

// exposed reports whether m's normal leaves ground at a place that no neighbour covers.
func (r *Rules) exposed(m *physics.Manifold, ground *Part, neighbours []Part) bool {
	local := ground.Pose.Rotation.Undo(m.Normal)
	if face := ground.faceAlong(local); face >= 0 {
		return r.faceExposed(m, ground, face, neighbours)
	}
	// The normal leaves a corner. It is covered if it leans, however slightly,
	// toward a neighbour that shares the corner.
	corner := ground.Shape.Vertex(0)
	for i := 1; i < ground.Shape.NumVertices(); i++ {
		vertex := ground.Shape.Vertex(i)
		if local.Dot(vertex) > local.Dot(corner) {
			corner = vertex
		}
	}
	point := ground.Pose.ToWorld(corner.AddScaled(local, ground.Shape.Radius()))
	return !r.covered(point, m.Normal, r.lengths.Graze, neighbours) || r.arcExposed(ground, corner, local, neighbours)
}

// arcExposed is faceExposed for a rounded corner, which may rise out of a
// neighbour as a bump does out of a floor.
func (r *Rules) arcExposed(ground *Part, corner, normal physics.Vec2, neighbours []Part) bool {
	radius := ground.Shape.Radius()
	if radius == 0 {
		return false
	}
	for _, step := range [2]float64{r.lengths.Pixel, -r.lengths.Pixel} {
		outward := normal.AddScaled(normal.Perp(), step/max(radius, r.lengths.Pixel)).Unit()
		if !r.covered(ground.Pose.ToWorld(corner.AddScaled(outward, radius)), outward, math.Inf(-1), neighbours) {
			return true
		}
	}
	return false
}

// faceExposed reports whether a face is open to the air beside any point at which m is about to touch.
// It looks a little way to each side, since at an inner corner the point
// itself touches both surfaces.
func (r *Rules) faceExposed(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape := ground.Shape
	normal := shape.Normal(face)
	start := shape.Vertex(face).AddScaled(normal, shape.Radius())
	along := normal.Perp()
	length := along.Dot(shape.Vertex((face + 1) % shape.NumVertices()).Sub(shape.Vertex(face)))
	for _, point := range m.Points[:m.Count] {
		if point.Depth < min(m.Depth, 0)-r.lengths.Slop { // far along a buried face there may be a cave, which says nothing of where they touch
			continue
		}
		at := along.Dot(ground.Pose.ToLocal(point.Position).Sub(start))
		for _, step := range [2]float64{r.lengths.Pixel, -r.lengths.Pixel} {
			probe := ground.Pose.ToWorld(start.AddScaled(along, max(0, min(at+step, length))))
			if !r.covered(probe, m.Normal, r.lengths.Flush, neighbours) {
				return true
			}
			// A sliver under the face may touch it here and rise only far away.
			// Clear of the face's ends, a neighbour that covers it also covers the air above.
			above := probe.AddScaled(m.Normal, 2*r.lengths.Flush)
			if min(at+step, length-at-step) > r.lengths.Pixel/2 && !r.covered(above, m.Normal, -r.lengths.Flush, neighbours) {
				return true
			}
		}
	}
	return false
}

// covered reports whether a neighbour touches point and rises more than height above it along normal.
func (r *Rules) covered(point, normal physics.Vec2, height float64, neighbours []Part) bool {
	for i := range neighbours {
		next := &neighbours[i]
		outside := next.outside(point)
		if outside > 2*r.lengths.Flush || !(next.Reach(point, normal) > height) {
			continue
		}
		if outside <= r.lengths.Graze && next.Shape.NumVertices() > 2 && next.Shape.Radius() == 0 || physics.Overlap(next.Shape, next.Pose, r.probe, physics.Pose{Position: point}) {
			return true
		}
	}
	return false
}

// outside returns how far a point is beyond the face of p that it is farthest beyond. It is at least that far from p.
func (p *Part) outside(point physics.Vec2) float64 {
	local, farthest := p.Pose.ToLocal(point), math.Inf(-1)
	for face := range faces(p.Shape) {
		if beyond := p.Shape.Normal(face).Dot(local.Sub(p.Shape.Vertex(face))); beyond > farthest {
			farthest = beyond
		}
	}
	return farthest - p.Shape.Radius()
}
