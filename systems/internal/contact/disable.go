package contact

// Contacts that the game switches off for a tick.

import "github.com/tendon2d/tendon/systems/internal/collider"

// Disable switches off the contacts of two colliders, present and future, until the next [Store.BeginTick].
func (s *Store) Disable(a, b collider.ID) {
	s.disabled.Set(a, b, 1)
	s.disabledList = append(s.disabledList, [2]collider.ID{a, b})
	for id := range s.OfPair(a, b) {
		s.Rows[id].Disabled = true
		if s.Rows[id].Set != Sleeping {
			s.Move(id, Swept)
		}
	}
}

// AnyDisabled reports whether some contact may be Disabled.
func (s *Store) AnyDisabled() bool { return len(s.disabledList) > 0 || s.skips > 0 }

// AnyPairDisabled reports whether Disable has been called in this tick.
func (s *Store) AnyPairDisabled() bool { return len(s.disabledList) > 0 }

// PairDisabled reports whether it has been called for a contact's colliders.
func (s *Store) PairDisabled(c *Contact) bool {
	return s.disabled.Get(c.Colliders[0], c.Colliders[1]) != 0
}

func (s *Store) enableAll() {
	for _, pair := range s.disabledList {
		s.disabled.Set(pair[0], pair[1], 0)
		for id := range s.OfPair(pair[0], pair[1]) {
			s.Rows[id].Disabled = s.Rows[id].Skipped()
		}
	}
	s.disabledList = s.disabledList[:0]
}
