package group

// One sub-step of the groups and the mesh.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

func (p *Phase) touchesOf(g *group) []touch { return p.touches[g.touches.first:g.touches.end] }

// newStep returns the terms of a step of some sub-steps. Errors are corrected no faster in a shorter one, or rounding would become speed.
func (p *Phase) newStep(g *group, steps int32) jointsolver.Step {
	h := float64(p.bodies.Clock.H * float64(steps))
	return jointsolver.Step{H: h, PerH: 1 / h, Meter: p.lengths.Meter, Kick: g.kick, Recovery: tuning.JointRecovery * min(1/h, tuning.StepRate), Rigidity: g.rigidity}
}

// Solve gives the bodies the velocities with which to move. It comes after the
// sub-step's acceleration and the contact solver's warm start.
func (p *Phase) Solve() {
	if len(p.moving) > 0 {
		for _, n := range p.posed {
			jointsolver.ReadVelocity(&p.poses[n].Last, &p.bodies.Steps.Before[p.row(n)])
		}
	}
	if p.iterates() {
		p.eachBlock((*Phase).warmStartBlock)
		p.warmStartMesh()
	}
	if len(p.groups) > 0 {
		for _, n := range p.immovable {
			jointsolver.ReadVelocity(&p.solved[n].Velocity, p.now(n))
		}
		p.chooseKicks()
		p.eachGroup((*Phase).solve)
	}
	if p.iterates() {
		p.eachBlock((*Phase).solveBlock)
		p.solveMesh()
	}
}

