package force

// Taking a velocity toward another at a limited rate, as a parabola.

import "github.com/tendon2d/tendon/physics"

// Approach returns the parabola of a body that strives for a target velocity with an acceleration of up to rate, which may be
// infinite, while an external acceleration acts too. If it gets there within dt, the parabola is the one with the same end.
func Approach(velocity, target, external physics.Vec2, rate, dt float64) (start, acceleration physics.Vec2) {
	lack := target.Sub(velocity)
	needed := lack.Scale(1 / dt).Sub(external)
	if length := needed.Length(); length > rate {
		return velocity, external.AddScaled(needed, rate/length)
	}
	// What its resistance to the external acceleration leaves of the rate closes the lack.
	seconds := dt
	if spare := rate - external.Length(); spare*dt > lack.Length() {
		seconds = lack.Length() / spare
	}
	mean := target.AddScaled(lack, -seconds/(2*dt))
	return mean.Scale(2).Sub(target), target.Sub(mean).Scale(2 / dt)
}
