package jointsolver

// The geometric stiffness of a joint under load.
//
// A chain link under a tension T vibrates like a plucked string: its rotation has a stiffness of T
// times its arm, which the linearized axes do not see. When that vibration is too fast for the
// sub-step, a chain explodes. So the solver takes that stiffness implicitly, as just enough inertia to slow
// the link to a radian a sub-step: I = T·arm·h², which is impulse·arm·h. This is the diagonal form of
// Tournier and others (2015) and of Andrews and others (2017). It changes no state of rest.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// KeptShare returns the share of a body's last speed that the inertia of geometric stiffness starts with, if the
// body turns by angle in a sub-step. Slow swings keep nearly all, and so are not damped. Fast ones keep
// none, or the inertia would add energy.
func KeptShare(angle float64) float64 { return tuning.AddedSpeedKept * predictability(angle*angle) }

// NeededInertia returns the inertia that each body needs under the present impulses, which took some seconds.
// A body with no other joint swings about its anchor, and not about its centre, which it says with its alone.
func (c *Constraint) NeededInertia(t *Step, seconds float64, a, b *Body, aloneA, aloneB bool) (onA, onB float64) {
	if !c.Pinned {
		return c.neededByRows(t.H*t.H/seconds, a, b, aloneA, aloneB)
	}
	load := float64(c.pinLoad() * (t.H * t.H / seconds))
	onA, onB = float64(load*c.pin.lengthA), float64(load*c.pin.lengthB)
	if aloneA {
		onA -= c.pin.swingA
	}
	if aloneB {
		onB -= c.pin.swingB
	}
	return onA, onB
}

// neededByRows is NeededInertia for any joint. The inertia is scale times the impulse times the arm.
func (c *Constraint) neededByRows(scale float64, a, b *Body, aloneA, aloneB bool) (onA, onB float64) {
	var first, second physics.Vec2
	for k := range c.Used() {
		row := &c.Rows[k]
		first, second = first.AddScaled(linear(&row.A), row.Impulse), second.AddScaled(linear(&row.B), row.Impulse)
	}
	armA := c.ArmA
	if c.Joint.slides() {
		armA = armA.Add(c.separation)
	}
	pivots := c.axes[0].role == locked && c.axes[1].role == locked && !c.Joint.slides()
	need := func(impulse, arm physics.Vec2, of *Body, alone bool) float64 {
		square := arm.LengthSquared()
		needed := float64(scale * math.Sqrt(impulse.LengthSquared()*square))
		if pivots && alone {
			needed -= float64(square * inverse(of.Inverse[0]) / 2)
		}
		return needed
	}
	return need(first, armA, a, aloneA), need(second, c.ArmB, b, aloneB)
}

// StiffenSwing does the same for a distance joint, which swings as a whole with a stiffness of T over its
// length: it adds mass across the joint. Unless always is set it does so only if there was less than half enough, which it reports.
func (c *Constraint) StiffenSwing(t *Step, seconds float64, a, b *Body, always bool) (short bool) {
	return c.axes[1].role == transverse && c.stiffenSwing(t, seconds, a, b, always)
}

func (c *Constraint) stiffenSwing(t *Step, seconds float64, a, b *Body, always bool) (short bool) {
	row, length := &c.Rows[1], max(c.travel, tuning.TinyLength*t.Meter)
	own, needed := 1/row.Response(&a.Inverse, &b.Inverse), math.Abs(c.Rows[0].Impulse)*t.H*t.H/seconds/length
	short = needed > 2*(own+row.Damping)
	if short || always && needed > own+row.Damping {
		last := row.Velocity(&a.Last, &b.Last)
		row.Damping = needed - own
		row.Spring = float64(row.Damping * last * KeptShare(last*t.H/length))
		row.Normalize()
	}
	return short
}
