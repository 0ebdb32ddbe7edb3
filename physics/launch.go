package physics

// Aiming: the velocity that puts a parabola through a point.

import "math"

// LaunchToHeight returns the velocity for a jump, directly against gravity, that
// peaks at the given height above its start. It returns zero if there is no
// gravity or the height is not positive.
func LaunchToHeight(height float64, gravity Vec2) Vec2 {
	if !(height > 0) {
		return Vec2{}
	}
	return gravity.Unit().Scale(-math.Sqrt(2 * gravity.Length() * height))
}

// LaunchInTime returns the velocity that carries a body from one point to another
// in the given time. If the time is not positive, ok is false.
func LaunchInTime(from, to Vec2, seconds float64, gravity Vec2) (velocity Vec2, ok bool) {
	velocity = to.Sub(from).Scale(1/seconds).AddScaled(gravity, -seconds/2)
	if !(seconds > 0 && velocity.LengthSquared() <= math.MaxFloat64) {
		return Vec2{}, false
	}
	return velocity, true
}

// LaunchAtSpeed returns the two velocities of the given speed that carry a body
// from one point to another: the direct shot and the high lob. Without gravity
// they are the same. If the target is out of range, ok is false.
func LaunchAtSpeed(from, to Vec2, speed float64, gravity Vec2) (direct, lob Vec2, ok bool) {
	// |d - g·t²/2| = speed·t is a quadratic in t².
	d, g2 := to.Sub(from), gravity.LengthSquared()
	b := float64(speed*speed) + d.Dot(gravity)
	sum := b + math.Sqrt(float64(b*b)-float64(g2*d.LengthSquared()))
	if direct, ok = LaunchInTime(from, to, math.Sqrt(2*d.LengthSquared()/sum), gravity); !ok || !(speed > 0) {
		return Vec2{}, Vec2{}, false
	}
	if lob, ok = LaunchInTime(from, to, math.Sqrt(2*sum/g2), gravity); !ok {
		lob = direct
	}
	return direct, lob, true
}

// LaunchOverApex returns the velocity for a throw that peaks at the given height
// above its start and then falls onto the target. If there is no gravity, or the
// target is above that peak, ok is false.
func LaunchOverApex(from, to Vec2, height float64, gravity Vec2) (velocity Vec2, ok bool) {
	g := gravity.Length()
	fall := height + to.Sub(from).ScalarProjection(gravity)
	return LaunchInTime(from, to, math.Sqrt(2*height/g)+math.Sqrt(2*fall/g), gravity)
}
