package physics

// The time of impact along curved, spinning paths, by conservative advancement
// (Mirtich) with a second-order bound.
//
// Each step takes the axis that separates the parts, fixed in its owner. The
// height of each vertex of the other part above that axis has a known slope
// and a bounded curvature, so a parabola lies under it. Nothing can touch
// before the first of those parabolas reaches zero. Without spin they are exact.

import "math"

// Impact is the first touch of two moving shapes.
type Impact struct {
	Time   float64 // seconds from now
	Point  Vec2    // in the world
	Normal Vec2    // a unit vector from the first shape toward the second
}

const (
	impactGap   = 1e-9 // shapes this near count as touching
	impactSpeed = 1e-9 // and this slow as not closing
	impactSteps = 400
)

// TimeOfImpact returns the first moment in the next within seconds at which
// two shapes touch while closing. Shapes that start in touch have their impact
// at once if they are closing, and none while they part or slide.
//
// The time is never late. It is early only when the shapes spin through
// hundreds of near misses first: call again from there.
func TimeOfImpact(a Shape, motionA Motion, b Shape, motionB Motion, within float64) (Impact, bool) {
	return TimeToGap(a, motionA, b, motionB, 0, within)
}

// TimeToGap is [TimeOfImpact] for the moment at which the distance between
// the shapes falls to gap. A negative gap is a depth of overlap.
func TimeToGap(a Shape, motionA Motion, b Shape, motionB Motion, gap, within float64) (first Impact, hit bool) {
	// Work relative to a's pivot, so that precision does not depend on where they are.
	carrier := Motion{Position: motionA.Position, Velocity: motionA.Velocity, Acceleration: motionA.Acceleration}
	motionB.Position, motionA.Position = motionB.Position.Sub(carrier.Position), Vec2{}
	motionB.Velocity, motionA.Velocity = motionB.Velocity.Sub(carrier.Velocity), Vec2{}
	motionB.Acceleration, motionA.Acceleration = motionB.Acceleration.Sub(carrier.Acceleration), Vec2{}
	for i := range a.NumParts() {
		for j := range b.NumParts() {
			if impact, ok := advance(a.Part(i).g, motionA, b.Part(j).g, motionB, gap, within); ok {
				first, hit, within = impact, true, impact.Time
			}
		}
	}
	if hit {
		first.Point = first.Point.Add(carrier.After(first.Time).Position)
	}
	return first, hit
}

func advance(a *geometry, startA Motion, b *geometry, startB Motion, target, within float64) (Impact, bool) {
	roundA, roundB := a.stopIdleSpin(&startA), b.stopIdleSpin(&startB)
	if roundA && roundB && startB.Acceleration == (Vec2{}) {
		t, hit := SweepCircles(startB.Position, startB.Velocity, a.radius+target, b.radius)
		if !hit || !(t <= within) {
			return Impact{}, false
		}
		normal := startB.Position.AddScaled(startB.Velocity, t).Unit()
		return Impact{t, normal.Scale(a.radius), normal}, true
	}
	var s separation
	t, give := 0.0, 0.0
	motionA, motionB := startA, startB
	size := a.bounds.Size().Add(b.bounds.Size())
	near := impactGap + float64(2e-15*(size.X+size.Y+math.Abs(startB.Position.X)+math.Abs(startB.Position.Y)))
	for step := 1; ; step++ {
		poseA, poseB := motionA.Pose(), motionB.Pose()
		s.find(a, b, poseA.relative(poseB))
		floor := target + float64(near/2)
		if touching := s.gap <= target+near; touching || step == impactSteps {
			m := s.manifold(poseA, poseB, target+near)
			if impact, ok := closingPoint(&m, &motionA, &motionB, target); ok && touching {
				impact.Time = min(t+impact.Time, within)
				return impact, true
			} else if step == impactSteps {
				return Impact{t, m.Points[0].Position, m.Normal}, true
			}
			// In touch but not closing: let them sink a little, and look again.
			give = min(max(4*give, near), 1e6*impactGap)
			floor = min(s.gap, target) - give
		}
		if s.swapped {
			t += s.safeTime(poseB, &motionB, &motionA, floor, within-t)
		} else {
			t += s.safeTime(poseA, &motionA, &motionB, floor, within-t)
		}
		if !(t <= within) {
			return Impact{}, false
		}
		motionA, motionB = startA.After(t), startB.After(t)
	}
}

// stopIdleSpin reports whether g is a circle about m's pivot, and if so takes
// the spin, which changes nothing, out of m.
func (g *geometry) stopIdleSpin(m *Motion) bool {
	if len(g.vertices) > 1 || g.vertices[0] != m.Pivot {
		return false
	}
	m.Angle, m.Spin, m.SpinAcceleration = 0, 0, 0
	return true
}

