package engine

// Where a sweep meets one piece. That never depends on the hits found so far,
// which come in no fixed order.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

func (w *World) sweepPiece(s *sweep, b *Body, piece *Piece) {
	if !s.filter.admitsPiece(piece) {
		return
	}
	hit, ground := Hit{Body: b, Piece: *piece}, piece.placed(b.Pose())
	if s.shape == (physics.Shape{}) && w.meetRay(s, &hit, &ground) {
		w.keep(s, &hit)
	}
	for i := range s.shape.NumParts() {
		if w.meetPart(s, s.shape.Part(i), &hit, &ground) {
			w.keep(s, &hit)
		}
	}
}

// meetRay fills in hit, if a ray enters its piece.
func (w *World) meetRay(s *sweep, hit *Hit, ground *surface.Part) bool {
	l, direction := &w.Lengths, s.path.Velocity
	entry, ok := ground.Shape.Raycast(ground.Pose, s.path.Position, s.path.Position.Add(direction))
	if !ok || entry.Time > s.until {
		return false
	}
	hit.Time, hit.Point, hit.Normal = entry.Time, entry.Point, entry.Normal
	raw := physics.Manifold{Normal: entry.Normal, Count: 1, Points: [2]physics.ContactPoint{{Position: entry.Point}}}
	tip := surface.Part{Shape: w.Point(), Pose: physics.Pose{Position: entry.Point}}
	if m := raw; !hit.Piece.Sensor && w.mendFor(&m, hit, ground, &tip, &s.filter) && m.Normal != raw.Normal && m.Depth <= l.Flush {
		// It skims a surface, and has come to a seam in that.
		hit.Normal = m.Normal
		return -m.Normal.Dot(direction) > l.Graze && w.stops(hit, &m)
	}
	if hit.Body.pieced {
		// It has not come from outside if it was in another part of the same shape.
		q, pose := &w.Query, hit.Body.Pose()
		before := entry.Point.AddScaled(direction.Unit(), -l.Dead)
		local := pose.ToLocal(before)
		q.nextPieces = hit.Body.Pieces(physics.Bounds{Min: local, Max: local}, q.nextPieces[:0])
		for i := range q.nextPieces {
			next := &q.nextPieces[i]
			if part := next.placed(pose); next.ID != hit.Piece.ID && next.Tile == hit.Piece.Tile &&
				physics.Nearest(part.Shape, part.Pose, tip.Shape, physics.Pose{Position: before}, 0).Depth > 2*physics.MinSize {
				return false
			}
		}
	}
	return w.stops(hit, &raw)
}

