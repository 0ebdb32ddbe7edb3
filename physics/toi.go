package physics

// The time of impact along curved, spinning paths, by conservative advancement
// (Mirtich) with a second-order bound.
//
// Each step takes the axis that separates the parts, fixed in its owner. The
// height of each vertex of the other part above that axis has a known slope
// and a bounded curvature, so a parabola lies under it. Nothing can touch
// before the first of those parabolas reaches zero. Without spin they are exact.

import "math"

// Impact describes the moment at which two moving shapes first touch.
type Impact struct {
	Time   float64 // in seconds from now
	Point  Vec2    // in world coordinates
	Normal Vec2    // a unit vector from the first shape toward the second
}

const (
	impactGap   = 1e-9 // shapes this near count as touching
	impactSpeed = 1e-9 // and this slow as not closing
	impactSteps = 400
)

// TimeOfImpact returns the first moment at which two moving shapes touch while
// approaching each other. It looks at most within seconds ahead. Shapes that are
// already touching have an impact at time 0 if they are approaching, and none
// while they are separating or sliding.
//
// The result is never later than the true time, with one exception: shapes that
// start by sliding on each other while they rotate may overlap by 0.001. The
// result is early only if the shapes first spin through hundreds of near misses.
// In that case, call TimeOfImpact again from the returned time.
func TimeOfImpact(a Shape, motionA Motion, b Shape, motionB Motion, within float64) (Impact, bool) {
	return TimeToGap(a, motionA, b, motionB, 0, within)
}

