package mesh

// The constrained Delaunay triangulation, by advancing a front from the outline.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// flat is the sine below which three points count as being in line.
const flat = 1e-6

// triangulate joins the points, and reports whether that filled the border with all of them. It fails if the border crosses itself.
func (m *Mesh) triangulate(border []edge) bool {
	front := slices.Clone(border)
	used := make([]bool, len(m.Points))
	for len(front) > 0 {
		base := front[0]
		front = front[1:]
		apex := m.apexOf(base, front)
		if apex < 0 || len(m.Triangles) > 3*len(m.Points) {
			return false
		}
		m.Triangles = append(m.Triangles, [3]int32{base.from, base.to, apex})
		used[base.from], used[base.to], used[apex] = true, true, true
		for _, side := range [2]edge{{base.to, apex}, {apex, base.from}} {
			if i := slices.Index(front, side); i >= 0 {
				front = slices.Delete(front, i, i+1)
			} else {
				front = append(front, edge{side.to, side.from})
			}
		}
	}
	return !slices.Contains(used, false)
}

// apexOf returns the point that sees an edge under the widest angle, of those that make a triangle clear of the front, or -1.
func (m *Mesh) apexOf(base edge, front []edge) int32 {
	a, b := m.Points[base.from], m.Points[base.to]
	// Of points on one circle, the first wins, whatever rounding says.
	const tie = 1e-9
	best, least := int32(-1), math.Inf(1)
	for i, p := range m.Points {
		height := turn(a, b, p)
		if height <= flat*a.DistanceSquared(b) {
			continue
		}
		cotangent := a.Sub(p).Dot(b.Sub(p)) / height
		if cotangent < least-tie && !m.blocked(base, int32(i), front) {
			best, least = int32(i), cotangent
		}
	}
	return best
}

// blocked reports whether a triangle would overlap one that is made already, or leave the outline.
func (m *Mesh) blocked(base edge, apex int32, front []edge) bool {
	a, b, p := m.Points[base.from], m.Points[base.to], m.Points[apex]
	return slices.ContainsFunc(front, func(e edge) bool {
		from, to := m.Points[e.from], m.Points[e.to]
		return e == edge{apex, base.to} || e == edge{base.from, apex} || cross(a, p, from, to) || cross(b, p, from, to)
	})
}

// cross reports whether two segments cross away from their ends.
func cross(a, b, c, d physics.Vec2) bool { return straddles(a, b, c, d) && straddles(c, d, a, b) }

func straddles(a, b, c, d physics.Vec2) bool {
	first, second, least := turn(a, b, c), turn(a, b, d), flat*a.DistanceSquared(b)
	return min(first, second) < -least && max(first, second) > least
}
