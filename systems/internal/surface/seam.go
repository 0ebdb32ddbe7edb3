package surface

// Parts that lie flush or overlap make one surface.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// CorrectSeam corrects m, the manifold from ground to body, for the neighbours that
// share a surface with ground. A normal that is buried in one gives way to the
// best exposed face. CorrectSeam reports false if ground has nothing to push with.
func (r *Rules) CorrectSeam(m *physics.Manifold, ground, body *Part, neighbours []Part) bool {
	if len(neighbours) == 0 || r.exposed(m, ground, neighbours) {
		return true
	}
	// A face on the far side is no way out, unless the body is deep inside anyway.
	deep, deepest := m.Depth > r.lengths.Margin, max(m.Depth, 0)+r.lengths.Margin
	if deep {
		deepest = math.Inf(1)
	}
	found, behind := false, deepest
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
			(deep || whole <= max(next.Depth, 0)+r.lengths.Touch || r.goesOn(&next, ground, face, neighbours) ||
				r.cornered(&next, ground, face, neighbours)) {
			*m, deepest, found = next, next.Depth, true
		}
	}
	return found || deep
}

// goesOn reports whether the surface carries on level past the end of a face
// that is nearest m. If it falls away, a body that dips behind the face's plane
// has gone over the crest.
func (r *Rules) goesOn(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape, point := ground.Shape, ground.Pose.ToLocal(m.Points[0].Position)
	from, end := shape.Vertex(face), shape.Vertex((face+1)%shape.NumVertices())
	if point.DistanceSquared(from) < point.DistanceSquared(end) {
		from, end = end, from
	}
	beyond := end.AddScaled(end.Sub(from).Unit(), r.lengths.Pixel).AddScaled(shape.Normal(face), shape.Radius())
	return r.buried(ground.Pose.ToWorld(beyond), m.Normal, -r.lengths.Flush, neighbours)
}

// cornered reports whether m is deepest at an end of a face where the surface
// turns up. A sharp tip in such a corner reaches a little past the end.
func (r *Rules) cornered(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape, deepest := ground.Shape, m.Points[0]
	if m.Count == 2 && m.Points[1].Depth > deepest.Depth {
		deepest = m.Points[1]
	}
	for _, vertex := range [2]int{face, (face + 1) % shape.NumVertices()} {
		end := ground.Pose.ToWorld(shape.Vertex(vertex).AddScaled(shape.Normal(face), shape.Radius()))
		if math.Abs(m.Normal.Cross(deepest.Position.Sub(end))) <= r.lengths.Slop && r.buried(end, m.Normal, r.lengths.Flush, neighbours) {
			return true
		}
	}
	return false
}

func faces(shape physics.Shape) int {
	if n := shape.NumVertices(); n > 1 {
		return n
	}
	return 0
}

func (r *Rules) exposed(m *physics.Manifold, ground *Part, neighbours []Part) bool {
	local := ground.Pose.Rotation.Undo(m.Normal)
	for face := range faces(ground.Shape) {
		if normal := ground.Shape.Normal(face); normal.Dot(local) > 0 && math.Abs(normal.Cross(local)) < 1e-9 {
			return r.faceExposed(m, ground, face, neighbours)
		}
	}
	// The normal leaves a corner. It is buried if it leans, however slightly,
	// toward a neighbour that shares the corner.
	corner := ground.Shape.Vertex(0)
	for i := 1; i < ground.Shape.NumVertices(); i++ {
		if vertex := ground.Shape.Vertex(i); local.Dot(vertex) > local.Dot(corner) {
			corner = vertex
		}
	}
	point := ground.Pose.ToWorld(corner.AddScaled(local, ground.Shape.Radius()))
	return !r.buried(point, m.Normal, r.lengths.Graze, neighbours) || r.arcExposed(ground, corner, local, neighbours)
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
		if !r.buried(ground.Pose.ToWorld(corner.AddScaled(outward, radius)), outward, math.Inf(-1), neighbours) {
			return true
		}
	}
	return false
}

// faceExposed reports whether a face is open to the air beside any point of m.
// It looks a little way to each side, since at an inner corner the point
// itself touches both surfaces.
func (r *Rules) faceExposed(m *physics.Manifold, ground *Part, face int, neighbours []Part) bool {
	shape := ground.Shape
	normal := shape.Normal(face)
	start, along := shape.Vertex(face).AddScaled(normal, shape.Radius()), normal.Perp()
	length := along.Dot(shape.Vertex((face + 1) % shape.NumVertices()).Sub(shape.Vertex(face)))
	for _, point := range m.Points[:m.Count] {
		at := along.Dot(ground.Pose.ToLocal(point.Position).Sub(start))
		for _, step := range [2]float64{r.lengths.Pixel, -r.lengths.Pixel} {
			probe := ground.Pose.ToWorld(start.AddScaled(along, max(0, min(at+step, length))))
			if !r.buried(probe, m.Normal, r.lengths.Flush, neighbours) {
				return true
			}
			// A sliver under the face may touch it here and rise only far away.
			// Clear of the face's ends, what buries it also covers the air above.
			above := probe.AddScaled(m.Normal, 2*r.lengths.Flush)
			if min(at+step, length-at-step) > r.lengths.Pixel/2 && !r.buried(above, m.Normal, -r.lengths.Flush, neighbours) {
				return true
			}
		}
	}
	return false
}

// buried reports whether a neighbour touches point and rises more than height above it along normal.
func (r *Rules) buried(point, normal physics.Vec2, height float64, neighbours []Part) bool {
	for i := range neighbours {
		next := &neighbours[i]
		if next.Reach(point, normal) > height && physics.Overlap(next.Shape, next.Pose, r.probe, physics.Pose{Position: point}) {
			return true
		}
	}
	return false
}
