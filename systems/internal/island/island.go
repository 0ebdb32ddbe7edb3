// Package island puts bodies to sleep and wakes them. An island is the dynamic
// bodies that touch or are jointed to each other, and it sleeps and wakes as one.
// Islands are not stored: they are found from the contacts and joints when needed.
package island

// Waking.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase reads the contacts and joints, and writes the bodies' Sleep and Stillness.
type Phase struct {
	// Ties last for one tick.
	Ties []Tie

	bodies   *body.Store
	contacts *contact.Store
	solver   *solver.Solver
	joints   *joint.Store
	forces   *force.Forces
	lengths  *tuning.Lengths

	nodes []node // by body
	stack []body.ID
}

// New returns the phase for these stores.
func New(bodies *body.Store, contacts *contact.Store, constraints *solver.Solver, joints *joint.Store, forces *force.Forces, l *tuning.Lengths) *Phase {
	return &Phase{bodies: bodies, contacts: contacts, solver: constraints, joints: joints, forces: forces, lengths: l}
}

// Wake wakes the islands of the bodies in [body.Store.Waking], and returns all
// that it woke. They do not move yet. The list is good until a body is next woken.
func (p *Phase) Wake() []body.ID {
	bodies := p.bodies
	for i := 0; i < len(bodies.Waking); i++ {
		id := bodies.Waking[i]
		p.WakeJointed(id)
		for at := range p.contacts.OfBody(id) {
			if c := &p.contacts.Rows[at]; c.Touches() && !c.Sensor() && bodies.Status[c.Other(id)].Sleep == body.Asleep {
				bodies.Wake(c.Other(id))
			}
		}
		bodies.Status[id].Sleep = body.Awake
	}
	woken := bodies.Waking
	bodies.Waking = woken[:0]
	return woken
}

// WakeJointed wakes the bodies at the other ends of a body's joints. An immovable
// body is in no island, so it also restarts the timers of those that are awake.
func (p *Phase) WakeJointed(id body.ID) {
	for at := range p.joints.OfBody(id) {
		if other := p.joints.Rows[at].Other(id); p.bodies.Status[other].Sleep == body.Asleep || p.bodies.Status[id].Kind != body.Dynamic {
			p.bodies.Wake(other)
		}
	}
}

// WakeAll adds every sleeper to [body.Store.Waking].
func (p *Phase) WakeAll() {
	for id := range p.bodies.Status {
		if p.bodies.Status[id].Sleep == body.Asleep {
			p.bodies.Wake(body.ID(id))
		}
	}
}
