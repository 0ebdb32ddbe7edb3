package physics

// Where and how deeply two shapes touch.

import "math"

// Manifold describes where two shapes touch or, if they are apart, where they are closest.
type Manifold struct {
	// Normal is a unit vector from the first shape toward the second.
	Normal Vec2
	// Depth is how far the second shape must move along Normal to stop overlapping the
	// first. If they are apart, it is their distance, negated.
	Depth float64
	// Points[:Count] are the one or two contact points, sorted along Normal.Perp().
	Points [2]ContactPoint
	Count  int
}

// ContactPoint is one point of a [Manifold].
type ContactPoint struct {
	Position Vec2    // in world coordinates, midway between the two surfaces
	Depth    float64 // the overlap at this point; negative if there is a gap
}

// Overlap reports whether two shapes overlap or touch.
func Overlap(a Shape, poseA Pose, b Shape, poseB Pose) bool {
	var s separation
	return s.findNearest(a, b, poseA.relative(poseB), 0) && s.gap <= 0
}

// Distance returns the shortest distance between two shapes. It returns 0 if they
// overlap, and infinity if a shape is invalid or a pose is not finite.
func Distance(a Shape, poseA Pose, b Shape, poseB Pose) float64 {
	var s separation
	if !s.findNearest(a, b, poseA.relative(poseB), math.Inf(1)) {
		return math.Inf(1)
	}
	return max(s.gap, 0)
}

// Collide reports whether two shapes touch and, if they do, returns their
// manifold. For shapes with several parts, it returns the manifold of the two
// parts that overlap most.
func Collide(a Shape, poseA Pose, b Shape, poseB Pose) (Manifold, bool) {
	var s separation
	if !s.findNearest(a, b, poseA.relative(poseB), 0) || s.gap > 0 {
		return Manifold{}, false
	}
	return s.manifold(poseA, poseB, rounding), true
}

// Nearest is like [Collide], but also works for shapes that are apart. The
// manifold always has the closest point. It has a second point if two sides face
// each other and the gap at that point is at most margin. Count is 0 only if a
// shape is invalid or a pose is not finite.
func Nearest(a Shape, poseA Pose, b Shape, poseB Pose, margin float64) Manifold {
	var s separation
	if !s.findNearest(a, b, poseA.relative(poseB), math.Inf(1)) {
		return Manifold{Depth: math.Inf(-1)}
	}
	return s.manifold(poseA, poseB, margin)
}

// NearestToFace is like [Nearest] for two convex shapes, but always uses the
// normal of the given face of a. It considers only the part of b that lies
// opposite that face, with the face extended by reach at each end. Count is 0 if
// there is no such part.
func NearestToFace(a Shape, poseA Pose, face int, b Shape, poseB Pose, reach float64) Manifold {
	s := separation{owner: a.g, other: b.g, pose: poseA.relative(poseB)}
	if a.NumVertices() < 2 || face < 0 || face >= a.NumVertices() || b.NumVertices() == 0 || !s.pose.finite() {
		return Manifold{Depth: math.Inf(-1)}
	}
	s.useFace(face)
	p, q, outside := s.clip(s.facingSide())
	if outside > reach {
		// b is lowest beside the face, but may hang over it: follow its underside that way.
		onward, step := s.normal.Perp(), s.other.previous
		if onward.Dot(p.Sub(s.owner.vertices[face])) > 0 {
			onward, step = onward.Neg(), s.other.next
		}
		for i := s.vertex; outside > reach; i = step(i) {
			from, to := s.pose.ToWorld(s.other.vertices[i]), s.pose.ToWorld(s.other.vertices[step(i)])
			if onward.Dot(to) <= onward.Dot(from) {
				return Manifold{Depth: math.Inf(-1)}
			}
			p, q, outside = s.clip(from, to)
		}
	}
	return s.assemble(poseA, s.owner.vertices[face], p, q, math.Inf(1))
}

