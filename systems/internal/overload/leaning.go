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

// onlyLeans reports whether the contacts that a search has found are those of such a pile, of bodies without joints.
func (p *Phase) onlyLeans() bool {
	inCrowd := func(of body.ID) bool { return p.bodies.Status[of].Flags&(body.InCrowd|body.Jointed) == body.InCrowd }
	pressed := func(id contact.ID) bool { return p.presses(id, 0) || p.presses(id, 1) }
	return len(p.found) > 0 && slices.ContainsFunc(p.queue, inCrowd) && !slices.ContainsFunc(p.found, pressed)
}

// presses reports whether the body on one side of a contact may act as far heavier than the other, and moves toward it or weighs on it.
// One that has overloaded the other goes on pressing when it comes to rest, or the two would change solver for ever and never sleep.
func (p *Phase) presses(id contact.ID, side int) bool {
	of, other := p.contacts.Rows[id].Bodies[side], p.contacts.Rows[id].Bodies[1-side]
	own, row := p.bodies.Of(of), &p.bodies.Steps.Now[of]
	if !p.joints.Braced(of) && own.Mass <= tuning.MassRatio*p.bodies.Of(other).Mass {
		return false
	}
	if p.bodies.Status[other].Is(body.Overloaded) {
		return true
	}
	toward := p.contacts.Normal(id).Scale(float64(1 - 2*side))
	// Within a tick, a jointed body's velocity may have a push that its joints are yet to take back, so its way so far counts.
	x, y, turn, seconds := row.DX, row.DY, row.DA, p.bodies.Clock.From
	if seconds == 0 {
		x, y, turn, seconds = row.VX, row.VY, row.W, 1
	}
	way := float64(toward.X*float64(x)) + float64(toward.Y*float64(y)) + float64(math.Abs(float64(turn))*own.TurnRadius)
	return way > p.lengths.Creep*seconds || p.exceeds(own.Mass*toward.Dot(p.bodies.Motion[of].Acceleration), other, other)
}
