// Package overload chooses the resting contacts that iteration cannot hold, for the direct solver.
// A pass of the contact solver moves only as much momentum as a contact's own two bodies can carry,
// and knows nothing of joints. So it fails where a light body passes on a far greater load, where
// static surfaces wedge a body, and where a body with joints meets the ground. The chosen contacts
// leave the contact solver for the rest of the tick. No body's mass is changed.
package overload

// Choosing, as each sub-step begins.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase reads the contacts' loads. It writes their mark Direct, and the bodies' flag Overloaded.
type Phase struct {
	// Direct lists the contacts that have been chosen in this tick.
	Direct []contact.ID

	bodies   *body.Store
	contacts *contact.Store
	solver   *solver.Solver
	joints   Joints
	lengths  *tuning.Lengths
	// limit is the acceleration that a contact's load would give its lighter body, beyond which it sags by more than slop.
	limit float64

	marks   []marks // by body
	marked  []body.ID
	seeds   []body.ID
	waiting []contact.ID // the resting contacts that were in neither solver as the sub-step began
	queue   []body.ID
	found   []contact.ID
	normals []physics.Vec2
}

// Joints says how the joints of a body are solved in this tick.
type Joints interface {
	// InGroup reports whether they are solved directly, together with its contacts with the ground.
	InGroup(body.ID) bool
	// Braced reports whether they may make it act as if it were far heavier.
	Braced(body.ID) bool
}

// marks are what the search knows of a body.
type marks uint8

const (
	chosen   marks = 1 << iota // it has an overloaded contact that is Direct
	deep                       // a search from it found too many, so it starts no other in this tick
	visited                    // by a search of this sub-step
	tooMany                    // and that search found too many
	examined                   // for a wedge, in this sub-step
	listed                     // it is in Phase.marked
)

// New returns the phase for these stores.
func New(bodies *body.Store, contacts *contact.Store, constraints *solver.Solver, l *tuning.Lengths) *Phase {
	const omega = 2 * math.Pi * tuning.ContactHertz
	return &Phase{bodies: bodies, contacts: contacts, solver: constraints, lengths: l, limit: omega * omega * l.Slop}
}

// BeginTick forgets what the last tick chose.
func (p *Phase) BeginTick() {
	for _, id := range p.marked {
		p.marks[id] = 0
	}
	p.marked, p.Direct = p.marked[:0], p.Direct[:0]
}

// Run adds to Direct, given the bodies that have just entered the solver, and reports whether it added any.
// Its choice does not depend on the order of any list.
func (p *Phase) Run(entered []body.ID, joints Joints) (added bool) {
	p.joints = joints
	before := len(p.Direct)
	table.Extend(&p.marks, p.bodies.Rows())
	p.seeds, p.waiting = p.seeds[:0], p.waiting[:0]
	for _, id := range p.marked {
		p.marks[id] &= chosen | deep | listed
		if p.marks[id]&chosen != 0 {
			p.seeds = append(p.seeds, id)
		}
	}
	for _, entry := range p.contacts.Lists[contact.Resting] { // before any is chosen, or the order of the list would matter
		if !p.contacts.Direct(entry.ID) {
			p.waiting = append(p.waiting, entry.ID)
			p.seedWaiting(entry.ID)
		}
	}
	for _, id := range p.waiting {
		p.considerLanding(id)
	}
	for i := 0; i < len(p.contacts.Lists[contact.Resting]); i++ { // choosing may add to the list
		p.considerWaiting(p.contacts.Lists[contact.Resting][i].ID)
	}
	for _, id := range entered { // its joints may have been iterated in the last tick, and then its contacts were too
		if p.bodies.Status[id].Resting > 0 && p.joints.InGroup(id) {
			p.chooseFixed(id)
		}
	}
	for batch, index := range p.solver.Each(func(m *kernel.Marks) uint8 { return m.Unequal }) {
		if a, b := batch.Bodies(index); p.exceeds(batch.Impulse(index)/p.solver.H(), a, b) && p.unequal(a, b) {
			p.seeds = append(p.seeds, p.lighter(a, b))
		}
	}
	for _, id := range p.seeds {
		if p.marks[id]&(visited|deep) == 0 {
			p.search(id)
		}
		if p.marks[id]&tooMany != 0 {
			p.marks[id] |= deep
		}
	}
	p.updateFlags(entered)
	for _, id := range p.waiting {
		if c := &p.contacts.Rows[id]; !p.contacts.Direct(id) && (p.heaped(c.Bodies[0]) || p.heaped(c.Bodies[1])) {
			p.limitForces(id)
		}
	}
	return len(p.Direct) > before
}

