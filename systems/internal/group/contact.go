package group

// A resting contact as a constraint of a group: a row for each point, then friction and rolling resistance.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// touch is a Direct contact during a sub-step.
type touch struct {
	id   contact.ID
	rank int32      // its place among the chosen
	gaps [2]float64 // as the sub-step began
	direct.Constraint
}

// startTouch builds a contact's rows. They start in the regimes that its last forces show.
func (p *Phase) startTouch(t *touch, step *jointsolver.Step) {
	c, before := &p.contacts.Rows[t.id], p.bodies.Steps.Before
	t.Count, t.Normals = 0, 0
	if !c.Blocks() {
		return
	}
	m, a, b := p.contacts.Stored(t.id), c.Bodies[0], c.Bodies[1]
	t.gaps[0], t.gaps[1] = m.GapsAt(p.bodies.SolvedPose(a, &before[a]), p.bodies.SolvedPose(b, &before[b]))
	t.Normals = 1
	if m.Count == 2 && m.Turns() {
		t.Normals = 2
	}
	rigidity, mass := step.Rigidity, 1/(p.bodies.Of(a).InvMass+p.bodies.Of(b).InvMass)
	if !c.Fixed {
		rigidity.Linear *= tuning.DynamicRigidity
	} else if a != body.World && b != body.World {
		rigidity.Linear *= tuning.KinematicRigidity
	} else {
		rigidity.Linear *= tuning.StaticRigidity
	}
	add := func(first, second direct.Vec, angular bool, force float64) *direct.Row {
		row := &t.Rows[t.Count]
		t.Count++
		*row = direct.Row{A: first, B: second, Angular: angular}
		row.Clear()
		row.Stiffness = rigidity.Of(row, mass)
		// It gives way from its last impulse, so that redundant contacts go on sharing a load as they did.
		most := row.Stiffness * p.lengths.Creep
		row.Tolerance.Speed = float64(tuning.ContactTolerance * p.lengths.Creep * min(step.H*tuning.StepRate, 1))
		if angular {
			row.Tolerance.Speed /= p.lengths.Meter * tuning.LenientLength
		}
		row.Tolerance.Impulse = float64(row.Tolerance.Speed * mass)
		row.Base = min(max(force*step.H*step.Kick, -most), most)
		return row
	}

	n, load := m.Normal, m.Load()
	for i := range t.Normals {
		t.gaps[i] += c.Allowance
		row := add(direct.Vec{-n.X, -n.Y, -m.ArmA[i]}, direct.Vec{n.X, n.Y, m.ArmB[i]}, false, m.NormalForce[i])
		row.Low = float64(-max(t.gaps[i], 0) * step.PerH)
		if m.NormalForce[i] > 0 || t.Normals == 1 && load > 0 {
			row.Regime = direct.AtLow
		}
	}
	lastA, lastB := jointsolver.Velocity(&before[a]), jointsolver.Velocity(&before[b])
	resist := func(row *direct.Row, coefficient, force float64) {
		row.Friction = coefficient
		row.Motor = float64(coefficient * load * step.H * step.Kick)
		row.Tolerance.Impulse += float64(tuning.FrictionTolerance * row.Motor)
		switch slip := row.Velocity(&lastA, &lastB) - row.Speed; {
		case load == 0:
		case math.Abs(slip) <= 4*row.Tolerance.Speed || math.Abs(force) < 0.9*coefficient*load:
			row.Regime = direct.AtSpeed
		case force < 0:
			row.Regime = direct.Backward
		}
	}
	if c.Friction > 0 {
		row := add(direct.Vec{n.Y, -n.X, -m.SideA}, direct.Vec{-n.Y, n.X, m.SideB}, false, m.FrictionForce)
		row.Speed = p.contacts.SurfaceSpeed(c)
		resist(row, c.Friction, m.FrictionForce)
	}
	if rolling := float64(p.contacts.Rolling(t.id)); rolling > 0 {
		mass = 1 / (p.bodies.Of(a).InvInertia + p.bodies.Of(b).InvInertia)
		resist(add(direct.Vec{2: -1}, direct.Vec{2: 1}, true, m.RollingTorque), rolling, m.RollingTorque)
	}
}

