package narrow

// The choice of a contact's set.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// outcome is what is to become of a contact.
type outcome uint8

const (
	undecided outcome = iota
	swept
	separated
	rests
	mayClose // it is speculative if both of its bodies turn out to be supported, and otherwise swept
	senses
	sleeps
	startsAsleep // it touches, and is asleep from its first tick
	wakes        // it sleeps until its bodies have been woken, and is then classified again
	asks         // the rule must be asked, or its skip may have ended, before it can be classified
	gone         // the bounds of its colliders have parted
)

type verdict struct {
	id       contact.ID
	outcome  outcome
	unsteady bool
}

// classify decides what is to become of a contact at time t. Unless its manifold
// is reusable it builds that again. It writes nothing but the contact.
func (p *Phase) classify(w *worker, id contact.ID, t float64, reusable bool) verdict {
	contacts, l := p.in.Contacts, p.in.Lengths
	c := &contacts.Rows[id]
	if c.Sensor() {
		return verdict{id: id, outcome: senses}
	}
	var paths contact.Paths
	var buffer manifold.Manifold
	contacts.PathsAt(&paths, id, t)
	m := contacts.Open(id, &buffer)
	history := p.history(c, m)
	born := !c.Measured || c.Ruling == contact.Ghost || p.teleported(c)
	var gap float64
	if reusable || p.lasts(c, m, &paths) {
		gap = m.GapAt(manifold.PoseOf(&paths[0]), manifold.PoseOf(&paths[1]))
	} else {
		p.build(w, id, &paths, m)
		gap = m.Gap
	}
	if born && gap < -l.Slop {
		c.Allowance = -gap
	}
	if c.Allowance != 0 {
		c.Allowance = min(c.Allowance, -gap)
		if c.Allowance < l.Touch || c.Ruling == contact.Ghost {
			c.Allowance = 0
		}
	}
	m.Closing = m.ClosingSpeed(&paths[0], &paths[1], l.Slop)

	v := verdict{id: id, outcome: p.choose(c, history, gap, m, &paths, t)}
	m.Speculative = v.outcome != rests
	v.unsteady = (v.outcome == rests || v.outcome == mayClose) && !contacts.InCrowd(c) && p.unsteady(c, m, &paths)
	contacts.Save(id, m)

	a, b := &p.in.Bodies.Status[c.Bodies[0]], &p.in.Bodies.Status[c.Bodies[1]]
	asleep := a.Kind == body.Dynamic && !a.Moves() || b.Kind == body.Dynamic && !b.Moves()
	switch moves, firm := a.Moves() || b.Moves(), v.outcome == rests; {
	case !moves && p.spawnedAsleep(c):
		v.outcome = sleeps
		if c.Blocks() && gap <= l.Slop {
			v.outcome = startsAsleep
		}
	case !moves && firm == c.Rests():
		v.outcome = sleeps
	case !moves || asleep && (firm || c.Touches()):
		v.outcome = wakes
	}
	if contacts.Undecided(c) && (!m.Speculative || v.outcome == startsAsleep) {
		v.outcome = asks
	}
	return v
}

func (p *Phase) history(c *contact.Contact, m *manifold.Manifold) kernel.History {
	switch {
	case !c.Rests():
		return kernel.WasApart
	case p.flags(c)&collider.Edited != 0:
		return kernel.WasEdited
	}
	return kernel.WasUnloaded + kernel.History(table.Bit(m.Load() > 0))
}

func (p *Phase) flags(c *contact.Contact) collider.Flags {
	return p.in.Colliders.Flags[c.Colliders[0]] | p.in.Colliders.Flags[c.Colliders[1]]
}

func (p *Phase) traits(c *contact.Contact) body.Traits {
	return p.in.Bodies.Status[c.Bodies[0]].Traits | p.in.Bodies.Status[c.Bodies[1]].Traits
}

// teleported reports whether the game put a collider of c where it is, and it has not moved on since.
func (p *Phase) teleported(c *contact.Contact) bool {
	return p.flags(c)&collider.Teleported != 0 && p.in.Bodies.Clock.Until == 0
}

// choose returns the outcome for a contact whose bodies move.
func (p *Phase) choose(c *contact.Contact, history kernel.History, gap float64, m *manifold.Manifold, paths *contact.Paths, t float64) outcome {
	if !c.Blocks() {
		return swept
	}
	limits, l := &p.in.Solver.Limits, p.in.Lengths
	var bounce, restLimit float32
	crowd := p.in.Contacts.InCrowd(c)
	if c.Restitution > 0 && gap <= l.Slop && !crowd {
		bounce = max(float32(c.Restitution), math.SmallestNonzeroFloat32)
		if pressing := p.Pressing(c, m, paths, t == 0); pressing > 0 {
			speed := p.RestSpeed(pressing)
			restLimit = float32(speed * speed)
		}
	}
	// A blow that the game has just dealt is an impact, even within a pile that is no crowd.
	struck := gap <= l.Touch && m.Closing >= 0 && p.flags(c)&collider.Edited != 0
	switch {
	case m.Gap <= l.Margin && limits.Rests(history, float32(gap), float32(m.Closing), bounce, restLimit):
		return rests
	case (crowd || !c.Fixed && !struck && p.traits(c)&body.Exact == 0 && !p.in.Contacts.MustStrike(c)) && limits.MayClose(float32(gap), float32(m.Closing), c.Thickness, crowd):
		return mayClose
	case gap > l.Margin && !c.Touches() && p.staysApart(m, &paths[0], &paths[1], t):
		return separated
	}
	return swept
}

