package physics

// Where a line first enters a shape.

import "math"

// Raycast returns where the ray between two points first enters s, with s placed
// at pose. The impact's Time is the fraction of the ray's length, and its Normal
// points out of s.
//
// A ray that starts inside s does not hit it. A ray that starts on its edge hits
// only if it points inward. A segment has no inside, so a ray that starts on a
// segment does not hit it in either direction.
func (s Shape) Raycast(pose Pose, from, to Vec2) (first Impact, hit bool) {
	ray := Motion{Position: pose.ToLocal(from), Velocity: pose.Rotation.Undo(to.Sub(from))}
	edge := touchingGap(s.geometry().bounds.extent() + from.taxicab() + pose.Position.taxicab())
	if !ray.Pose().finite() || s.surrounds(ray.Position, edge) {
		return Impact{}, false
	}
	first.Time = 1
	s.PartsIn(BoundsFromCorners(ray.Position, ray.Position.Add(ray.Velocity)).Inflate(edge), func(i int) bool {
		part := s.Part(i)
		if impact, ok := advance(part.g, Motion{}, dot.g, ray, 0, first.Time); ok &&
			(part.Area() > 0 || part.gapTo(ray.Position, edge) > edge) {
			first, hit = impact, true
		}
		return true
	})
	if !hit {
		return Impact{}, false
	}
	return Impact{first.Time, from.Lerp(to, first.Time), pose.Rotation.Apply(first.Normal)}, true
}

// surrounds reports whether a point of s's own frame is inside s, and not just within edge of its outline.
func (s Shape) surrounds(point Vec2, edge float64) bool {
	gap := s.gapTo(point, edge)
	if gap < -edge || gap > edge || s.NumParts() == 1 {
		return gap < -edge
	}
	// The edge of a part may be a seam inside the whole: look all round the point.
	probe, step := Vec2{0.8, 0.6}.Scale(16*edge), Turn(math.Pi/8)
	for range 16 {
		if probe = step.Apply(probe); s.gapTo(point.Add(probe), edge) > edge {
			return false
		}
	}
	return true
}

// gapTo returns the signed distance from s to a point of its own frame. It may
// give infinity for a distance of more than within.
func (s Shape) gapTo(point Vec2, within float64) float64 {
	var nearest separation
	if !nearest.findNearest(s, dot, Pose{Position: point}, within) {
		return math.Inf(1)
	}
	return nearest.gap
}
