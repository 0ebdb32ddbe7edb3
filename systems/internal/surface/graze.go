package surface

// Two sharp corners that barely overlap could take the normal of any of their faces.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Graze turns m, if it is between two corners that overlap by at most
// tolerance, to the face along which they close slowest. So a box falls down a
// shaft of its own width. The velocity is b's, relative to a.
func (r *Rules) Graze(m *physics.Manifold, a, b *Part, velocity physics.Vec2, tolerance float64) {
	slowest := -velocity.Dot(m.Normal) - r.lengths.Creep
	if slowest <= 0 || m.Count == 2 && m.Points[0].Position.DistanceSquared(m.Points[1].Position) > 4*tolerance*tolerance {
		return
	}
	first := m.Normal
	point := m.Points[0].Position
	near := math.Abs(m.Depth) + float64(2*tolerance)
	if !a.hasCorner(point, near) || !b.hasCorner(point, near) {
		return
	}
	for side, part := range [2]*Part{a, b} {
		for face := range part.Shape.NumVertices() {
			normal := part.Pose.Rotation.Apply(part.Shape.Normal(face))
			if side == 1 {
				normal = normal.Neg()
			}
			closing := -velocity.Dot(normal)
			if closing < slowest && normal.Dot(first) < 0.999 {
				next := Along(a, b, normal, point)
				if next.Depth <= tolerance {
					*m = next
					slowest = closing
				}
			}
		}
	}
}

// hasCorner reports whether p has a sharp corner within some distance of a point.
func (p *Part) hasCorner(point physics.Vec2, within float64) bool {
	if p.Shape.Radius() > 0 {
		return false
	}
	local := p.Pose.ToLocal(point)
	for i := range p.Shape.NumVertices() {
		if p.Shape.Vertex(i).DistanceSquared(local) <= within*within {
			return true
		}
	}
	return false
}
