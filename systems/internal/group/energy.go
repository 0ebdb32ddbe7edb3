package group

// Joints do no work. A sub-step keeps that only while its bodies turn through a small angle, and a
// whip or a yanked chain would gain energy. So each group's energy is projected back after each
// sub-step (Hairer, Lubich and Wanner, "Geometric Numerical Integration", IV.4), but only ever downward.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// noteWork adds to the members' outside impulses those of the rows that may do work, and to the
// group's what it has taken from kinematic bodies. It follows the last solve of each half of a sub-step.
func (p *Phase) noteWork(g *group, relaxed bool) {
	for _, c := range g.joints {
		if active := c.Active(); active != 0 || g.carried {
			p.noteRows(g, &c.Constraint, active, relaxed)
		}
	}
	for i := range p.touchesOf(g) {
		t, active := &p.touchesOf(g)[i], uint8(0)
		if t.Count > t.Normals && t.Rows[t.Normals].Speed != 0 { // a conveyor
			active = 1 << t.Normals
		}
		if active != 0 || g.carried {
			p.noteRows(g, &t.Constraint, active, relaxed)
		}
	}
}

// noteRows is noteWork for a constraint, with a bit for each of its rows that may do work.
func (p *Phase) noteRows(g *group, c *direct.Constraint, active uint8, relaxed bool) {
	a, b, rows := &p.solved[c.A], &p.solved[c.B], active
	if g.carried {
		rows = 1<<c.Count - 1
	}
	for i := range table.Bits(rows) {
		row := &c.Rows[i]
		impulse := row.Impulse
		if relaxed {
			impulse -= row.Saved
		}
		row.Saved = row.Impulse
		if active>>i&1 != 0 {
			if a.Movable() {
				p.members[c.A].outside.AddScaled(&row.A, impulse)
			}
			if b.Movable() {
				p.members[c.B].outside.AddScaled(&row.B, impulse)
			}
		} else if !a.Movable() {
			g.work -= float64(impulse * row.A.Dot(&a.Velocity))
		} else if !b.Movable() {
			g.work -= float64(impulse * row.B.Dot(&b.Velocity))
		}
	}
}

// project takes from a group what energy it has gained in this sub-step, beyond the work that was done on it.
// What it has lately lost counts against that, or the projection would damp the small errors of both signs that any step makes.
func (p *Phase) project(g *group) {
	if !g.unrelaxed {
		p.noteWork(g, true)
	}
	surplus, kinetic := p.surplus(g)
	h, credit := p.bodies.Clock.H*float64(p.strideOf(g).steps), 0.0
	for _, c := range g.joints {
		credit += c.Joint.Credit
		c.Joint.Credit = 0
	}
	credit = float64(credit * (1 - h/tuning.CreditTime))
	credit = min(credit-surplus, max(credit, float64(tuning.CreditShare*kinetic)))
	if credit >= 0 || g.unrelaxed { // a debt waits until the velocities are true
		g.joints[0].Joint.Credit = credit
	} else if -credit > float64(tuning.FlightRounding*kinetic) {
		// Such errors grow with the turn. Whatever else a slow group seems to have gained must not freeze it.
		p.slow(g, -credit, min(tuning.SlowingPerTurn*p.fastestSpin(g)*h, 1))
	}
}

// fastestSpin returns the greatest angular velocity of a group's joints and their bodies.
func (p *Phase) fastestSpin(g *group) (fastest float64) {
	for _, c := range g.joints {
		a, b := &p.solved[c.A].Velocity, &p.solved[c.B].Velocity
		fastest = raise(raise(raise(fastest, math.Abs(a[2])), math.Abs(b[2])), c.Swing(a, b))
	}
	return fastest
}

// raise is max for a running maximum, which seldom changes, so that a branch is the quicker.
func raise(most, x float64) float64 {
	if x > most {
		return x
	}
	return most
}

