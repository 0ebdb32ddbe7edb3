package joint

// A hard floor under the soft contacts of jointed bodies.
//
// A contact pushes as if a plank were as light as it is alone, so a heavy or
// fast body would sink through one that its joints hold firm. When that
// threatens, a trial impulse shows how much really stands behind the plank.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// guard stops the contacts between a jointed body and another dynamic one from sinking too far in this sub-step.
func (p *Phase) guard() {
	var m manifold.Manifold
	l, rows := p.lengths, p.bodies.Steps.Now
	for round, pushed := 0, true; round < tuning.GuardRounds && pushed; round++ {
		pushed = false
		for _, id := range p.guarded {
			c := &p.contacts.Rows[id]
			if !c.Blocks() {
				continue
			}
			p.contacts.Load(id, &m)
			a, b := c.Bodies[0], c.Bodies[1]
			var gaps [2]float64
			gaps[0], gaps[1] = m.GapsAt(p.bodies.SolvedPose(a, &rows[a]), p.bodies.SolvedPose(b, &rows[b]))
			floor := min(max(float64(c.Thickness)/2, l.Slop), l.Margin) + c.Allowance
			for i := range int(m.Count) {
				least := -(gaps[i] + floor) / p.bodies.Clock.H
				pushed = p.guardPoint(c, &m, i, min(least, tuning.GuardRecovery*least, l.PushOut)) || pushed
			}
		}
	}
}

// guardPoint makes a point of a contact part at no less than the speed least, by
// the secant method. It reports whether that took an impulse.
func (p *Phase) guardPoint(c *contact.Contact, m *manifold.Manifold, i int, least float64) bool {
	rows := p.bodies.Steps.Now
	a, b := &rows[c.Bodies[0]], &rows[c.Bodies[1]]
	shortfall := func() float64 {
		parting := m.Normal.Dot(physics.Vec2{X: float64(b.VX) - float64(a.VX), Y: float64(b.VY) - float64(a.VY)})
		return least - (parting + float64(m.ArmB[i]*float64(b.W)) - float64(m.ArmA[i]*float64(a.W)))
	}
	push := func(row *kernel.Body, arm, impulse float64) {
		change := m.Normal.Scale(impulse * float64(row.InvMass))
		row.VX, row.VY = row.VX+float32(change.X), row.VY+float32(change.Y)
		row.W += float32(impulse * arm * float64(row.InvInertia))
	}
	need := shortfall()
	if need <= p.lengths.Creep {
		return false
	}
	first, second := p.bodies.Of(c.Bodies[0]), p.bodies.Of(c.Bodies[1])
	bare := first.InvMass + second.InvMass + float64(first.InvInertia*m.ArmA[i]*m.ArmA[i]) + float64(second.InvInertia*m.ArmB[i]*m.ArmB[i])
	// Bodies that are both held firm would ask for any impulse, and get that of the heavier alone.
	slightest := min(first.InvMass, second.InvMass)
	response, total := bare, 0.0
	for range tuning.GuardTries {
		impulse := max(need/response, -total)
		push(a, m.ArmA[i], -impulse)
		push(b, m.ArmB[i], impulse)
		p.set.SolveAgain(rows)
		left := shortfall()
		if math.Abs(left) <= p.lengths.Creep || impulse == 0 {
			break
		}
		response = min(max((need-left)/impulse, slightest), bare)
		need = left
		total += impulse
	}
	return true
}
