package engine

// What lies at a place. Each result is in order of creation, and good until the next query.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// eachPiece visits, in no fixed order, the pieces that f admits and that may overlap box.
func (w *World) eachPiece(box physics.Bounds, f *Filter, visit func(Hit, surface.Part)) {
	q := &w.Query
	box = box.Inflate(w.Lengths.Touch)
	q.found = w.around(box, q.found[:0])
	for _, id := range q.found {
		b := w.bodies[id]
		if !f.Admits(b) {
			continue
		}
		pose := b.Pose()
		q.pieces = b.Pieces(box.ToLocal(pose), q.pieces[:0])
		for i := range q.pieces {
			if piece := &q.pieces[i]; f.admitsPiece(piece) {
				visit(Hit{Body: b, Piece: *piece}, piece.placed(pose))
			}
		}
	}
}

// OverlapPoint returns each body or tile that holds point.
func (w *World) OverlapPoint(point physics.Vec2, f *Filter) []Hit {
	q := &w.Query
	q.hits = q.hits[:0]
	w.eachPiece(physics.Bounds{Min: point, Max: point}, f, func(hit Hit, part surface.Part) {
		if hit.Point = point; part.Shape.Contains(part.Pose, point) {
			q.hits = append(q.hits, hit)
		}
	})
	return oneEach(q.hits)
}

// OverlapBounds returns each body or tile that shares a point with box.
func (w *World) OverlapBounds(box physics.Bounds, f *Filter) []Hit {
	q := &w.Query
	q.hits = q.hits[:0]
	w.eachPiece(box, f, func(hit Hit, part surface.Part) {
		if meetsBox(&part, box) {
			q.hits = append(q.hits, hit)
		}
	})
	return oneEach(q.hits)
}

// meetsBox is physics.Overlap for a box that is no Shape, as making one would
// allocate. Either the part's core meets the box, or their nearest points,
// one of which is a corner, are within its radius.
func meetsBox(part *surface.Part, box physics.Bounds) bool {
	shape, pose := part.Shape, part.Pose
	corners := [4]physics.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	first := pose.ToWorld(shape.Vertex(0))
	core, parted := physics.Bounds{Min: first, Max: first}, shape.NumVertices() == 1
	for i := range shape.NumVertices() {
		vertex := pose.ToWorld(shape.Vertex(i))
		nearest := physics.Vec2{X: max(box.Min.X, min(vertex.X, box.Max.X)), Y: max(box.Min.Y, min(vertex.Y, box.Max.Y))}
		if vertex.Distance(nearest) <= shape.Radius() {
			return true
		}
		if core = core.Union(physics.Bounds{Min: vertex, Max: vertex}); !parted {
			normal := pose.Rotation.Apply(shape.Normal(i))
			parted = !slices.ContainsFunc(corners[:], func(corner physics.Vec2) bool { return normal.Dot(corner.Sub(vertex)) <= 0 })
		}
	}
	return !parted && core.Overlaps(box) ||
		shape.Radius() > 0 && slices.ContainsFunc(corners[:], func(corner physics.Vec2) bool { return shape.Contains(pose, corner) })
}

// OverlapShape returns each body or tile that shares a point with shape, with the manifold where they overlap most.
func (w *World) OverlapShape(shape physics.Shape, pose physics.Pose, f *Filter) []Hit {
	q := &w.Query
	q.hits = q.hits[:0]
	w.eachPiece(shape.Bounds(pose), f, func(hit Hit, part surface.Part) {
		if m, ok := physics.Collide(part.Shape, part.Pose, shape, pose); ok {
			hit.describe(&m)
			q.hits = append(q.hits, hit)
		}
	})
	return oneEach(q.hits)
}

// Surfaces returns each piece within gap of shape that would push it, with
// the normal and depth that the surface rules give.
func (w *World) Surfaces(shape physics.Shape, pose physics.Pose, gap float64, f *Filter) []Hit {
	q := &w.Query
	q.hits = q.hits[:0]
	for i := range shape.NumParts() {
		mover, first := surface.Part{Shape: shape.Part(i), Pose: pose}, len(q.hits)
		w.eachPiece(mover.Shape.Bounds(pose).Inflate(gap), f, func(hit Hit, ground surface.Part) {
			m := physics.Nearest(ground.Shape, ground.Pose, mover.Shape, pose, max(gap, w.Lengths.Touch))
			if !hit.Piece.Sensor && -m.Depth <= gap && w.mendFor(&m, &hit, &ground, &mover, f) && -m.Depth <= gap && w.stops(&hit, &m) {
				hit.describe(&m)
				q.hits = append(q.hits, hit)
			}
		})
		slices.SortFunc(q.hits[first:], byTime)
	}
	return q.hits
}

func (h *Hit) describe(m *physics.Manifold) {
	h.Point, h.Normal, h.Depth = m.Points[0].Position.Lerp(m.Points[m.Count-1].Position, 0.5), m.Normal, m.Depth
}

// DynamicNear returns each dynamic body, with a shape or not, that comes within
// radius of center. A hit has its nearest point, and the distance as its Time.
func (w *World) DynamicNear(center physics.Vec2, radius float64, f *Filter) []Hit {
	q := &w.Query
	q.hits = q.hits[:0]
	for _, b := range w.bodies {
		if b == nil || b.kind != Dynamic || b.spot().center.Distance(center) > radius+b.reach || !f.Admits(b) || f.SkipOneWay && b.Def.Side != (physics.Vec2{}) {
			continue
		}
		hit := Hit{Body: b, Point: b.Position, Time: b.Position.Distance(center)}
		if b.solid {
			m := physics.Nearest(b.Def.Shape, b.Pose(), w.Point(), physics.Pose{Position: center}, 0)
			hit.Time = max(physics.MinSize-m.Depth, 0)
			hit.Point = center.AddScaled(m.Normal, -hit.Time)
		}
		if hit.Time < radius {
			q.hits = append(q.hits, hit)
		}
	}
	slices.SortFunc(q.hits, func(a, b Hit) int { return cmp.Compare(a.Body.Serial, b.Body.Serial) })
	return q.hits
}