// Pressing returns the acceleration that presses a contact's bodies together.
// While the solver is yet to run, a body that was supported counts as unaccelerated.
func (p *Phase) Pressing(c *contact.Contact, m *manifold.Manifold, paths *contact.Paths, unsolved bool) float64 {
	var pull, invMass float64
	for side, sign := range [2]float64{1, -1} {
		invMass += p.in.Bodies.Of(c.Bodies[side]).InvMass
		switch status := &p.in.Bodies.Status[c.Bodies[side]]; {
		case status.Is(body.Jointed) && status.Is(body.InSolver): // its path is straight, and has at least half of a sub-step's gain at its start
			linear, angular := p.in.Bodies.Gained(c.Bodies[side])
			arm := [2]float64{m.ArmA[m.Nearest()], m.ArmB[m.Nearest()]}[side]
			pull += 2 * sign * (m.Normal.Dot(linear) + float64(arm*angular)) / p.in.Bodies.Clock.H
		case !unsolved || !status.Is(body.WasSupported):
			pull += float64(sign * m.Normal.Dot(paths[side].Acceleration))
		}
	}
	return max(pull, m.Load()*invMass)
}

// RestSpeed returns the rebound below which a bounce becomes resting contact.
func (p *Phase) RestSpeed(pressing float64) float64 {
	return max(math.Sqrt(contact.RestSpeedSquared(pressing, p.in.Lengths)), p.in.Lengths.Dead)
}

// unsteady is the reverse of [kernel.Limits.Steady] for a contact's bodies on two paths.
func (p *Phase) unsteady(c *contact.Contact, m *manifold.Manifold, paths *contact.Paths) bool {
	var spins, swings [2]float64
	across := m.Normal.Cross(paths[1].Velocity.Sub(paths[0].Velocity))
	slip := across
	for side, radius := range [2]float32{m.TurnRadiusA, m.TurnRadiusB} {
		if radius == 0 {
			continue
		}
		spins[side] = math.Abs(paths[side].AngularVelocity)
		swings[side] = float64(float64(radius) * spins[side])
		// A body that rides on a far larger one, which turns slowly, feels only the part that is under it.
		rider := p.in.Colliders.Of(c.Colliders[1-side]).Radius
		if float64(radius) > tuning.CarrierSize*rider && spins[side]*p.in.Bodies.Clock.Duration < tuning.UnsteadyAngle/2 {
			slip = across + float64([2]float64{-m.SideA, m.SideB}[side]*paths[side].AngularVelocity)
			swings[side] = float64(rider * spins[side])
		}
	}
	movement := kernel.Movement{
		Slip: float32(math.Abs(slip)), Across: float32(math.Abs(across)), Swing: float32(swings[0] + swings[1]), Spin: float32(max(spins[0], spins[1])),
	}
	if m.Count == 1 {
		movement.Tip = float32(max(swings[0], swings[1]))
	}
	if !c.Fixed {
		movement.SpeedSquared = float32(max(paths[0].Velocity.LengthSquared(), paths[1].Velocity.LengthSquared()))
	}
	return !p.in.Solver.Limits.Steady(movement, c.Thickness)
}

// apply carries out a verdict that was reached at time t.
func (p *Phase) apply(v verdict, t float64) {
	contacts := p.in.Contacts
	switch c := &contacts.Rows[v.id]; v.outcome {
	case swept:
		contacts.Move(v.id, contact.Swept)
	case separated:
		contacts.Move(v.id, contact.Separated)
	case rests:
		p.rest(v, t)
	case mayClose:
		if c.Constraint() && (c.Restitution == 0 || contacts.InCrowd(c)) { // it keeps its place, unless ChooseSupported finds against it
			p.rest(v, t)
		} else {
			contacts.Move(v.id, contact.Swept)
			p.candidates = append(p.candidates, v)
		}
	case asks:
		contacts.Reopen(v.id)
		p.fresh = append(p.fresh, v.id)
	case senses:
		p.startSensing(v.id, t)
	case wakes:
		p.in.Bodies.Wake(c.Bodies[0])
		p.in.Bodies.Wake(c.Bodies[1])
		contacts.Move(v.id, contact.Sleeping)
	case sleeps:
		contacts.Move(v.id, contact.Sleeping)
	case startsAsleep:
		p.startAsleep(v.id, t)
	case gone: // nothing is left to do if another contact of the pair came first
		contacts.Destroy(c.Colliders[0], c.Colliders[1])
	}
}

// rest makes a contact resting at time t, and supports its bodies.
func (p *Phase) rest(v verdict, t float64) {
	contacts := p.in.Contacts
	c := &contacts.Rows[v.id]
	if c.Set != contact.Resting {
		contacts.Move(v.id, contact.Resting)
	}
	contacts.Tick(v.id).Due = t
	if v.unsteady {
		p.markUnsteady(v.id)
	}
	if c.Allowance > 0 {
		p.Overlapping = append(p.Overlapping, v.id)
	}
	for _, of := range c.Bodies {
		if p.in.Bodies.Status[of].Moves() {
			p.in.Bodies.Support(of)
		}
	}
}

func (p *Phase) markUnsteady(id contact.ID) {
	if tick := p.in.Contacts.Tick(id); !tick.Unsteady {
		tick.Unsteady = true
		p.Unsteady = append(p.Unsteady, id)
	}
}