// iterates reports whether any joint is iterated in this tick.
func (p *Phase) iterates() bool {
	return len(p.moving) > 0 && (len(p.revolutes) > 0 || p.firstMesh < len(p.constraints))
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
		g.touching = g.heaped
		for k := g.touches.first; k < g.touches.end && !g.touching; k++ {
			g.touching = p.contacts.Stored(p.touches[k].id).Load() > 0
		}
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

// solve is Solve for one group. A group is not warm started: the last impulses only give the first estimate of its geometric stiffness.
func (p *Phase) solve(g *group) {
	if p.continueStride(g) {
		return
	}
	count := p.chooseStride(g)
	step := p.newStep(g, count)
	step.Touching = g.touching
	steps, withheld := &p.bodies.Steps, 1-float64(g.kick*float64(count))
	for _, n := range g.members {
		id, b, m := p.ids[n], &p.solved[n], &p.members[n]
		now, before, gain := &steps.Now[id], &steps.Before[id], &steps.Drives[id].Gain
		m.steps, m.left = count, count-1
		m.began = *before
		m.share, b.Mass[2] = 1, m.inertia
		if m.inertia == 0 {
			b.Mass[2] = math.Inf(1)
		}
		m.outside[0] = float64(m.mass * (float64(now.VX) - float64(before.VX+gain[0])))
		m.outside[1] = float64(m.mass * (float64(now.VY) - float64(before.VY+gain[1])))
		m.outside[2] = float64(m.inertia * (float64(now.W) - float64(before.W+gain[2])))
		b.Velocity[0] = float64(now.VX) - float64(withheld*float64(gain[0]))
		b.Velocity[1] = float64(now.VY) - float64(withheld*float64(gain[1]))
		b.Velocity[2] = float64(now.W) - float64(withheld*float64(gain[2]))
	}
	g.work, g.unrelaxed = 0, false
	for _, c := range g.joints {
		c.SetStep(step.H)
		c.SetLaws(&step, &p.poses[c.A], &p.poses[c.B])
	}
	p.stiffen(g, &step, step.H, true)
	for _, c := range g.joints {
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
	if !g.shared { // it is done while it is in the cache
		p.correct(g)
	}
}

// stiffen adds the geometric stiffness that the joints' impulses over some seconds call for: see
// [jointsolver.Constraint.NeededInertia]. Unless always is set, it does so only if some body has less than half enough. It reports whether it did.
func (p *Phase) stiffen(g *group, step *jointsolver.Step, seconds float64, always bool) bool {
	if !g.jointed() {
		return false
	}
	short := false
	for _, n := range g.members {
		p.members[n].needed = 0
	}
	for _, c := range g.joints {
		a, b, first, second := &p.poses[c.A], &p.poses[c.B], &p.members[c.A], &p.members[c.B]
		onA, onB := c.NeededInertia(step, seconds, a, b, first.alone, second.alone)
		if a.Inverse[0] != 0 { // other groups may have an immovable body too
			first.needed += onA
		}
		if b.Inverse[0] != 0 {
			second.needed += onB
		}
		short = c.StiffenSwing(step, seconds, a, b, always) || short
	}
	if !always && !short && !slices.ContainsFunc(g.members, func(n int32) bool { return p.members[n].needed > 2*p.solved[n].Mass[2] }) {
		return false
	}
	for _, n := range g.members {
		if m, b := &p.members[n], &p.solved[n]; m.needed > b.Mass[2] {
			last, kept := p.poses[n].Last[2], b.Mass[2]/m.needed
			start := float64(last * jointsolver.KeptShare(last*step.H))
			b.Velocity[2] = start + float64(kept*(b.Velocity[2]-start))
			b.Mass[2] = m.needed
			m.share *= kept
		}
	}
	return true
}

// SolveAgain follows a pass of the contact solver. It solves again each group in which that has changed a body's velocity.
func (p *Phase) SolveAgain() {
	p.eachShared(func(p *Phase, g *group) {
		if g.shared && (p.read(g) || g.unsolved) {
			switch {
			case g.unsolved:
				g.Solve(p.solved, p.lengths.Meter)
			case !g.unrelaxed:
				g.SolveAgain(p.solved, p.lengths.Meter)
			}
			g.unsolved = false
			p.write(g)
		}
	})
}

// Idle reports whether there is nothing to solve, so that no stage of a sub-step changes a velocity.
func (p *Phase) Idle() bool { return len(p.moving) == 0 && len(p.groups) == 0 }

// eachShared is eachGroup for a stage that concerns only the groups that are shared.
func (p *Phase) eachShared(stage func(*Phase, *group)) {
	for i := range p.groups {
		if p.groups[i].shared {
			p.eachGroup(stage)
			return
		}
	}
}

// Correct comes last before the bodies move. It adds the velocities that close joints and undo overlap. Those last only
// for the move (Baumgarte's method with split impulses), or a bridge would throw its load like a trampoline.
func (p *Phase) Correct() {
	p.eachShared(func(p *Phase, g *group) {
		if g.shared {
			p.correct(g)
		}
	})
}

func (p *Phase) correct(g *group) {
	count := p.strideOf(g).steps
	step, leeway := p.newStep(g, count), float64(count*count)
	if p.bodies.Clock.From > 0 {
		leeway = tuning.LaterCorrection
	} else if g.touching {
		leeway = tuning.TouchingCorrection
	}
	g.corrected = slices.ContainsFunc(g.joints, func(c *jointsolver.Constraint) bool { return c.Open(&step, leeway) })
	for k := range p.touchesOf(g) {
		g.corrected = g.corrected || p.overlaps(&p.touchesOf(g)[k], &step)
	}
	if !g.corrected {
		return
	}
	g.Save()
	for _, c := range g.joints {
		c.LimitRecovery(&step)
	}
	for _, c := range g.joints {
		c.Correct(&step)
	}
	for k := range p.touchesOf(g) {
		p.correctTouch(&p.touchesOf(g)[k], &step)
	}
	for _, n := range g.members {
		p.members[n].correction = p.solved[n].Velocity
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
	for _, n := range g.members {
		v, m := &p.solved[n].Velocity, &p.members[n]
		*v, m.correction = m.correction, *v
		m.correction.AddScaled(v, -1)
	}
}

// read takes in what has changed the velocities of a group's bodies since they were written, and reports whether anything has.
func (p *Phase) read(g *group) (changed bool) {
	for _, n := range g.members {
		m, row := &p.members[n], &p.bodies.Steps.Now[p.ids[n]]
		if m.changedIn(row) {
			x, y, spin := float64(row.VX)-float64(m.written[0]), float64(row.VY)-float64(m.written[1]), float64(row.W)-float64(m.written[2])
			m.outside[0] += float64(m.mass * x)
			m.outside[1] += float64(m.mass * y)
			m.outside[2] += float64(m.inertia * spin)
			v := &p.solved[n].Velocity
			v[0], v[1], v[2] = v[0]+x, v[1]+y, v[2]+float64(spin*m.share)
			changed = true
		}
	}
	return changed
}

// changedIn reports whether a row of the contact solver has other velocities than those that were written.
func (m *member) changedIn(row *kernel.Body) bool {
	return row.VX != m.written[0] || row.VY != m.written[1] || row.W != m.written[2]
}

func (p *Phase) write(g *group) {
	for _, n := range g.members {
		v, row, written := &p.solved[n].Velocity, &p.bodies.Steps.Now[p.ids[n]], &p.members[n].written
		x, y, spin := float32(v[0]), float32(v[1]), float32(v[2])
		row.VX, row.VY, row.W = x, y, spin
		written[0], written[1], written[2] = x, y, spin
	}
}

// Relax comes after the bodies have moved, and leaves them with velocities that neither open nor close a constraint.
func (p *Phase) Relax() {
	if len(p.moving) > 0 {
		p.workers.Run(len(p.posed), 2*tuning.Grain, p.placeJob)
	}
	if p.iterates() {
		p.eachBlock((*Phase).relaxBlock)
		p.relaxMesh()
	}
	p.eachGroup((*Phase).relax)
}

func (p *Phase) placeAll(from, to int) {
	for _, n := range p.posed[from:to] {
		if row := p.row(n); row != body.World && !p.striding(n) {
			p.place(n, &p.bodies.Steps.Now[row])
		}
	}
}

// canSkipRelaxing reports whether the first solve of the next sub-step can stand in for the second of this one. The two have
// the same Jacobian, and where the second has no forces to take in, they do no more than the first alone: RATTLE becomes SHAKE.
// A tick must end relaxed, and so must a fast turn, whose energy the projection needs to know.
func (p *Phase) canSkipRelaxing(g *group) bool {
	clock := &p.bodies.Clock
	return g.jointed() && g.shared && g.kick == 1 && clock.Until < clock.Duration && p.fastestSpin(g)*clock.H < tuning.CalmAngle
}

func (p *Phase) relax(g *group) {
	stride := p.strideOf(g)
	if stride.left > 0 {
		return
	}
	step := p.newStep(g, stride.steps)
	if g.jointed() {
		p.noteWork(g, false)
		g.Factored = false
	}
	g.unrelaxed = p.canSkipRelaxing(g)
	if g.unrelaxed {
		for _, c := range g.joints {
			c.Follow(&p.poses[c.A], &p.poses[c.B])
		}
		if g.corrected {
			p.read(g)
			p.write(g)
		}
		return
	}
	for _, c := range g.joints {
		c.Relax(&step, &p.poses[c.A], &p.poses[c.B], &p.solved[c.A].Velocity, &p.solved[c.B].Velocity)
	}
	for k := range p.touchesOf(g) {
		p.relaxTouch(&p.touchesOf(g)[k], &step)
	}
	p.read(g)
	for _, n := range g.members {
		v, gain, rest := &p.solved[n].Velocity, &p.bodies.Steps.Drives[p.ids[n]].Gain, float64((1-g.kick)*float64(stride.steps))
		v[0] += float64(rest * float64(gain[0]))
		v[1] += float64(rest * float64(gain[1]))
		v[2] += float64(rest * float64(gain[2]) * p.members[n].share)
	}
	// With no forces or correction to take in, the solve that follows the contact solver's pass is enough.
	g.unsolved = g.shared && g.kick == 1 && !g.corrected
	if !g.unsolved {
		g.Solve(p.solved, step.Meter)
	}
	p.write(g)
	if !g.shared {
		p.end(g)
	}
}

// EndStep follows the last solve of a sub-step. It adds up the joints' impulses, and gives the contacts their forces.
func (p *Phase) EndStep() {
	p.eachShared(func(p *Phase, g *group) {
		if g.shared {
			p.end(g)
		}
	})
	if len(p.moving) == 0 {
		return
	}
	for i := p.firstMesh; i < len(p.constraints); i++ {
		p.constraints[i].Accumulate()
	}
}

func (p *Phase) end(g *group) {
	if g.jointed() {
		p.project(g)
	}
	for _, c := range g.joints {
		c.Accumulate()
	}
	for i := range p.touchesOf(g) {
		p.finishTouch(&p.touchesOf(g)[i])
	}
}