// overlaps reports whether a contact has a point that is to be pushed out of overlap.
func (p *Phase) overlaps(t *touch, step *jointsolver.Step) bool {
	return t.Normals > 0 && p.partingSpeed(t.id, min(t.gaps[0], t.gaps[t.Normals-1]), step) > t.Rows[0].Tolerance.Speed
}

// correctTouch has those points pushed out. Each gets
// a motor that cannot pull and has a limited force, as friction or joints may forbid it to move at all.
func (p *Phase) correctTouch(t *touch, step *jointsolver.Step) {
	for i := range t.Normals {
		if speed := p.partingSpeed(t.id, t.gaps[i], step); speed > t.Rows[i].Tolerance.Speed {
			row := &t.Rows[i]
			row.Speed, row.Motor = speed, float64(step.Rigidity.Linear/tuning.Rigidity*p.lengths.PushOut/2)
			row.Spring = row.Motor
			row.Regime = direct.AtSpeed
		}
	}
}

// partingSpeed returns how fast a point with some gap is pushed out of overlap. One that the contact solver would allow
// stays, so that nothing moves when a contact changes solver. Package overlap parts the bodies that were born so, unless they have joints.
func (p *Phase) partingSpeed(id contact.ID, gap float64, step *jointsolver.Step) float64 {
	c := &p.contacts.Rows[id]
	allowed, rate := p.lengths.Slop, tuning.ContactRecovery*min(step.PerH, tuning.StepRate)
	switch {
	case c.Allowance > 0 && p.contacts.Jointed(c):
		allowed = -c.Allowance
	case c.Fixed:
		allowed = p.lengths.Flush
	}
	if p.contacts.Tick(id).Unsteady {
		rate *= tuning.UnsteadyRecovery / tuning.ContactRecovery
	}
	return min((-gap-allowed)*rate, p.lengths.PushOut)
}

// relaxTouch sets a contact's laws for the solve that follows the move.
func (p *Phase) relaxTouch(t *touch, step *jointsolver.Step) {
	ends, steps := p.contacts.Rows[t.id].Bodies, &p.bodies.Steps
	a, b := moved(&steps.Before[ends[0]], &steps.Now[ends[0]]), moved(&steps.Before[ends[1]], &steps.Now[ends[1]])
	for i := range t.Used() {
		row := &t.Rows[i]
		row.Base = row.Impulse / step.Kick
		if i >= t.Normals {
			row.Motor /= step.Kick
			continue
		}
		row.Speed, row.Motor, row.Spring = 0, 0, 0
		if gap := t.gaps[i] + row.Velocity(&a, &b); row.Regime.Holds() && gap <= p.lengths.Touch {
			row.Low = 0
		} else {
			row.Low = float64(-max(gap, 0) * step.PerH)
		}
	}
}

// moved returns how far a body has moved in a sub-step.
func moved(before, now *kernel.Body) direct.Vec {
	return direct.Vec{float64(now.DX) - float64(before.DX), float64(now.DY) - float64(before.DY), float64(now.DA) - float64(before.DA)}
}

// finishTouch gives a contact the forces of the sub-step. Its manifold may have been built again since that began.
func (p *Phase) finishTouch(t *touch) {
	m, perH := p.contacts.Stored(t.id), 1/p.bodies.Clock.H
	m.Forces = manifold.Forces{}
	for i := range t.Used() {
		switch row := &t.Rows[i]; {
		case i < t.Normals:
			point, impulse := i, max(row.Impulse, 0)
			if !row.Regime.Holds() {
				impulse = 0
			}
			if t.Normals != int(m.Count) {
				point = m.Nearest()
			}
			m.NormalForce[point] += float64(impulse * perH)
			m.Impulse += float32(impulse)
		case row.Angular:
			m.RollingTorque = row.Impulse * perH
		default:
			m.FrictionForce = row.Impulse * perH
		}
	}
	if !p.contacts.Rows[t.id].Blocks() {
		m.Forces = manifold.Forces{}
	}
}