// considerWaiting looks at a resting contact that is not in the contact solver.
func (p *Phase) considerWaiting(id contact.ID) {
	c := &p.contacts.Rows[id]
	if p.contacts.Direct(id) {
		return
	}
	of := p.lighter(c.Bodies[0], c.Bodies[1])
	switch {
	case c.Fixed && p.joints.InGroup(of), c.Allowance > 0 && p.partsJointed(c):
		p.choose(id)
	case c.Fixed && p.bodies.Status[of].Resting > 1 && p.marks[of]&examined == 0:
		p.mark(of, examined)
		if p.wedged(of) {
			p.chooseFixed(of)
		}
	}
}

// seedWaiting starts a search from a resting contact that is in neither solver, if it is overloaded. The forces
// that the direct solver left are only safe with it, until it has found that the load has gone.
func (p *Phase) seedWaiting(id contact.ID) {
	c := &p.contacts.Rows[id]
	of := p.lighter(c.Bodies[0], c.Bodies[1])
	if (!c.Fixed && p.unequal(c.Bodies[0], c.Bodies[1]) || p.bodies.Status[of].Is(body.Overloaded)) && p.overloaded(id) {
		p.seeds = append(p.seeds, of)
	}
}

// partsJointed reports whether parting a contact's bodies would have to move one with joints, which only its group can do.
func (p *Phase) partsJointed(c *contact.Contact) bool {
	a, b := p.bodies.Of(c.Bodies[0]).InvMass, p.bodies.Of(c.Bodies[1]).InvMass
	return p.joints.InGroup(c.Bodies[0]) && tuning.MassRatio*a >= b || p.joints.InGroup(c.Bodies[1]) && tuning.MassRatio*b >= a
}

// unequal reports whether one of two dynamic bodies far outweighs the other, or may act as if it did.
func (p *Phase) unequal(a, b body.ID) bool {
	first, second, ratio := p.bodies.Of(a).InvMass, p.bodies.Of(b).InvMass, float64(tuning.MassRatio)
	if p.bodies.Status[a].Is(body.Jointed) && p.bodies.Status[b].Is(body.Jointed) {
		ratio = max(ratio, tuning.ArticulationMassRatio)
	}
	return first > ratio*second || second > ratio*first || p.joints.Braced(a) || p.joints.Braced(b)
}

// heaped reports whether a body has joints that do not brace it. Its contacts may have been Direct until this tick.
func (p *Phase) heaped(of body.ID) bool {
	return p.bodies.Status[of].Is(body.Jointed) && !p.joints.Braced(of)
}

func (p *Phase) lighter(a, b body.ID) body.ID {
	if p.bodies.Of(a).InvMass >= p.bodies.Of(b).InvMass {
		return a
	}
	return b
}

// exceeds reports whether a load is too much for a soft contact between two bodies.
func (p *Phase) exceeds(load float64, a, b body.ID) bool {
	rows := p.bodies.Steps.Now
	return load*float64(max(rows[a].InvMass, rows[b].InvMass)) > p.limit
}

func (p *Phase) overloaded(id contact.ID) bool {
	c := &p.contacts.Rows[id]
	return p.exceeds(p.contacts.NormalForce(id), c.Bodies[0], c.Bodies[1])
}

func (p *Phase) mark(id body.ID, with marks) {
	if p.marks[id] == 0 {
		p.marked = append(p.marked, id)
	}
	p.marks[id] |= with | listed
}

// search finds the bodies that overloaded contacts connect with one. If they are few enough, and one of
// them passes a load on, it chooses those contacts and the bodies' contacts with anything immovable.
func (p *Phase) search(from body.ID) {
	p.queue, p.found = append(p.queue[:0], from), p.found[:0]
	p.mark(from, visited)
	passesOn, fits := false, true
	for i := 0; i < len(p.queue) && fits; i++ {
		of := p.queue[i]
		status := &p.bodies.Status[of]
		loads := int(table.Bit(p.joints.Braced(of)))
		for id := range p.contacts.OfBody(of) {
			c := &p.contacts.Rows[id]
			if c.Set != contact.Resting {
				continue
			}
			load, other := p.contacts.NormalForce(id), c.Other(of)
			loads += int(table.Bit(p.exceeds(load, of, of)))
			if c.Fixed || !p.exceeds(load, of, other) && (c.Constraint() || !p.contacts.Direct(id)) {
				continue
			}
			if c.Bodies[0] == of {
				p.found = append(p.found, id)
			}
			fits = p.marks[other]&(tooMany|deep) == 0 && len(p.found) <= tuning.OverloadedContacts
			if !fits {
				break
			}
			if p.marks[other]&visited == 0 {
				p.mark(other, visited)
				p.queue = append(p.queue, other)
			}
		}
		passesOn = passesOn || loads > 1 || status.Is(body.Overloaded)
	}
	fits = fits && !p.isPile() && !p.onlyLeans()
	for _, of := range p.queue {
		if !fits {
			p.marks[of] |= tooMany
		} else if passesOn {
			p.marks[of] |= chosen
			p.chooseFixed(of)
		}
	}
	if fits && passesOn {
		for _, id := range p.found {
			p.choose(id)
		}
	}
}

