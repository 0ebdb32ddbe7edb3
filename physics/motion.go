package physics

// Flight under constant acceleration.

import "math"

// Motion is a shape's path under constant acceleration. The point Pivot of the
// shape follows a parabola, and the shape turns about it.
type Motion struct {
	Position, Velocity, Acceleration Vec2    // of the pivot, in the world
	Angle                            float64 // in radians
	AngularVelocity                  float64 // radians per second
	AngularAcceleration              float64 // radians per second²
	Pivot                            Vec2    // in the shape's own frame; a free body's is its centroid
}

// After returns the same path, t seconds on.
func (m Motion) After(t float64) Motion {
	half := float64(t / 2)
	m.Position = m.Position.AddScaled(m.Velocity.AddScaled(m.Acceleration, half), t)
	m.Velocity = m.Velocity.AddScaled(m.Acceleration, t)
	m.Angle += float64((m.AngularVelocity + float64(m.AngularAcceleration*half)) * t)
	m.AngularVelocity += float64(m.AngularAcceleration * t)
	return m
}

// Pose returns where the shape is now.
func (m Motion) Pose() Pose {
	rotation := Turn(m.Angle)
	return Pose{m.Position.Sub(rotation.Apply(m.Pivot)), rotation}
}

// VelocityAt returns the velocity of the shape's point that is now at the given point of the world.
func (m Motion) VelocityAt(point Vec2) Vec2 {
	return m.Velocity.Add(ScalarCross(m.AngularVelocity, point.Sub(m.Position)))
}

// Travel returns the least box that holds the pivot's displacement over the
// next t seconds, the apex included.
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
