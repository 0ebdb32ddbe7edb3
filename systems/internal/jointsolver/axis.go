package jointsolver

// One direction of relative motion, and the law that it obeys.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// role is what an axis is for.
type role uint8

const (
	unused  role = iota
	locked       // its position is held at 0
	travel       // the limit, motor and spring act on it
	drive        // a wheel's turning: the motor alone
	pull         // x or y of a target
	stop         // keeps an anchor from running into its pulley
	sideway      // across a distance joint; see ballast.go
)

// The regimes of an axis, from the lowest speed to the highest.
const (
	pushing  uint8 = iota // free, with the motor (if any) at full force forward
	atLow                 // held by the lower limit, or locked
	cruising              // held at the motor's speed
	braking               // free, with the motor at full force backward
	atHigh                // held by the upper limit
)

// axis is one row of the Jacobian. Its speed is
//
//	u = linearA·vA + angularA·ωA + linearB·vB + angularB·ωB + give·(impulse - base)
//
// and its law is low ≤ u ≤ high, with an impulse of
//
//	spring - drag·u + (up to ±motor, to bring u to speed) + (whatever the bounds need).
type axis struct {
	linearA, linearB   physics.Vec2
	angularA, angularB float64
	position           float64
	mass               float64 // that a spring is tuned to; 0 if nothing can move along the axis

	low, high    float64
	speed, motor float64
	spring, drag float64
	give         float64

	impulse float64 // so far in this sub-step
	base    float64 // 0 before the move; after it, the impulse as it was then
	reached float64 // u, as last solved
	role    role
	regime  uint8
	turning bool // whether the position is an angle
}

func (x *axis) rate(a, b *motion) float64 {
	return x.linearA.Dot(a.velocity) + float64(x.angularA*a.spin) + (x.linearB.Dot(b.velocity) + float64(x.angularB*b.spin))
}

func (x *axis) push(a, b *motion, impulse float64) {
	a.velocity = a.velocity.AddScaled(x.linearA, a.invMass*impulse)
	a.spin += float64(x.angularA * a.invInertia * impulse)
	b.velocity = b.velocity.AddScaled(x.linearB, b.invMass*impulse)
	b.spin += float64(x.angularB * b.invInertia * impulse)
}

// response returns the speed along x that a unit impulse along y gives.
func (x *axis) response(y *axis, a, b *motion) float64 {
	return float64(a.invMass*x.linearA.Dot(y.linearA)) + float64(a.invInertia*x.angularA*y.angularA) +
		(float64(b.invMass*x.linearB.Dot(y.linearB)) + float64(b.invInertia*x.angularB*y.angularB))
}

// free leaves the axis with no law.
func (x *axis) free() {
	x.low, x.high = math.Inf(-1), math.Inf(1)
	x.speed, x.motor, x.spring, x.drag = 0, 0, 0, 0
}

// settle makes the law consistent, and the regime one that the law has.
func (x *axis) settle() {
	x.high = max(x.low, x.high)
	x.speed = min(max(x.speed, x.low), x.high)
	switch {
	case x.low == x.high:
		x.regime = atLow
	case x.regime == atLow && math.IsInf(x.low, 0), x.regime == atHigh && math.IsInf(x.high, 0),
		(x.regime == cruising || x.regime == braking) && x.motor == 0, x.regime > atHigh:
		x.regime = pushing
	}
}

// eased returns u, for bodies that have been given a further impulse of added.
func (x *axis) eased(a, b *motion, added float64) float64 {
	return x.rate(a, b) + float64(x.give*(x.impulse+added-x.base))
}

// equation returns the law in the present regime as u + slack·added = goal,
// where added is the impulse still to be applied.
func (x *axis) equation() (slack, goal float64) {
	force := x.motor
	switch x.regime {
	case atLow:
		return 0, x.low
	case cruising:
		return 0, x.speed
	case atHigh:
		return 0, x.high
	case braking:
		force = -force
	}
	// A drag too small to show lets a fixed impulse take the same form as a spring.
	slack = 1 / max(x.drag, 1e-20*x.mass)
	return slack, float64((x.spring + force - x.impulse) * slack)
}

// shift moves to the next regime if a trial's speed and total impulse lie outside the present one.
func (x *axis) shift(u, impulse, margin float64) (moved bool) {
	if x.low == x.high {
		return false
	}
	was, powered := x.regime, x.motor > 0
	held, spare := impulse-x.spring+float64(x.drag*u), float64(margin*x.mass)
	switch was {
	case atLow:
		if held < x.motor-spare {
			x.regime = either(powered && x.speed == x.low, cruising, pushing)
		}
	case pushing:
		switch {
		case u < x.low-margin:
			x.regime = atLow
		case powered && u > x.speed+margin:
			x.regime = cruising
		case u > x.high+margin:
			x.regime = atHigh
		}
	case cruising:
		if held > x.motor+spare {
			x.regime = either(x.speed == x.low, atLow, pushing)
		} else if held < -x.motor-spare {
			x.regime = either(x.speed == x.high, atHigh, braking)
		}
	case braking:
		if u > x.high+margin {
			x.regime = atHigh
		} else if u < x.speed-margin {
			x.regime = cruising
		}
	case atHigh:
		if held > spare-x.motor {
			x.regime = either(powered, either(x.speed == x.high, cruising, braking), pushing)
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

// sweep satisfies this axis alone.
func (x *axis) sweep(a, b *motion) {
	response := x.response(x, a, b)
	k := response + x.give
	// The speed is bare + k·impulse.
	bare := x.rate(a, b) - float64(response*x.impulse) - float64(x.give*x.base)
	u := x.low
	if x.low != x.high {
		scale := 1 / (1 + float64(k*x.drag))
		least, most := (bare+float64(k*(x.spring-x.motor)))*scale, (bare+float64(k*(x.spring+x.motor)))*scale
		u = min(max(min(max(x.speed, least), most), x.low), x.high)
	}
	impulse := (u - bare) / k
	x.push(a, b, impulse-x.impulse)
	x.impulse, x.reached = impulse, u
}
