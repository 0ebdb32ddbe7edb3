package table

// A column of large values that many rows have in common.

// Shared is a column in which rows that are given equal values at about the
// same time share one copy. Entities are spawned from archetypes, so most rows
// cost four bytes, and a loop over them reads little memory.
//
// Values are compared with ==, so a caller that cares about the sign of a zero
// must call [DropZeroSigns] first. The zero value is an empty column.
type Shared[T comparable] struct {
	entry  []int32 // by row
	values []T     // by entry; entry 0 is the zero value
	users  []int32 // by entry
	ids    IDs[int32]
	recent [4]int32 // the entries that were made last

	revision Revision
}

// Extend makes the column at least this many rows long.
func (s *Shared[T]) Extend(rows int) {
	s.revision.Change()
	Extend(&s.entry, rows)
	Extend(&s.values, 1)
}

// Get returns a row's value, for reading. The pointer is good until the next Set.
func (s *Shared[T]) Get(row int32) *T { return &s.values[s.entry[row]] }

// Clear gives a row the zero value.
func (s *Shared[T]) Clear(row int32) {
	old := s.entry[row]
	if old == 0 {
		return
	}
	s.revision.Change()
	s.entry[row] = 0
	s.users[old]--
	if s.users[old] == 0 {
		s.values[old] = s.values[0]
		s.ids.Release(old)
	}
}

// Set gives a row a value.
func (s *Shared[T]) Set(row int32, value T) {
	s.Clear(row)
	if value == s.values[0] {
		return
	}
	s.revision.Change()
	entry := s.find(&value)
	s.entry[row] = entry
	s.users[entry]++
}

// find returns a recent entry that holds value, or else a new one.
func (s *Shared[T]) find(value *T) int32 {
	for _, entry := range s.recent {
		if s.values[entry] == *value {
			return entry
		}
	}
	entry := s.ids.Take()
	Extend(&s.values, s.ids.Rows())
	Extend(&s.users, s.ids.Rows())
	s.ids.Reserve(s.ids.Rows())
	s.values[entry] = *value
	copy(s.recent[1:], s.recent[:])
	s.recent[0] = entry
	return entry
}

// DropZeroSigns turns each -0 into 0, so that values which are equal have the same bits.
func DropZeroSigns(numbers ...*float64) {
	for _, x := range numbers {
		*x += 0
	}
}
