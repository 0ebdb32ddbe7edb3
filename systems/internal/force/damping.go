package force

// Damping, as a parabola.

import "github.com/tendon2d/tendon/physics"

// Damp makes p the parabola that ends, after dt, with the very position and
// velocity that v' = a - rate·v gives.
func Damp(p *physics.Motion, linear, angular, dt float64) {
	if linear != 0 {
		d := decayOver(linear, dt)
		p.Velocity.X, p.Acceleration.X = d.fit(p.Velocity.X, p.Acceleration.X)
		p.Velocity.Y, p.Acceleration.Y = d.fit(p.Velocity.Y, p.Acceleration.Y)
	}
	if angular != 0 {
		d := decayOver(angular, dt)
		p.AngularVelocity, p.AngularAcceleration = d.fit(p.AngularVelocity, p.AngularAcceleration)
	}
}

// Fading returns (1 - e⁻ˣ)/x: the share of its first acceleration that a body has on average over a time in which it is damped by x.
func Fading(x float64) float64 { return decayOver(x, 1).first }

// decay holds, for x = rate·dt, first = (1 - e⁻ˣ)/x and second = (1 - first)/x.
type decay struct{ rate, dt, first, second float64 }

func decayOver(rate, dt float64) decay {
	x := rate * dt
	if x < 1 {
		second := series(x)
		return decay{rate, dt, 1 - float64(x*second), second}
	}
	// e⁻ˣ by repeated squaring, as package math's differs between machines.
	small, halvings := x, 0
	for ; small >= 1; small /= 2 {
		halvings++
	}
	left := 1 - float64(small*(1-float64(small*series(small))))
	for range halvings {
		left *= left
	}
	first := (1 - left) / x
	return decay{rate, dt, first, (1 - first) / x}
}

// series returns (e⁻ˣ - 1 + x)/x², for x below 1.
func series(x float64) float64 {
	sum, n := 1.0, 18.0
	if x < 1.0/32 { // as is usual, and then the further terms are lost in rounding
		n = 9
	}
	for ; n > 2; n-- {
		sum = 1 - float64(x/n*sum)
	}
	return sum / 2
}

// fit returns the parabola's starting speed and its acceleration.
func (d *decay) fit(v, a float64) (start, acceleration float64) {
	net := (a - float64(d.rate*v)) * d.dt
	mean, end := v+float64(net*d.second), v+float64(net*d.first)
	return float64(2*mean) - end, 2 * (end - mean) / d.dt
}
