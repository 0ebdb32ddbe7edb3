package contact

// Asking for the memory of the contacts that a loop will soon reach. A world
// that fits in the cache would only lose time by it, so there these do nothing.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
)

// Ahead is how many contacts ahead a loop should prefetch, for the memory to arrive in time.
const Ahead = 4

// Prefetching reports whether those calls do anything in this tick.
func (s *Store) Prefetching() bool { return s.large }

// PrefetchRow prepares for a look at a contact's row and shapes.
func (s *Store) PrefetchRow(id ID) {
	if s.large {
		prefetch.Item(&s.Rows[id])
		prefetch.Item(&s.Shapes[id])
	}
}

// Prefetch prepares for measuring a contact. It reads the row, so it is best some time after PrefetchRow.
func (s *Store) Prefetch(id ID) {
	if !s.large {
		return
	}
	c := &s.Rows[id]
	s.prefetchOwners(c.Bodies, c.Colliders)
	if c.Constraint() {
		s.solver.Prefetch(id)
	} else {
		prefetch.Item(&s.slots[c.slot])
		prefetch.Item(&s.places[c.slot])
	}
	if !c.Circles {
		const size = 384 // a shape's record, and the points of a small polygon behind it
		prefetch.Behind(&s.Shapes[id][0], size)
		prefetch.Behind(&s.Shapes[id][1], size)
	}
}

func (s *Store) prefetchOwners(bodies [2]body.ID, colliders [2]collider.ID) {
	a, b := &s.bodies.Motion[bodies[0]], &s.bodies.Motion[bodies[1]]
	prefetch.Starts(a, b, &a.Origin, &b.Origin)
	prefetch.Starts(&a.AngularAcceleration, &b.AngularAcceleration, &s.colliders.Bounds[colliders[0]], &s.colliders.Bounds[colliders[1]])
	prefetch.Starts(&s.bodies.Status[bodies[0]], &s.bodies.Status[bodies[1]], s.bodies.Of(bodies[0]), s.bodies.Of(bodies[1]))
	first, second := s.colliders.Of(colliders[0]), s.colliders.Of(colliders[1])
	prefetch.Starts(first, second, &first.Side, &second.Side)
}

// PrefetchAhead is those two for a loop that has reached some index of a list of contacts.
func (s *Store) PrefetchAhead(ids []ID, i int) {
	if s.large && i+Ahead < len(ids) {
		s.PrefetchRow(ids[i+Ahead])
		s.Prefetch(ids[i+Ahead/2])
	}
}

// PrefetchConstraints is PrefetchAhead for a loop that needs only the rows, and where the constraints are.
func (s *Store) PrefetchConstraints(ids []ID, i int) {
	if s.large && i+2*Ahead < len(ids) {
		prefetch.Item(&s.Rows[ids[i+2*Ahead]])
		s.solver.Prefetch(ids[i+2*Ahead])
	}
}

// PrefetchPair prepares for destroying or, with more, for creating a contact of two colliders.
func (s *Store) PrefetchPair(a, b collider.ID, more bool) {
	if !s.large || int(max(a, b)) >= len(s.ends) {
		return
	}
	s.Pairs.Prefetch(a, b)
	prefetch.Starts(&s.ends[a], &s.ends[b], &s.colliders.Identity[a], &s.colliders.Identity[b])
	if more {
		s.prefetchOwners([2]body.ID{s.colliders.Body[a], s.colliders.Body[b]}, [2]collider.ID{a, b})
	}
}
