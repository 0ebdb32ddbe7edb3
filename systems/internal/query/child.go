package query

// Where a sweep hits one child shape. That never depends on the hits found so far, which come in no fixed order.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// sweepChild records where the ray, or each convex part of the swept shape, hits a child.
func (q *Searcher) sweepChild(s *sweep, id collider.ID, child *collider.Child) {
	if !s.filter.admitsChild(child) {
		return
	}
	hit, target := q.hit(id, child), child.Placed(q.colliders.Frame(id))
	if s.shape == (physics.Shape{}) && q.rayHits(s, &hit, &target) {
		q.keep(s, &hit)
	}
	for i := range s.shape.NumParts() {
		if q.partHits(s, s.shape.Part(i), &hit, &target) {
			q.keep(s, &hit)
		}
	}
}

// rayHits reports whether a ray enters hit's child, and if so fills in hit.
func (q *Searcher) rayHits(s *sweep, hit *Hit, target *surface.Part) bool {
	l, direction := q.lengths, s.path.Velocity
	entry, ok := target.Shape.Raycast(target.Pose, s.path.Position, s.path.Position.Add(direction))
	if !ok || entry.Time > s.until {
		return false
	}
	hit.Time, hit.Point, hit.Normal = entry.Time, entry.Point, entry.Normal
	raw := physics.Manifold{Normal: entry.Normal, Count: 1, Points: [2]physics.ContactPoint{{Position: entry.Point}}}
	tip := surface.Part{Shape: q.Point(), Pose: physics.Pose{Position: entry.Point}}
	if m := raw; !hit.Child.Sensor && q.applySeams(&m, hit, target, &tip, &s.filter) && m.Normal != raw.Normal && m.Depth <= l.Flush {
		// The ray skims a surface and has come to a seam in it, where the surface's own normal decides.
		hit.Normal = m.Normal
		return -m.Normal.Dot(direction) > l.Graze && q.blocks(hit, &m, &tip, direction)
	}
	if q.colliders.Is(hit.Collider, collider.Composite) {
		// The ray has not come from outside if it was in another part of the same shape.
		pose := q.colliders.Frame(hit.Collider)
		before := entry.Point.AddScaled(direction.Unit(), -l.Dead)
		local := pose.ToLocal(before)
		q.neighbourChildren = q.colliders.Of(hit.Collider).Children(physics.Bounds{Min: local, Max: local}, q.neighbourChildren[:0])
		for i := range q.neighbourChildren {
			next := &q.neighbourChildren[i]
			if part := next.Placed(pose); next.Number != hit.Child.Number && next.Tile == hit.Child.Tile &&
				physics.Nearest(part.Shape, part.Pose, tip.Shape, physics.Pose{Position: before}, 0).Depth > 2*physics.MinSize {
				return false
			}
		}
	}
	return q.blocks(hit, &raw, &tip, direction)
}

// partHits reports whether one convex part of the swept shape runs into hit's child, and if so fills
// in hit. It advances from one time of impact to the next, because a touch that does not block, at a
// seam or a one-way surface, may be followed by one that does.
func (q *Searcher) partHits(s *sweep, part physics.Shape, hit *Hit, target *surface.Part) bool {
	l, curved := q.lengths, s.spins() || s.path.Acceleration != physics.Vec2{}
	still := physics.Motion{Position: target.Pose.Position, Angle: q.colliders.Angle(hit.Collider)}
	arrived := false // at a time of impact
	for t, round := 0.0, 0; t <= s.until && round < tuning.CastRounds; round++ {
		path := s.path.After(t)
		mover := surface.Part{Shape: part, Pose: s.poseOn(&path)}
		m := physics.Nearest(target.Shape, target.Pose, part, mover.Pose, l.Touch)
		depth, gap, within := m.Depth, 0.0, s.duration-t
		if t == 0 && (s.ignoresInitialOverlap || hit.Child.Sensor) && depth > l.Margin {
			return false
		}
		touching := depth >= 0 || arrived && depth >= -l.Touch
		if touching {
			exposed := q.correctNormal(s, &m, hit, target, &mover, &path)
			if exposed && q.blocks(hit, &m, &mover, s.outlineVelocity(&path, m.Points[0].Position)) && q.approaches(&m, &path) {
				hit.describe(&m)
				hit.Time = t
				hit.Depth = 0
				return true
			}
			switch {
			case curved: // look again when the sub-step ends, as the simulation does
				gap = min(-depth, 0)
				within = s.stepAfter(t) - t
			case exposed || depth+l.Slop > l.Margin: // a straight path that does not close now never will
				return false
			default: // an internal face may give way to an exposed one further in
				gap = -depth - l.Slop
			}
		}
		next, ok := physics.TimeToGap(target.Shape, still, part, path, gap, within)
		switch later := t + next.Time; {
		case ok && (!touching && !arrived || later > t && (!curved || later > t+tuning.CastInstant)):
			t = later
			arrived = true
		case curved && (touching || ok) && t < s.duration:
			t = s.stepAfter(t)
			arrived = false
		default:
			return false
		}
	}
	return false
}

