package contact

// Asking for the memory of the contacts that a loop will soon reach.

import (
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
)

// Ahead is how many contacts ahead a loop should prefetch, for the memory to arrive in time.
const Ahead = 4

// PrefetchRow prepares for a look at a contact's row.
func (s *Store) PrefetchRow(id ID) {
	prefetch.Item(&s.Rows[id])
	prefetch.Item(&s.Shapes[id])
}

// Prefetch prepares for measuring a contact. It reads the row, so it is best some time after PrefetchRow.
func (s *Store) Prefetch(id ID) {
	c := &s.Rows[id]
	s.bodies.Prefetch(c.Bodies[0], c.Bodies[1])
	s.colliders.Prefetch(c.Colliders[0], c.Colliders[1])
	if !c.Constraint() {
		prefetch.Item(&s.slots[c.slot])
	}
	if !c.Circles {
		prefetch.Behind(&s.Shapes[id][0])
		prefetch.Behind(&s.Shapes[id][1])
	}
}

// PrefetchList is those two for a loop that has reached some index of a list.
func (s *Store) PrefetchList(list []Entry, i int) {
	if i+2*Ahead < len(list) {
		s.PrefetchRow(list[i+2*Ahead].ID)
	}
	if i+Ahead < len(list) {
		s.Prefetch(list[i+Ahead].ID)
	}
}

// PrefetchEntry prepares for what can be told of a contact without its row.
func (s *Store) PrefetchEntry(entry *Entry) {
	s.bodies.Prefetch(entry.Bodies[0], entry.Bodies[1])
	prefetch.Item(&s.slots[entry.slot])
	prefetch.Item(&s.colliders.Bounds[entry.Colliders[0]])
	prefetch.Item(&s.colliders.Bounds[entry.Colliders[1]])
}

// PrefetchPair prepares for creating or destroying a contact of two colliders.
func (s *Store) PrefetchPair(a, b collider.ID) {
	s.Pairs.Prefetch(a, b)
	if int(max(a, b)) < len(s.ends) {
		prefetch.Starts(&s.ends[a], &s.ends[b], &s.colliders.Identity[a], &s.colliders.Identity[b])
	}
}
