// Package manifold is the linear form of a contact manifold. It records where
// the two bodies stood when it was built, and its gaps follow them linearly
// while they stay near there. So one manifold serves for many sub-steps and
// ticks, and gives a safe lower bound on the distance however far they move.
package manifold

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Pose is where a body's centre of mass is, and the body's angle.
type Pose struct {
	Center physics.Vec2
	Angle  float64
}

// PoseOf returns the pose at the start of a path.
func PoseOf(path *physics.Motion) Pose { return Pose{path.Position, path.Angle} }

// Manifold is one or two points between the bodies A and B, and the forces there.
type Manifold struct {
	Normal physics.Vec2 // from A toward B
	Reference
	// Distance is the gap between the two whole shapes along Normal. It is less
	// than Gap where the surface rules have chosen another normal than the nearest.
	Distance float64
	// TurnRadiusA and TurnRadiusB are how far each outline moves for a radian of turning.
	TurnRadiusA, TurnRadiusB float32

	Gaps         [2]float64 // at each point; negative in overlap
	ArmA, ArmB   [2]float64 // for each point, arm × normal, where the arm leads from the centre of mass
	SideA, SideB float64    // arm × tangent, of the nearest point
	Gap          float64    // where the shapes are nearest

	Closing float64 // the speed at which the gap closed when the contact was last classified
	Forces
	Count uint8 // of points; 0 if the manifold has never been built
	// Speculative says that a resting contact does not rest yet, but may close in this tick.
	Speculative bool
	// Impulse, for a contact that is solved directly, is the sum of its normal impulses in this tick.
	Impulse float32
}

// Reference is where the bodies stood when a manifold was built. The angle of a
// body whose outline does not turn is 0.
type Reference struct {
	Line           physics.Vec2 // from A's centre to B's
	AngleA, AngleB float64
}

// Forces are what a resting contact applied in its last sub-step.
type Forces struct {
	NormalForce   [2]float64
	FrictionForce float64
	RollingTorque float64
}

// Load returns the whole force along the normal.
func (f *Forces) Load() float64 { return f.NormalForce[0] + f.NormalForce[1] }

// Scale multiplies all the forces.
func (f *Forces) Scale(by float64) {
	f.NormalForce[0] *= by
	f.NormalForce[1] *= by
	f.FrictionForce *= by
	f.RollingTorque *= by
}

// Turns reports whether either outline moves by turning. If neither does, two points act as one.
func (m *Manifold) Turns() bool { return m.TurnRadiusA != 0 || m.TurnRadiusB != 0 }

// Nearest returns the index of the point with the least gap.
func (m *Manifold) Nearest() int {
	if m.Count == 2 && m.Gaps[1] < m.Gaps[0] {
		return 1
	}
	return 0
}

// movement returns how far the centres have parted along the normal, and each outline has turned, since m was built.
func (m *Manifold) movement(a, b Pose) (parted, turnA, turnB float64) {
	if m.TurnRadiusA != 0 {
		turnA = a.Angle - m.AngleA
	}
	if m.TurnRadiusB != 0 {
		turnB = b.Angle - m.AngleB
	}
	return m.Normal.Dot(b.Center.Sub(a.Center).Sub(m.Line)), turnA, turnB
}

// Within reports whether, with the bodies at a and b, no point of the outlines has moved as far as some distance against the other since m was built.
func (m *Manifold) Within(a, b Pose, distance float64) bool {
	left := distance - float64(float64(m.TurnRadiusA)*math.Abs(a.Angle-m.AngleA)) - float64(float64(m.TurnRadiusB)*math.Abs(b.Angle-m.AngleB))
	return left > 0 && b.Center.Sub(a.Center).DistanceSquared(m.Line) < left*left
}

// GapsAt returns the gap at each point with the bodies at a and b. It is infinite where there is no point.
func (m *Manifold) GapsAt(a, b Pose) (first, second float64) {
	parted, turnA, turnB := m.movement(a, b)
	first = m.Gaps[0] + parted + float64(m.ArmB[0]*turnB) - float64(m.ArmA[0]*turnA)
	if m.Count < 2 {
		return first, math.Inf(1)
	}
	return first, m.Gaps[1] + parted + float64(m.ArmB[1]*turnB) - float64(m.ArmA[1]*turnA)
}

// GapAt returns the lesser of [Manifold.GapsAt].
func (m *Manifold) GapAt(a, b Pose) float64 {
	first, second := m.GapsAt(a, b)
	return min(first, second)
}

// Clearance returns a gap that the shapes surely have with the bodies at a and b, however far they have come.
func (m *Manifold) Clearance(a, b Pose) float64 {
	parted, turnA, turnB := m.movement(a, b)
	return m.Distance + parted - float64(float64(m.TurnRadiusA)*math.Abs(turnA)) - float64(float64(m.TurnRadiusB)*math.Abs(turnB))
}

