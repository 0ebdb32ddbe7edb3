package jointsolver

// Springs, and the axes that pull with a limited force.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/systems/internal/direct"
)

// spring is a damped spring over one sub-step. With ω = 2π·frequency, its stiffness times h² is
// k = mass·(ω·h)², and its damping coefficient times h is c = 2·mass·ζ·ω·h.
//
// Its impulses follow the trapezoidal rule, which is always stable and adds no damping. A spring too fast
// for the sub-step would ring under that rule, so it fades into the implicit Euler rule as ω·h goes from 0.5 to 1.5.
type spring struct{ k, c, euler float64 }

// springOf returns the spring on an axis. Its k is 0 if there is none.
func (c *Constraint) springOf(i int, h float64) spring {
	j := c.Joint
	frequency, ratio := j.Frequency, j.DampingRatio
	if c.axes[i].role == pull && !c.Rows[i].Angular && j.Kind != Target {
		frequency, ratio = j.LinearFrequency, j.LinearDampingRatio
	}
	return newSpring(c.axes[i].mass, frequency, ratio, h)
}

func newSpring(mass, frequency, ratio, h float64) spring {
	phase := float64(2 * math.Pi * frequency * h)
	return spring{float64(mass * phase * phase), float64(2 * mass * ratio * phase), min(max(float64(phase*max(1, ratio))-0.5, 0), 1)}
}

// stretch returns how far the travel on an axis is from where its spring rests.
func (c *Constraint) stretch(i int) float64 {
	j := c.Joint
	if j.Kind == Distance || j.Kind == Pulley {
		return c.axes[i].position - j.Rest - j.Length
	}
	return c.axes[i].position - j.Rest
}

// first returns the impulse before the bodies move as constant - damping·u, given the velocity as the sub-step began.
func (s spring) first(t *Step, stretch, last float64) (constant, damping float64) {
	constant = float64(-s.k * stretch * t.PerH)
	if t.Kick < 1 {
		return float64(constant / 2), float64((float64(s.k*(1+s.euler)/2) + s.c) / 2)
	}
	// The whole impulse comes at once, so it takes the stretch as (next + 2·present + last)/4 (Newmark's rule).
	now, before := float64(s.c/2)+float64(s.k/4), float64(s.c/2)-float64(s.k/4)
	return constant - float64((1-s.euler)*before*last), float64((1-s.euler)*now) + float64(s.euler*(s.k+s.c))
}

// second returns the impulse of the whole sub-step in the same form, once the bodies have moved and been given the first.
func (s spring) second(t *Step, stretch, first float64) (constant, damping float64) {
	if t.Kick == 1 {
		return first, 0
	}
	return float64((2-s.euler)*first) - float64(s.euler*s.k*stretch*t.PerH/2), float64(s.euler * (s.k + s.c) / 2)
}

// setPullLaw sets the first law of an axis that pulls, but for the limit on its force. With no spring, a
// target closes its gap as an error is corrected, and a motor joint only holds a speed.
func (c *Constraint) setPullLaw(i int, t *Step, last float64) {
	x, row := &c.axes[i], &c.Rows[i]
	if s := c.springOf(i, t.H); s.k > 0 {
		row.Spring, row.Damping = s.first(t, x.position, last)
	} else if c.Joint.Kind == Target {
		row.Low = float64(-x.position * t.rate(c.separation.LengthSquared(), false))
		row.High = row.Low
	} else {
		c.holdSpeed(row)
	}
}

// setRelaxPullLaw is setPullLaw for the second solve. A target of limited force keeps the speed that it has gained.
func (c *Constraint) setRelaxPullLaw(i int, t *Step) {
	x, row := &c.axes[i], &c.Rows[i]
	speed := row.Speed
	row.Clear()
	row.Stiffness = t.Rigidity.Of(row, x.mass)
	if s := c.springOf(i, t.H); s.k > 0 {
		row.Spring, row.Damping = s.second(t, x.position, row.Impulse)
	} else if c.Joint.Kind == Target && c.Joint.MaxForce > 0 {
		row.Low, row.High = speed, speed
	} else {
		c.holdSpeed(row)
	}
}

func (c *Constraint) holdSpeed(row *direct.Row) {
	row.Low, row.High = 0, 0
	if row.Angular {
		row.Low, row.High = c.Joint.Speed, c.Joint.Speed
	}
}

// uncapped is an impulse that no joint needs.
const uncapped = 1e57

// limitPull bounds the impulses of the axes that pull by what their forces give in some seconds.
// The two linear ones share MaxForce in the proportion in which they are expected to pull.
func (c *Constraint) limitPull(seconds float64, a, b *Body) {
	if j := c.Joint; j.Kind == Target || j.Kind == Motor {
		c.limitAxes(seconds, a, b)
	}
}

func (c *Constraint) limitAxes(seconds float64, a, b *Body) {
	j := c.Joint
	if j.Kind == Motor && c.axes[2].role == pull {
		if j.MaxTorque > 0 {
			limit(&c.Rows[2], float64(j.MaxTorque*seconds))
		} else if j.Frequency == 0 && j.Speed != 0 {
			limit(&c.Rows[2], uncapped) // only a motor keeps its bodies awake at a low speed
		}
	}
	if j.MaxForce == 0 || c.axes[0].role != pull {
		return
	}
	var wanted [2]float64
	for i := range wanted {
		row := &c.Rows[i]
		last := row.Velocity(&a.Last, &b.Last)
		wanted[i] = row.Spring - float64(row.Damping*last)
		if row.Low == row.High {
			// In the second solve, Base is the impulse so far, scaled to the whole sub-step. The first has only the last sub-step's.
			wanted[i] = float64((row.Low-last)*c.axes[i].mass) + cmp.Or(row.Base, row.Impulse)
		}
		wanted[i] = float64(wanted[i] * wanted[i])
	}
	total, most := wanted[0]+wanted[1], float64(j.MaxForce*seconds)
	for i := range wanted {
		if spare := float64(most*most) - total; spare >= 0 {
			limit(&c.Rows[i], math.Sqrt(wanted[i]+float64(spare/2)))
		} else {
			limit(&c.Rows[i], float64(most*math.Sqrt(wanted[i]/total)))
		}
	}
}

// limit rewrites a law that is a spring or a lock so that its impulse stays within ±most. It becomes
// a motor, which gives way as the spring did.
func limit(row *direct.Row, most float64) {
	speed, constant, damping := row.Low, row.Spring, row.Damping
	locked := row.Low == row.High
	row.Clear()
	switch {
	case locked:
		row.Speed, row.Motor = speed, most
	case damping > 0:
		row.Base, row.Stiffness = constant, damping
		row.Motor = most
	default:
		row.Spring = min(max(constant, -most), most)
	}
	if row.Regime == direct.AtLow {
		row.Regime = direct.AtSpeed
	}
	row.Normalize()
}
