package jointsolver

// The law of each axis for one sub-step, from the joint's settings.
//
// A sub-step has two solves. The first gives the velocities with which the bodies move, and also
// corrects errors of position. The second, which relaxes, comes after they have moved.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Step is what the laws of a group of joints depend on, beside the joints.
type Step struct {
	H, PerH float64 // the length of the sub-step, and its inverse
	Meter   float64
	// Kick is the share of the sub-step's forces that acts before the bodies move: a half, or all.
	Kick float64
	// Recovery is the speed with which each unit of an error of position is corrected.
	Recovery float64
	Rigidity direct.Rigidity
	// Standing says that the group rests on contacts, and hangs from nothing.
	Standing bool
}

// SetLaws sets the laws for the first solve.
func (c *Constraint) SetLaws(t *Step, a, b *Body) {
	j := c.Joint
	if j.Kind == Ratchet {
		j.advanceRatchet(c.travel)
	}
	// All linear axes share one rate, so that a wide gap closes in a straight line.
	gap := 0.0
	for i := range c.Used() {
		if x := &c.axes[i]; !c.Rows[i].Angular && (x.role == locked || x.role == pull) {
			gap += float64(x.position * x.position)
		}
	}
	closing := t.rate(gap, false)
	c.chooseMotor(t, a, b)
	for i := range c.Used() {
		x, row := &c.axes[i], &c.Rows[i]
		row.Clear()
		row.Base = 0
		row.Stiffness = t.Rigidity.Of(row, x.mass)
		switch x.role {
		case locked:
			if row.Angular {
				row.Low = float64(-x.position * t.rate(x.position*x.position, true))
			} else {
				row.Low = float64(-x.position*closing) - c.curvatureBias(i, t, a, b)
			}
			row.High = row.Low
		case travel:
			if least, most := j.bounds(); !math.IsInf(least, 0) || !math.IsInf(most, 0) {
				drift := c.curvatureBias(i, t, a, b)
				row.Low = -t.approachSpeed(x.position-least, row.Angular) - drift
				row.High = t.approachSpeed(most-x.position, row.Angular) - drift
			}
			if j.Kind != Wheel {
				c.setMotor(row, t, t.Kick)
			}
			if j.Frequency > 0 {
				row.Spring, row.Damping = c.springOf(i, t).first(t, c.stretch(i), row.Velocity(&a.Last, &b.Last))
			}
		case pulleyStop:
			row.Low = -t.approachSpeed(x.position-float64(tuning.PulleyClearance*t.Meter), false)
		case wheelMotor:
			c.setMotor(row, t, t.Kick)
		case pull:
			c.setPullLaw(i, t, closing, row.Velocity(&a.Last, &b.Last))
		}
		row.Normalize()
	}
	c.limitPull(t.H*t.Kick, a, b)
}

// chooseMotor sets the speed and the force of the joint's motor for this sub-step, from the impulses of the last.
// A bending joint of something that lies on the ground has a little friction while it moves slowly, or it would rock for ever.
func (c *Constraint) chooseMotor(t *Step, a, b *Body) {
	j := c.Joint
	c.speed, c.maxForce = 0, j.MaxForce
	if j.MaxForce > 0 {
		c.speed = j.Speed
	}
	if t.Standing && c.speed == 0 && c.Count == 3 && c.Rows[2].Angular && c.axes[2].role == travel && (j.Limited || j.Frequency > 0) {
		load := physics.Vec2{X: c.Rows[0].Impulse, Y: c.Rows[1].Impulse}
		moment := math.Sqrt(load.LengthSquared() * min(c.ArmA.LengthSquared(), c.ArmB.LengthSquared()))
		pace := c.Rows[2].Velocity(&a.Last, &b.Last) / tuning.SettlingSpin
		c.maxForce = max(c.maxForce, tuning.SettlingFriction*moment*t.PerH/(1+float64(pace*pace)))
	}
}

// setMotor gives a row that motor, for a share of the sub-step.
func (c *Constraint) setMotor(row *direct.Row, t *Step, share float64) {
	row.Speed, row.Motor = c.speed, float64(c.maxForce*t.H*share)
	row.Tolerance = direct.Tolerance{}
	if c.speed == 0 && c.maxForce > 0 {
		row.Tolerance = direct.Tolerance{Speed: tuning.LenientSpeed * t.H * tuning.StepRate, Impulse: tuning.LenientShare * row.Motor}
		if !row.Angular {
			row.Tolerance.Speed *= t.Meter * tuning.LenientLength
		}
	}
}

