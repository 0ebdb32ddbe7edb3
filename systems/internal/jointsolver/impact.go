package jointsolver

// Passing an impact through a joint.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// ImpactConstraint is a joint at the instant of an impact. Its locked axes act, and so does a limit
// that has been reached. Springs and motors have no time to act.
type ImpactConstraint struct{ constraint constraint }

// Set prepares the constraint for a joint between a and b, whose centres of mass are at the given
// points of their own frames. It reports whether any of its axes acts.
func (r *ImpactConstraint) Set(j *Joint, a, b *impact.Body, centroidA, centroidB physics.Vec2, meter float64) (acts bool) {
	c := &r.constraint
	*c = constraint{joint: j}
	poseA, poseB := poseAt(Frame{a.Center, centroidA, a.Angle}), poseAt(Frame{b.Center, centroidB, b.Angle})
	moveA, moveB := motionOf(a), motionOf(b)
	c.updateAxes(&poseA, &poseB, &moveA, &moveB)
	for k := range c.count {
		x, reach := &c.axes[k], float64(tuning.LimitReach*meter)
		x.clearLaw()
		if x.angular {
			reach = tuning.LimitReachAngle
		}
		switch {
		case x.role == locked, x.role == target && j.Frequency == 0 && j.MaxForce == 0:
			x.low, x.high = 0, 0
		case x.role == pulleyStop && x.position < float64(tuning.PulleyClearance*meter)+reach:
			x.low = 0
		case x.role == travel:
			least, most := j.bounds()
			if x.position < least+reach {
				x.low = 0
			}
			if x.position > most-reach {
				x.high = 0
			}
		}
		if x.low != 0 && x.high != 0 {
			x.role = unused
			continue
		}
		x.compliance = tuning.ImpactCompliance / x.mass
		acts = true
		x.normalizeLaw()
	}
	return acts
}

// Pass makes the two bodies obey the joint, and returns the largest change of
// speed that this made at an anchor or a centre of mass.
func (r *ImpactConstraint) Pass(a, b *impact.Body) (change float64) {
	c := &r.constraint
	var moveA, moveB motion
	var added vec3
	for range tuning.BlockPivotRounds {
		moveA, moveB = motionOf(a), motionOf(b)
		var own row
		c.assemble(&own, &added, &moveA, &moveB)
		own.pivot.factor(&own.diagonal, &own.floor)
		own.pivot.forward(&added)
		own.pivot.backward(&added)
		c.applyImpulses(&moveA, &moveB, &added)
		if !c.updateRegime(&moveA, &moveB, &added, 1) {
			break
		}
	}
	for k := range c.count {
		c.axes[k].impulse += added[k]
	}
	return max(moveA.store(a, c.armA), moveB.store(b, c.armB))
}

// Impulse returns what the passes so far have given B, and their moment about its anchor.
func (r *ImpactConstraint) Impulse() (linear physics.Vec2, angular float64) {
	r.constraint.force = physics.Vec2{}
	r.constraint.torque = 0
	r.constraint.accumulate()
	return r.constraint.force, r.constraint.torque
}

func motionOf(b *impact.Body) motion { return motion{b.Velocity, b.Spin, b.InvMass, b.InvInertia} }

// store gives b this velocity, and returns the largest change of speed within arm of its centre.
func (m *motion) store(b *impact.Body, arm physics.Vec2) (change float64) {
	if b.InvMass == 0 {
		return 0
	}
	// The radius of gyration stands in for the arm of a joint that has none.
	reach := math.Sqrt(max(arm.LengthSquared(), b.InvMass*inverse(b.InvInertia)))
	change = m.velocity.Distance(b.Velocity) + float64(math.Abs(m.spin-b.Spin)*reach)
	b.Velocity, b.Spin = m.velocity, m.spin
	return change
}
