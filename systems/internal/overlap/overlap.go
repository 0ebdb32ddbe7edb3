// Package overlap parts the bodies that were born overlapping. The overlap of such
// a contact is its Allowance, which gives no force in the solver. As each tick
// ends the bodies are shifted a little way apart by position alone, so that the
// push never becomes speed.
package overlap

// Choosing each body's shift, and applying it.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/narrow"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase writes the bodies' positions and bounds, and the contacts' allowances.
type Phase struct {
	bodies   *body.Store
	contacts *contact.Store
	solver   *solver.Solver
	pairs    *broad.Phase
	narrow   *narrow.Phase
	lengths  *tuning.Lengths

	places         []int32 // by body: its place in shifts, or 0
	shifts         []shift // the first is for every body that is not shifted
	touched, walls []contact.ID
}

type shift struct {
	body body.ID
	by   physics.Vec2
	// pushes sums the lengths of what was added to by, and stiffness how much of a move would come back as other pushes.
	// Each term is weighed by its depth, so that bodies with no room share the overlap evenly. deepest is the greatest weight.
	pushes, stiffness, deepest float64
	deepens                    bool // it would make its worst overlap worse
}

// New returns the phase for these stores.
func New(bodies *body.Store, contacts *contact.Store, constraints *solver.Solver, pairs *broad.Phase, narrowphase *narrow.Phase, l *tuning.Lengths) *Phase {
	return &Phase{bodies: bodies, contacts: contacts, solver: constraints, pairs: pairs, narrow: narrowphase, lengths: l}
}

// Run shifts the bodies of the overlapping contacts, and marks them as Changed. It follows [narrow.Phase.Finish].
func (p *Phase) Run() {
	if len(p.narrow.Overlapping) == 0 {
		return
	}
	table.Extend(&p.places, p.bodies.Rows())
	p.shifts = append(p.shifts[:0], shift{})
	for i, id := range p.narrow.Overlapping {
		p.contacts.PrefetchConstraints(p.narrow.Overlapping, i)
		p.separate(id)
	}
	shifts, most := p.shifts[1:], min(p.lengths.PushOut*p.bodies.Clock.Duration, p.lengths.Pad)
	for i := range shifts {
		s := &shifts[i]
		length := s.by.Length()
		if !(length > 0) {
			continue
		}
		scale := min(1/max(s.stiffness, s.deepest), most/length) // all bodies move at once, and would otherwise overshoot
		s.by = s.by.Scale(scale)
		s.pushes *= scale
	}
	p.findContacts()
	for walls := p.walls; len(walls) > 0; {
		count, s := 1, p.shiftAt(walls[0])
		for count < len(walls) && p.shiftAt(walls[count]) == s {
			count++
		}
		p.keepOutside(s, walls[:count])
		walls = walls[count:]
	}
	for i := range shifts {
		if s := &shifts[i]; s.by.Length() < tuning.JammedShare*s.pushes {
			s.by = physics.Vec2{}
		}
	}
	for i, id := range p.narrow.Overlapping {
		p.contacts.PrefetchConstraints(p.narrow.Overlapping, i)
		p.checkDeepening(id)
	}
	for i := range shifts {
		if shifts[i].deepens {
			shifts[i].by = physics.Vec2{}
		}
	}
	for i, id := range p.touched {
		p.contacts.PrefetchConstraints(p.touched, i)
		if p.contacts.Rows[id].Set != contact.Separated {
			p.updateAllowance(id)
		}
	}
	for _, s := range shifts {
		p.bodies.State[s.body].Position = p.bodies.State[s.body].Position.Add(s.by)
		p.bodies.MarkChanged(s.body)
		p.pairs.Follow(s.body)
		p.places[s.body] = 0
	}
}

// separate adds to the shifts of a contact's bodies what would undo its overlap.
func (p *Phase) separate(id contact.ID) {
	var m manifold.Manifold
	p.contacts.Load(id, &m)
	c, at := &p.contacts.Rows[id], p.contacts.Centers(id)
	depth, direction := min(c.Allowance, -m.GapAt(at[0], at[1])), m.Normal
	if !(depth > 0) || p.contacts.Direct(id) && p.contacts.Jointed(c) { // its group parts that one
		return
	}
	// Bodies that are deep in each other fan out. With one centre, the contact's key picks the side.
	if !c.Fixed && depth >= float64(c.Thickness) {
		line := at[1].Center.Sub(at[0].Center)
		if line.Length() < p.lengths.Slop {
			line = m.Normal.Perp().Scale(float64(p.contacts.Key(id).Hash()%3) - 1)
		}
		direction = direction.AddScaled(line.Unit(), tuning.FanOut).Unit()
	}
	shares := [2]float64{-p.bodies.Of(c.Bodies[0]).InvMass, p.bodies.Of(c.Bodies[1]).InvMass}
	for side, of := range c.Bodies { // a shift would open its joints
		if p.bodies.Status[of].Is(body.Jointed) && tuning.MassRatio*math.Abs(shares[side]) < math.Abs(shares[1-side]) {
			shares[side] = 0
		}
	}
	direction = direction.Scale(depth / (shares[1] - shares[0]))
	for side, of := range c.Bodies {
		if shares[side] == 0 {
			continue
		}
		if p.places[of] == 0 {
			p.places[of] = int32(len(p.shifts))
			p.shifts = append(p.shifts, shift{body: of})
		}
		s := &p.shifts[p.places[of]]
		share := math.Abs(shares[side]) / (shares[1] - shares[0])
		s.by = s.by.Add(direction.Scale(shares[side] * depth))
		s.pushes += float64(share * depth * depth)
		s.stiffness += float64(min(2*share, 1) * depth)
		s.deepest = max(s.deepest, depth)
	}
}