// rate returns the bias velocity for each unit of an error whose square is given. The velocity is capped.
func (t *Step) rate(square float64, angular bool) float64 {
	fastest := tuning.ClosingSpeed * t.Meter
	if angular {
		fastest = tuning.ClosingSpin
	}
	if t.Recovery*t.Recovery*square > fastest*fastest {
		return fastest / math.Sqrt(square)
	}
	return t.Recovery
}

// approachSpeed returns how fast an axis may move toward a limit that is room away:
// just fast enough to reach it, or backward if it is already past.
func (t *Step) approachSpeed(room float64, angular bool) float64 {
	if room >= 0 {
		return float64(room * t.PerH)
	}
	return float64(room * t.rate(room*room, angular))
}

// curvatureBias returns the mean velocity along an axis that the sub-step adds because the anchors move
// on curves: h/2 times the position's second derivative, which has a centripetal term for each arm and,
// on a sliding axis, a Coriolis term. Allowing for it keeps a fast pendulum on its circle.
func (c *Constraint) curvatureBias(i int, t *Step, a, b *Body) float64 {
	row := &c.Rows[i]
	if row.Angular {
		return 0
	}
	spinA, spinB := a.Last[2], b.Last[2]
	squareA, squareB := float64(spinA*spinA), float64(spinB*spinB)
	fastest := max(squareA, squareB)
	acceleration := -float64(squareA*linear(&row.A).Dot(c.ArmA)) - float64(squareB*linear(&row.B).Dot(c.ArmB))
	switch {
	case c.Joint.slides():
		parting := linear(&b.Last).Add(physics.ScalarCross(spinB, c.ArmB)).Sub(linear(&a.Last).Add(physics.ScalarCross(spinA, c.ArmA)))
		acceleration += float64(2*spinA*linear(&row.B).Cross(parting)) - float64(squareA*c.axes[i].position)
	case c.axes[1].role == transverse:
		across := c.Rows[1].Velocity(&a.Last, &b.Last)
		swing := across / max(c.travel, tuning.TinyLength*t.Meter)
		acceleration += float64(across * swing)
		fastest = max(fastest, swing*swing)
	}
	return float64(acceleration * t.H / 2 * predictability(fastest*t.H*t.H))
}

// predictability says how far the last sub-step is a guide to the next, given the square of the angle by
// which a body turns in one. It is 1 for a slow swing, and falls to 0 beyond tuning.PredictableAngle.
func predictability(square float64) float64 {
	square *= 1 / (tuning.PredictableAngle * tuning.PredictableAngle)
	return 1 / (1 + float64(square*square))
}

// Relax updates the axes of bodies that have moved at two velocities, and sets the laws for the second
// solve. That removes the velocity which only served to correct positions.
func (c *Constraint) Relax(t *Step, a, b *Body, movedA, movedB *direct.Vec) {
	j := c.Joint
	var given float64 // by the spring on the travel
	for i := 0; i < c.Count && j.Frequency > 0; i++ {
		if row := &c.Rows[i]; c.axes[i].role == travel {
			given = row.Spring - float64(row.Damping*row.Velocity(movedA, movedB))
		}
	}
	c.Update(a, b)
	for i := range c.Used() {
		x, row := &c.axes[i], &c.Rows[i]
		row.Base = row.Impulse / t.Kick
		switch x.role {
		case locked:
			row.Low, row.High = 0, 0
		case travel:
			if j.Frequency > 0 {
				row.Spring, row.Damping = c.springOf(i, t).second(t, c.stretch(i), given)
			}
			least, most := j.bounds()
			row.Low, row.High = float64(min(least-x.position, 0)*t.PerH), float64(max(most-x.position, 0)*t.PerH)
			if least == most {
				row.Low, row.High = 0, 0
			}
			if j.Kind != Wheel {
				c.setMotor(row, t, 1)
			}
		case pulleyStop:
			row.Low = min(float64(tuning.PulleyClearance*t.Meter)-x.position, 0) * t.PerH
		case wheelMotor:
			c.setMotor(row, t, 1)
		case pull:
			c.setRelaxPullLaw(i, t)
		}
		row.Normalize()
	}
	c.limitPull(t.H, a, b)
}