// surplus returns that gain, and the group's kinetic energy.
func (p *Phase) surplus(g *group) (surplus, kinetic float64) {
	steps, perH, count := &p.bodies.Steps, 1/p.bodies.Clock.H, float64(p.strideOf(g).steps)
	for _, n := range g.members {
		id, m, after := p.ids[n], &p.members[n], &p.solved[n].Velocity
		before, now, gain := &m.began, &steps.Now[id], &steps.Drives[id].Gain
		// gained is the surplus in one coordinate.
		gained := func(k int, mass float64, speed, from, to float32) float64 {
			start, way := float64(speed), float64((float64(to)-float64(from))*perH)
			return float64((start+after[k])/2*(float64(mass*(after[k]-start))-m.outside[k])) - float64(mass*float64(gain[k])*way)
		}
		surplus += gained(0, m.mass, before.VX, before.DX, now.DX) + gained(1, m.mass, before.VY, before.DY, now.DY) + gained(2, m.inertia, before.W, before.DA, now.DA)
		if g.corrected { // a correction is not part of the way that its velocity took it
			work := float64(m.mass*(float64(float64(gain[0])*m.correction[0])+float64(float64(gain[1])*m.correction[1]))) + float64(m.inertia*float64(gain[2])*m.correction[2])
			surplus += float64(work * count)
		}
		kinetic += float64(m.mass*(float64(after[0]*after[0])+float64(after[1]*after[1]))) + float64(m.inertia*after[2]*after[2])
	}
	return surplus - g.work, kinetic / 2
}

// ownMass returns a member's mass, twice, and its inertia, which is 0 if it cannot turn.
func (p *Phase) ownMass(n int32) direct.Vec {
	m := &p.members[n]
	return direct.Vec{m.mass, m.mass, m.inertia}
}

// slow takes some energy from a group, up to a share of what it has, by scaling its motion relative to what holds it. If
// nothing does, that is relative to its motion as one rigid body, which keeps its momenta.
func (p *Phase) slow(g *group, energy, most float64) {
	rigid := p.rigidMotion(g)
	relative := func(n int32) direct.Vec {
		v, own := rigid.VelocityAt(p.center(n)), &p.solved[n].Velocity
		return direct.Vec{own[0] - v.X, own[1] - v.Y, own[2] - rigid.AngularVelocity}
	}
	kinetic := 0.0
	for _, n := range g.members {
		v := relative(n)
		for k, mass := range p.ownMass(n) {
			kinetic += float64(mass * v[k] * v[k] / 2)
		}
	}
	if !(kinetic > 0) {
		return
	}
	change := math.Sqrt(1-min(energy/kinetic, most)) - 1
	for _, n := range g.members {
		v := relative(n)
		if p.ownMass(n)[2] == 0 {
			v[2] = 0
		}
		p.solved[n].Velocity.AddScaled(&v, change)
	}
	g.Solve(p.solved, p.lengths.Meter)
	p.write(g)
}

func (p *Phase) center(n int32) physics.Vec2 { return p.bodies.SolvedPose(p.ids[n], p.now(n)).Center }

// rigidMotion returns the motion of the first immovable body that pushes on a group, or else that of the group as one body.
func (p *Phase) rigidMotion(g *group) (whole physics.Body) {
	for _, c := range g.Constraints {
		for _, n := range [2]int32{c.A, c.B} {
			if b := &p.solved[n]; !b.Movable() && c.Loaded() {
				return physics.Body{Center: p.center(n), Velocity: physics.Vec2{X: b.Velocity[0], Y: b.Velocity[1]}, AngularVelocity: b.Velocity[2]}
			}
		}
	}
	origin, turns := p.center(g.Body(0)), true
	for _, n := range g.members {
		mass, v, arm := p.ownMass(n), &p.solved[n].Velocity, p.center(n).Sub(origin)
		velocity := physics.Vec2{X: v[0], Y: v[1]}
		whole.Mass += mass[0]
		whole.Center = whole.Center.AddScaled(arm, mass[0])
		whole.Velocity = whole.Velocity.AddScaled(velocity, mass[0])
		whole.Inertia += mass[2] + float64(mass[0]*arm.LengthSquared())
		whole.AngularVelocity += float64(mass[2]*v[2]) + float64(mass[0]*arm.Cross(velocity))
		turns = turns && mass[2] != 0
	}
	whole.Center, whole.Velocity = whole.Center.Scale(1/whole.Mass), whole.Velocity.Scale(1/whole.Mass)
	whole.Inertia -= float64(whole.Mass * whole.Center.LengthSquared())
	whole.AngularVelocity = (whole.AngularVelocity - whole.Center.Cross(whole.Momentum())) / whole.Inertia
	if !turns {
		whole.AngularVelocity = 0
	}
	whole.Center = whole.Center.Add(origin)
	return whole
}
