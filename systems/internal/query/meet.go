package query

// Where a sweep meets one child. That never depends on the hits found so far,
// which come in no fixed order.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

func (q *Searcher) sweepChild(s *sweep, id collider.ID, child *collider.Child) {
	if !s.filter.admitsChild(child) {
		return
	}
	hit, ground := q.hit(id, child), child.Placed(q.colliders.Frame(id))
	if s.shape == (physics.Shape{}) && q.meetRay(s, &hit, &ground) {
		q.keep(s, &hit)
	}
	for i := range s.shape.NumParts() {
		if q.meetPart(s, s.shape.Part(i), &hit, &ground) {
			q.keep(s, &hit)
		}
	}
}

// meetRay fills in hit, if a ray enters its child.
func (q *Searcher) meetRay(s *sweep, hit *Hit, ground *surface.Part) bool {
	l, direction := q.lengths, s.path.Velocity
	entry, ok := ground.Shape.Raycast(ground.Pose, s.path.Position, s.path.Position.Add(direction))
	if !ok || entry.Time > s.until {
		return false
	}
	hit.Time, hit.Point, hit.Normal = entry.Time, entry.Point, entry.Normal
	raw := physics.Manifold{Normal: entry.Normal, Count: 1, Points: [2]physics.ContactPoint{{Position: entry.Point}}}
	tip := surface.Part{Shape: q.Point(), Pose: physics.Pose{Position: entry.Point}}
	if m := raw; !hit.Child.Sensor && q.applySeams(&m, hit, ground, &tip, &s.filter) && m.Normal != raw.Normal && m.Depth <= l.Flush {
		// It skims a surface, and has come to a seam in that.
		hit.Normal = m.Normal
		return -m.Normal.Dot(direction) > l.Graze && q.stops(hit, &m)
	}
	if q.colliders.Is(hit.Collider, collider.Composite) {
		// It has not come from outside if it was in another part of the same shape.
		pose := q.colliders.Frame(hit.Collider)
		before := entry.Point.AddScaled(direction.Unit(), -l.Dead)
		local := pose.ToLocal(before)
		q.nextChildren = q.colliders.Of(hit.Collider).Children(physics.Bounds{Min: local, Max: local}, q.nextChildren[:0])
		for i := range q.nextChildren {
			next := &q.nextChildren[i]
			if part := next.Placed(pose); next.Number != hit.Child.Number && next.Tile == hit.Child.Tile &&
				physics.Nearest(part.Shape, part.Pose, tip.Shape, physics.Pose{Position: before}, 0).Depth > 2*physics.MinSize {
				return false
			}
		}
	}
	return q.stops(hit, &raw)
}

// meetPart fills in hit, if one convex part of the swept shape runs into its child.
func (q *Searcher) meetPart(s *sweep, part physics.Shape, hit *Hit, ground *surface.Part) bool {
	const instant, mostLooks = 1e-6, 100_000
	l, curved := q.lengths, s.spins() || s.path.Acceleration != physics.Vec2{}
	still := physics.Motion{Position: ground.Pose.Position, Angle: q.colliders.Angle(hit.Collider)}
	arrived := false // at a time of impact
	for t, looks := 0.0, 0; t <= s.until && looks < mostLooks; looks++ {
		path := s.path.After(t)
		mover := surface.Part{Shape: part, Pose: s.poseOn(&path)}
		m := physics.Nearest(ground.Shape, ground.Pose, part, mover.Pose, l.Touch)
		depth, gap, within := m.Depth, 0.0, s.span-t
		if t == 0 && (s.leaves || hit.Child.Sensor) && depth > l.Margin {
			return false
		}
		touching := depth >= 0 || arrived && depth >= -l.Touch
		if touching {
			exposed := q.face(s, &m, hit, ground, &mover, &path)
			if exposed && q.stops(hit, &m) && q.closes(&m, &path) {
				hit.describe(&m)
				hit.Time, hit.Depth = t, 0
				return true
			}
			switch {
			case curved: // look again when the sub-step ends, as the simulation does
				gap, within = min(-depth, 0), s.stepAfter(t)-t
			case exposed || depth+l.Slop > l.Margin: // a straight path that does not close now never will
				return false
			default: // a buried face may give way to an exposed one further in
				gap = -depth - l.Slop
			}
		}
		next, ok := physics.TimeToGap(ground.Shape, still, part, path, gap, within)
		switch later := t + next.Time; {
		case ok && (!touching && !arrived || later > t && (!curved || later > t+instant)):
			t, arrived = later, true
		case curved && (touching || ok) && t < s.span:
			t, arrived = s.stepAfter(t), false
		default:
			return false
		}
	}
	return false
}

