// Package massratio conditions the solver for a light body that is squeezed under
// a far heavier one. Each pass of the solver takes from the heavy body only the
// momentum that the light one can carry, so the heavy one would sink through. For
// as long as it is squeezed, the light body gets more inertia, and no more weight.
// What it passes on to the ground is the same either way.
package massratio

// Finding the squeezed bodies, and changing their masses in the solver.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase reads the constraints' loads, and writes the masses in the bodies' Steps and their flag Conditioned.
type Phase struct {
	bodies   *body.Store
	contacts *contact.Store
	solver   *solver.Solver
	lengths  *tuning.Lengths

	// marks is by body. It is entered for one that has just entered the solver, light plus its place in
	// members for a member, and otherwise 0.
	marks   []int32
	members []member
	queue   []body.ID
	found   []contact.ID // the loaded constraints between unequal bodies
	outer   []contact.ID // those between a member and what is heavy or immovable
}

const entered, light = 1, 2

// member is a light body. Those that lean on each other make a group, whose root sums the forces on it from
// what is heavy or immovable. The group is squeezed if those cancel even in part.
type member struct {
	id     body.ID
	parent int32
	net    physics.Vec2
	size   float64
}

// New returns the phase for these stores.
func New(bodies *body.Store, contacts *contact.Store, constraints *solver.Solver, l *tuning.Lengths) *Phase {
	return &Phase{bodies: bodies, contacts: contacts, solver: constraints, lengths: l}
}

// Run gives more inertia to those of the bodies that have just entered the solver which
// are squeezed. Every resting contact must be a constraint, and [solver.Solver.Prepare] must follow.
func (p *Phase) Run(newcomers []body.ID) {
	p.found = p.solver.Contacts(func(m *kernel.Marks) uint8 { return m.Unequal & m.Loaded }, p.found[:0])
	if len(p.found) > 0 {
		table.Extend(&p.marks, p.bodies.Rows())
		for _, id := range newcomers {
			p.marks[id] = entered
		}
		p.raiseAll()
		p.sumForces()
		p.addInertia()
		clear(p.marks)
	}
	for _, id := range newcomers {
		if status := &p.bodies.Status[id]; len(p.found) > 0 || status.Is(body.Conditioned) {
			p.update(id)
		}
	}
}

// load returns a contact's normal force, or 0 if it is not a constraint.
func (p *Phase) load(id contact.ID) float64 {
	if !p.contacts.Rows[id].Constraint() {
		return 0
	}
	var m manifold.Manifold
	p.contacts.Load(id, &m)
	return m.Load()
}

// raiseAll raises the mass of the light side of each unequal contact, and then of the bodies that those squeeze in turn.
func (p *Phase) raiseAll() {
	p.members = p.members[:0]
	p.queue = p.queue[:0]
	for _, id := range p.found {
		for side, of := range p.contacts.Rows[id].Bodies {
			p.raise(of, p.load(id), tuning.MassRatio*float32(p.bodies.Of(p.contacts.Rows[id].Bodies[1-side]).InvMass))
		}
	}
	for i := 0; i < len(p.queue); i++ {
		of, greatest := p.queue[i], 0.0
		for id := range p.contacts.OfBody(of) {
			greatest = max(greatest, p.load(id))
		}
		for id := range p.contacts.OfBody(of) {
			if load := p.load(id); load > 0 { // a neighbour that carries far less of the load needs less
				p.raise(p.contacts.Rows[id].Other(of), load, p.bodies.Steps.Now[of].InvMass*float32(max(1, greatest/(2*load))))
			}
		}
	}
}

// raise lowers a body's inverse mass in the solver to invMass, if this load squeezes it.
func (p *Phase) raise(id body.ID, load float64, invMass float32) {
	status, row := &p.bodies.Status[id], &p.bodies.Steps.Now[id]
	if p.marks[id] == 0 || status.Resting < 2 || status.Traits&body.Exact != 0 || status.Is(body.Jointed) ||
		!(row.InvMass > invMass && load*p.bodies.Of(id).InvMass*p.bodies.Clock.H > p.lengths.Squeeze) {
		return
	}
	row.InvMass = invMass
	p.queue = append(p.queue, id)
	if p.marks[id] == entered {
		p.marks[id] = light + int32(len(p.members))
		p.members = append(p.members, member{id: id, parent: p.marks[id] - light})
	}
}

func (p *Phase) root(id body.ID) int32 {
	at := p.marks[id] - light
	for p.members[at].parent != at {
		p.members[at].parent = p.members[p.members[at].parent].parent
		at = p.members[at].parent
	}
	return at
}

// sumForces makes the groups, and sums the forces on each.
func (p *Phase) sumForces() {
	outer := p.outer[:0]
	for _, m := range p.members {
		for id := range p.contacts.OfBody(m.id) {
			switch other := p.contacts.Rows[id].Other(m.id); {
			case !p.contacts.Rows[id].Constraint():
			case p.marks[other] >= light && p.load(id) > 0:
				p.members[p.root(m.id)].parent = p.root(other)
			case p.marks[other] < light && tuning.MassRatio*p.bodies.Of(other).InvMass < p.bodies.Of(m.id).InvMass:
				outer = append(outer, id)
			}
		}
	}
	p.contacts.Sort(outer) // the order decides the rounding
	for _, id := range outer {
		var m manifold.Manifold
		p.contacts.Load(id, &m)
		c, force := &p.contacts.Rows[id], m.Normal.Scale(m.Load()).AddScaled(m.Normal.Perp(), m.FrictionForce)
		on := c.Bodies[1]
		if p.marks[on] < light {
			on = c.Bodies[0]
			force = force.Neg()
		}
		group := &p.members[p.root(on)]
		group.net = group.net.Add(force)
		group.size += force.Length()
	}
	p.outer = outer
}

// addInertia completes the rows of the members that are squeezed, and restores those that are only being pushed along.
func (p *Phase) addInertia() {
	for _, m := range p.members {
		row, def := &p.bodies.Steps.Now[m.id], p.bodies.Of(m.id)
		if group := &p.members[p.root(m.id)]; group.net.Length() >= tuning.PushedAlong*group.size {
			row.InvMass = float32(def.InvMass)
			continue
		}
		share := float64(row.InvMass) / def.InvMass
		row.InvInertia = float32(def.InvInertia * share)
		p.bodies.SetGain(m.id, share)
	}
}

// update sets a body's flag, and has the effective masses of its constraints computed again if its
// mass may have changed. One that is no longer squeezed loses its cached forces, which would now shoot
// it away.
func (p *Phase) update(of body.ID) {
	status := &p.bodies.Status[of]
	was, is := status.Is(body.Conditioned), p.bodies.Steps.Now[of].InvMass < float32(p.bodies.Of(of).InvMass)
	if !was && !is {
		return
	}
	table.SetBits(&status.Flags, body.Conditioned, is)
	for id := range p.contacts.OfBody(of) {
		if !p.contacts.Rows[id].Constraint() {
			continue
		}
		p.solver.InvalidateMasses(id)
		if !is {
			p.contacts.DropForces(id)
		}
	}
}
