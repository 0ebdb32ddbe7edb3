package jointsolver

// The law of each axis for one sub-step, from the joint's settings.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// subStep is the length of a sub-step and the scale of the world.
type subStep struct{ h, perH, meter float64 }

// setLaws sets the laws for the solve that comes before the bodies move, which also corrects errors of
// position. The motions are those at the end of the last sub-step.
func (c *constraint) setLaws(t subStep, r recovery, a, b *motion) {
	j := c.joint
	if j.Kind == Ratchet {
		j.advanceRatchet(c.travel)
	}
	// All linear axes share one rate, so that a wide gap closes in a straight line.
	gap := 0.0
	for i := range c.count {
		if x := &c.axes[i]; !x.angular && (x.role == locked || x.role == target) {
			gap += float64(x.position * x.position)
		}
	}
	closing := r.rate(t, math.Sqrt(gap), false)

	for i := range c.count {
		x := &c.axes[i]
		x.clearLaw()
		x.base = 0
		if x.role == unused {
			continue
		}
		x.compliance = tuning.DirectCompliance / x.mass
		switch x.role {
		case locked:
			if x.angular {
				x.low = float64(-x.position * r.rate(t, math.Abs(x.position), true))
			} else {
				x.low = float64(-x.position*closing) - c.curvatureBias(x, t, a, b)
			}
			x.high = x.low
		case travel:
			least, greatest := j.bounds()
			drift := c.curvatureBias(x, t, a, b)
			x.low = -r.approachSpeed(t, x.position-least, x.angular) - drift
			x.high = r.approachSpeed(t, greatest-x.position, x.angular) - drift
			if j.Kind != Wheel {
				x.speed, x.motor = j.Speed, float64(j.MaxForce*t.h)
			}
			if j.Frequency > 0 {
				rest := j.Rest
				if j.Kind == Distance || j.Kind == Pulley {
					rest += j.Length
				}
				x.spring, x.damping = j.springLaw(t.h, x.mass, x.position-rest, x.velocity(a, b))
			}
		case pulleyStop:
			x.low = -r.approachSpeed(t, x.position-float64(tuning.PulleyClearance*t.meter), false)
		case wheelMotor:
			x.speed, x.motor = j.Speed, float64(j.MaxForce*t.h)
		case target:
			x.speed = float64(-x.position * closing)
		}
		x.normalizeLaw()
	}
	if c.axes[0].role == target {
		c.setTargetLaws(t, a, b)
	}
}

// recovery is the share of an error of position that one sub-step corrects: Baumgarte's factor.
type recovery float64

// rate returns the bias velocity for each unit of an error of this size. The velocity is capped.
func (r recovery) rate(t subStep, size float64, angular bool) float64 {
	rate, fastest := float64(r)*t.perH, tuning.ClosingSpeed*t.meter
	if angular {
		fastest = tuning.ClosingSpin
	}
	if rate*size > fastest {
		return fastest / size
	}
	return rate
}

// approachSpeed returns how fast an axis may move toward a limit that is room away:
// just fast enough to reach it, or backward if it is already past.
func (r recovery) approachSpeed(t subStep, room float64, angular bool) float64 {
	if room >= 0 {
		return float64(room * t.perH)
	}
	return float64(room * r.rate(t, -room, angular))
}

// curvatureBias returns the mean velocity along x that the sub-step adds because the anchors move on
// curves: h/2 times the position's second derivative, which has a centripetal term for each arm and,
// on a sliding axis, a Coriolis term. Allowing for it keeps a fast pendulum on its circle.
func (c *constraint) curvatureBias(x *axis, t subStep, a, b *motion) float64 {
	if x.angular {
		return 0
	}
	spinA, spinB := a.spin, b.spin
	fastest := max(math.Abs(spinA), math.Abs(spinB))
	acceleration := -float64(spinA*spinA*x.linearA.Dot(c.armA)) - float64(spinB*spinB*x.linearB.Dot(c.armB))
	switch kind := c.joint.Kind; {
	case kind == Slider || kind == Wheel:
		parting := b.velocity.Add(physics.ScalarCross(spinB, c.armB)).Sub(a.velocity.Add(physics.ScalarCross(spinA, c.armA)))
		acceleration += float64(2*spinA*x.linearB.Cross(parting)) - float64(spinA*spinA*x.position)
	case c.axes[1].role == transverse:
		across := math.Abs(c.axes[1].velocity(a, b))
		swing := across / max(c.travel, tuning.TinyLength*t.meter)
		acceleration = acceleration + float64(across*swing)
		fastest = max(fastest, swing)
	}
	return float64(acceleration * t.h / 2 * predictability(fastest*t.h))
}

