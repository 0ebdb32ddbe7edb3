package contact

// The four sets, and where a contact's manifold is kept in each.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Entry is what a loop over a list needs in order to pass over a contact without looking at its row.
type Entry struct {
	ID        ID
	slot      int32
	Bodies    [2]body.ID
	Colliders [2]collider.ID
}

// Move puts a contact in a set. One that is a constraint in the solver ceases to be, even if it stays Resting.
func (s *Store) Move(id ID, to Set) {
	c := &s.Rows[id]
	if c.Set == to && !c.Constraint() {
		return
	}
	s.Changes.Change(id)
	if c.Constraint() {
		s.solver.Read(id, s.takeSlot(c))
		s.solver.Remove(id)
	} else {
		s.unlist(c)
	}
	if (c.Set == Resting) != (to == Resting) {
		s.countResting(c, 2*int32(table.Bit(to == Resting))-1)
	}
	c.WasResting = to == Sleeping && c.Set == Resting
	c.Set = to
	s.list(id)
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

// Unmeasure is Reopen for a contact whose last measurement says nothing any more.
func (s *Store) Unmeasure(id ID) {
	s.Reopen(id)
	c := &s.Rows[id]
	c.Measured = false
	if c.listIndex() == SweptSensors {
		*s.Leeway(id) = Leeway{}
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

// takeSlot gives a contact a slot, and returns the manifold there, which the caller must set.
func (s *Store) takeSlot(c *Contact) *manifold.Manifold {
	c.slot = s.freeSlots.Take()
	table.Extend(&s.slots, s.freeSlots.Rows())
	table.Extend(&s.places, cap(s.slots))
	return &s.slots[c.slot]
}

// releaseSlot takes a contact that is no constraint out of its list and its slot.
func (s *Store) releaseSlot(c *Contact) {
	s.unlist(c)
	s.SlotChanges.Change(c.slot)
	s.freeSlots.Release(c.slot)
	c.slot = 0
}

// list adds a contact that has a slot to the list of its set.
func (s *Store) list(id ID) {
	c := &s.Rows[id]
	list := &s.Lists[c.listIndex()]
	s.places[c.slot] = int32(len(*list))
	*list = append(*list, Entry{})
	if c.listIndex() == SweptSensors {
		s.Leeways = append(s.Leeways, Leeway{})
	}
	entry := s.entry(c)
	entry.ID, entry.slot = id, c.slot
	entry.Bodies, entry.Colliders = c.Bodies, c.Colliders
	s.appendGap(c)
}

// unlist fills a contact's place in its list with the last entry.
func (s *Store) unlist(c *Contact) {
	entry, index := s.entry(c), s.places[c.slot]
	*entry = table.Pop(&s.Lists[c.listIndex()])
	s.places[entry.slot] = index
	s.removeGap(c.listIndex(), index)
	if c.listIndex() == SweptSensors {
		leeway := &s.Leeways[index]
		*leeway = table.Pop(&s.Leeways)
	}
}

func (s *Store) entry(c *Contact) *Entry { return &s.Lists[c.listIndex()][s.places[c.slot]] }

// Manifold returns that of an entry's contact, without a copy. Whoever changes its geometry must call Save.
func (s *Store) Manifold(entry *Entry) *manifold.Manifold { return &s.slots[entry.slot] }

// Stored is Manifold for a contact that is not a constraint.
func (s *Store) Stored(id ID) *manifold.Manifold { return &s.slots[s.Rows[id].slot] }

// Constraint reports whether a contact is a constraint in the solver.
func (c *Contact) Constraint() bool { return c.slot == 0 }

// Load sets m to a contact's manifold and forces.
func (s *Store) Load(id ID, m *manifold.Manifold) {
	if c := &s.Rows[id]; c.Constraint() {
		s.solver.Read(id, m)
	} else {
		*m = s.slots[c.slot]
	}
}

// Normal returns that of a contact's manifold.
func (s *Store) Normal(id ID) physics.Vec2 {
	if s.Rows[id].Constraint() {
		return s.solver.Normal(id)
	}
	return s.Stored(id).Normal
}

// Open is Load without the copy, where none is needed. It returns the stored manifold
// itself or, for a constraint, buffer. Any change must be followed by Save, before any contact is created or moved.
func (s *Store) Open(id ID, buffer *manifold.Manifold) *manifold.Manifold {
	if c := &s.Rows[id]; !c.Constraint() {
		return &s.slots[c.slot]
	}
	s.solver.Read(id, buffer)
	return buffer
}

// Save is the reverse of Load. A constraint keeps its numbers in float32.
// Workers may call it at once, for contacts that are not in one share of the solver.
func (s *Store) Save(id ID, m *manifold.Manifold) {
	c := &s.Rows[id]
	if c.Constraint() {
		s.writeConstraint(id, m)
		return
	}
	if stored := &s.slots[c.slot]; stored != m {
		*stored = *m
	}
	s.writeGap(c)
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
	s.large = prefetch.Available && s.Len()+len(s.bodies.Moving) > tuning.CachedItems
	s.enableAll()
	s.forgetBreaks()
	if s.bodies.Clock.H != s.solver.H() {
		s.changeStep()
	}
	s.reserve()
}

// reserve keeps some room to spare in everything that grows with the contacts.
func (s *Store) reserve() {
	spare := s.colliders.Spare(16) + s.Len()/16 + len(s.bodies.Moving)/64
	rows := s.Len() + spare
	table.Reserve(&s.Rows, rows)
	table.Reserve(&s.Shapes, rows)
	table.Reserve(&s.changes, spare)
	table.Reserve(&s.scratch, spare)
	s.sorting.reserve(spare)
	s.cells.Extend(cap(s.Rows))
	s.ids.Reserve(cap(s.Rows))
	s.Pairs.Reserve(rows)
	if s.byChildren.count > 0 {
		s.byChildren.reserve(s.byChildren.count + spare)
	}
	s.solver.Reserve(cap(s.Rows))
	table.Reserve(&s.slots, s.freeSlots.InUse()+spare)
	table.Extend(&s.places, cap(s.slots))
	s.freeSlots.Reserve(cap(s.slots))
	if sensing := len(s.Leeways); sensing > 0 {
		table.Reserve(&s.Lists[SweptSensors], sensing+spare)
		table.Reserve(&s.Leeways, sensing+spare)
	}
	for set := range Sleeping {
		table.Reserve(&s.Lists[set], min(len(s.Lists[set])+spare+len(s.bodies.Moving)/16, cap(s.slots)))
	}
	for set := range s.Gaps {
		table.Reserve(&s.Gaps[set], cap(s.Lists[set])/kernel.Lanes)
	}
}

// LoadAt is Load for a caller between two ticks, with the bodies at two poses. The solver keeps the
// manifold of two circles only for the tick, so that one is built for the poses.
func (s *Store) LoadAt(id ID, at Poses, m *manifold.Manifold) {
	s.Load(id, m)
	if c := &s.Rows[id]; c.Circles {
		s.BuildCircles(c, at[0], at[1], m)
	}
}
