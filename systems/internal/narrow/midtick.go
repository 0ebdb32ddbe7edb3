package narrow

// Keeping the contacts right while the tick is played out.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// ClassifyNew starts the bodies that are due to wake at time t, and classifies the
// contacts that this or a SearchAlongPath has brought up. It returns those that are swept,
// in a list that is good until the next call.
func (p *Phase) ClassifyNew(t float64) []contact.ID {
	p.newlySwept = p.newlySwept[:0]
	for p.startWoken(t); len(p.fresh) > 0; p.startWoken(t) {
		if p.Rule != nil {
			p.in.Contacts.Sort(p.fresh)
		}
		for i, id := range p.fresh {
			p.in.Contacts.PrefetchAhead(p.fresh, i)
			v := p.inMidTick(p.classifyInTurn(id, t), t)
			p.apply(v, t)
			if v.outcome == swept || v.outcome == mayClose {
				p.newlySwept = append(p.newlySwept, id)
			}
		}
		p.fresh = p.fresh[:0]
	}
	return p.newlySwept
}

// inMidTick has a contact of a crowd rest as soon as it may close, once the tick's speculative contacts have been chosen.
func (p *Phase) inMidTick(v verdict, t float64) verdict {
	if v.outcome == mayClose && (t > 0 || p.in.Bodies.Clock.Until > 0) && p.in.Contacts.InCrowd(&p.in.Contacts.Rows[v.id]) {
		v.outcome = rests
	}
	return v
}

// startWoken wakes the islands that are due to, and has their bodies move from time t on.
func (p *Phase) startWoken(t float64) {
	bodies, contacts := p.in.Bodies, p.in.Contacts
	if len(bodies.Waking) == 0 {
		return
	}
	woken := p.in.Islands.Wake()
	bodies.Moving = append(bodies.Moving, woken...)
	for _, id := range woken {
		p.SenseBody(id, t)
	}
	for _, id := range woken {
		bodies.Status[id].Mode = body.Flying
	}
	bodies.Launch(woken, t)
	p.in.Forces.Apply(bodies, woken)
	for _, id := range woken {
		bodies.MarkChanged(id)
		p.in.Pairs.SetMoving(id, true)
		status, path := &bodies.Status[id], &bodies.Motion[id].Path
		if t > 0 && status.Is(body.WasSupported) { // it stays put until the solver has it
			path.Acceleration, path.AngularAcceleration = physics.Vec2{}, 0
			bodies.Support(id)
		} else if status.Is(body.Jointed) {
			bodies.Support(id)
		}
		for at := range contacts.OfBody(id) {
			if set := contacts.Rows[at].Set; set == contact.Sleeping || set == contact.Separated {
				contacts.Reopen(at)
				p.fresh = append(p.fresh, at)
			}
		}
	}
	bodies.MarkCrowd(woken)
	for _, id := range woken {
		p.SearchAlongPath(id, t, true)
	}
}

// Rest makes a contact resting from time t on, after an impact with no bounce. Its bodies must be awake.
func (p *Phase) Rest(id contact.ID, t float64) {
	var paths contact.Paths
	var m manifold.Manifold
	p.in.Contacts.PathsAt(&paths, id, t)
	p.in.Contacts.Load(id, &m)
	c := &p.in.Contacts.Rows[id]
	p.rest(verdict{id, rests, !p.in.Contacts.InCrowd(c) && p.unsteady(c, &m, &paths)}, t)
}

// CheckSteady marks a resting contact as Unsteady if its bodies, on two paths, have become so.
func (p *Phase) CheckSteady(id contact.ID, m *manifold.Manifold, paths *contact.Paths) {
	if !p.in.Contacts.Tick(id).Unsteady && p.unsteady(&p.in.Contacts.Rows[id], m, paths) {
		p.markUnsteady(id)
	}
}

// Strayed deals with a body that the solver has moved further than the broadphase has searched.
func (p *Phase) Strayed(of body.ID) {
	var paths contact.Paths
	var m manifold.Manifold
	bodies, contacts, clock := p.in.Bodies, p.in.Contacts, &p.in.Bodies.Clock
	p.SearchAlongPath(of, clock.From, true)
	path, def := &bodies.Motion[of].Path, bodies.Of(of)
	turns := def.TurnRadius != 0 && math.Abs(path.AngularVelocity)*clock.Duration > tuning.UnsteadyAngle
	if !turns && !(path.Velocity.Length()*clock.H > def.Thickness/2) {
		return
	}
	for id := range contacts.Near(of, bodies.Status[of].Is(body.InCrowd)) {
		if c := &contacts.Rows[id]; c.Set == contact.Resting && !contacts.InCrowd(c) && !contacts.Tick(id).Unsteady {
			contacts.PathsAt(&paths, id, clock.From)
			contacts.Load(id, &m)
			p.CheckSteady(id, &m, &paths)
		}
	}
}

// StiffenUnsteady has the unsteady constraints push overlap out faster in the sub-step that is beginning.
func (p *Phase) StiffenUnsteady() {
	var m manifold.Manifold
	contacts, pad := p.in.Contacts, p.in.Lengths.Pad
	for _, id := range p.Unsteady {
		if contacts.Rows[id].Constraint() && !contacts.InPile(id) {
			contacts.Load(id, &m)
			p.in.Solver.SetRate(id, tuning.UnsteadyRecovery/p.in.Bodies.Clock.H*pad/max(pad, -m.Gap-contacts.Rows[id].Allowance))
		}
	}
}

// ReclassifyLater has a contact classified again when the sub-step ends.
func (p *Phase) ReclassifyLater(id contact.ID) {
	if tick := p.in.Contacts.Tick(id); !tick.Reclassify {
		tick.Reclassify = true
		p.toReclassify = append(p.toReclassify, id)
	}
}

// Remeasure builds, as a sub-step ends, the manifolds that do not last. It
// classifies again the contacts that were marked for that, and calls watch for each swept one that this leaves or brings up.
func (p *Phase) Remeasure(watch func(contact.ID)) {
	var paths contact.Paths
	var m manifold.Manifold
	contacts, t := p.in.Contacts, p.in.Bodies.Clock.Until
	for i, id := range p.Unsteady {
		contacts.PrefetchAhead(p.Unsteady, i)
		if !contacts.Tick(id).Reclassify {
			contacts.PathsAt(&paths, id, t)
			p.Measure(id, &paths, &m)
		}
	}
	p.scratch, p.toReclassify = p.toReclassify, p.scratch[:0]
	contacts.Sort(p.scratch)
	for i, id := range p.scratch {
		contacts.PrefetchAhead(p.scratch, i)
		contacts.Tick(id).Reclassify = false
		c, v := &contacts.Rows[id], p.inMidTick(p.classifyInTurn(id, t), t)
		switch {
		case c.Set == contact.Resting: // no constraint leaves the solver in mid-tick
			p.rest(verdict{id: id}, contacts.Tick(id).Due)
			if c.Ruling == contact.Ghost {
				p.ReclassifyLater(id)
			}
		case v.outcome == rests || v.outcome == wakes:
			for _, of := range c.Bodies {
				if p.in.Bodies.Status[of].Sleep == body.Asleep {
					p.in.Bodies.Wake(of)
				}
			}
			p.apply(v, t)
			for _, woken := range p.ClassifyNew(t) {
				watch(woken)
			}
		default:
			if c.Set == contact.Separated && !c.MaySeparate() { // its new manifold is a ghost's
				contacts.Move(id, contact.Swept)
			}
			watch(id)
		}
	}
}
