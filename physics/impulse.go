package physics

// The mechanics of one collision.

import "math"

// Material is what a surface is like.
type Material struct {
	Friction    float64 // Coulomb's coefficient; 0 is ice
	Restitution float64 // the share of the closing speed that a bounce gives back, 0 to 1
}

// Mix returns the material of a contact between m and other: the geometric
// mean of their friction, and the larger restitution.
func (m Material) Mix(other Material) Material {
	return Material{math.Sqrt(m.Friction * other.Friction), max(m.Restitution, other.Restitution)}
}

// Body is a rigid body at one instant.
type Body struct {
	Center          Vec2    // of mass, in the world
	Velocity        Vec2    // of Center
	AngularVelocity float64 // radians per second
	Mass            float64 // 0 means immovable
	Inertia         float64 // about Center; 0 means that nothing turns it
}

// Momentum returns b's linear momentum.
func (b Body) Momentum() Vec2 { return b.Velocity.Scale(b.Mass) }

// AngularMomentum returns b's angular momentum about a point.
func (b Body) AngularMomentum(about Vec2) float64 {
	return float64(b.Inertia*b.AngularVelocity) + b.Center.Sub(about).Cross(b.Momentum())
}

// KineticEnergy returns the energy of b's travel and spin.
func (b Body) KineticEnergy() float64 {
	return float64((float64(b.Mass*b.Velocity.LengthSquared()) + float64(b.Inertia*b.AngularVelocity*b.AngularVelocity)) / 2)
}

// VelocityAt returns the velocity of b's point that is at the given point of the world.
func (b Body) VelocityAt(point Vec2) Vec2 {
	return b.Velocity.Add(ScalarCross(b.AngularVelocity, point.Sub(b.Center)))
}

// AfterImpulse returns b once it has taken impulse at a point of the world.
func (b Body) AfterImpulse(impulse, point Vec2) Body {
	b.Velocity = b.Velocity.AddScaled(impulse, inverse(b.Mass))
	b.AngularVelocity += float64(point.Sub(b.Center).Cross(impulse) * inverse(b.Inertia))
	return b
}

// Impulse returns the impulse that b takes when it collides with a at point;
// a takes the opposite. The unit normal points from a toward b, and contact is
// the pair's mixed material. Bodies that are not closing exchange none.
//
// The collision stops the closing and then gives back Restitution times the
// impulse that this took (Poisson's rule), with Coulomb friction throughout.
// It never adds energy.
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
