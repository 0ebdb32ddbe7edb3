package physics

// Flight under constant acceleration.

import "math"

// Motion describes a shape's path under constant acceleration. The shape's Pivot
// follows a parabola, and the shape rotates about it.
type Motion struct {
	Position, Velocity, Acceleration Vec2    // of the pivot, in world coordinates
	Angle                            float64 // in radians
	AngularVelocity                  float64 // in radians per second
	AngularAcceleration              float64 // in radians per second²
	Pivot                            Vec2    // in the shape's local coordinates; for a free body, use its centroid
}

// After returns the motion advanced by t seconds along the same path.
func (m Motion) After(t float64) Motion {
	half := float64(t / 2)
	m.Position = m.Position.AddScaled(m.Velocity.AddScaled(m.Acceleration, half), t)
	m.Velocity = m.Velocity.AddScaled(m.Acceleration, t)
	m.Angle += float64((m.AngularVelocity + float64(m.AngularAcceleration*half)) * t)
	m.AngularVelocity += float64(m.AngularAcceleration * t)
	return m
}

// Pose returns the shape's current position and rotation.
func (m Motion) Pose() Pose {
	rotation := Turn(m.Angle)
	return Pose{m.Position.Sub(rotation.Apply(m.Pivot)), rotation}
}

// VelocityAt returns the shape's current velocity at a point given in world
// coordinates, including the effect of its rotation.
func (m Motion) VelocityAt(point Vec2) Vec2 {
	return m.Velocity.Add(ScalarCross(m.AngularVelocity, point.Sub(m.Position)))
}

// Travel returns the smallest box that contains the pivot's path over the next t
// seconds, including its apex. The box is relative to the pivot's current
// position.
func (m Motion) Travel(t float64) Bounds {
	lowX, highX := parabolaRange(m.Velocity.X, m.Acceleration.X, t)
	lowY, highY := parabolaRange(m.Velocity.Y, m.Acceleration.Y, t)
	return Bounds{Vec2{lowX, lowY}, Vec2{highX, highY}}
}

// parabolaRange returns the least and greatest of vs + as²/2 for s in [0, t].
func parabolaRange(v, a, t float64) (low, high float64) {
	end := float64((v + float64(a*t/2)) * t)
	low, high = min(0, end), max(0, end)
	if v*(v+float64(a*t)) < 0 {
		apex := -v * v / (2 * a)
		low, high = min(low, apex), max(high, apex)
	}
	return low, high
}

func (m *Motion) turns() bool { return m.AngularVelocity != 0 || m.AngularAcceleration != 0 }

// fastestSpin returns the largest magnitude of the spin over the next t seconds.
func (m *Motion) fastestSpin(t float64) float64 {
	return max(math.Abs(m.AngularVelocity), math.Abs(m.AngularVelocity+float64(m.AngularAcceleration*t)))
}
