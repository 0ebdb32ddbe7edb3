package physics

// Times of impact that have a closed form.

import "math"

// SweepCircles returns the time at which two circles that move at constant
// velocity first collide. The offset and velocity are those of the second circle
// relative to the first. If the circles already overlap and are approaching each
// other, the time is 0.
func SweepCircles(offset, velocity Vec2, radiusA, radiusB float64) (t float64, hit bool) {
	closing := -offset.Dot(velocity)
	if !(closing > 0) {
		return 0, false
	}
	radii := radiusA + radiusB
	outside := offset.LengthSquared() - float64(radii*radii)
	if outside <= 0 {
		return 0, true
	}
	miss := offset.Cross(velocity)
	discriminant := float64(radii*radii*velocity.LengthSquared()) - float64(miss*miss)
	if !(discriminant > 0) {
		return 0, false
	}
	return outside / (closing + math.Sqrt(discriminant)), true
}

// SweepBoxes returns the time at which box b, moving at velocity relative to box
// a, first touches a. If the boxes already overlap, the time is 0.
func SweepBoxes(a, b Bounds, velocity Vec2) (t float64, hit bool) {
	enterX, leaveX := slab(a.Min.X-b.Max.X, a.Max.X-b.Min.X, velocity.X)
	enterY, leaveY := slab(a.Min.Y-b.Max.Y, a.Max.Y-b.Min.Y, velocity.Y)
	if t = max(enterX, enterY, 0); t <= min(leaveX, leaveY) {
		return t, true
	}
	return 0, false
}

// slab returns the times between which speed times t lies in [low, high].
func slab(low, high, speed float64) (enter, leave float64) {
	switch {
	case speed > 0:
		return low / speed, high / speed
	case speed < 0:
		return high / speed, low / speed
	case low <= 0 && 0 <= high:
		return math.Inf(-1), math.Inf(1)
	}
	return math.Inf(1), math.Inf(-1)
}

// firstRoot returns the least t > 0 at which gap + speed·t + acceleration·t²/2
// is 0, for a positive gap; infinity if there is none.
func firstRoot(gap, speed, acceleration float64) float64 {
	discriminant := float64(speed*speed) - float64(2*acceleration*gap)
	switch {
	case discriminant < 0 || speed >= 0 && acceleration >= 0:
		return math.Inf(1)
	case speed < 0:
		return 2 * gap / (math.Sqrt(discriminant) - speed)
	}
	return (speed + math.Sqrt(discriminant)) / -acceleration
}
