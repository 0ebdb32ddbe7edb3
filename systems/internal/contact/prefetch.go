package contact

// Asking for the memory of the contacts that a loop will soon reach.

import (
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
)

// Ahead is how many contacts ahead a loop should prefetch, for the memory to arrive in time.
const Ahead = 4

// PrefetchRow prepares for a look at a contact's row and shapes.
func (s *Store) PrefetchRow(id ID) {
	prefetch.Item(&s.Rows[id])
	prefetch.Item(&s.Shapes[id])
}

// Prefetch prepares for measuring a contact. It reads the row, so it is best some time after PrefetchRow.
func (s *Store) Prefetch(id ID) {
	c := &s.Rows[id]
	s.bodies.Prefetch(c.Bodies[0], c.Bodies[1])
	s.colliders.Prefetch(c.Colliders[0], c.Colliders[1])
	if c.Constraint() {
		s.solver.Prefetch(id)
	} else {
		prefetch.Item(&s.slots[c.slot])
	}
	if !c.Circles {
		const size = 384 // a shape's record, and the points of a small polygon behind it
		prefetch.Behind(&s.Shapes[id][0], size)
		prefetch.Behind(&s.Shapes[id][1], size)
	}
}

// PrefetchAhead is those two for a loop that has reached some index of a list of contacts.
func (s *Store) PrefetchAhead(ids []ID, i int) {
	if i+Ahead < len(ids) {
		s.PrefetchRow(ids[i+Ahead])
	}
	if i+Ahead/2 < len(ids) {
		s.Prefetch(ids[i+Ahead/2])
	}
}

// PrefetchEntry prepares for what can be told of a contact from its bodies' paths and the start of its manifold.
func (s *Store) PrefetchEntry(entry *Entry) {
	a, b, m := &s.bodies.Motion[entry.Bodies[0]], &s.bodies.Motion[entry.Bodies[1]], s.Manifold(entry)
	prefetch.Starts(a, b, &a.Origin, &b.Origin)
	prefetch.Starts(m, m, &s.colliders.Bounds[entry.Colliders[0]], &s.colliders.Bounds[entry.Colliders[1]])
}

// PrefetchPair prepares for creating or destroying a contact of two colliders.
func (s *Store) PrefetchPair(a, b collider.ID) {
	s.Pairs.Prefetch(a, b)
	if int(max(a, b)) < len(s.ends) {
		prefetch.Starts(&s.ends[a], &s.ends[b], &s.colliders.Identity[a], &s.colliders.Identity[b])
	}
}