// findNearest fills s for the nearest two parts of a and b. It may skip parts
// that are more than within apart, and reports whether it found any.
func (s *separation) findNearest(a, b Shape, pose Pose, within float64) bool {
	if !pose.finite() {
		return false
	}
	if a.NumVertices() > 0 && b.NumVertices() > 0 {
		s.find(a.g, b.g, pose)
		return true
	}
	found := false
	for j := range b.NumParts() {
		partB := b.Part(j)
		box := partB.Bounds(pose)
		a.PartsIn(box.Inflate(within), func(i int) bool {
			if partA := a.Part(i).g; partA.bounds.Overlaps(box.Inflate(within)) {
				var next separation
				if next.find(partA, partB.g, pose); !found || next.gap < s.gap {
					*s, found, within = next, true, min(within, max(next.gap, 0))
				}
			}
			return true
		})
	}
	return found
}

func (s *separation) manifold(poseA, poseB Pose, margin float64) Manifold {
	frame := poseA
	if s.swapped {
		frame = poseB
	}
	var m Manifold
	if s.face < 0 {
		point := s.pose.ToWorld(s.other.vertices[s.vertex])
		m = s.assemble(frame, s.corner, point, point, margin)
	} else {
		lower, upper := s.facingSide()
		p, q, _ := s.clip(lower, upper)
		if m = s.assemble(frame, s.owner.vertices[s.face], p, q, margin); m.Depth < -s.gap-MinSize/10 {
			// Rounding put the lowest vertex past the face's end, and clipping slid up a steep side.
			m = s.assemble(frame, s.owner.vertices[s.face], lower, lower, margin)
		}
	}
	m.Depth = -s.gap
	return m
}

// facingSide returns the ends of the other core's side that faces the owner, the lower first.
func (s *separation) facingSide() (lower, upper Vec2) {
	lower = s.pose.ToWorld(s.other.vertices[s.vertex])
	if len(s.other.normals) == 0 {
		return lower, lower
	}
	return lower, s.pose.ToWorld(s.other.vertices[s.secondVertex()])
}

// clip returns the stretch of a side of the other core that lies across from
// the owner's face. If none does, it gives the side's nearer end and how far
// outside that is.
func (s *separation) clip(lower, upper Vec2) (p, q Vec2, outside float64) {
	p, q = lower, upper
	along := s.normal.Perp()
	low, high := along.Dot(s.owner.vertices[s.face]), along.Dot(s.owner.vertices[s.owner.next(s.face)])
	from, to := along.Dot(p), along.Dot(q)
	if to < from {
		p, q, from, to = q, p, to, from
	}
	switch {
	case to-from < MinSize/10: // a circle, or a side seen end on
		return lower, lower, max(low-to, from-high, 0)
	case to <= low:
		return q, q, low - to
	case from >= high:
		return p, p, from - high
	}
	side := q.Sub(p)
	if from < low {
		p = p.AddScaled(side, (low-from)/(to-from))
	}
	if to > high {
		q = q.AddScaled(side, (high-to)/(to-from))
	}
	return p, q, 0
}

// assemble turns p and q, points of the other core in the owner's frame, into
// a manifold. The owner's core ends at the line through base.
func (s *separation) assemble(frame Pose, base, p, q Vec2, margin float64) Manifold {
	radii := s.owner.radius + s.other.radius
	gapP, gapQ := s.normal.Dot(p.Sub(base))-radii, s.normal.Dot(q.Sub(base))-radii
	m := Manifold{Normal: frame.Rotation.Apply(s.normal), Depth: -min(gapP, gapQ), Count: 2}
	if s.swapped {
		m.Normal, p, q, gapP, gapQ = m.Normal.Neg(), q, p, gapQ, gapP
	}
	if max(gapP, gapQ) > margin || p.DistanceSquared(q) < MinSize*MinSize/100 {
		if m.Count = 1; gapQ < gapP {
			p, gapP = q, gapQ
		}
	} else {
		m.Points[1] = ContactPoint{frame.ToWorld(q.AddScaled(s.normal, -s.other.radius-float64(gapQ/2))), -gapQ}
	}
	m.Points[0] = ContactPoint{frame.ToWorld(p.AddScaled(s.normal, -s.other.radius-float64(gapP/2))), -gapP}
	return m
}
