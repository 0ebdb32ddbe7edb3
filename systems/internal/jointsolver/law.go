package jointsolver

// The law of each axis for one sub-step, from the joint's settings.
//
// A sub-step has two solves. The first gives the velocities with which the bodies move, and may be
// followed by one that corrects errors of position. The second, which relaxes, comes after they have moved.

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
	// Touching says that the group has a loaded contact.
	Touching bool
}

// SetLaws sets the laws for the first solve.
func (c *Constraint) SetLaws(t *Step, a, b *Body) {
	j := c.Joint
	if j.Kind == Ratchet {
		j.advanceRatchet(c.travel)
		c.least, c.most = j.bounds()
	}
	c.damper = 0
	if t.Touching {
		c.chooseDamper(t, a, b)
	}
	if c.Pinned {
		c.setPinLaws(t, a, b)
	}
	for i := c.PinRows(); i < c.Count; i++ {
		x, row := &c.axes[i], &c.Rows[i]
		row.Clear()
		row.Base = 0
		row.Stiffness = t.Rigidity.Of(row, x.mass)
		switch x.role {
		case locked:
			row.Low = -c.curvatureBias(i, t, a, b)
			row.High = row.Low
		case travel:
			if least, most := c.least, c.most; c.bounded() {
				drift := c.curvatureBias(i, t, a, b)
				row.Low = float64(min(least-x.position, 0)*t.PerH) - drift
				row.High = float64(max(most-x.position, 0)*t.PerH) - drift
				if least == most {
					row.Low, row.High = -drift, -drift
				}
			}
			if j.Kind != Wheel {
				c.setMotor(row, t, t.Kick)
			}
			if j.Frequency > 0 {
				row.Spring, row.Damping = c.spring.first(t, c.stretch(i), row.Velocity(&a.Last, &b.Last))
			}
			row.Damping += float64(c.damper * t.Kick)
		case pulleyStop:
			row.Low = min(float64(tuning.PulleyClearance*t.Meter)-x.position, 0) * t.PerH
		case wheelMotor:
			c.setMotor(row, t, t.Kick)
		case pull:
			c.setPullLaw(i, t, row.Velocity(&a.Last, &b.Last))
		}
		row.Normalize()
	}
	c.limitPull(t.H*t.Kick, a, b)
}

// bounded reports whether its travel has an end.
func (c *Constraint) bounded() bool { return c.least >= -math.MaxFloat64 || c.most <= math.MaxFloat64 }

// chooseDamper sets the joint's damper for this sub-step, from the impulses of the last. Two bodies that bend at a joint
// while their group touches something lose a little energy there, as real ones would. Otherwise a rag doll or
// a loaded bridge would rock for ever. It does nothing to a wheel, whose arm is 0, and little to anything fast.
func (c *Constraint) chooseDamper(t *Step, a, b *Body) {
	j := c.Joint
	if j.Kind != Hinge && (j.Kind != Weld || !j.driven()) || j.MaxForce > 0 && j.Speed != 0 ||
		a.Inverse[0] == 0 || b.Inverse[0] == 0 || a.Inverse[2]+b.Inverse[2] == 0 {
		return
	}
	arm := c.pin.shorter
	if !c.Pinned {
		arm = math.Sqrt(min(c.ArmA.LengthSquared(), c.ArmB.LengthSquared()))
	}
	moment := float64(c.pinLoad()*arm) + float64(c.spring.k*t.PerH)
	pace := (b.Last[2] - a.Last[2]) / tuning.SettlingSpin
	c.damper = tuning.SettlingTime * moment / (1 + float64(pace*pace))
	c.addDamperAxis(a, b)
}

// addDamperAxis gives a plain hinge an axis for its damper.
func (c *Constraint) addDamperAxis(a, b *Body) {
	if c.damper > 0 && c.Count == 2 {
		c.addAngular(travel, 1, c.travel, 1/(a.Inverse[2]+b.Inverse[2]))
	}
}

// setMotor gives a row the joint's motor, for a share of the sub-step.
func (c *Constraint) setMotor(row *direct.Row, t *Step, share float64) {
	j := c.Joint
	row.Speed, row.Motor = j.Speed, float64(j.MaxForce*t.H*share)
	row.Lenient = j.Speed == 0 && j.MaxForce > 0
	if row.Lenient {
		row.Tolerance.Speed, row.Tolerance.Impulse = lenientSpeed(row, t.Meter)*min(t.H*tuning.StepRate, 1), tuning.LenientShare*row.Motor
	}
}

