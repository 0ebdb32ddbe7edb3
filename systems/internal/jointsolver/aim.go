package jointsolver

// The law of each axis for one sub-step, from the joint's settings.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// step is the length of a sub-step and the scale of the world.
type step struct{ h, perH, meter float64 }

// aim sets the laws for the solve that comes before the bodies move. The
// motions are those at the end of the last sub-step.
func (l *link) aim(t step, r recovery, a, b *motion) {
	j := l.joint
	if j.Kind == Ratchet {
		j.click(l.travel)
	}
	// One rate for all straight axes, so that a wide gap closes in a straight line.
	gap := 0.0
	for i := range l.count {
		if x := &l.axes[i]; !x.turning && (x.role == locked || x.role == pull) {
			gap += float64(x.position * x.position)
		}
	}
	closing := r.rate(t, math.Sqrt(gap), false)

	for i := range l.count {
		x := &l.axes[i]
		x.free()
		x.base = 0
		if x.role == unused {
			continue
		}
		x.give = tuning.DirectCompliance / x.mass
		switch x.role {
		case locked:
			if x.turning {
				x.low = float64(-x.position * r.rate(t, math.Abs(x.position), true))
			} else {
				x.low = float64(-x.position*closing) - l.drift(x, t, a, b)
			}
			x.high = x.low
		case travel:
			least, greatest := j.bounds()
			drift := l.drift(x, t, a, b)
			x.low = -r.approach(t, x.position-least, x.turning) - drift
			x.high = r.approach(t, greatest-x.position, x.turning) - drift
			if j.Kind != Wheel {
				x.speed, x.motor = j.Speed, float64(j.MaxForce*t.h)
			}
			if j.Frequency > 0 {
				rest := j.Rest
				if j.Kind == Distance || j.Kind == Pulley {
					rest += j.Length
				}
				x.spring, x.drag = j.springLaw(t.h, x.mass, x.position-rest, x.rate(a, b))
			}
		case stop:
			x.low = -r.approach(t, x.position-float64(tuning.PulleyClearance*t.meter), false)
		case drive:
			x.speed, x.motor = j.Speed, float64(j.MaxForce*t.h)
		case pull:
			x.speed = float64(-x.position * closing)
		}
		x.settle()
	}
	if l.axes[0].role == pull {
		l.aimTarget(t, a, b)
	}
}

// recovery is the share of an error that one sub-step takes back.
type recovery float64

// rate returns the speed at which an error of this size is mended, over that size.
func (r recovery) rate(t step, size float64, turning bool) float64 {
	rate, fastest := float64(r)*t.perH, tuning.ClosingSpeed*t.meter
	if turning {
		fastest = tuning.ClosingSpin
	}
	if rate*size > fastest {
		return fastest / size
	}
	return rate
}

// approach returns how fast an axis may move toward a limit that is room away:
// just fast enough to reach it, or backward if it is already past.
func (r recovery) approach(t step, room float64, turning bool) float64 {
	if room >= 0 {
		return float64(room * t.perH)
	}
	return float64(room * r.rate(t, -room, turning))
}

// drift returns the mean speed along x that the sub-step adds because the
// anchors move on curves: h/2 times the position's second derivative. Allowing
// for it keeps a fast pendulum on its circle.
func (l *link) drift(x *axis, t step, a, b *motion) float64 {
	if x.turning {
		return 0
	}
	spinA, spinB := a.spin, b.spin
	fastest := max(math.Abs(spinA), math.Abs(spinB))
	bend := -float64(spinA*spinA*x.linearA.Dot(l.armA)) - float64(spinB*spinB*x.linearB.Dot(l.armB))
	switch kind := l.joint.Kind; {
	case kind == Slider || kind == Wheel:
		parting := b.velocity.Add(physics.ScalarCross(spinB, l.armB)).Sub(a.velocity.Add(physics.ScalarCross(spinA, l.armA)))
		bend += float64(2*spinA*x.linearB.Cross(parting)) - float64(spinA*spinA*x.position)
	case l.axes[1].role == sideway:
		across := math.Abs(l.axes[1].rate(a, b))
		swing := across / max(l.travel, tuning.TinyLength*t.meter)
		bend, fastest = bend+float64(across*swing), max(fastest, swing)
	}
	return float64(bend * t.h / 2 * steadiness(fastest*t.h))
}

