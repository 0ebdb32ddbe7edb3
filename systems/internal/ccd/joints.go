package ccd

// The joints of an impact's cluster.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// solveJointed solves a cluster that has joints, and returns the impulse along the normal.
//
// A chain that is jerked taut would straighten in far less than a sub-step. Its links keep their spin for a whole one,
// so they would overshoot and tear the joints open. Such a cluster is solved again with geometric stiffness.
func (p *Phase) solveJointed(t, restitution float64, accuracy impact.Accuracy) (impulse float64) {
	problem, unsolved := &p.problem, &p.unsolved
	unsolved.Bodies = append(unsolved.Bodies[:0], problem.Bodies...)
	unsolved.Contacts = append(unsolved.Contacts[:0], problem.Contacts...)
	for i := range p.joints {
		problem.Joints = append(problem.Joints, &p.joints[i].Constraint)
	}
	closing := true
	for round := 1; ; round++ {
		impulse = problem.Solve(restitution, accuracy)
		p.work += problem.Work
		if round == tuning.StiffeningRounds {
			break
		}
		if closing && p.closingAddsEnergy() {
			closing = false
		} else if !p.stiffen(t) {
			break
		}
		copy(problem.Bodies, unsolved.Bodies)
		copy(problem.Contacts, unsolved.Contacts)
		for i, id := range p.jointIDs {
			p.startJoint(&p.joints[i], id, t)
			if !closing {
				p.joints[i].StopClosing()
			}
		}
	}
	p.loadJoints()
	return impulse
}

// closingAddsEnergy reports whether the solved cluster has gained energy from joints that went on closing their
// gaps during the impact. Such a joint is a wall that moves, and a bounce off it would come back faster.
func (p *Phase) closingAddsEnergy() bool {
	work := 0.0
	for i := range p.joints {
		work += p.joints[i].ClosingWork()
	}
	before := kineticEnergy(p.unsolved.Bodies)
	return min(work, kineticEnergy(p.problem.Bodies)-before) > tuning.ClosingWorkShare*before
}

func kineticEnergy(bodies []impact.Body) (energy float64) {
	for i := range bodies {
		b := &bodies[i]
		if b.InvMass != 0 {
			energy += b.Velocity.LengthSquared() / b.InvMass
		}
		if b.InvInertia != 0 {
			energy += b.Spin * b.Spin / b.InvInertia
		}
	}
	return float64(energy / 2)
}

// stiffen gives the unsolved bodies the inertia that the joints' impulses call for, if one
// that has less than half enough would also overshoot, which it reports.
func (p *Phase) stiffen(t float64) (short bool) {
	h, solved := p.in.Bodies.Clock.H, p.problem.Bodies
	overshoots := func(b impact.Body) bool { return math.Abs(b.Spin)*h > tuning.OvershootAngle }
	if !slices.ContainsFunc(solved, overshoots) {
		return false
	}
	p.needed = append(p.needed[:0], make([]float64, len(solved))...)
	for i := range p.joints {
		c := &p.joints[i]
		a, b := p.jointBodyAt(p.members[c.A], t), p.jointBodyAt(p.members[c.B], t)
		onA, onB := c.NeededInertia(&jointsolver.Step{H: h}, h, &a, &b, true, true)
		p.needed[c.A] += onA
		p.needed[c.B] += onB
	}
	for i, b := range solved {
		short = short || overshoots(b) && p.needed[i]*b.InvInertia > 2
	}
	for i := 0; i < len(solved) && short; i++ {
		if b := &p.unsolved.Bodies[i]; p.needed[i]*b.InvInertia > 1 {
			b.Spin /= p.needed[i] * b.InvInertia // the added inertia is at rest, so it brings no energy
			b.InvInertia = 1 / p.needed[i]
		}
	}
	return short
}

// startJoint sets up the constraint of a joint for an impact at time t, and reports whether it holds anything.
func (p *Phase) startJoint(c *jointsolver.Constraint, id joint.ID, t float64) (acts bool) {
	j := &p.in.Joints.Rows[id]
	a, b := p.jointBodyAt(j.Bodies[0], t), p.jointBodyAt(j.Bodies[1], t)
	if acts = c.StartImpact(&j.Joint, &a, &b, p.in.Bodies.Clock.H, p.in.Lengths.Meter); acts {
		c.A, c.B = int32(p.member(j.Bodies[0], t)), int32(p.member(j.Bodies[1], t))
	}
	return acts
}

// gatherJoints adds those joints of a member that hold at time t.
func (p *Phase) gatherJoints(of body.ID, t float64) {
	for id := range p.in.Joints.OfBody(of) {
		p.work++
		j := &p.in.Joints.Rows[id]
		if other := j.Other(of); j.Reached || p.tallies[other].parked || !p.fits(other) {
			continue
		}
		table.Reserve(&p.joints, len(p.joints)+1)
		if p.startJoint(&p.joints[:len(p.joints)+1][len(p.joints)], id, t) {
			j.Reached = true
			p.joints = p.joints[:len(p.joints)+1]
			p.jointIDs = append(p.jointIDs, id)
		}
	}
}

func (p *Phase) jointBodyAt(id body.ID, t float64) (b jointsolver.Body) {
	at, own := p.bodyAt(id, t), p.in.Bodies.Of(id)
	b.Place(jointsolver.Frame{Center: at.Center, Centroid: own.Pivot, Angle: at.Angle})
	b.Last = direct.Vec{at.Velocity.X, at.Velocity.Y, at.Spin}
	b.Inverse = direct.Vec{own.InvMass, own.InvMass, own.InvInertia}
	return b
}

// loadJoints adds what the cluster's joints carried to their outputs.
func (p *Phase) loadJoints() {
	for i, id := range p.jointIDs {
		p.in.Joints.StartOutputs(id)
		p.in.Joints.Rows[id].Reached = false
		p.joints[i].Accumulate()
		p.joints[i].Report(p.in.Bodies.Clock.Duration)
	}
	p.joints, p.jointIDs = p.joints[:0], p.jointIDs[:0]
}