// closingPoint returns the point of m that closes fastest, with the time that
// it needs for the last of its gap.
func closingPoint(m *Manifold, a, b *Motion, target float64) (impact Impact, ok bool) {
	fastest := impactSpeed + float64(1e-14*(math.Abs(b.Velocity.X)+math.Abs(b.Velocity.Y)))
	for _, point := range m.Points[:m.Count] {
		if speed := a.VelocityAt(point.Position).Sub(b.VelocityAt(point.Position)).Dot(m.Normal); speed > fastest {
			// The cap keeps a slow, curving approach from overshooting.
			wait := min(max(-point.Depth-target, 0)/speed, 1e-7)
			impact, fastest, ok = Impact{wait, point.Position, m.Normal}, speed, true
		}
	}
	return impact, ok
}

// safeTime returns a time before which the gap along s cannot fall to floor,
// valid for the next horizon seconds. The frame is the owner's pose.
func (s *separation) safeTime(frame Pose, owner, other *Motion, floor, horizon float64) float64 {
	normal := frame.Rotation.Apply(s.normal)
	velocity, acceleration := other.Velocity.Sub(owner.Velocity), other.Acceleration.Sub(owner.Acceleration)
	spinOwner, spinOther := owner.fastestSpin(horizon), other.fastestSpin(horizon)
	if spinOwner == 0 && spinOther == 0 {
		return firstRoot(s.gap-floor, normal.Dot(velocity), normal.Dot(acceleration))
	}

	// The height of a vertex is n·d + n·r, for the line d between the pivots
	// and the vertex's arm r. The first turns with the owner, the second with
	// the difference of the spins.
	line := other.Position.Sub(owner.Position)
	slope, curve := normal.Dot(velocity), normal.Dot(acceleration)
	if spinOwner > 0 {
		pull := acceleration.Length()
		speed := velocity.Length() + float64(pull*horizon)
		slope += float64(owner.Spin * normal.Cross(line))
		curve -= float64(pull*min(2, spinOwner*horizon)) + float64(2*spinOwner*speed) +
			float64((float64(spinOwner*spinOwner)+math.Abs(owner.SpinAcceleration))*(line.Length()+float64(speed*horizon)))
	}
	relative := Motion{Spin: other.Spin - owner.Spin, SpinAcceleration: other.SpinAcceleration - owner.SpinAcceleration}
	fastest := relative.fastestSpin(horizon)
	whirl := float64(fastest*fastest) + math.Abs(relative.SpinAcceleration)
	direction := s.pose.Rotation.Undo(s.normal)
	lowest := direction.Dot(s.other.vertices[s.vertex].Sub(other.Pivot))
	safe, reach := math.Inf(1), 0.0
	for _, vertex := range s.other.vertices {
		arm := vertex.Sub(other.Pivot)
		length := arm.Length()
		height := s.gap - floor + max(direction.Dot(arm)-lowest, 0)
		safe = min(safe, firstRoot(height, slope+float64(relative.Spin*arm.Cross(direction)), curve-float64(whirl*length)))
		reach = max(reach, length)
	}
	if safe > horizon {
		return safe
	}

	// However fast they spin, the parts stay inside circles about their pivots.
	reachOwner := 0.0
	for _, vertex := range s.owner.vertices {
		reachOwner = max(reachOwner, vertex.DistanceSquared(owner.Pivot))
	}
	if room := line.Length() - reach - math.Sqrt(reachOwner) - s.owner.radius - s.other.radius - floor; room > 0 {
		safe = max(safe, firstRoot(room, line.Unit().Dot(velocity), line.Unit().Dot(acceleration)))
	}
	if room := s.gap - floor - lowest - reach; room > 0 && spinOwner == 0 {
		safe = max(safe, firstRoot(room, slope, curve))
	}
	return safe
}

// Raycast returns where the line from one point to another first enters s at
// pose. The impact's Time is the fraction of the way, and its Normal points
// out of s. A ray that starts inside s does not hit it; one that starts on its
// edge hits if it heads in.
func (s Shape) Raycast(pose Pose, from, to Vec2) (first Impact, hit bool) {
	ray := Motion{Position: pose.ToLocal(from), Velocity: pose.Rotation.Undo(to.Sub(from))}
	var start separation
	if start.findNearest(s, dot, Pose{Position: ray.Position}, 0) && start.gap < -impactGap {
		return Impact{}, false
	}
	first.Time = 1
	s.PartsIn(BoundsFromCorners(ray.Position, ray.Position.Add(ray.Velocity)).Inflate(impactGap), func(i int) bool {
		if impact, ok := advance(s.Part(i).g, Motion{}, dot.g, ray, 0, first.Time); ok {
			first, hit = impact, true
		}
		return true
	})
	if !hit {
		return Impact{}, false
	}
	return Impact{first.Time, from.Lerp(to, first.Time), pose.Rotation.Apply(first.Normal)}, true
}