// stepAfter returns when the sub-step that holds time t ends.
func (s *sweep) stepAfter(t float64) float64 {
	return min(float64((math.Floor(t/s.step+1e-6)+1)*s.step), s.span)
}

// face gives m the normal with which ground really meets mover, and reports false if it is buried there.
func (q *Searcher) face(s *sweep, m *physics.Manifold, hit *Hit, ground, mover *surface.Part, path *physics.Motion) bool {
	if hit.Child.Sensor {
		return true
	}
	// A cast has no speed, so Graze is given one that is far above a creep.
	l, raw := q.lengths, *m
	q.rules.Graze(m, ground, mover, path.VelocityAt(m.Points[0].Position).Unit().Scale(1e6*l.Creep), l.Graze)
	if q.applySeams(m, hit, ground, mover, &s.filter) {
		return true
	}
	if !s.leaves {
		return false
	}
	// Deep inside one body or tile, the next one is a hit although its face is buried.
	own := false
	*m = raw
	q.parts = q.parts[:0]
	q.eachNeighbour(hit, mover, &s.filter, func(id collider.ID, child *collider.Child, part surface.Part) {
		if physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0).Depth > l.Margin {
			q.parts = append(q.parts, part)
			own = own || id == hit.Collider && child.Tile == hit.Child.Tile
		}
	})
	return !own && !q.rules.CorrectSeam(&raw, ground, mover, q.parts)
}

// closes reports whether a shape on path heads into the surface of m.
func (q *Searcher) closes(m *physics.Manifold, path *physics.Motion) bool {
	for _, point := range m.Points[:m.Count] {
		if -path.VelocityAt(point.Position).Dot(m.Normal) > q.lengths.Graze {
			return true
		}
	}
	return false
}

// stops reports whether hit's child, which may be one-way, is solid along m.
func (q *Searcher) stops(hit *Hit, m *physics.Manifold) bool {
	child := &hit.Child
	return child.Sensor || !child.OneWay() || q.rules.Stops(q.colliders.Frame(hit.Collider).Rotation.Apply(child.Side), m.Normal, m.Depth, false)
}

// applySeams applies the rule for seams to m, the manifold from hit's child to mover.
// The children that count are those that the narrowphase would give a body there.
func (q *Searcher) applySeams(m *physics.Manifold, hit *Hit, ground, mover *surface.Part, f *Filter) bool {
	q.parts = q.parts[:0]
	q.eachNeighbour(hit, mover, f, func(id collider.ID, child *collider.Child, part surface.Part) {
		if child.OneWay() && !hit.Child.OneWay() {
			on := physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0)
			if -on.Depth > q.lengths.Touch || !q.stops(&Hit{Collider: id, Child: *child}, &on) {
				return
			}
		}
		q.parts = append(q.parts, part)
	})
	raw := m.Normal
	solid := q.rules.CorrectSeam(m, ground, mover, q.parts)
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
	q.beside = q.beside[:0]
	if q.colliders.Is(own, collider.Static) {
		q.beside = q.around(box, q.beside)
	} else if q.colliders.Is(own, collider.Composite) {
		q.beside = append(q.beside, own)
	}
	for _, id := range q.beside {
		if id != own && (!q.colliders.Is(id, collider.Static) || !q.admits(f, id)) {
			continue
		}
		pose := q.colliders.Frame(id)
		q.nextChildren = q.colliders.Of(id).Children(box.ToLocal(pose), q.nextChildren[:0])
		for i := range q.nextChildren {
			if child := &q.nextChildren[i]; !child.Sensor && f.admitsChild(child) && (id != own || child.Number != hit.Child.Number) {
				visit(id, child, child.Placed(pose))
			}
		}
	}
}
