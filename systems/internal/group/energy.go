package group

// Joints do no work. A sub-step keeps that only while its bodies turn through a small angle, and a
// whip or a yanked chain would gain energy. So each group's energy is projected back after each
// sub-step (Hairer, Lubich and Wanner, "Geometric Numerical Integration", IV.4), but only ever downward.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// noteWork adds to the members' outside impulses those of the rows that may do work, and to the
// group's what it has taken from kinematic bodies. It follows the last solve of each half of a sub-step.
func (p *Phase) noteWork(g *group, relaxed bool) {
	note := func(c *direct.Constraint, active uint8) {
		if active == 0 && !g.carried {
			return
		}
		for i := range c.Used() {
			row := &c.Rows[i]
			impulse := row.Impulse
			if relaxed {
				impulse -= row.Saved
			}
			for side, n := range [2]int32{c.A, c.B} {
				switch jacobian := [2]*direct.Vec{&row.A, &row.B}[side]; {
				case p.solved[n].Movable() && active>>i&1 != 0:
					p.members[n].outside.AddScaled(jacobian, impulse)
				case !p.solved[n].Movable() && active>>i&1 == 0:
					g.work -= float64(impulse * jacobian.Dot(&p.solved[n].Velocity))
				}
			}
		}
	}
	for c := range p.jointsOf(g) {
		note(&c.Constraint, c.Active())
	}
	for i := range p.touchesOf(g) {
		t, active := &p.touchesOf(g)[i], uint8(0)
		if t.Count > t.Normals && t.Rows[t.Normals].Speed != 0 { // a conveyor
			active = 1 << t.Normals
		}
		note(&t.Constraint, active)
	}
}

// project takes from a group what energy it has gained in this sub-step, beyond the work that was done on it.
// What it has lately lost counts against that, or the projection would damp the small errors of both signs that any step makes.
func (p *Phase) project(g *group) {
	p.noteWork(g, true)
	surplus, kinetic := p.surplus(g)
	h, credit := p.bodies.Clock.H, 0.0
	var first *jointsolver.Joint
	var fastest float64
	for c := range p.jointsOf(g) {
		j := c.Joint
		if first == nil {
			first = j
		}
		fastest = max(fastest, c.Spin(&p.solved[c.A].Velocity, &p.solved[c.B].Velocity))
		credit += j.Credit
		j.Credit = 0
	}
	credit = float64(credit * (1 - h/tuning.CreditTime))
	credit = min(credit-surplus, max(credit, float64(tuning.CreditShare*kinetic)))
	if credit >= 0 {
		first.Credit = credit
	} else if -credit > float64(tuning.FlightRounding*kinetic) {
		// Such errors grow with the turn. Whatever else a slow group seems to have gained must not freeze it.
		p.slow(g, -credit, min(tuning.SlowingPerTurn*fastest*h, 1))
	}
}

// surplus returns that gain, and the group's kinetic energy.
func (p *Phase) surplus(g *group) (surplus, kinetic float64) {
	steps, perH := &p.bodies.Steps, 1/p.bodies.Clock.H
	for i := range g.Size() {
		n := g.Body(i)
		id, after, outside, gain := p.ids[n], &p.solved[n].Velocity, &p.members[n].outside, p.gain(n)
		before, way := jointsolver.Velocity(&steps.Before[id]), moved(&steps.Before[id], &steps.Now[id])
		for k, mass := range p.ownMass(n) {
			mean := float64((before[k] + after[k]) / 2)
			surplus += float64(mean*(float64(mass*(after[k]-before[k]))-outside[k])) - float64(mass*gain[k]*(float64(way[k]*perH)-p.members[n].correction[k]))
			kinetic += float64(mass * after[k] * after[k] / 2)
		}
	}
	return surplus - g.work, kinetic
}

// ownMass returns a member's mass, twice, and its inertia, which is 0 if it cannot turn.
func (p *Phase) ownMass(n int32) direct.Vec {
	mass := p.solved[n].Mass
	mass[2] *= p.members[n].share
	if math.IsInf(mass[2], 0) {
		mass[2] = 0
	}
	return mass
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
	for i := range g.Size() {
		v := relative(g.Body(i))
		for k, mass := range p.ownMass(g.Body(i)) {
			kinetic += float64(mass * v[k] * v[k] / 2)
		}
	}
	if !(kinetic > 0) {
		return
	}
	change := math.Sqrt(1-min(energy/kinetic, most)) - 1
	for i := range g.Size() {
		n := g.Body(i)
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
	for i := range g.Size() {
		n := g.Body(i)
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