// lenientSpeed returns the slip along a row that its friction may have wrong for one solve.
func lenientSpeed(row *direct.Row, meter float64) float64 {
	if row.Angular {
		return tuning.LenientSpeed
	}
	return tuning.LenientSpeed * tuning.LenientLength * meter
}

// LimitRecovery lowers the step's Recovery to that at which this joint would close. With one rate
// for a whole group, a chain that is pulled too long shares its gaps evenly.
func (c *Constraint) LimitRecovery(t *Step) {
	gap := 0.0
	for i := range c.Used() {
		if x := &c.axes[i]; x.role == locked && !c.Rows[i].Angular {
			gap += float64(x.position * x.position)
		}
	}
	t.Recovery = t.rate(gap, false)
}

// errorOf returns how far an axis is from where it must be.
func (c *Constraint) errorOf(i int, t *Step) float64 {
	switch x := &c.axes[i]; {
	case x.role == locked:
		return x.position
	case x.role == travel && x.position < c.least:
		return x.position - c.least
	case x.role == travel && x.position > c.most:
		return x.position - c.most
	case x.role == pulleyStop:
		return min(x.position-float64(tuning.PulleyClearance*t.Meter), 0)
	}
	return 0
}

// Open reports whether the joint has an error of position that is more than leeway times negligible.
func (c *Constraint) Open(t *Step, leeway float64) bool {
	gap, negligible := 0.0, tuning.NegligibleGap*t.Meter*leeway
	if c.Pinned {
		gap = c.separation.LengthSquared()
	}
	for i := c.PinRows(); i < c.Count; i++ {
		if e := c.errorOf(i, t); !c.Rows[i].Angular {
			gap += float64(e * e)
		} else if math.Abs(e) > tuning.NegligibleAngle*leeway {
			return true
		}
	}
	return gap > negligible*negligible
}

// Correct adds to the first laws the velocities that take back errors of position.
func (c *Constraint) Correct(t *Step) {
	var errors [3]float64
	gap := 0.0
	for i := range c.Used() {
		errors[i] = c.errorOf(i, t)
		if !c.Rows[i].Angular {
			gap += float64(errors[i] * errors[i])
		}
	}
	closing := t.rate(gap, false) // all linear axes share one rate, so that a wide gap closes in a straight line
	for i := range c.Used() {
		if errors[i] == 0 {
			continue
		}
		row, speed := &c.Rows[i], float64(-errors[i]*closing)
		if row.Angular {
			speed = float64(-errors[i] * t.rate(errors[i]*errors[i], true))
		}
		switch {
		case row.Low == row.High:
			row.Low += speed
			row.High = row.Low
		case speed > 0:
			row.Low += speed
		default:
			row.High += speed
		}
		row.Normalize()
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

// Follow updates the axes of bodies that have moved.
func (c *Constraint) Follow(a, b *Body) {
	if c.Pinned {
		c.followPin(a, b)
	} else {
		c.Update(a, b)
		c.addDamperAxis(a, b)
	}
}

// Relax updates the axes of bodies that have moved at two velocities, and sets the laws for the second
// solve. That leaves velocities which neither open nor close the joint.
func (c *Constraint) Relax(t *Step, a, b *Body, movedA, movedB *direct.Vec) {
	j := c.Joint
	var bySpring, byDamper float64 // the impulses on the travel so far
	for i := c.PinRows(); i < c.Count && (j.Frequency > 0 || c.damper > 0); i++ {
		if row := &c.Rows[i]; c.axes[i].role == travel {
			u := row.Velocity(movedA, movedB)
			if c.damper > 0 {
				byDamper = float64(-min(c.damper*t.Kick, row.Damping) * u)
			}
			bySpring = row.Spring - float64(row.Damping*u) - byDamper
		}
	}
	perKick := 3 - float64(2*t.Kick) // as Kick is a half or 1
	c.Follow(a, b)
	if c.Pinned {
		c.relaxPin(perKick)
	}
	for i := c.PinRows(); i < c.Count; i++ {
		x, row := &c.axes[i], &c.Rows[i]
		row.Base = row.Impulse * perKick
		switch x.role {
		case locked:
			row.Low, row.High = 0, 0
		case travel:
			row.Spring, row.Damping = 0, 0
			if j.Frequency > 0 {
				row.Spring, row.Damping = c.spring.second(t, c.stretch(i), bySpring)
			}
			row.Spring += byDamper
			row.Damping += float64(c.damper * (1 - t.Kick))
			if c.least == c.most {
				row.Low, row.High = 0, 0
			} else if c.bounded() {
				row.Low, row.High = float64(min(c.least-x.position, 0)*t.PerH), float64(max(c.most-x.position, 0)*t.PerH)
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
