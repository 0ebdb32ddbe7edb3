package joint

// A hard limit on how far the soft contacts of jointed bodies may sink.
//
// A contact's effective mass ignores joints, so a heavy or fast body would sink through a light plank
// that its joints hold firm. When that threatens, a trial impulse and a solve of the joints measure
// the true effective mass.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// limitPenetration stops the contacts between a jointed body and another dynamic one from sinking too far in this sub-step.
func (p *Phase) limitPenetration() {
	var m manifold.Manifold
	l, rows := p.lengths, p.bodies.Steps.Now
	for round, pushed := 0, true; round < tuning.PenetrationRounds && pushed; round++ {
		pushed = false
		for _, id := range p.dynamicContacts {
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
				pushed = p.separatePoint(c, &m, i, min(least, tuning.PenetrationRecovery*least, l.PushOut)) || pushed
			}
		}
	}
}

// separatePoint makes a point of a contact part at no less than the speed least, by
// the secant method. It reports whether that took an impulse.
func (p *Phase) separatePoint(c *contact.Contact, m *manifold.Manifold, i int, least float64) bool {
	rows := p.bodies.Steps.Now
	a, b := &rows[c.Bodies[0]], &rows[c.Bodies[1]]
	shortfall := func() float64 {
		parting := m.Normal.Dot(physics.Vec2{X: float64(b.VX) - float64(a.VX), Y: float64(b.VY) - float64(a.VY)})
		return least - (parting + float64(m.ArmB[i]*float64(b.W)) - float64(m.ArmA[i]*float64(a.W)))
	}
	apply := func(row *kernel.Body, arm, impulse float64) {
		change := m.Normal.Scale(impulse * float64(row.InvMass))
		row.VX, row.VY = row.VX+float32(change.X), row.VY+float32(change.Y)
		row.W += float32(impulse * arm * float64(row.InvInertia))
	}
	need := shortfall()
	if need <= p.lengths.Creep {
		return false
	}
	first, second := p.bodies.Of(c.Bodies[0]), p.bodies.Of(c.Bodies[1])
	freeResponse := first.InvMass + second.InvMass + float64(first.InvInertia*m.ArmA[i]*m.ArmA[i]) + float64(second.InvInertia*m.ArmB[i]*m.ArmB[i])
	// Bodies that are both held firm would ask for any impulse, and get that of the heavier alone.
	leastResponse := min(first.InvMass, second.InvMass)
	response, total := freeResponse, 0.0
	for range tuning.PenetrationTries {
		impulse := max(need/response, -total)
		apply(a, m.ArmA[i], -impulse)
		apply(b, m.ArmB[i], impulse)
		p.set.SolveAgain(rows)
		left := shortfall()
		if math.Abs(left) <= p.lengths.Creep || impulse == 0 {
			break
		}
		response = min(max((need-left)/impulse, leastResponse), freeResponse)
		need = left
		total += impulse
	}
	return true
}
