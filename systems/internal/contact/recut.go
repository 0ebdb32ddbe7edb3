package contact

// Carrying contacts over to the new shape of a collider that has been cut.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/collider"
)

// Renumber gives one side's child shape another Number. Unless that keeps the pair's contacts in order, call SortPair afterwards.
func (s *Store) Renumber(id ID, side int, number uint32) {
	c := &s.Rows[id]
	if c.Child(side) == number {
		return
	}
	s.byChildren.remove(id, c)
	c.Children ^= uint64(c.Child(side)^number) << (32 - 32*side)
	s.byChildren.add(id, c)
}

// Transfer moves a contact that is no constraint to other child shapes, which make the same surface where it touches.
// It keeps its manifold, its forces and its touch. Call SortPair afterwards.
func (s *Store) Transfer(id ID, match *Match) {
	s.Renumber(id, 0, match[0].Number)
	s.Renumber(id, 1, match[1].Number)
	measured := s.Rows[id].Measured
	s.setSurface(id, match)
	s.Rows[id].Measured = measured
}

// Drop destroys one contact. Unlike Destroy it leaves a sleeper asleep, as another contact may hold that up.
func (s *Store) Drop(id ID) {
	c := &s.Rows[id]
	var previous ID
	for other := s.Pairs.Get(c.Colliders[0], c.Colliders[1]); other != id; other = s.Rows[other].sibling {
		previous = other
	}
	c.WasResting = false
	c.Touch &^= Touching
	s.destroyAfter(previous, id)
}

// SortPair puts the contacts of two colliders in order of key again.
func (s *Store) SortPair(a, b collider.ID) {
	s.scratch = slices.AppendSeq(s.scratch[:0], s.OfPair(a, b))
	slices.SortFunc(s.scratch, func(p, q ID) int { return cmp.Compare(s.Rows[p].Children, s.Rows[q].Children) })
	var previous ID
	for _, id := range s.scratch {
		s.Rows[id].sibling = 0
		s.setSibling(&s.Rows[id], previous, id)
		previous = id
	}
}
