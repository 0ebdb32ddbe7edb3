package jointsolver

// One row of the Jacobian, the law that it obeys, and how to solve it alone.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// role is what an axis is for.
type role uint8

const (
	unused     role = iota
	locked          // its position is kept at 0
	travel          // the limit, motor and spring act on it
	wheelMotor      // the rotation of a wheel, on which only the motor acts
	target          // x or y of a target joint
	pulleyStop      // keeps an anchor from running into its pulley
	transverse      // across a distance joint; it only carries added mass (inertia.go)
)

// The regimes of an axis, from the lowest velocity to the highest. The law is linear within each, so
// together the axes' regimes are the active set of a complementarity problem.
const (
	forward  uint8 = iota // free, with the motor (if any) at full force forward
	atLow                 // stopped by the lower limit, or locked
	atSpeed               // kept at the motor's speed
	backward              // free, with the motor at full force backward
	atHigh                // stopped by the upper limit
)

// axis is one row of the Jacobian. Its velocity is
//
//	u = linearA·vA + angularA·ωA + linearB·vB + angularB·ωB + compliance·(impulse - base)
//
// and its law is low ≤ u ≤ high, with an impulse of
//
//	spring - damping·u + (up to ±motor, to bring u to speed) + (whatever the bounds need).
type axis struct {
	linearA, linearB   physics.Vec2
	angularA, angularB float64
	position           float64
	mass               float64 // the effective mass that a spring is tuned to; 0 if nothing can move

	low, high       float64
	speed, motor    float64
	spring, damping float64
	compliance      float64

	impulse        float64 // so far in this sub-step
	base           float64 // the impulse when the bodies moved in this sub-step; 0 until then
	solvedVelocity float64 // u, as last solved
	role           role
	regime         uint8
	angular        bool // whether the position is an angle
}

// velocity returns J·v, which is u without the compliance.
func (x *axis) velocity(a, b *motion) float64 {
	return x.linearA.Dot(a.velocity) + float64(x.angularA*a.spin) + (x.linearB.Dot(b.velocity) + float64(x.angularB*b.spin))
}

func (x *axis) applyImpulse(a, b *motion, impulse float64) {
	a.velocity = a.velocity.AddScaled(x.linearA, a.invMass*impulse)
	a.spin += float64(x.angularA * a.invInertia * impulse)
	b.velocity = b.velocity.AddScaled(x.linearB, b.invMass*impulse)
	b.spin += float64(x.angularB * b.invInertia * impulse)
}

// response returns the velocity along x that a unit impulse along y gives: an entry of J·M⁻¹·Jᵀ.
func (x *axis) response(y *axis, a, b *motion) float64 {
	return float64(a.invMass*x.linearA.Dot(y.linearA)) + float64(a.invInertia*x.angularA*y.angularA) +
		(float64(b.invMass*x.linearB.Dot(y.linearB)) + float64(b.invInertia*x.angularB*y.angularB))
}

// clearLaw leaves the axis with no limit, motor or spring.
func (x *axis) clearLaw() {
	x.low, x.high = math.Inf(-1), math.Inf(1)
	x.speed, x.motor, x.spring, x.damping = 0, 0, 0, 0
}

// normalizeLaw brings the motor's speed within the limits, and leaves a regime that the law no longer has.
func (x *axis) normalizeLaw() {
	x.high = max(x.low, x.high)
	x.speed = min(max(x.speed, x.low), x.high)
	switch {
	case x.low == x.high:
		x.regime = atLow
	case x.regime == atLow && math.IsInf(x.low, 0), x.regime == atHigh && math.IsInf(x.high, 0),
		(x.regime == atSpeed || x.regime == backward) && x.motor == 0, x.regime > atHigh:
		x.regime = forward
	}
}

// softVelocity returns u, for bodies that have been given a further impulse of added.
func (x *axis) softVelocity(a, b *motion, added float64) float64 {
	return x.velocity(a, b) + float64(x.compliance*(x.impulse+added-x.base))
}

// equation returns the law in the present regime as u + softness·added = goal, where added is the
// impulse still to be applied.
func (x *axis) equation() (softness, goal float64) {
	force := x.motor
	switch x.regime {
	case atLow:
		return 0, x.low
	case atSpeed:
		return 0, x.speed
	case atHigh:
		return 0, x.high
	case backward:
		force = -force
	}
	// A damping too small to show lets a constant impulse take the same form as a spring.
	softness = 1 / max(x.damping, tuning.LeastDamping*x.mass)
	return softness, float64((x.spring + force - x.impulse) * softness)
}

// updateRegime moves to the next regime if a trial's velocity and total impulse lie outside the
// present one by more than margin.
func (x *axis) updateRegime(u, impulse, margin float64) (moved bool) {
	if x.low == x.high {
		return false
	}
	was, powered := x.regime, x.motor > 0
	net := impulse - x.spring + float64(x.damping*u) // what the motor and the limits supply
	spare := float64(margin * x.mass)
	switch was {
	case atLow:
		if net < x.motor-spare {
			x.regime = either(powered && x.speed == x.low, atSpeed, forward)
		}
	case forward:
		switch {
		case u < x.low-margin:
			x.regime = atLow
		case powered && u > x.speed+margin:
			x.regime = atSpeed
		case u > x.high+margin:
			x.regime = atHigh
		}
	case atSpeed:
		if net > x.motor+spare {
			x.regime = either(x.speed == x.low, atLow, forward)
		} else if net < -x.motor-spare {
			x.regime = either(x.speed == x.high, atHigh, backward)
		}
	case backward:
		if u > x.high+margin {
			x.regime = atHigh
		} else if u < x.speed-margin {
			x.regime = atSpeed
		}
	case atHigh:
		if net > spare-x.motor {
			x.regime = either(powered, either(x.speed == x.high, atSpeed, backward), forward)
		}
	}
	return x.regime != was
}

func either(first bool, a, b uint8) uint8 {
	if first {
		return a
	}
	return b
}

// solveAlone applies the impulse that satisfies this axis, whatever that does to the others.
func (x *axis) solveAlone(a, b *motion) {
	response := x.response(x, a, b)
	k := response + x.compliance
	// u = bare + k·impulse, where bare is the velocity with no impulse on this axis.
	bare := x.velocity(a, b) - float64(response*x.impulse) - float64(x.compliance*x.base)
	u := x.low
	if x.low != x.high {
		scale := 1 / (1 + float64(k*x.damping))
		least, most := (bare+float64(k*(x.spring-x.motor)))*scale, (bare+float64(k*(x.spring+x.motor)))*scale
		u = min(max(min(max(x.speed, least), most), x.low), x.high)
	}
	impulse := (u - bare) / k
	x.applyImpulse(a, b, impulse-x.impulse)
	x.impulse = impulse
	x.solvedVelocity = u
}