// steadiness says how far the last sub-step is a guide to the next, for a body
// that turns by angle in one: 1 for a swing, falling to 0 for the crack of a whip.
func steadiness(angle float64) float64 {
	square := float64(angle * angle / (tuning.WhipAngle * tuning.WhipAngle))
	return 1 / (1 + float64(square*square))
}

// springLaw returns a spring's impulse over a sub-step as spring - drag·u.
//
// It takes the stretch as (next + 2·present + last)/4 and the speed as the mean
// of u and the last one: Newmark's rule, which is always stable and adds no
// damping. A spring too quick for the sub-step would ring under that rule, so
// it fades into the implicit Euler rule.
func (s *Settings) springLaw(h, mass, stretch, lastSpeed float64) (spring, drag float64) {
	phase := float64(2 * math.Pi * s.Frequency * h)
	k, c := float64(mass*phase*phase), float64(2*mass*s.DampingRatio*phase)
	euler := min(max(float64(phase*max(1, s.DampingRatio))-0.5, 0), 1)
	now, before := float64(c/2)+float64(k/4), float64(c/2)-float64(k/4)
	return -k*stretch/h - float64((1-euler)*before*lastSpeed), float64((1-euler)*now) + float64(euler*(k+c))
}

// aimTarget makes each axis of a target a motor, which a spring softens. They
// share the force cap in the proportion in which they are expected to pull.
func (l *link) aimTarget(t step, a, b *motion) {
	j := l.joint
	var wanted [2]float64
	for i := range wanted {
		x := &l.axes[i]
		last := x.rate(a, b)
		wanted[i] = float64((x.speed-last)*x.mass) + x.impulse
		if j.Frequency > 0 {
			spring, drag := j.springLaw(t.h, x.mass, x.position, last)
			drag = max(drag, 1e-20*x.mass)
			x.speed, wanted[i] = spring/drag, spring-float64(drag*last)
			x.give += 1 / drag
		}
		wanted[i] = float64(wanted[i] * wanted[i])
	}
	total, most := wanted[0]+wanted[1], float64(j.MaxForce*t.h)
	for i := range wanted {
		x := &l.axes[i]
		switch spare := float64(most*most) - total; {
		case most == 0:
			x.low, x.high = x.speed, x.speed
		case spare >= 0:
			x.motor = math.Sqrt(wanted[i] + float64(spare/2))
		default:
			x.motor = float64(most * math.Sqrt(wanted[i]/total))
		}
		x.settle()
	}
}

// calm sets the laws for the solve that comes after the bodies have moved,
// which takes back the speed that only served to mend positions. Springs and
// capped targets keep the impulse that they gave.
func (l *link) calm(t step) {
	j := l.joint
	for i := range l.count {
		x := &l.axes[i]
		x.base = x.impulse
		switch x.role {
		case locked:
			x.low, x.high = 0, 0
		case travel:
			x.spring, x.drag = x.spring-float64(x.drag*x.reached), 0
			least, most := j.bounds()
			x.low, x.high = float64(min(least-x.position, 0)*t.perH), float64(max(most-x.position, 0)*t.perH)
			if least == most {
				x.low, x.high = 0, 0
			}
			x.speed = j.Speed
		case stop:
			x.low = min(float64(tuning.PulleyClearance*t.meter)-x.position, 0) * t.perH
		case pull:
			if x.free(); j.Frequency > 0 || j.MaxForce > 0 {
				x.spring = x.impulse
			} else {
				x.low, x.high = 0, 0
			}
		}
		x.settle()
	}
}
