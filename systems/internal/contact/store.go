package contact

// The columns, and finding the contacts of a pair, a collider or a body.

import (
	"iter"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Store holds every contact.
type Store struct {
	// The columns, by ID. Shapes is the only one with pointers.
	Rows   []Contact
	Shapes []Shapes
	cells  table.Shared[collider.Cell] // of A, if that is a tile map

	// Pairs gives, for two colliders, the first of their contacts. It is for reading.
	Pairs      table.PairMap[collider.ID, ID]
	byChildren childIndex
	ends       [][2]ID // by collider: the first and the last of its list
	// Lists has the contacts of each set, in no fixed order. That of Resting has only those that are not yet constraints.
	Lists     [sets + 1][]Entry
	Gaps      [Separated + 1][]kernel.Gaps // a lane for each entry of those two lists
	Leeways   []Leeway                     // one for each entry of Lists[SweptSensors]
	slots     []manifold.Manifold          // one for each entry
	places    []int32                      // by slot: the index of its entry
	freeSlots table.IDs[int32]

	// Changes notes the rows whose set or links have changed, which is all that can happen to a sleeping contact.
	Changes table.Pages
	// SlotChanges notes the slots that have been released. No row leads to those any more, so Changes cannot tell of them.
	SlotChanges table.Pages

	decisions
	breakage

	bodies    *body.Store
	colliders *collider.Store
	solver    *solver.Solver
	events    *event.Queue
	lengths   *tuning.Lengths

	ids          table.IDs[ID]
	large        bool   // the world is too large for the cache, and prefetching can help
	stamp        uint32 // of the present tick
	changes      []change
	disabled     table.PairMap[collider.ID, int32]
	disabledList [][2]collider.ID
	scratch      []ID
	sorting      sorting
}

// NewStore returns an empty store, whose resting contacts go to a solver and whose events go to a queue.
func NewStore(bodies *body.Store, colliders *collider.Store, constraints *solver.Solver, events *event.Queue, l *tuning.Lengths) *Store {
	return &Store{bodies: bodies, colliders: colliders, solver: constraints, events: events, lengths: l, Rows: make([]Contact, 1)}
}

// Len returns how many contacts there are.
func (s *Store) Len() int { return s.ids.InUse() }

// Tick returns the part of a contact that lasts one tick, which starts as zero.
func (s *Store) Tick(id ID) *Tick {
	tick := &s.Rows[id].tick
	if tick.stamp != s.stamp {
		*tick = Tick{stamp: s.stamp}
	}
	return tick
}

// Direct reports whether the direct solver has a contact in this tick. Unlike Tick it writes nothing, so it suits a sleeping contact too.
func (s *Store) Direct(id ID) bool {
	tick := &s.Rows[id].tick
	return tick.Direct && tick.stamp == s.stamp
}

// OfPair yields the contacts of two colliders, in order of key.
func (s *Store) OfPair(a, b collider.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := s.Pairs.Get(a, b); id != 0; {
			next := s.Rows[id].sibling
			if !yield(id) {
				return
			}
			id = next
		}
	}
}

// OfCollider yields a collider's contacts. Those with immovable colliders come first,
// and otherwise there is no fixed order. The one that was yielded may be removed.
func (s *Store) OfCollider(of collider.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) { s.each(of, yield) }
}

// OfBody is OfCollider for all the colliders of a body.
func (s *Store) OfBody(of body.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := s.colliders.First(of); id != 0 && s.each(id, yield); {
			id = s.colliders.Next(id)
		}
	}
}

// Near is OfBody or, with fixed set, yields just the contacts with immovable colliders, which is quick.
func (s *Store) Near(of body.ID, fixed bool) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for own := s.colliders.First(of); own != 0; own = s.colliders.Next(own) {
			for id := range s.OfCollider(own) {
				if c := &s.Rows[id]; fixed && s.colliders.Is(c.Colliders[1-c.Side(own)], collider.Dynamic) {
					break
				}
				if !yield(id) {
					return
				}
			}
		}
	}
}

func (s *Store) each(of collider.ID, yield func(ID) bool) (finished bool) {
	if int(of) >= len(s.ends) {
		return true
	}
	for id := s.ends[of][0]; id != 0; {
		c := &s.Rows[id]
		next := c.next[c.Side(of)]
		if !yield(id) {
			return false
		}
		id = next
	}
	return true
}

// Key returns a contact's place in the one order that is the same on every machine.
func (s *Store) Key(id ID) event.Key {
	c, identity := &s.Rows[id], s.colliders.Identity
	return event.Key{A: identity[c.Colliders[0]].Serial, B: identity[c.Colliders[1]].Serial, Children: c.Children}
}

// SurfaceSpeed returns the slip that a contact's surfaces ask for.
func (s *Store) SurfaceSpeed(c *Contact) float64 {
	if !c.is(special) {
		return 0
	}
	if c.is(decided) {
		if d := s.DecisionOf(s.Find(c.Colliders[0], c.Child(0), c.Colliders[1], c.Child(1))); d.Sets[SetsSurfaceSpeed] {
			return d.Values[SetsSurfaceSpeed]
		}
	}
	return s.colliders.Of(c.Colliders[0]).SurfaceSpeed + s.colliders.Of(c.Colliders[1]).SurfaceSpeed
}

// link puts a contact in the list of the collider on one side: first if the other is immovable, and otherwise last.
func (s *Store) link(id ID, side int) {
	c := &s.Rows[id]
	of := c.Colliders[side]
	c.previous[side], c.next[side] = s.ends[of][1], 0
	if !s.colliders.Is(c.Colliders[1-side], collider.Dynamic) {
		c.previous[side], c.next[side] = 0, s.ends[of][0]
	}
	s.join(of, c.previous[side], id)
	s.join(of, id, c.next[side])
}

func (s *Store) unlink(id ID, side int) {
	s.Changes.Change(id)
	c := &s.Rows[id]
	s.join(c.Colliders[side], c.previous[side], c.next[side])
}

// join makes two contacts neighbours in a collider's list. 0 stands for the list's end.
func (s *Store) join(of collider.ID, first, second ID) {
	s.Changes.Change(first)
	s.Changes.Change(second)
	if first == 0 {
		s.ends[of][0] = second
	} else {
		s.Rows[first].next[s.Rows[first].Side(of)] = second
	}
	if second == 0 {
		s.ends[of][1] = first
	} else {
		s.Rows[second].previous[s.Rows[second].Side(of)] = first
	}
}