// meetPart fills in hit, if one convex part of the swept shape runs into its piece.
func (w *World) meetPart(s *sweep, part physics.Shape, hit *Hit, ground *surface.Part) bool {
	const instant, mostLooks = 1e-6, 100_000
	l, curved := &w.Lengths, s.spins() || s.path.Acceleration != physics.Vec2{}
	still := physics.Motion{Position: ground.Pose.Position, Angle: hit.Body.Angle}
	arrived := false // at a time of impact
	for t, looks := 0.0, 0; t <= s.until && looks < mostLooks; looks++ {
		path := s.path.After(t)
		mover := surface.Part{Shape: part, Pose: s.poseOn(&path)}
		m := physics.Nearest(ground.Shape, ground.Pose, part, mover.Pose, l.Touch)
		depth, gap, within := m.Depth, 0.0, s.span-t
		if t == 0 && (s.leaves || hit.Piece.Sensor) && depth > l.Margin {
			return false
		}
		touching := depth >= 0 || arrived && depth >= -l.Touch
		if touching {
			exposed := w.face(s, &m, hit, ground, &mover, &path)
			if exposed && w.stops(hit, &m) && w.closes(&m, &path) {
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
func (w *World) face(s *sweep, m *physics.Manifold, hit *Hit, ground, mover *surface.Part, path *physics.Motion) bool {
	if hit.Piece.Sensor {
		return true
	}
	// A cast has no speed, so Graze is given one that is far above a creep.
	l, raw := &w.Lengths, *m
	w.Rules.Graze(m, ground, mover, path.VelocityAt(m.Points[0].Position).Unit().Scale(1e6*l.Creep), l.Graze)
	if w.mendFor(m, hit, ground, mover, &s.filter) {
		return true
	}
	if !s.leaves {
		return false
	}
	// Deep inside one body or tile, the next one is a hit although its face is buried.
	q, own := &w.Query, false
	*m, q.parts = raw, q.parts[:0]
	w.eachNeighbour(hit, mover, &s.filter, func(b *Body, piece *Piece, part surface.Part) {
		if physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0).Depth > l.Margin {
			q.parts, own = append(q.parts, part), own || b == hit.Body && piece.Tile == hit.Piece.Tile
		}
	})
	return !own && !w.Rules.Mend(&raw, ground, mover, q.parts)
}

// closes reports whether a shape on path heads into the surface of m.
func (w *World) closes(m *physics.Manifold, path *physics.Motion) bool {
	for _, point := range m.Points[:m.Count] {
		if -path.VelocityAt(point.Position).Dot(m.Normal) > w.Lengths.Graze {
			return true
		}
	}
	return false
}

// stops reports whether hit's piece, which may be one-way, is solid along m.
func (w *World) stops(hit *Hit, m *physics.Manifold) bool {
	piece := &hit.Piece
	return piece.Sensor || !piece.oneWay() || w.Rules.Stops(hit.Body.Pose().Rotation.Apply(piece.Side), m.Normal, m.Depth, false)
}

// mendFor applies the rule for seams to m, the manifold from hit's piece to mover.
// The pieces that count are those that sameSurface would give a body there.
func (w *World) mendFor(m *physics.Manifold, hit *Hit, ground, mover *surface.Part, f *Filter) bool {
	q := &w.Query
	q.parts = q.parts[:0]
	w.eachNeighbour(hit, mover, f, func(b *Body, piece *Piece, part surface.Part) {
		if piece.oneWay() && !hit.Piece.oneWay() {
			on := physics.Nearest(part.Shape, part.Pose, mover.Shape, mover.Pose, 0)
			if -on.Depth > w.Lengths.Touch || !w.stops(&Hit{Body: b, Piece: *piece}, &on) {
				return
			}
		}
		q.parts = append(q.parts, part)
	})
	raw := m.Normal
	solid := w.Rules.Mend(m, ground, mover, q.parts)
	if first, second := m.Points[0], m.Points[1]; m.Normal != raw && m.Count == 2 && math.Abs(first.Depth-second.Depth) > w.Lengths.Touch {
		if m.Count = 1; second.Depth > first.Depth { // only one end of the face touches
			m.Points[0] = second
		}
	}
	return solid
}

// eachNeighbour visits the solid pieces near mover that may make one surface with hit's.
func (w *World) eachNeighbour(hit *Hit, mover *surface.Part, f *Filter, visit func(*Body, *Piece, surface.Part)) {
	q, own := &w.Query, hit.Body
	box := mover.Shape.Bounds(mover.Pose).Inflate(w.Lengths.Margin)
	if q.beside = q.beside[:0]; own.kind == Static {
		q.beside = w.around(box, q.beside)
	} else if own.pieced {
		q.beside = append(q.beside, own.ID)
	}
	for _, id := range q.beside {
		b := w.bodies[id]
		if b != own && (b.kind != Static || !f.Admits(b)) {
			continue
		}
		pose := b.Pose()
		q.nextPieces = b.Pieces(box.ToLocal(pose), q.nextPieces[:0])
		for i := range q.nextPieces {
			if piece := &q.nextPieces[i]; !piece.Sensor && f.admitsPiece(piece) && (b != own || piece.ID != hit.Piece.ID) {
				visit(b, piece, piece.placed(pose))
			}
		}
	}
}
