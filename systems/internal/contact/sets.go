package contact

// The four sets, and where a contact's manifold is kept in each.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// List is the contacts of one set, in no fixed order. That of Resting has only those that are not yet constraints.
type List struct {
	Entries   []Entry
	Manifolds []manifold.Manifold // for each entry
}

// Entry is what a loop over a list needs in order to pass over a contact without looking at its row.
type Entry struct {
	ID        ID
	Bodies    [2]body.ID
	Colliders [2]collider.ID
	Bound     Bound
}

// Bound is a gap that a contact surely has with its bodies where the tick began,
// and how that follows them. The narrowphase sets it in each tick.
type Bound struct {
	NX, NY, Clearance        float32
	TurnRadiusA, TurnRadiusB float32
}

// Move puts a contact in a set. One that is a constraint in the solver ceases to be, even if it stays Resting.
func (s *Store) Move(id ID, to Set) {
	c := &s.Rows[id]
	if c.Set == to && c.index >= 0 {
		return
	}
	var m manifold.Manifold
	s.Load(id, &m)
	s.take(id)
	if (c.Set == Resting) != (to == Resting) {
		s.countResting(c, 2*int32(table.Bit(to == Resting))-1)
	}
	c.WasResting = to == Sleeping && c.Set == Resting
	c.Set = to
	s.put(id, &m)
}

// Reopen has a contact measured and classified afresh, in the narrowphase or as
// a body wakes. It must come before any change to what its constraint follows from.
func (s *Store) Reopen(id ID) {
	if s.Rows[id].Rests() {
		s.Move(id, Resting)
	} else {
		s.Move(id, Swept)
	}
}

// ReopenBody reopens all contacts of a body.
func (s *Store) ReopenBody(of body.ID) {
	for id := range s.OfBody(of) {
		s.Reopen(id)
	}
}

func (s *Store) countResting(c *Contact, by int32) {
	s.bodies.Status[c.Bodies[0]].Resting += by
	s.bodies.Status[c.Bodies[1]].Resting += by
}

// put adds a contact to the list of its set.
func (s *Store) put(id ID, m *manifold.Manifold) {
	c := &s.Rows[id]
	list := &s.Lists[c.Set]
	c.index = int32(len(list.Entries))
	list.Entries = append(list.Entries, Entry{ID: id, Bodies: c.Bodies, Colliders: c.Colliders})
	list.Manifolds = append(list.Manifolds, *m)
	s.SetBound(list, int(c.index))
}

// take removes a contact from the solver, or from its list, whose last entry fills the gap.
func (s *Store) take(id ID) {
	c := &s.Rows[id]
	if c.index < 0 {
		s.solver.Remove(id)
		return
	}
	list := &s.Lists[c.Set]
	last := len(list.Entries) - 1
	list.Entries[c.index] = list.Entries[last]
	list.Manifolds[c.index] = list.Manifolds[last]
	s.Rows[list.Entries[last].ID].index = c.index
	list.Entries, list.Manifolds = list.Entries[:last], list.Manifolds[:last]
}

// SetBound brings the Bound of one entry of a list to where the bodies began this tick.
func (s *Store) SetBound(list *List, i int) {
	entry, m := &list.Entries[i], &list.Manifolds[i]
	clearance := m.Clearance(s.bodies.Motion[entry.Bodies[0]].Origin, s.bodies.Motion[entry.Bodies[1]].Origin)
	entry.Bound = Bound{float32(m.Normal.X), float32(m.Normal.Y), float32(clearance), m.TurnRadiusA, m.TurnRadiusB}
}

// Constraint reports whether a contact is a constraint in the solver.
func (c *Contact) Constraint() bool { return c.index < 0 }

// Load sets m to a contact's manifold and forces.
func (s *Store) Load(id ID, m *manifold.Manifold) {
	if c := &s.Rows[id]; c.Constraint() {
		s.solver.Read(id, m)
	} else {
		*m = s.Lists[c.Set].Manifolds[c.index]
	}
}

// Save is the reverse of Load. A constraint keeps its numbers in float32.
// Workers may call it at once, for contacts that are not in one share of the solver.
func (s *Store) Save(id ID, m *manifold.Manifold) {
	if c := &s.Rows[id]; c.Constraint() {
		s.writeConstraint(id, m)
	} else {
		s.Lists[c.Set].Manifolds[c.index] = *m
		s.SetBound(&s.Lists[c.Set], int(c.index))
	}
}

// DropForces takes a contact's forces away, so that the solver does not start from them.
func (s *Store) DropForces(id ID) {
	var m manifold.Manifold
	s.Load(id, &m)
	m.Forces = manifold.Forces{}
	s.Save(id, &m)
}

// BeginTick starts each contact's Tick afresh, ends what Disable did, and brings
// the constraints to the length of this tick's sub-steps.
func (s *Store) BeginTick() {
	s.stamp++
	s.enableAll()
	if h, old := s.bodies.Clock.H, s.solver.H(); h != old {
		s.scratch = s.solver.Contacts(func(m *kernel.Marks) uint8 { return m.Used }, s.scratch[:0])
		for _, id := range s.scratch {
			var m manifold.Manifold
			s.solver.SetH(old)
			s.Load(id, &m)
			s.solver.SetH(h)
			s.Save(id, &m)
		}
		s.solver.SetH(h)
	}
	s.reserve()
}

// reserve keeps some room to spare in everything that grows with the contacts.
func (s *Store) reserve() {
	spare := 16 + s.Len()/8 + len(s.bodies.Moving)/32
	rows := s.Len() + spare
	table.Reserve(&s.Rows, rows)
	table.Reserve(&s.Shapes, rows)
	table.Reserve(&s.changes, spare)
	table.Reserve(&s.scratch, spare)
	s.cells.Extend(cap(s.Rows))
	s.ids.Reserve(cap(s.Rows))
	s.Pairs.Reserve(rows)
	s.solver.Reserve(cap(s.Rows))
	for set := range Sleeping {
		list := &s.Lists[set]
		table.Reserve(&list.Entries, len(list.Entries)+spare)
		table.Reserve(&list.Manifolds, len(list.Manifolds)+spare)
	}
}