// LeastClearance returns a gap that the shapes surely keep while the bodies follow two paths for some seconds.
func (m *Manifold) LeastClearance(a, b *physics.Motion, seconds float64) float64 {
	return m.Clearance(PoseOf(a), PoseOf(b)) - m.Approach(a, b, seconds)
}

// Approach returns the most that the clearance falls while the bodies follow two paths for some seconds.
func (m *Manifold) Approach(a, b *physics.Motion, seconds float64) float64 {
	swing := func(radius float32, path *physics.Motion) float64 {
		return float64(float64(radius) * (math.Abs(path.AngularVelocity) + float64(math.Abs(path.AngularAcceleration)*seconds)))
	}
	speed := m.Normal.Dot(a.Velocity.Sub(b.Velocity))
	acceleration := m.Normal.Dot(a.Acceleration.Sub(b.Acceleration))
	return float64((positive(speed+float64(positive(acceleration)*seconds/2)) + swing(m.TurnRadiusA, a) + swing(m.TurnRadiusB, b)) * seconds)
}

// positive is max(x, 0) in a third of the instructions.
func positive(x float64) float64 { return float64((x + math.Abs(x)) / 2) }

// PointSpeed returns how fast the gap at one point closes.
func (m *Manifold) PointSpeed(i int, a, b *physics.Motion) float64 {
	return m.Normal.Dot(a.Velocity.Sub(b.Velocity)) + float64(m.ArmA[i]*a.AngularVelocity) - float64(m.ArmB[i]*b.AngularVelocity)
}

// ClosingSpeed returns the greatest PointSpeed of the points whose gaps are within depth of the least.
func (m *Manifold) ClosingSpeed(a, b *physics.Motion, depth float64) float64 {
	switch {
	case m.Count < 2 || m.Gaps[1] > m.Gaps[0]+depth:
		return m.PointSpeed(0, a, b)
	case m.Gaps[0] > m.Gaps[1]+depth:
		return m.PointSpeed(1, a, b)
	}
	return max(m.PointSpeed(0, a, b), m.PointSpeed(1, a, b))
}

// SetPoints takes the normal and the points from a manifold in the world, for arms that lead from centerA and centerB.
func (m *Manifold) SetPoints(from *physics.Manifold, centerA, centerB physics.Vec2) {
	m.Normal = from.Normal
	m.Count = uint8(from.Count)
	m.Gap = -from.Depth
	m.Gaps[1], m.ArmA[1], m.ArmB[1] = 0, 0, 0
	for i, point := range from.Points[:from.Count] {
		m.Gaps[i] = -point.Depth
		m.ArmA[i] = point.Position.Sub(centerA).Cross(m.Normal)
		m.ArmB[i] = point.Position.Sub(centerB).Cross(m.Normal)
	}
	nearest := from.Points[m.Nearest()].Position
	m.SideA = nearest.Sub(centerA).Dot(m.Normal)
	m.SideB = nearest.Sub(centerB).Dot(m.Normal)
	m.PutNearestFirst()
}

// PutNearestFirst orders two points that act as one, as the solver then looks only at the first.
func (m *Manifold) PutNearestFirst() {
	if m.Nearest() == 1 && !m.Turns() {
		for _, pair := range [...]*[2]float64{&m.Gaps, &m.ArmA, &m.ArmB} {
			pair[0], pair[1] = pair[1], pair[0]
		}
	}
}

// SetCircles is SetPoints for two circles about their centres of mass, which are line apart.
func (m *Manifold) SetCircles(line physics.Vec2, distance, radiusA, radiusB float64) {
	m.Normal = physics.Vec2{X: line.X / distance, Y: line.Y / distance}
	m.Count = 1
	m.Gap = distance - radiusA - radiusB
	m.Gaps, m.ArmA, m.ArmB = [2]float64{m.Gap}, [2]float64{}, [2]float64{}
	m.SideA = radiusA + float64(m.Gap/2)
	m.SideB = -radiusB - float64(m.Gap/2)
}

// SetReference records where the bodies stand, and how far their outlines move for a radian. It comes before SetPoints.
func (m *Manifold) SetReference(a, b Pose, turnRadiusA, turnRadiusB float64) {
	m.Reference = Reference{Line: b.Center.Sub(a.Center)}
	m.TurnRadiusA, m.TurnRadiusB = float32(turnRadiusA), float32(turnRadiusB)
	if turnRadiusA != 0 {
		m.AngleA = a.Angle
	}
	if turnRadiusB != 0 {
		m.AngleB = b.Angle
	}
}
