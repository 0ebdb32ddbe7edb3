package jointsolver

// Steps that are longer than a sub-step.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// SquaredPace returns the square of the angle that the joint turns through in a second, as far as that limits its step. Its springs,
// and its swing under the acceleration whose square is given, count by their angular frequencies.
// It is infinite for a joint that a motor drives, since that may reach any speed in one step.
func (c *Constraint) SquaredPace(a, b *Body, squaredAcceleration float64) float64 {
	const perSpring, perSwing = tuning.CalmAngle / tuning.SpringPhase, tuning.CalmAngle / tuning.SwingPhase
	j := c.Joint
	if j.MaxForce > 0 && j.Speed != 0 || j.Kind == Target || j.Kind == Motor || j.Kind == Ratchet {
		return math.Inf(1)
	}
	spring := 2 * math.Pi * perSpring * max(j.Frequency*max(j.DampingRatio, 1), j.LinearFrequency*max(j.LinearDampingRatio, 1))
	pace := max(a.Last[2]*a.Last[2], b.Last[2]*b.Last[2], spring*spring)
	if j.Kind == Gear {
		return pace
	}
	size := 0.0 // squared
	if a.Inverse[0] != 0 {
		size = c.ArmA.LengthSquared()
	}
	if b.Inverse[0] != 0 {
		size += c.ArmB.LengthSquared()
	}
	size = float64(2 * size)
	if j.Kind == Distance {
		size = c.travel * c.travel
	}
	return max(pace, linear(&a.Last).DistanceSquared(linear(&b.Last))/size, perSwing*perSwing*math.Sqrt(squaredAcceleration/size))
}

// SetStep readies the impulses and the spring for steps of length h.
func (c *Constraint) SetStep(h float64) {
	if h != c.h {
		c.scaleImpulses(h / c.h)
		c.tune(h)
	}
}

// Interrupt ends a step after its first solve, which had half of its forces, once the bodies have gone a share of the way.
func (c *Constraint) Interrupt(a, b *Body, share float64) {
	c.Follow(a, b)
	c.scaleImpulses(2 * share)
	c.Accumulate()
	c.scaleImpulses(1 / share)
}

func (c *Constraint) scaleImpulses(by float64) {
	for k := range c.Used() {
		c.Rows[k].Impulse = float64(c.Rows[k].Impulse * by)
	}
}
