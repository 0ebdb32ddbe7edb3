package group

// One sub-step of the groups and the mesh.

import (
	"iter"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

func (p *Phase) jointsOf(g *group) iter.Seq[*jointsolver.Constraint] {
	return func(yield func(*jointsolver.Constraint) bool) {
		for _, number := range p.setList[g.sets.first:g.sets.end] {
			for i := p.sets[number].first; i < p.sets[number].end; i++ {
				if !yield(&p.constraints[i]) {
					return
				}
			}
		}
	}
}

func (p *Phase) touchesOf(g *group) []touch { return p.touches[g.touches.first:g.touches.end] }

// newStep returns the terms of this sub-step. Errors are corrected no faster in a shorter one, or rounding would become speed.
func (p *Phase) newStep(kick float64, rigidity direct.Rigidity) jointsolver.Step {
	h := p.bodies.Clock.H
	return jointsolver.Step{H: h, PerH: 1 / h, Meter: p.lengths.Meter, Kick: kick, Recovery: tuning.JointRecovery * min(1/h, tuning.StepRate), Rigidity: rigidity}
}

// Solve gives the bodies the velocities with which to move. It comes after the
// sub-step's acceleration and the contact solver's warm start.
func (p *Phase) Solve() {
	if len(p.moving) > 0 {
		for _, n := range p.posed {
			p.poses[n].Last = jointsolver.Velocity(&p.bodies.Steps.Before[p.row(n)])
		}
		p.eachBlock((*Phase).warmStartBlock)
		p.warmStartMesh()
	}
	if len(p.groups) > 0 {
		for _, n := range p.immovable {
			p.solved[n].Velocity = jointsolver.Velocity(p.now(n))
		}
		p.chooseKicks()
		for i := range p.groups {
			g := &p.groups[i]
			p.solve(g)
			if !g.shared { // it is done while it is in the cache
				p.correct(g)
			}
		}
	}
	if len(p.moving) > 0 {
		p.eachBlock((*Phase).solveBlock)
		p.solveMesh()
	}
}

// chooseKicks splits the forces of each group in halves, unless it has a part or a loaded contact that is iterated.
// Iteration needs a force that stays the same from one pass to the next.
func (p *Phase) chooseKicks() {
	for i := range p.groups {
		g := &p.groups[i]
		g.kick, g.shared = 0.5, g.iterated
		if g.iterated {
			g.kick = 1
		}
		g.touching = g.heaped || slices.ContainsFunc(p.touchesOf(g), func(t touch) bool { return p.contacts.Stored(t.id).Load() > 0 })
	}
	if len(p.moving) == 0 {
		return
	}
	groupOf := func(id body.ID) int32 {
		if p.memberOf[id] == 0 {
			return 0
		}
		return p.members[p.memberOf[id]-1].group
	}
	for batch, index := range p.solver.Each(func(m *kernel.Marks) uint8 { return m.Unequal }) {
		a, b := batch.Bodies(index)
		first, second := groupOf(a), groupOf(b)
		for _, number := range [2]int32{first, second} {
			if number == 0 {
				continue
			}
			g := &p.groups[number-1]
			g.shared = true
			if batch.Impulse(index) > 0 {
				g.kick = 1
				g.touching = g.touching || first != second
			}
		}
	}
}

// gain returns the velocity that a member's acceleration adds in a sub-step.
func (p *Phase) gain(n int32) direct.Vec {
	gain := &p.bodies.Steps.Drives[p.ids[n]].Gain
	return direct.Vec{float64(gain[0]), float64(gain[1]), float64(gain[2])}
}

// solve is Solve for one group. A group is not warm started: the last impulses only give the first estimate of its geometric stiffness.
func (p *Phase) solve(g *group) {
	step := p.newStep(g.kick, g.rigidity)
	step.Touching = g.touching
	for i := range g.Size() {
		n := g.Body(i)
		b, gain := &p.solved[n], p.gain(n)
		b.Velocity = jointsolver.Velocity(p.now(n))
		b.Mass[2] = 1 / p.bodies.Of(p.ids[n]).InvInertia
		m, before := &p.members[n], jointsolver.Velocity(&p.bodies.Steps.Before[p.ids[n]])
		m.share = 1
		for k, mass := range p.ownMass(n) {
			m.outside[k] = float64(mass * (b.Velocity[k] - float64(float32(before[k])+float32(gain[k]))))
		}
		b.Velocity.AddScaled(&gain, g.kick-1)
	}
	g.work = 0
	for c := range p.jointsOf(g) {
		c.SetLaws(&step, &p.poses[c.A], &p.poses[c.B])
	}
	p.stiffen(g, &step, step.H, true)
	for c := range p.jointsOf(g) {
		for k := range c.Used() {
			c.Rows[k].Impulse = 0
		}
	}
	for i := range p.touchesOf(g) {
		p.startTouch(&p.touchesOf(g)[i], &step)
	}
	for range tuning.StiffeningRounds {
		g.Factored = false
		g.Solve(p.solved, step.Meter)
		if !p.stiffen(g, &step, step.H*g.kick, false) {
			break
		}
	}
	p.write(g)
}

// stiffen adds the geometric stiffness that the joints' impulses over some seconds call for: see
// [jointsolver.Constraint.NeededInertia]. Unless always is set, it does so only if some body has less than half enough, which it reports.
func (p *Phase) stiffen(g *group, step *jointsolver.Step, seconds float64, always bool) (short bool) {
	if !g.jointed() {
		return false
	}
	for i := range g.Size() {
		p.members[g.Body(i)].needed = 0
	}
	for c := range p.jointsOf(g) {
		a, b := &p.poses[c.A], &p.poses[c.B]
		onA, onB := c.NeededInertia(step, seconds, a, b, p.degree[c.A] == 1, p.degree[c.B] == 1)
		p.members[c.A].needed += onA
		p.members[c.B].needed += onB
		short = c.StiffenSwing(step, seconds, a, b, always) || short
	}
	for i := 0; i < g.Size() && !short; i++ {
		short = p.members[g.Body(i)].needed > 2*p.solved[g.Body(i)].Mass[2]
	}
	for i := 0; i < g.Size() && (short || always); i++ {
		n := g.Body(i)
		if m, b := &p.members[n], &p.solved[n]; m.needed > b.Mass[2] {
			last, kept := p.poses[n].Last[2], b.Mass[2]/m.needed
			start := float64(last * jointsolver.KeptShare(last*step.H))
			b.Velocity[2] = start + float64(kept*(b.Velocity[2]-start))
			b.Mass[2] = m.needed
			m.share *= kept
		}
	}
	return short
}

// SolveAgain follows a pass of the contact solver. It solves again each group in which that has changed a body's velocity.
func (p *Phase) SolveAgain() {
	for i := range p.groups {
		if g := &p.groups[i]; g.shared && p.read(g) {
			g.Solve(p.solved, p.lengths.Meter)
			p.write(g)
		}
	}
}

// Correct comes last before the bodies move. It adds the velocities that close joints and undo overlap. Those last only
// for the move (Baumgarte's method with split impulses), or a bridge would throw its load like a trampoline.
func (p *Phase) Correct() {
	for i := range p.groups {
		if p.groups[i].shared {
			p.correct(&p.groups[i])
		}
	}
}

func (p *Phase) correct(g *group) {
	step, worth, leeway := p.newStep(g.kick, g.rigidity), false, 1.0
	if p.bodies.Clock.From > 0 {
		leeway = tuning.LaterCorrection
	}
	g.Save()
	for c := range p.jointsOf(g) {
		c.LimitRecovery(&step)
	}
	for c := range p.jointsOf(g) {
		worth = c.Correct(&step, leeway) || worth
	}
	for k := range p.touchesOf(g) {
		worth = p.correctTouch(&p.touchesOf(g)[k], &step) || worth
	}
	if !worth {
		for k := range g.Size() {
			p.members[g.Body(k)].correction = direct.Vec{}
		}
		return
	}
	for k := range g.Size() {
		p.members[g.Body(k)].correction = p.solved[g.Body(k)].Velocity
	}
	// Closing a taut chain takes a great tension, which needs its geometric stiffness like any other.
	for range tuning.StiffeningRounds {
		g.Try(p.solved, p.lengths.Meter)
		if !p.stiffen(g, &step, step.H*g.kick, false) {
			break
		}
		g.Factored = false
	}
	g.Restore()
	p.write(g)
	for k := range g.Size() {
		v, m := &p.solved[g.Body(k)].Velocity, &p.members[g.Body(k)]
		*v, m.correction = m.correction, *v
		m.correction.AddScaled(v, -1)
	}
}

// read takes in what has changed the velocities of a group's bodies since they were written, and reports whether anything has.
func (p *Phase) read(g *group) (changed bool) {
	for i := range g.Size() {
		n := g.Body(i)
		v, row := &p.solved[n].Velocity, &p.bodies.Steps.Now[p.ids[n]]
		x, y, spin := p.members[n].written[0], p.members[n].written[1], p.members[n].written[2]
		if row.VX != x || row.VY != y || row.W != spin {
			m, change := &p.members[n], direct.Vec{float64(row.VX) - float64(x), float64(row.VY) - float64(y), float64(row.W) - float64(spin)}
			for k, mass := range p.ownMass(n) {
				m.outside[k] += float64(mass * change[k])
			}
			change[2] *= m.share
			v.AddScaled(&change, 1)
			changed = true
		}
	}
	return changed
}

func (p *Phase) write(g *group) {
	for i := range g.Size() {
		n := g.Body(i)
		row := &p.bodies.Steps.Now[p.ids[n]]
		jointsolver.SetVelocity(row, &p.solved[n].Velocity)
		p.members[n].written = [3]float32{row.VX, row.VY, row.W}
	}
}

// Relax comes after the bodies have moved, and leaves them with velocities that neither open nor close a constraint.
func (p *Phase) Relax() {
	if len(p.moving) > 0 {
		for _, n := range p.posed {
			if p.row(n) != body.World {
				p.place(n)
			}
		}
		p.eachBlock((*Phase).relaxBlock)
		p.relaxMesh()
	}
	for i := range p.groups {
		g := &p.groups[i]
		p.relax(g)
		if !g.shared {
			p.end(g)
		}
	}
}

func (p *Phase) relax(g *group) {
	step := p.newStep(g.kick, g.rigidity)
	if g.jointed() {
		p.noteWork(g, false)
		g.Factored = false
	}
	for c := range p.jointsOf(g) {
		c.Relax(&step, &p.poses[c.A], &p.poses[c.B], &p.solved[c.A].Velocity, &p.solved[c.B].Velocity)
	}
	for k := range p.touchesOf(g) {
		p.relaxTouch(&p.touchesOf(g)[k], &step)
	}
	p.read(g)
	for k := range g.Size() {
		n := g.Body(k)
		gain := p.gain(n)
		gain[2] *= p.members[n].share
		p.solved[n].Velocity.AddScaled(&gain, 1-g.kick)
	}
	g.Solve(p.solved, step.Meter)
	p.write(g)
}

// EndStep follows the last solve of a sub-step. It adds up the joints' impulses, and gives the contacts their forces.
func (p *Phase) EndStep() {
	for i := range p.groups {
		if p.groups[i].shared {
			p.end(&p.groups[i])
		}
	}
	for i := p.firstMesh; i < len(p.constraints) && len(p.moving) > 0; i++ {
		p.constraints[i].Accumulate()
	}
}

func (p *Phase) end(g *group) {
	if g.jointed() {
		p.project(g)
	}
	for c := range p.jointsOf(g) {
		c.Accumulate()
	}
	for i := range p.touchesOf(g) {
		p.finishTouch(&p.touchesOf(g)[i])
	}
}
