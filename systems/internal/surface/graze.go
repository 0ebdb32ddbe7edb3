package surface

// Shapes that barely overlap as they pass each other take a normal that lets them pass.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Graze turns m, if it is between two corners that overlap by at most
// tolerance, to the face along which they close slowest. So a box falls down a
// shaft of its own width. The velocity is b's, relative to a.
func (r *Rules) Graze(m *physics.Manifold, a, b *Part, velocity physics.Vec2, tolerance float64) {
	if m.Count == 2 && m.Points[0].Position.DistanceSquared(m.Points[1].Position) > 4*tolerance*tolerance {
		return
	}
	if a.Shape.Radius() > 0 || b.Shape.Radius() > 0 {
		r.grazeCurve(m, a, b, velocity, tolerance)
		return
	}
	slowest := -velocity.Dot(m.Normal) - r.lengths.Creep
	if slowest <= 0 {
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

// grazeCurve is Graze where a shape is rounded. A curve comes within touch of a corner
// well before it is level with it. The nearest normal then leans against the motion, and
// two such normals make a wedge, however little they lean.
func (r *Rules) grazeCurve(m *physics.Manifold, a, b *Part, velocity physics.Vec2, tolerance float64) {
	slowest := -velocity.Dot(m.Normal)
	if !(slowest > 0) {
		return
	}
	first, point := m.Normal, m.Points[0].Position
	tolerance = min(tolerance, r.lengths.Touch) // a curve climbs anything higher without catching
	// The point moves round a lone curve with the normal. Otherwise the normal would miss a ball's centre, and its spin would make it hop.
	curve := 0.0
	if a.Shape.Radius() == 0 || b.Shape.Radius() == 0 {
		curve = a.Shape.Radius() - b.Shape.Radius()
	}
	try := func(normal physics.Vec2) {
		closing := -velocity.Dot(normal)
		if closing >= slowest || normal.Dot(first) <= 0 {
			return
		}
		next := Along(a, b, normal, point.AddScaled(normal.Sub(first), curve))
		if next.Depth <= tolerance {
			*m = next
			slowest = closing
		}
	}
	onFace := false
	for side, part := range [2]*Part{a, b} {
		for face := range faces(part.Shape) {
			normal := part.Pose.Rotation.Apply(part.Shape.Normal(face))
			if side == 1 {
				normal = normal.Neg()
			}
			if parallel(normal, first) {
				onFace = true
			} else {
				try(normal)
			}
		}
	}
	if m.Normal == first && !onFace { // no face runs their way, as between two pegs
		across := velocity.Unit().Perp()
		try(across.Scale(math.Copysign(1, across.Dot(first))))
	}
}

// hasCorner reports whether p, which is not rounded, has a corner within some distance of a point.
func (p *Part) hasCorner(point physics.Vec2, within float64) bool {
	local := p.Pose.ToLocal(point)
	for i := range p.Shape.NumVertices() {
		if p.Shape.Vertex(i).DistanceSquared(local) <= within*within {
			return true
		}
	}
	return false
}