// stepAfter returns when the sub-step that holds time t ends.
func (s *sweep) stepAfter(t float64) float64 {
	return min(float64((math.Floor(t/s.step+tuning.StepMargin)+1)*s.step), s.duration)
}

// correctNormal applies the surface rules to m, the manifold from target to mover. It reports false if
// the face is internal there: covered by a neighbouring child.
func (q *Searcher) correctNormal(s *sweep, m *physics.Manifold, hit *Hit, target, mover *surface.Part, path *physics.Motion) bool {
	if hit.Child.Sensor {
		return true
	}
	// A cast has a direction but no speed, so the rule for corners is given a high one.
	l, raw := q.lengths, *m
	q.rules.Graze(m, target, mover, s.outlineVelocity(path, m.Points[0].Position).Unit().Scale(tuning.CastSpeed*l.Creep), l.Graze)
	if q.applySeams(m, hit, target, mover, &s.filter) {
		return true
	}
	if !s.ignoresInitialOverlap {
		return false
	}
	// For a shape that is deep inside one collider or tile, the next one is a hit although its face is internal.
	own := false
	*m = raw
	q.parts = q.parts[:0]
	q.eachNeighbour(hit, mover, &s.filter, func(id collider.ID, child *collider.Child, part surface.Part) {
		if physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0).Depth > l.Margin {
			q.parts = append(q.parts, part)
			own = own || id == hit.Collider && child.Tile == hit.Child.Tile
		}
	})
	return !own && !q.rules.CorrectSeam(&raw, target, mover, q.parts)
}

// approaches reports whether a shape on path heads into the surface of m.
func (q *Searcher) approaches(m *physics.Manifold, path *physics.Motion) bool {
	for _, point := range m.Points[:m.Count] {
		if -path.VelocityAt(point.Position).Dot(m.Normal) > q.lengths.Graze {
			return true
		}
	}
	return false
}

// blocks reports whether hit's child, which may be one-way, is solid along m for a mover with some velocity.
func (q *Searcher) blocks(hit *Hit, m *physics.Manifold, mover *surface.Part, velocity physics.Vec2) bool {
	child := &hit.Child
	if child.Sensor || !child.OneWay() {
		return true
	}
	way, target := q.colliders.Of(hit.Collider).OneWayOf(child.Number, child.Side), child.Placed(q.colliders.Frame(hit.Collider))
	return q.rules.Blocks(&way, m, &surface.Visit{Ground: &target, Body: mover, Velocity: velocity})
}

// applySeams applies the rule for seams to m, the manifold from hit's child to mover.
// The children that count are those that the narrowphase would give a body there.
func (q *Searcher) applySeams(m *physics.Manifold, hit *Hit, target, mover *surface.Part, f *Filter) bool {
	q.parts = q.parts[:0]
	q.eachNeighbour(hit, mover, f, func(id collider.ID, child *collider.Child, part surface.Part) {
		if child.OneWay() && !hit.Child.OneWay() {
			on := physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0)
			if -on.Depth > q.lengths.Touch || !q.blocks(&Hit{Collider: id, Child: *child}, &on, mover, physics.Vec2{}) {
				return
			}
		}
		q.parts = append(q.parts, part)
	})
	raw := m.Normal
	solid := q.rules.CorrectSeam(m, target, mover, q.parts)
	if first, second := m.Points[0], m.Points[1]; m.Normal != raw && m.Count == 2 && math.Abs(first.Depth-second.Depth) > q.lengths.Touch {
		m.Count = 1 // only one end of the face touches
		if second.Depth > first.Depth {
			m.Points[0] = second
		}
	}
	return solid
}

// eachNeighbour visits the solid children near mover that may make one surface with hit's.
func (q *Searcher) eachNeighbour(hit *Hit, mover *surface.Part, f *Filter, visit func(collider.ID, *collider.Child, surface.Part)) {
	own, box := hit.Collider, mover.Shape.Bounds(mover.Pose).Inflate(q.lengths.Margin)
	q.neighbours = q.neighbours[:0]
	if q.colliders.Is(own, collider.Static) {
		q.neighbours = q.collidersNear(box, q.neighbours)
	} else if q.colliders.Is(own, collider.Composite) {
		q.neighbours = slices.AppendSeq(q.neighbours, q.colliders.OfBody(q.colliders.Body[own]))
	}
	for _, id := range q.neighbours {
		if id != own && (q.colliders.Carrier(id) != q.colliders.Carrier(own) || !q.admits(f, id)) {
			continue
		}
		pose := q.colliders.Frame(id)
		q.neighbourChildren = q.colliders.Of(id).Children(box.ToLocal(pose), q.neighbourChildren[:0])
		for i := range q.neighbourChildren {
			if child := &q.neighbourChildren[i]; !child.Sensor && f.admitsChild(child) && (id != own || child.Number != hit.Child.Number) {
				visit(id, child, child.Placed(pose))
			}
		}
	}
}
