// Package surface decides which way two convex parts really push each other.
// It is the one place that rejects a normal, for manifolds, impacts and casts
// alike: at seams, between grazing corners, and on one-way surfaces.
package surface

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Part is a convex shape in the world.
type Part struct {
	Shape physics.Shape
	Pose  physics.Pose
}

// Reach returns how far p extends beyond point along a unit direction.
func (p *Part) Reach(point, direction physics.Vec2) float64 {
	if p.Shape.NumVertices() == 1 {
		return direction.Dot(p.Pose.ToWorld(p.Shape.Vertex(0)).Sub(point)) + p.Shape.Radius()
	}
	local := p.Pose.Rotation.Undo(direction)
	reach := math.Inf(-1)
	if local.X == 0 || local.Y == 0 { // Along an axis, which is common among tiles, the bounds give the answer.
		box := p.Shape.Bounds(physics.Pose{})
		reach = local.Dot(box.Max)
		if local.X+local.Y < 0 {
			reach = local.Dot(box.Min)
		}
		return reach + direction.Dot(p.Pose.Position.Sub(point))
	}
	for i := range p.Shape.NumVertices() {
		reach = max(reach, local.Dot(p.Shape.Vertex(i)))
	}
	return reach + p.Shape.Radius() + direction.Dot(p.Pose.Position.Sub(point))
}

// HasFace reports whether a unit vector is the normal of a face of p.
func (p *Part) HasFace(normal physics.Vec2) bool {
	return p.faceAlong(p.Pose.Rotation.Undo(normal)) >= 0
}

// faceAlong returns the face whose normal is a unit vector in p's own frame, or -1.
func (p *Part) faceAlong(local physics.Vec2) int {
	for face := range faces(p.Shape) {
		if parallel(p.Shape.Normal(face), local) {
			return face
		}
	}
	return -1
}

// Along returns the manifold of a and b along a given normal, as one point at point.
func Along(a, b *Part, normal, point physics.Vec2) physics.Manifold {
	depth := a.Reach(point, normal) + b.Reach(point, normal.Neg())
	return physics.Manifold{Normal: normal, Depth: depth, Count: 1, Points: [2]physics.ContactPoint{{Position: point, Depth: depth}}}
}

// parallel reports whether two unit vectors are the same but for rounding.
func parallel(a, b physics.Vec2) bool { return a.Dot(b) > 0 && math.Abs(a.Cross(b)) < 1e-9 }

// Flip makes m the manifold of the same parts in the other order.
func Flip(m *physics.Manifold) {
	m.Normal = m.Normal.Neg()
	if m.Count == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
	}
}

// Rules applies the rules with one world's tolerances.
type Rules struct {
	lengths tuning.Lengths
	probe   physics.Shape
}

// NewRules returns the rules for the given tolerances.
func NewRules(lengths tuning.Lengths) Rules {
	return Rules{lengths, physics.Circle(max(lengths.Flush, physics.MinSize))}
}

// AlongFace returns the manifold of a and b on the face whose normal is nearest to
// the given one. If no face is near enough, it returns what [Along] does.
func (r *Rules) AlongFace(a, b *Part, normal, point physics.Vec2) physics.Manifold {
	const leastCosine = 0.9 // between the face's normal and the given one
	best := leastCosine
	m := Along(a, b, normal, point)
	for side, ends := range [2][2]*Part{{a, b}, {b, a}} {
		owner, other := ends[0], ends[1]
		for face := range faces(owner.Shape) {
			cosine := owner.Pose.Rotation.Apply(owner.Shape.Normal(face)).Dot(normal)
			if side == 1 {
				cosine = -cosine
			}
			if cosine <= best {
				continue
			}
			next := physics.NearestToFace(owner.Shape, owner.Pose, face, other.Shape, other.Pose, r.lengths.Flush)
			if next.Count == 0 {
				continue
			}
			m = next
			best = cosine
			if side == 1 {
				Flip(&m)
			}
		}
	}
	return m
}
