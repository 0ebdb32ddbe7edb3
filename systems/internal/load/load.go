// Package load adds up, as a tick ends, the impulses that the watched contacts have carried.
// It reports them for the colliders that are tallied, and breaks the pieces on which too much rests.
package load

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Taken is what one collider took in a tick.
type Taken struct {
	Owner          uint64
	Total, Largest float64
}

// Phase reads the contacts' impulses. It breaks pieces, and takes the fragile contacts that no longer touch out of the solver.
type Phase struct {
	// Taken has the tallied colliders that took anything in the last tick, in order of creation.
	Taken []Taken

	bodies    *body.Store
	colliders *collider.Store
	contacts  *contact.Store
	solver    *solver.Solver
	lengths   *tuning.Lengths

	tallied, strained []push
	rough             []float64 // by collider: the sum of its resting impulses, in no fixed order
}

// push is an impulse on one side of a contact.
type push struct {
	serial  uint64 // of that side's collider
	cell    int32  // as in contact.Piece, if the push is strained
	order   int32  // the place of a blow, from 1, or 0 for a resting contact
	key     event.Key
	contact contact.ID
	side    int
	impulse float64
}

// comparePushes gives the order in which impulses are added, on which the rounding depends.
func comparePushes(a, b push) int {
	return cmp.Or(cmp.Compare(a.serial, b.serial), cmp.Compare(a.cell, b.cell), cmp.Compare(a.order, b.order), a.key.Compare(b.key))
}

// New returns the phase for these stores.
func New(bodies *body.Store, colliders *collider.Store, contacts *contact.Store, constraints *solver.Solver, l *tuning.Lengths) *Phase {
	return &Phase{bodies: bodies, colliders: colliders, contacts: contacts, solver: constraints, lengths: l}
}

// Run follows [narrow.Phase.Finish].
func (p *Phase) Run() {
	p.Taken = p.Taken[:0]
	if len(p.contacts.Watched) == 0 {
		return
	}
	p.collect()
	p.tally()
	p.breakOverloaded()
	for _, id := range p.contacts.Watched {
		// If it closes again, that must be an impact.
		if c := &p.contacts.Rows[id]; c.Fragile() && c.Set == contact.Resting && (!c.Touches() || c.Skipped()) {
			p.contacts.Move(id, contact.Swept)
		}
	}
}

// resting returns the impulse that a contact has carried in this tick, apart from impacts.
func (p *Phase) resting(id contact.ID) float64 {
	switch c := &p.contacts.Rows[id]; {
	case !c.Rests():
		return 0
	case c.Constraint():
		return p.solver.Total(id)
	case p.contacts.Direct(id):
		return float64(p.contacts.Stored(id).Impulse)
	}
	return float64(p.contacts.Stored(id).Load() * p.bodies.Clock.Duration)
}

// collect lists the pushes on tallied colliders, and the resting ones on breakable pieces.
func (p *Phase) collect() {
	contacts := p.contacts
	p.tallied, p.strained = p.tallied[:0], p.strained[:0]
	table.Extend(&p.rough, p.colliders.Rows())
	table.Reserve(&p.tallied, 2*len(contacts.Watched)+cap(contacts.Blows))
	table.Reserve(&p.strained, 2*len(contacts.Watched))
	for i, blow := range contacts.Blows {
		p.addTallied(blow.Contact, int32(i+1), blow.Impulse)
	}
	for _, id := range contacts.Watched {
		c, impulse := &contacts.Rows[id], p.resting(id)
		if !(impulse > 0) {
			continue
		}
		p.addTallied(id, 0, impulse)
		for side := 0; side < 2 && c.Fragile() && !c.Disabled; side++ {
			p.rough[c.Colliders[side]] += impulse
			p.strained = append(p.strained, push{contact: id, side: side, impulse: impulse})
		}
	}
}

func (p *Phase) addTallied(id contact.ID, order int32, impulse float64) {
	for side, of := range p.contacts.Rows[id].Colliders {
		if p.colliders.Of(of).Tallied {
			p.tallied = append(p.tallied, push{serial: p.colliders.Identity[of].Serial, order: order, key: p.contacts.Key(id), contact: id, side: side, impulse: impulse})
		}
	}
}

// tally fills Taken. The resting contacts with one other collider count as one push, so that a crate weighs the same on one tile as on two.
func (p *Phase) tally() {
	slices.SortFunc(p.tallied, comparePushes)
	table.Reserve(&p.Taken, min(cap(p.tallied), p.colliders.Rows()))
	var last push
	var single float64
	for _, next := range p.tallied {
		if next.serial != last.serial {
			p.Taken = append(p.Taken, Taken{Owner: p.colliders.Identity[p.contacts.Rows[next.contact].Colliders[next.side]].Owner})
		}
		if next.serial != last.serial || next.order != 0 || next.key.A != last.key.A || next.key.B != last.key.B {
			single = 0
		}
		single += next.impulse
		taken := &p.Taken[len(p.Taken)-1]
		taken.Total += next.impulse
		taken.Largest = max(taken.Largest, single)
		last = next
	}
}

// breakOverloaded breaks each piece whose resting contacts press on it with more than its strength in [tuning.LoadTime].
func (p *Phase) breakOverloaded() {
	scale, all := tuning.LoadTime/p.bodies.Clock.Duration, p.strained
	// Most are far from breaking, and need no sorting. The rough sum's rounding cannot matter at half of the strength.
	near := p.tallied[:0]
	for _, next := range all {
		if piece, strength := p.contacts.PieceOf(next.contact, next.side); p.rough[piece.Collider]*scale > strength/2 {
			next.serial, next.cell, next.key = p.colliders.Identity[piece.Collider].Serial, piece.Cell, p.contacts.Key(next.contact)
			near = append(near, next)
		}
	}
	for _, next := range all {
		p.rough[p.contacts.Rows[next.contact].Colliders[next.side]] = 0
	}
	slices.SortFunc(near, comparePushes)
	for len(near) > 0 {
		count := 1
		for count < len(near) && near[count].serial == near[0].serial && near[count].cell == near[0].cell {
			count++
		}
		p.test(near[:count], scale)
		near = near[count:]
	}
}

// test breaks the one piece that some pushes are on, if they are too much for it.
func (p *Phase) test(pushes []push, scale float64) {
	var burden contact.Burden
	var m manifold.Manifold
	hardest := pushes[0]
	for _, next := range pushes {
		p.contacts.Load(next.contact, &m)
		burden.Add(float64(next.impulse*scale), m.Normal.Scale(float64(2*next.side-1)))
		if next.impulse > hardest.impulse {
			hardest = next
		}
	}
	id := hardest.contact
	if _, strength := p.contacts.PieceOf(id, hardest.side); burden.Impulse() > strength {
		p.contacts.Load(id, &m)
		point := p.contacts.Middle(id, &m, p.contacts.Centers(id), p.lengths.Slop)
		p.contacts.Break(id, hardest.side, contact.Moment{Time: p.bodies.Clock.Duration, Point: point, Normal: m.Normal, Impulse: burden.Impulse()})
	}
}