// predictability says how far the last sub-step is a guide to the next, for a body that turns by angle
// in one. It is 1 for a slow swing, and falls to 0 beyond tuning.PredictableAngle.
func predictability(angle float64) float64 {
	square := float64(angle * angle / (tuning.PredictableAngle * tuning.PredictableAngle))
	return 1 / (1 + float64(square*square))
}

// springLaw returns a spring's impulse over a sub-step as spring - damping·u. With ω = 2π·Frequency,
// its stiffness times h² is k = mass·(ω·h)², and its damping coefficient times h is c = 2·mass·ζ·ω·h.
//
// It takes the stretch as (next + 2·present + last)/4 and the velocity as the mean of u and the last
// one: Newmark's rule, which is always stable and adds no damping. A spring too fast for the sub-step
// would ring under that rule, so it fades into the implicit Euler rule as ω·h goes from 0.5 to 1.5.
func (s *Settings) springLaw(h, mass, stretch, lastSpeed float64) (spring, damping float64) {
	phase := float64(2 * math.Pi * s.Frequency * h)
	k, c := float64(mass*phase*phase), float64(2*mass*s.DampingRatio*phase)
	euler := min(max(float64(phase*max(1, s.DampingRatio))-0.5, 0), 1)
	now, before := float64(c/2)+float64(k/4), float64(c/2)-float64(k/4)
	return -k*stretch/h - float64((1-euler)*before*lastSpeed), float64((1-euler)*now) + float64(euler*(k+c))
}

// setTargetLaws makes each axis of a target joint a motor, which a spring softens. The two share
// MaxForce in the proportion in which they are expected to pull.
func (c *constraint) setTargetLaws(t subStep, a, b *motion) {
	j := c.joint
	var wanted [2]float64
	for i := range wanted {
		x := &c.axes[i]
		last := x.velocity(a, b)
		wanted[i] = float64((x.speed-last)*x.mass) + x.impulse
		if j.Frequency > 0 {
			spring, damping := j.springLaw(t.h, x.mass, x.position, last)
			damping = max(damping, tuning.LeastDamping*x.mass)
			x.speed = spring / damping
			wanted[i] = spring - float64(damping*last)
			x.compliance += 1 / damping
		}
		wanted[i] = float64(wanted[i] * wanted[i])
	}
	total, most := wanted[0]+wanted[1], float64(j.MaxForce*t.h)
	for i := range wanted {
		x := &c.axes[i]
		switch spare := float64(most*most) - total; {
		case most == 0:
			x.low, x.high = x.speed, x.speed
		case spare >= 0:
			x.motor = math.Sqrt(wanted[i] + float64(spare/2))
		default:
			x.motor = float64(most * math.Sqrt(wanted[i]/total))
		}
		x.normalizeLaw()
	}
}

// setRelaxLaws sets the laws for the solve that comes after the bodies have moved, which removes the
// bias velocity that only served to correct positions. Springs, and targets with a MaxForce, keep the
// impulse that they gave.
func (c *constraint) setRelaxLaws(t subStep) {
	j := c.joint
	for i := range c.count {
		x := &c.axes[i]
		x.base = x.impulse
		switch x.role {
		case locked:
			x.low, x.high = 0, 0
		case travel:
			x.spring = x.spring - float64(x.damping*x.solvedVelocity)
			x.damping = 0
			least, most := j.bounds()
			x.low, x.high = float64(min(least-x.position, 0)*t.perH), float64(max(most-x.position, 0)*t.perH)
			if least == most {
				x.low, x.high = 0, 0
			}
			x.speed = j.Speed
		case pulleyStop:
			x.low = min(float64(tuning.PulleyClearance*t.meter)-x.position, 0) * t.perH
		case target:
			x.clearLaw()
			if j.Frequency > 0 || j.MaxForce > 0 {
				x.spring = x.impulse
			} else {
				x.low, x.high = 0, 0
			}
		}
		x.normalizeLaw()
	}
}
