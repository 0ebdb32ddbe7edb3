package contact

// Where the manifolds that are not constraints lie, for those who copy the store.

// Slots returns how many slots for manifolds there are.
func (s *Store) Slots() int { return len(s.slots) }

// Slot returns that of the contact's manifold, or 0 if it has none.
func (c *Contact) Slot() int32 { return c.slot }