// isPile reports whether the contacts that a search has found are more than its heaviest body could overload, going
// by the median mass of the others. Their load is then the weight of many light bodies, which iteration holds.
func (p *Phase) isPile() bool {
	if len(p.found) <= tuning.FewOverloadedContacts {
		return false
	}
	heaviest, outweighed := 0.0, 0
	for _, of := range p.queue {
		heaviest = max(heaviest, p.bodies.Of(of).Mass)
	}
	for _, of := range p.queue {
		outweighed += int(table.Bit(p.bodies.Of(of).Mass*float64(len(p.found)) <= heaviest))
	}
	return 2*outweighed < len(p.queue)-1
}

func (p *Phase) chooseFixed(of body.ID) {
	for id := range p.contacts.Near(of, true) {
		if c := &p.contacts.Rows[id]; c.Fixed && c.Set == contact.Resting {
			p.choose(id)
		}
	}
}

func (p *Phase) choose(id contact.ID) {
	if !p.contacts.Direct(id) {
		p.contacts.MakeDirect(id)
		p.Direct = append(p.Direct, id)
	}
}

// wedged reports whether two static surfaces push a body in nearly opposite directions.
func (p *Phase) wedged(of body.ID) bool {
	p.normals = p.normals[:0]
	for id := range p.contacts.Near(of, true) {
		c := &p.contacts.Rows[id]
		if c.Set != contact.Resting || c.Other(of) != body.World || !c.Blocks() {
			continue
		}
		normal := p.contacts.Normal(id)
		if c.Bodies[0] == of {
			normal = normal.Neg()
		}
		if slices.ContainsFunc(p.normals, func(other physics.Vec2) bool { return normal.Dot(other) < tuning.WedgeCosine }) {
			return true
		}
		if !slices.Contains(p.normals, normal) {
			p.normals = append(p.normals, normal)
		}
	}
	return false
}

// Return gives back to the contact solver the chosen contacts that have lost their mark Direct, as their group was too dense.
func (p *Phase) Return() {
	p.Direct = slices.DeleteFunc(p.Direct, func(id contact.ID) bool {
		if p.contacts.Direct(id) {
			return false
		}
		p.limitForces(id)
		for _, of := range p.contacts.Rows[id].Bodies {
			if p.bodies.Status[of].Kind == body.Dynamic {
				p.mark(of, deep)
				p.marks[of] &^= chosen
			}
		}
		return true
	})
}

// updateFlags sets the flag Overloaded of the bodies that are chosen, and clears that of the others that have just entered.
func (p *Phase) updateFlags(entered []body.ID) {
	for _, of := range entered {
		if status := &p.bodies.Status[of]; status.Is(body.Overloaded) && p.marks[of]&chosen == 0 {
			status.Flags &^= body.Overloaded
			for id := range p.contacts.OfBody(of) {
				if c := &p.contacts.Rows[id]; c.Set == contact.Resting && !c.Constraint() && !p.contacts.Direct(id) {
					p.limitForces(id)
				}
			}
		}
	}
	for _, of := range p.marked {
		if p.marks[of]&chosen != 0 {
			p.bodies.Status[of].Flags |= body.Overloaded
		}
	}
}

// limitForces scales down the forces of a contact that goes back to the contact solver while it is
// overloaded. That solver starts from them, and could not take them back before they shot its lighter body away.
func (p *Phase) limitForces(id contact.ID) {
	var m manifold.Manifold
	c := &p.contacts.Rows[id]
	p.contacts.Load(id, &m)
	if most := p.limit * p.bodies.Of(p.lighter(c.Bodies[0], c.Bodies[1])).Mass; m.Load() > most {
		m.Scale(most / m.Load())
		p.contacts.Save(id, &m)
	}
}
