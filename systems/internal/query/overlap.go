package query

// Overlap queries. Each result is in order of creation, and valid until the next query.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// eachChild visits, in no fixed order, the children that f admits and that may overlap box.
func (q *Searcher) eachChild(box physics.Bounds, f *Filter, visit func(Hit, surface.Part)) {
	box = box.Inflate(q.lengths.Touch)
	q.found = q.collidersNear(box, q.found[:0])
	for _, id := range q.found {
		if !q.admits(f, id) {
			continue
		}
		pose := q.colliders.Frame(id)
		q.children = q.colliders.Of(id).Children(box.ToLocal(pose), q.children[:0])
		for i := range q.children {
			if child := &q.children[i]; f.admitsChild(child) {
				visit(q.hit(id, child), child.Placed(pose))
			}
		}
	}
}

// OverlapPoint returns each collider or tile that holds point.
func (q *Searcher) OverlapPoint(point physics.Vec2, f *Filter) []Hit {
	q.hits = q.hits[:0]
	q.eachChild(physics.Bounds{Min: point, Max: point}, f, func(hit Hit, part surface.Part) {
		hit.Point = point
		if part.Shape.Contains(part.Pose, point) {
			q.hits = append(q.hits, hit)
		}
	})
	return onePerCollider(q.hits)
}

// OverlapBounds returns each collider or tile that shares a point with box.
func (q *Searcher) OverlapBounds(box physics.Bounds, f *Filter) []Hit {
	q.hits = q.hits[:0]
	q.eachChild(box, f, func(hit Hit, part surface.Part) {
		if overlapsBox(&part, box) {
			q.hits = append(q.hits, hit)
		}
	})
	return onePerCollider(q.hits)
}

// overlapsBox is physics.Overlap for a box that is not a Shape, as making one would allocate. Either
// the part's polygon without its radius overlaps the box, by the separating axis test, or their
// nearest points, one of which is a corner, are within that radius.
func overlapsBox(part *surface.Part, box physics.Bounds) bool {
	shape, pose := part.Shape, part.Pose
	corners := [4]physics.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	first := pose.ToWorld(shape.Vertex(0))
	core, separated := physics.Bounds{Min: first, Max: first}, shape.NumVertices() == 1
	for i := range shape.NumVertices() {
		vertex := pose.ToWorld(shape.Vertex(i))
		nearest := physics.Vec2{X: max(box.Min.X, min(vertex.X, box.Max.X)), Y: max(box.Min.Y, min(vertex.Y, box.Max.Y))}
		if vertex.Distance(nearest) <= shape.Radius() {
			return true
		}
		core = core.Union(physics.Bounds{Min: vertex, Max: vertex})
		if !separated {
			normal := pose.Rotation.Apply(shape.Normal(i))
			separated = !slices.ContainsFunc(corners[:], func(corner physics.Vec2) bool { return normal.Dot(corner.Sub(vertex)) <= 0 })
		}
	}
	return !separated && core.Overlaps(box) ||
		shape.Radius() > 0 && slices.ContainsFunc(corners[:], func(corner physics.Vec2) bool { return shape.Contains(pose, corner) })
}

// OverlapShape returns each collider or tile that shares a point with shape, with the manifold where they overlap most.
func (q *Searcher) OverlapShape(shape physics.Shape, pose physics.Pose, f *Filter) []Hit {
	q.hits = q.hits[:0]
	q.eachChild(shape.Bounds(pose), f, func(hit Hit, part surface.Part) {
		if m, ok := physics.Collide(part.Shape, part.Pose, shape, pose); ok {
			hit.describe(&m)
			q.hits = append(q.hits, hit)
		}
	})
	return onePerCollider(q.hits)
}

// Surfaces returns each child within gap of shape that would push it, with
// the normal and depth that the surface rules give.
func (q *Searcher) Surfaces(shape physics.Shape, pose physics.Pose, gap float64, f *Filter) []Hit {
	q.hits = q.hits[:0]
	for i := range shape.NumParts() {
		mover, first := surface.Part{Shape: shape.Part(i), Pose: pose}, len(q.hits)
		q.eachChild(mover.Shape.Bounds(pose).Inflate(gap), f, func(hit Hit, target surface.Part) {
			m := physics.Nearest(target.Shape, target.Pose, mover.Shape, pose, max(gap, q.lengths.Touch))
			if !hit.Child.Sensor && -m.Depth <= gap && q.applySeams(&m, &hit, &target, &mover, f) && -m.Depth <= gap && q.blocks(&hit, &m, &mover, physics.Vec2{}) {
				hit.describe(&m)
				q.hits = append(q.hits, hit)
			}
		})
		slices.SortFunc(q.hits[first:], byTime)
	}
	return q.hits
}

// describe gives h a manifold's normal and depth, and the middle of its points.
func (h *Hit) describe(m *physics.Manifold) {
	h.Point, h.Normal, h.Depth = m.Points[0].Position.Lerp(m.Points[m.Count-1].Position, 0.5), m.Normal, m.Depth
}

// DynamicNear returns each dynamic body, with a shape or not, that comes within
// radius of center. A hit has its nearest point, and the distance as its Time.
func (q *Searcher) DynamicNear(center physics.Vec2, radius float64, f *Filter) []Hit {
	q.hits = q.hits[:0]
	for id := range body.ID(q.bodies.Rows()) {
		def := q.bodies.Of(id)
		if def.InvMass == 0 || q.bodies.Center(id).Center.Distance(center) > radius+def.Radius {
			continue
		}
		hit, admitted := q.nearestOfBody(id, center, f)
		if admitted && hit.Time < radius {
			q.hits = append(q.hits, hit)
		}
	}
	slices.SortFunc(q.hits, func(a, b Hit) int { return cmp.Compare(a.Serial, b.Serial) })
	return q.hits
}

// nearestOfBody returns the hit of DynamicNear for one body, and whether f admits any of it. A body with no shape but sensor parts is a point.
func (q *Searcher) nearestOfBody(id body.ID, center physics.Vec2, f *Filter) (hit Hit, admitted bool) {
	hit.Identity, hit.body = q.bodies.Identity[id], id
	shaped := false
	for shape := range q.colliders.OfBody(id) {
		outline := q.colliders.Of(shape)
		if outline.Tiles != nil || outline.Sensor && q.colliders.IsPart(shape) {
			continue
		}
		shaped = true
		if !q.admits(f, shape) || f.SkipOneWay && outline.SideOf(outline.Shape.Part(0)) != (physics.Vec2{}) {
			continue
		}
		m := physics.Nearest(outline.Shape, q.colliders.Frame(shape), q.Point(), physics.Pose{Position: center}, 0)
		if distance := max(physics.MinSize-m.Depth, 0); !admitted || distance < hit.Time {
			hit.Time, hit.Point, admitted = distance, center.AddScaled(m.Normal, -distance), true
		}
	}
	if shaped {
		return hit, admitted
	}
	hit.Point = q.bodies.State[id].Position
	hit.Time = hit.Point.Distance(center)
	return hit, f.admits(hit.Owner, &collider.Def{Filter: collider.Filter{In: 1}})
}
