// Package narrow is the narrowphase. It gives the broadphase's pairs their
// contacts, builds manifolds through the surface rules, and classifies each
// contact into its set, which decides which bodies the solver moves. It does the
// same in mid-tick for whatever an impact wakes or sends somewhere new, follows
// the sensors, and notes at the end of the tick what has begun or ceased to touch.
package narrow

// The stage, from top to bottom.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/island"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stores is what the narrowphase works on. It writes the contacts, and the
// bodies' Mode. When it wakes a body in mid-tick, it also writes that body's path and bounds.
type Stores struct {
	Bodies    *body.Store
	Colliders *collider.Store
	Contacts  *contact.Store
	Solver    *solver.Solver
	Pairs     *broad.Phase
	Islands   *island.Phase
	Forces    *force.Forces
	Rules     *surface.Rules
	Lengths   *tuning.Lengths
	Workers   *parallel.Pool
}

// Phase is the narrowphase of one world. Its lists last one tick.
type Phase struct {
	in Stores

	// Unsteady lists the resting contacts with that mark in their [contact.Tick].
	Unsteady []contact.ID
	// Overlapping lists the resting contacts that have an Allowance. Finish puts it in order of key.
	Overlapping []contact.ID

	toReclassify []contact.ID
	sensors      []contact.ID
	fresh        []contact.ID // to be classified by ClassifyNew
	newlySwept   []contact.ID
	parted       []contact.ID // contacts of a composite collider whose touch Finish has ended
	candidates   []verdict    // swept contacts that may close

	workers   []worker
	reviewJob parallel.Job
	creator
	leeways
	ruling
	scratch []contact.ID
}

// New returns the narrowphase for these stores.
func New(in Stores) *Phase {
	p := &Phase{in: in, workers: make([]worker, 1)}
	p.reviewJob = p.review
	return p
}

// Run is the narrowphase of a tick. Afterwards each pair of child shapes that may
// meet has a contact, each contact is in the set where it belongs as the tick
// begins, and the bodies that have a resting contact or a joint are Supported.
func (p *Phase) Run() {
	p.in.Contacts.BeginTick()
	p.in.Contacts.Ruled = p.Rule != nil
	p.clearLists()
	p.createContacts()
	p.fresh = p.fresh[:0] // the review meets these anyway
	p.in.Solver.BeginTick()
	p.reviewAll()
	p.ClassifyNew(0)
	p.ChooseSupported()
	p.speculate()
}

func (p *Phase) clearLists() {
	room := p.in.Colliders.Spare(16) + p.in.Contacts.Len()/16 + len(p.in.Bodies.Moving)/32
	for _, list := range [...]*[]contact.ID{&p.Unsteady, &p.Overlapping, &p.toReclassify, &p.sensors, &p.fresh, &p.newlySwept, &p.parted, &p.scratch} {
		*list = (*list)[:0]
		table.Reserve(list, room)
	}
	if p.Rule != nil {
		table.Reserve(&p.doubtful, 2*room)
	}
	p.candidates = p.candidates[:0]
	table.Reserve(&p.candidates, room)
	table.Reserve(&p.workers[0].verdicts, 3*room)
}

// ChooseSupported makes Supported the bodies that have a joint, or a resting contact that is
// not speculative. A speculative contact stays resting only between two of those.
// It belongs before the first impact, and may be repeated once contacts have been disabled.
func (p *Phase) ChooseSupported() {
	bodies, contacts := p.in.Bodies, p.in.Contacts
	p.scratch = p.scratch[:0]
	for _, entry := range contacts.Lists[contact.Resting] {
		if contacts.Manifold(&entry).Speculative {
			p.scratch = append(p.scratch, entry.ID)
		}
	}
	p.scratch = p.in.Solver.SpeculativeFixed(p.scratch)

	bodies.Steps.Joining = bodies.Steps.Joining[:0]
	all := bodies.Status
	for _, id := range bodies.Moving {
		status := &all[id]
		status.Mode = body.Flying
		switch {
		case status.Kind != body.Dynamic:
		case status.Is(body.Jointed) || status.Resting > 0 && (status.Is(body.InCrowd) || p.restsFirmly(id)):
			bodies.Support(id)
		case status.Resting > 0:
			for at := range contacts.OfBody(id) {
				if contacts.Rows[at].Set == contact.Resting {
					p.scratch = append(p.scratch, at)
				}
			}
		}
	}
	for _, id := range p.scratch {
		if c := &contacts.Rows[id]; !p.bothSupported(c.Bodies[0], c.Bodies[1]) {
			contacts.Move(id, contact.Swept)
		}
	}
	p.Unsteady = slices.DeleteFunc(p.Unsteady, func(id contact.ID) bool {
		contacts.Tick(id).Unsteady = contacts.Rows[id].Set == contact.Resting
		return !contacts.Tick(id).Unsteady
	})
}

// restsFirmly reports whether a body has a resting contact that is not speculative.
func (p *Phase) restsFirmly(of body.ID) bool {
	contacts := p.in.Contacts
	for id := range contacts.OfBody(of) {
		if c := &contacts.Rows[id]; c.Constraint() && p.in.Solver.Firm(id) || !c.Constraint() && c.Set == contact.Resting && !contacts.Stored(id).Speculative {
			return true
		}
	}
	return false
}

func (p *Phase) bothSupported(a, b body.ID) bool {
	return p.in.Bodies.Status[a].Mode == body.Supported && p.in.Bodies.Status[b].Mode == body.Supported
}

// speculate gives the solver the contacts that may close in this tick without a
// bounce, within a crowd or between bodies that are supported anyway. That keeps a pile out of the queue of impacts.
func (p *Phase) speculate() {
	contacts := p.in.Contacts
	// All are chosen before any is moved, as a move bears on which bodies are crowded.
	p.candidates = slices.DeleteFunc(p.candidates, func(v verdict) bool {
		c := &contacts.Rows[v.id]
		return !contacts.InCrowd(c) && (!p.bothSupported(c.Bodies[0], c.Bodies[1]) || c.Restitution > 0 && !contacts.Crowded(v.id))
	})
	for _, v := range p.candidates {
		p.rest(v, 0)
	}
}

// Disable switches off the contacts of two colliders for the rest of the tick. It belongs after Run, before the first impact.
func (p *Phase) Disable(a, b collider.ID) {
	for id := range p.in.Contacts.OfPair(a, b) {
		p.in.Contacts.Disturb(id)
	}
	p.in.Contacts.Disable(a, b)
	p.followDisabled(a, b)
	p.ClassifyNew(0)
}
