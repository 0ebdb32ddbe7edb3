package jointsolver

// Passing an impact through a joint.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// ImpactConstraint is a joint at the instant of an impact. What is rigid in it holds, as
// does a limit that has been reached. Springs and motors have no time to act.
type ImpactConstraint struct{ link link }

// Set readies the constraint for a joint between a and b, whose centres of mass are
// at the given points of their own frames. It reports whether anything in it holds.
func (r *ImpactConstraint) Set(j *Joint, a, b *impact.Body, centroidA, centroidB physics.Vec2, meter float64) (holds bool) {
	l := &r.link
	*l = link{joint: j}
	at, to := placeAt(Frame{a.Center, centroidA, a.Angle}), placeAt(Frame{b.Center, centroidB, b.Angle})
	moveA, moveB := motionOf(a), motionOf(b)
	l.measure(&at, &to, &moveA, &moveB)
	for k := range l.count {
		x, reach := &l.axes[k], float64(tuning.LimitReach*meter)
		if x.free(); x.turning {
			reach = tuning.LimitReachAngle
		}
		switch {
		case x.role == locked, x.role == pull && j.Frequency == 0 && j.MaxForce == 0:
			x.low, x.high = 0, 0
		case x.role == stop && x.position < float64(tuning.PulleyClearance*meter)+reach:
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
		x.give, holds = tuning.ImpactCompliance/x.mass, true
		x.settle()
	}
	return holds
}

// Pass makes the two bodies obey the joint, and returns the largest change of
// speed that this made at an anchor or a centre of mass.
func (r *ImpactConstraint) Pass(a, b *impact.Body) (change float64) {
	l := &r.link
	var moveA, moveB motion
	var added triple
	for range tuning.BoldRounds {
		moveA, moveB = motionOf(a), motionOf(b)
		var own row
		l.assemble(&own, &added, &moveA, &moveB)
		own.pivot.factor(&own.diagonal, &own.floor)
		own.pivot.forward(&added)
		own.pivot.backward(&added)
		l.push(&moveA, &moveB, &added)
		if !l.shift(&moveA, &moveB, &added, 1) {
			break
		}
	}
	for k := range l.count {
		l.axes[k].impulse += added[k]
	}
	return max(moveA.store(a, l.armA), moveB.store(b, l.armB))
}

// Impulse returns what the passes so far have given B, and their moment about its anchor.
func (r *ImpactConstraint) Impulse() (linear physics.Vec2, angular float64) {
	r.link.force, r.link.torque = physics.Vec2{}, 0
	r.link.tally()
	return r.link.force, r.link.torque
}

func motionOf(b *impact.Body) motion { return motion{b.Velocity, b.Spin, b.InvMass, b.InvInertia} }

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
