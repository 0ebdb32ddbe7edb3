package physics

// The mechanics of one collision.

import "math"

// Material describes the friction and bounciness of a surface.
type Material struct {
	Friction    float64 // the Coulomb friction coefficient; 0 is frictionless
	Restitution float64 // the fraction of the approach speed that a bounce gives back, from 0 to 1
}

// Mix returns the material of a contact between m and other: the geometric
// mean of their friction, and the larger restitution.
func (m Material) Mix(other Material) Material {
	return Material{math.Sqrt(m.Friction * other.Friction), max(m.Restitution, other.Restitution)}
}

// Body is the state of a rigid body at one instant.
type Body struct {
	Center          Vec2    // the centre of mass, in world coordinates
	Velocity        Vec2    // the velocity of Center
	AngularVelocity float64 // in radians per second
	Mass            float64 // 0 means immovable
	Inertia         float64 // the moment of inertia about Center; 0 means that impulses do not rotate it
}

// Momentum returns b's linear momentum.
func (b Body) Momentum() Vec2 { return b.Velocity.Scale(b.Mass) }

// AngularMomentum returns b's angular momentum about a point.
func (b Body) AngularMomentum(about Vec2) float64 {
	return float64(b.Inertia*b.AngularVelocity) + b.Center.Sub(about).Cross(b.Momentum())
}

// KineticEnergy returns the sum of b's linear and rotational kinetic energy.
func (b Body) KineticEnergy() float64 {
	return float64((float64(b.Mass*b.Velocity.LengthSquared()) + float64(b.Inertia*b.AngularVelocity*b.AngularVelocity)) / 2)
}

// VelocityAt returns b's velocity at a point given in world coordinates, including
// the effect of its rotation.
func (b Body) VelocityAt(point Vec2) Vec2 {
	return b.Velocity.Add(ScalarCross(b.AngularVelocity, point.Sub(b.Center)))
}

// AfterImpulse returns b's state after an impulse is applied at a point given in
// world coordinates.
func (b Body) AfterImpulse(impulse, point Vec2) Body {
	b.Velocity = b.Velocity.AddScaled(impulse, inverse(b.Mass))
	b.AngularVelocity += float64(point.Sub(b.Center).Cross(impulse) * inverse(b.Inertia))
	return b
}

// Impulse returns the impulse that b receives when it collides with a at point.
// Body a receives the opposite impulse. The normal is a unit vector from a toward
// b, and contact is the pair's material from [Material.Mix]. If the bodies are not
// approaching each other, the impulse is zero.
//
// The collision first stops the approach, and then adds Restitution times the
// impulse that this took (Poisson's rule). Coulomb friction acts throughout. A
// collision never adds energy.
func Impulse(a, b Body, point, normal Vec2, contact Material) Vec2 {
	tangent := normal.Perp()
	velocity := b.VelocityAt(point).Sub(a.VelocityAt(point))
	closing, slip := -velocity.Dot(normal), velocity.Dot(tangent)

	// An impulse (p, f) along the normal and tangent changes the closing speed
	// by -(nn·p + nt·f) and the slip by nt·p + tt·f.
	var nn, nt, tt float64
	for _, body := range [2]*Body{&a, &b} {
		arm, linear, angular := point.Sub(body.Center), inverse(body.Mass), inverse(body.Inertia)
		n, t := arm.Cross(normal), arm.Cross(tangent)
		nn += linear + float64(angular*n*n)
		nt += float64(angular * n * t)
		tt += linear + float64(angular*t*t)
	}
	if !(closing > 0 && nn > 0) {
		return Vec2{}
	}

	// Follow the impulse as it grows (Routh's method): friction opposes the slip
	// until that stops at p = stop, then holds it still or, failing that, reverses.
	mu := contact.Friction
	before, after, stop := -math.Copysign(mu, slip), 0.0, 0.0
	if mu > 0 && tt > 0 {
		after = max(-mu, min(mu, -nt/tt))
		if rate := nt + float64(tt*before); slip*rate < 0 {
			stop = -slip / rate
		} else if slip != 0 {
			after = before
		}
	}
	p := closing / (nn + float64(nt*before))
	if !(p > 0 && p <= stop) {
		p = stop + (closing-float64(stop*(nn+float64(nt*before))))/(nn+float64(nt*after))
	}
	if math.IsInf(p, 0) || !(p > 0) { // a body that can only turn, and jams
		return Vec2{}
	}
	p = float64(p * (1 + contact.Restitution))
	return normal.Scale(p).AddScaled(tangent, float64(before*min(p, stop))+float64(after*max(p-stop, 0)))
}

func inverse(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