// TimeToGap is like [TimeOfImpact], but finds the moment at which the distance
// between the shapes falls to gap. A negative gap means an overlap of that depth.
func TimeToGap(a Shape, motionA Motion, b Shape, motionB Motion, gap, within float64) (first Impact, hit bool) {
	// Work relative to a's pivot, so that precision does not depend on where they are.
	carrier := Motion{Position: motionA.Position, Velocity: motionA.Velocity, Acceleration: motionA.Acceleration}
	motionB.Position, motionA.Position = motionB.Position.Sub(carrier.Position), Vec2{}
	motionB.Velocity, motionA.Velocity = motionB.Velocity.Sub(carrier.Velocity), Vec2{}
	motionB.Acceleration, motionA.Acceleration = motionB.Acceleration.Sub(carrier.Acceleration), Vec2{}
	within = min(within, math.MaxFloat64) // so that never is too late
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
		return meetCircles(a.radius, b.radius, &startB, target, within)
	}
	var s separation
	t, give := 0.0, 0.0
	motionA, motionB := startA, startB
	near := touchingGap(a.bounds.extent() + b.bounds.extent() + startB.Position.taxicab() + startA.Pivot.taxicab() + startB.Pivot.taxicab())
	for step := 1; ; step++ {
		poseA, poseB := motionA.Pose(), motionB.Pose()
		pose := poseA.relative(poseB)
		if !pose.finite() {
			return Impact{}, false
		}
		s.find(a, b, pose)
		floor := target + float64(near/2)
		if touching := s.gap <= target+near; touching || step == impactSteps {
			m := s.manifold(poseA, poseB, target+near)
			impact, closing := closingPoint(&m, &motionA, &motionB, target)
			if closing && step == 1 {
				closing = !s.findParting(a, &motionA, b, &motionB, target, near)
			}
			if closing && touching {
				impact.Time = min(t+impact.Time, within)
				return impact, true
			}
			if step == impactSteps {
				return Impact{t, m.Points[0].Position, m.Normal}, true
			}
			// In touch but not closing: let them sink a little, and look again.
			give = min(max(4*give, near), 1e6*impactGap)
			floor = min(s.gap, target) - give
		} else {
			give = 0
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

// meetCircles is advance for a circle at rest on the origin and one at constant velocity.
func meetCircles(radiusA, radiusB float64, b *Motion, target, within float64) (Impact, bool) {
	t, hit := SweepCircles(b.Position, b.Velocity, radiusA+target, radiusB)
	normal := b.Position.AddScaled(b.Velocity, t).Unit()
	if !hit || !(t <= within && -normal.Dot(b.Velocity) > closingSpeed(b.Velocity)) || radiusA+target+radiusB <= 0 {
		return Impact{}, false
	}
	distance := b.Position.AddScaled(b.Velocity, t).Length()
	return Impact{t, normal.Scale((distance + radiusA - radiusB) / 2), normal}, true
}

// touchingGap returns the gap that counts as touching among coordinates of the given size.
func touchingGap(size float64) float64 { return impactGap + float64(2e-15*size) }

// closingSpeed returns the least speed that counts as closing beside the given velocity.
func closingSpeed(velocity Vec2) float64 { return impactSpeed + float64(1e-14*velocity.taxicab()) }

// stopIdleSpin reports whether g is a circle about m's pivot, and if so takes
// the spin, which changes nothing, out of m.
func (g *geometry) stopIdleSpin(m *Motion) bool {
	if len(g.vertices) > 1 || g.vertices[0] != m.Pivot {
		return false
	}
	m.Angle, m.AngularVelocity, m.AngularAcceleration = 0, 0, 0
	return true
}

// closingPoint returns the point of m that closes fastest, with the time that
// it needs for the last of its gap.
func closingPoint(m *Manifold, a, b *Motion, target float64) (impact Impact, ok bool) {
	fastest := closingSpeed(b.Velocity)
	for _, point := range m.Points[:m.Count] {
		if speed := a.VelocityAt(point.Position).Sub(b.VelocityAt(point.Position)).Dot(m.Normal); speed > fastest {
			// The cap keeps a slow, curving approach from overshooting.
			wait := min(max(-point.Depth-target, 0)/speed, 1e-7)
			impact, fastest, ok = Impact{wait, point.Position, m.Normal}, speed, true
		}
	}
	return impact, ok
}

// findParting looks for a face that separates the parts as well as s does and
// along which they move apart, and makes it s. Two corners in touch have
// several normals, and close only if they close along them all.
func (s *separation) findParting(a *geometry, motionA *Motion, b *geometry, motionB *Motion, target, near float64) bool {
	poseA, poseB := motionA.Pose(), motionB.Pose()
	for _, next := range [2]separation{
		{owner: a, other: b, pose: poseA.relative(poseB)},
		{owner: b, other: a, pose: poseB.relative(poseA), swapped: true},
	} {
		for face := range next.owner.normals {
			if next.useFace(face); next.gap < min(s.gap, target)-near {
				continue
			}
			m, parting := next.manifold(poseA, poseB, target+near), true
			for _, point := range m.Points[:m.Count] {
				speed := motionB.VelocityAt(point.Position).Sub(motionA.VelocityAt(point.Position)).Dot(m.Normal)
				parting = parting && speed > closingSpeed(motionB.Velocity)
			}
			if parting {
				*s = next
				return true
			}
		}
	}
	return false
}

// safeTime returns a time before which the gap along s cannot fall to floor,
// valid for the next within seconds. The frame is the owner's pose.
func (s *separation) safeTime(frame Pose, owner, other *Motion, floor, within float64) float64 {
	normal := frame.Rotation.Apply(s.normal)
	velocity, acceleration := other.Velocity.Sub(owner.Velocity), other.Acceleration.Sub(owner.Acceleration)
	if !owner.turns() && !other.turns() {
		return firstRoot(s.gap-floor, normal.Dot(velocity), normal.Dot(acceleration))
	}

	// The bounds loosen with the time that they cover, so cover about a radian.
	horizon := min(within, 1/(math.Abs(owner.AngularVelocity)+math.Sqrt(math.Abs(owner.AngularAcceleration)+math.Abs(other.AngularAcceleration))))
	spinOwner := owner.fastestSpin(horizon)

	// The height of a vertex is n·d + n·r, for the line d between the pivots
	// and the vertex's arm r. The first turns with the owner, the second with
	// the difference of the spins.
	line := other.Position.Sub(owner.Position)
	slope, curve := normal.Dot(velocity), normal.Dot(acceleration)
	if spinOwner > 0 {
		pull := acceleration.Length()
		speed := velocity.Length() + float64(pull*horizon)
		slope += float64(owner.AngularVelocity * normal.Cross(line))
		curve -= float64(pull*min(2, spinOwner*horizon)) + float64(2*spinOwner*speed) +
			float64((float64(spinOwner*spinOwner)+math.Abs(owner.AngularAcceleration))*(line.Length()+float64(speed*horizon)))
	}
	relative := Motion{AngularVelocity: other.AngularVelocity - owner.AngularVelocity, AngularAcceleration: other.AngularAcceleration - owner.AngularAcceleration}
	fastest := relative.fastestSpin(horizon)
	whirl := float64(fastest*fastest) + math.Abs(relative.AngularAcceleration)
	direction := s.pose.Rotation.Undo(s.normal)
	lowest := direction.Dot(s.other.vertices[s.vertex].Sub(other.Pivot))
	safe := math.Inf(1)
	for _, vertex := range s.other.vertices {
		arm := vertex.Sub(other.Pivot)
		height := s.gap - floor + max(direction.Dot(arm)-lowest, 0)
		safe = min(safe, firstRoot(height, slope+float64(relative.AngularVelocity*arm.Cross(direction)), curve-float64(whirl*arm.Length())))
	}
	if horizon < within {
		safe = min(safe, horizon)
	}
	if safe > within {
		return safe
	}

	// However fast it spins, a part stays inside a circle about its pivot.
	for _, axis := range [2]Vec2{normal, line.Unit()} {
		local := frame.Rotation.Undo(axis)
		room := axis.Dot(line) - s.owner.reach(owner, local) - s.other.reach(other, s.pose.Rotation.Undo(local).Neg()) - floor
		if room > 0 && axis != (Vec2{}) {
			safe = max(safe, firstRoot(room, axis.Dot(velocity), axis.Dot(acceleration)))
		}
	}
	return safe
}

// reach returns the farthest that g ever gets from m's pivot along a fixed
// axis, which is given in g's present frame.
func (g *geometry) reach(m *Motion, axis Vec2) float64 {
	if !m.turns() {
		_, lowest := g.lowest(axis.Neg())
		return g.radius - lowest - axis.Dot(m.Pivot)
	}
	farthest := 0.0
	for _, vertex := range g.vertices {
		farthest = max(farthest, vertex.DistanceSquared(m.Pivot))
	}
	return g.radius + math.Sqrt(farthest)
}
