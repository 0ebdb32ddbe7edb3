package overload

// A pile that leans on a heavy or jointed body, as gravel does on a gate. That body is then only a wall, and the
// load is the pile's own, which iteration holds as it does in any pile. The direct solver would be slow to settle its friction.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// onlyLeans reports whether the contacts that a search has found are those of such a pile.
func (p *Phase) onlyLeans() bool {
	return len(p.found) > 0 && !slices.ContainsFunc(p.found, func(id contact.ID) bool {
		a, b := p.contacts.Rows[id].Bodies[0], p.contacts.Rows[id].Bodies[1]
		return !p.bodies.Status[p.lighter(a, b)].Is(body.InCrowd) || p.exceeds(p.contacts.NormalForce(id)/tuning.LeaningSag, a, b) ||
			p.presses(id, 0) || p.presses(id, 1)
	})
}

// presses reports whether the body on one side of a contact may act as far heavier than the other, and moves toward it or weighs on it.
// A mechanism with power that has overloaded it goes on pressing when it stalls.
func (p *Phase) presses(id contact.ID, side int) bool {
	of, other := p.contacts.Rows[id].Bodies[side], p.contacts.Rows[id].Bodies[1-side]
	own, row := p.bodies.Of(of), &p.bodies.Steps.Now[of]
	if !p.joints.Braced(of) && own.Mass <= tuning.MassRatio*p.bodies.Of(other).Mass {
		return false
	}
	if p.bodies.Status[other].Is(body.Overloaded) && p.joints.Powered(of) {
		return true
	}
	toward := p.contacts.Normal(id).Scale(float64(1 - 2*side))
	speed := float64(toward.X*float64(row.VX)) + float64(toward.Y*float64(row.VY)) + float64(math.Abs(float64(row.W))*own.TurnRadius)
	return speed > p.lengths.Creep || p.exceeds(own.Mass*toward.Dot(p.bodies.Motion[of].Acceleration), other, other)
}
