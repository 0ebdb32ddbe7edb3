package direct

// The law of a row, and moving between its regimes.

import (
	"math"
)

// Law keeps a row's velocity u from Low to High, with an impulse of
//
//	Spring - Damping·u + (up to ±Motor, to bring u to Speed) + (whatever those bounds need).
type Law struct {
	Low, High       float64
	Speed, Motor    float64
	Spring, Damping float64
}

// Clear leaves no bound, motor or spring.
func (l *Law) Clear() {
	l.Low, l.High = math.Inf(-1), math.Inf(1)
	l.Speed, l.Motor, l.Spring, l.Damping = 0, 0, 0, 0
}

// Regime is a part of a law that is linear.
type Regime uint8

// The regimes.
const (
	Forward  Regime = iota // free, with any motor at full force forward
	AtLow                  // held at the lower bound, or locked
	AtSpeed                // held at the motor's speed
	Backward               // free, with the motor at full force backward
	AtHigh                 // held at the upper bound
)

// Holds reports whether the regime fixes the row's velocity.
func (r Regime) Holds() bool { return r != Forward && r != Backward }

// Normalize must follow a change of law. It brings the motor's speed within the
// bounds, and leaves a regime that the law no longer has.
func (r *Row) Normalize() {
	if r.Low >= r.High {
		r.High, r.Speed = r.Low, r.Low
		r.Regime = AtLow
		return
	}
	if r.Speed < r.Low {
		r.Speed = r.Low
	} else if r.Speed > r.High {
		r.Speed = r.High
	}
	if r.Damping > r.Stiffness { // it is as good as rigid, and any stiffer would cost precision
		r.Spring *= r.Stiffness / r.Damping
		r.Damping = r.Stiffness
	}
	switch {
	case r.Regime == AtLow && math.IsInf(r.Low, 0), r.Regime == AtHigh && math.IsInf(r.High, 0),
		(r.Regime == AtSpeed || r.Regime == Backward) && r.Motor == 0, r.Regime > AtHigh:
		r.Regime = Forward
	}
}

// linear returns the impulse that the present regime asks for at the velocity u, and how much less for each unit more.
func (r *Row) linear(u float64) (impulse, k float64) {
	goal := r.Low
	switch r.Regime {
	case Forward:
		return r.Spring + r.Motor - float64(r.Damping*u), r.Damping
	case Backward:
		return r.Spring - r.Motor - float64(r.Damping*u), r.Damping
	case AtSpeed:
		goal = r.Speed
	case AtHigh:
		goal = r.High
	}
	return r.holding(goal, u)
}

// holding is linear for a row that holds its velocity at goal.
func (r *Row) holding(goal, u float64) (impulse, k float64) {
	return r.Base + float64(r.Stiffness*(goal-u)), r.Stiffness
}

// afterSpeed returns the regime in which a free row belongs at the velocity u, give or take margin.
func (r *Row) afterSpeed(u, margin float64) Regime {
	switch powered := r.Motor > 0; {
	case r.Regime == Forward && u < r.Low-margin:
		return AtLow
	case powered && (r.Regime == Forward && u > r.Speed+margin || r.Regime == Backward && u < r.Speed-margin):
		return AtSpeed
	case u > r.High+margin:
		return AtHigh
	}
	return r.Regime
}

// afterLoad returns the regime in which a row that holds belongs if its motor and bounds supply
// the impulse net, give or take spare.
func (r *Row) afterLoad(net, spare float64) Regime {
	powered := r.Motor > 0
	switch r.Regime {
	case AtLow:
		if net < r.Motor-spare {
			return either(powered && r.Speed == r.Low, AtSpeed, Forward)
		}
	case AtSpeed:
		if net > r.Motor+spare {
			return either(r.Speed == r.Low, AtLow, Forward)
		} else if net < -r.Motor-spare {
			return either(r.Speed == r.High, AtHigh, Backward)
		}
	case AtHigh:
		if net > spare-r.Motor {
			return either(powered, either(r.Speed == r.High, AtSpeed, Backward), Forward)
		}
	}
	return r.Regime
}

func either(first bool, a, b Regime) Regime {
	if first {
		return a
	}
	return b
}

// Alone returns the velocity and the whole impulse that satisfy the law, for a row
// whose velocity is bare + response·impulse. It is the step of an iterative solver.
func (l *Law) Alone(bare, response float64) (u, impulse float64) {
	u = l.Low
	if l.Low != l.High {
		scale := 1 / (1 + float64(response*l.Damping))
		least, most := (bare+float64(response*(l.Spring-l.Motor)))*scale, (bare+float64(response*(l.Spring+l.Motor)))*scale
		u = min(max(min(max(l.Speed, least), most), l.Low), l.High)
	}
	return u, (u - bare) / response
}