// checkDeepening marks the shifts that would make a contact deeper than any that its bodies
// have now. Bodies that are deep in each other must pass through more overlap to fan out, and are exempt.
func (p *Phase) checkDeepening(id contact.ID) {
	c, normal := &p.contacts.Rows[id], p.contacts.Normal(id)
	a, b := &p.shifts[p.places[c.Bodies[0]]], &p.shifts[p.places[c.Bodies[1]]]
	if deepest := max(a.deepest, b.deepest); deepest < float64(c.Thickness) && c.Allowance-normal.Dot(b.by.Sub(a.by)) > deepest+p.lengths.Touch {
		a.deepens = a.deepens || normal.Dot(a.by) > 0
		b.deepens = b.deepens || normal.Dot(b.by) < 0
	}
}

// findContacts lists the contacts of the shifted bodies, and those of them that are walls, by body and then by key.
// Where many are shifted it goes through the sets, which is far quicker than following each body's list.
func (p *Phase) findContacts() {
	p.touched, p.walls = p.touched[:0], p.walls[:0]
	if len(p.shifts)*tuning.ShiftedShare > len(p.places) {
		p.listAll()
	} else {
		for _, s := range p.shifts[1:] {
			for id := range p.contacts.OfBody(s.body) {
				if c := &p.contacts.Rows[id]; c.Bodies[0] == s.body || p.places[c.Bodies[0]] == 0 { // once for each contact
					p.note(id, c.Bodies[0], c.Bodies[1], c.Set)
				}
			}
		}
	}
	var m manifold.Manifold
	p.walls = slices.DeleteFunc(p.walls, func(id contact.ID) bool {
		c := &p.contacts.Rows[id]
		if !c.Sensor() && !c.Disabled {
			p.narrow.MeasureAtEnd(id, &m)
		}
		return !c.Blocks()
	})
	place := func(id contact.ID) int32 {
		return p.places[p.contacts.Rows[id].Bodies[0]] | p.places[p.contacts.Rows[id].Bodies[1]]
	}
	slices.SortFunc(p.walls, func(a, b contact.ID) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), p.contacts.Key(a).Compare(p.contacts.Key(b)))
	})
}

// listAll lists the contacts of the shifted bodies in the order in which their manifolds lie.
func (p *Phase) listAll() {
	for batch, index := range p.solver.Each(func(m *kernel.Marks) uint8 { return m.Used }) {
		if a, b := batch.Bodies(index); p.places[a]|p.places[b] != 0 {
			p.note(batch.Contact(index), a, b, contact.Resting)
		}
	}
	for set := range contact.Sleeping {
		for i := range p.contacts.Lists[set] {
			entry := &p.contacts.Lists[set][i]
			if a, b := entry.Bodies[0], entry.Bodies[1]; p.places[a]|p.places[b] != 0 {
				p.note(entry.ID, a, b, set)
			}
		}
	}
}

// note lists a contact of a shifted body, without a look at its row. Of the separated ones only walls matter.
func (p *Phase) note(id contact.ID, a, b body.ID, set contact.Set) {
	wall := min(p.bodies.Status[a].Kind, p.bodies.Status[b].Kind) != body.Dynamic
	if wall {
		p.walls = append(p.walls, id)
	}
	if wall || set != contact.Separated {
		p.touched = append(p.touched, id)
	}
}

// shiftAt returns the shift of the dynamic body of a contact with a wall.
func (p *Phase) shiftAt(wall contact.ID) *shift {
	ends := p.contacts.Rows[wall].Bodies
	return &p.shifts[p.places[ends[0]]|p.places[ends[1]]]
}

// keepOutside cuts a shift so that it takes its body no deeper into some walls.
func (p *Phase) keepOutside(s *shift, walls []contact.ID) {
	var m manifold.Manifold
	for pass := range tuning.WallPasses {
		for _, id := range walls {
			p.contacts.Load(id, &m)
			outward := m.Normal
			if p.contacts.Rows[id].Bodies[0] == s.body {
				outward = outward.Neg()
			}
			excess := -outward.Dot(s.by) - max(m.Gap, 0)
			if pass == tuning.WallPasses-1 && excess > p.lengths.Graze { // no shift suits all the walls
				s.by = physics.Vec2{}
			} else if excess > 0 {
				s.by = s.by.AddScaled(outward, excess)
			}
		}
	}
}

// updateAllowance brings a contact's Allowance to what the shifts leave. Overlap that they make is undone in the same way later.
func (p *Phase) updateAllowance(id contact.ID) {
	c := &p.contacts.Rows[id]
	parted := p.contacts.Normal(id).Dot(p.shifts[p.places[c.Bodies[1]]].by.Sub(p.shifts[p.places[c.Bodies[0]]].by))
	if !c.Blocks() || parted == 0 || parted > 0 && c.Allowance == 0 {
		return
	}
	var m manifold.Manifold
	p.contacts.Load(id, &m)
	at := p.contacts.Centers(id)
	depth := -m.GapAt(at[0], at[1])
	// Where a crowd presses already, the solver undoes it. Otherwise one interlocked pair would pass an allowance on to the whole pile.
	if c.Allowance == 0 && depth > p.lengths.Slop && p.contacts.InCrowd(c) {
		return
	}
	if allowance := max(0, min(c.Allowance, depth)-parted); allowance != c.Allowance {
		lasts := c.Allowance > 0 && allowance > 0 // then the next tick writes its constraint afresh anyway
		c.Allowance = allowance
		if !lasts {
			p.contacts.Save(id, &m)
		}
	}
}
