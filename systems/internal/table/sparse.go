package table

// Sparse holds a value for some of the ids. The zero value is empty.
type Sparse[T any] struct {
	// IDs and Values are parallel lists, in no fixed order. They are for reading, and for changing a value in place.
	IDs    []int32
	Values []T
	places []int32 // by id: its index in the lists plus one, or 0
}

// Get returns an id's value, or nil.
func (s *Sparse[T]) Get(id int32) *T {
	if int(id) >= len(s.places) || s.places[id] == 0 {
		return nil
	}
	return &s.Values[s.places[id]-1]
}

// Set gives an id a value.
func (s *Sparse[T]) Set(id int32, value T) {
	if old := s.Get(id); old != nil {
		*old = value
		return
	}
	Extend(&s.places, int(id)+1)
	s.IDs, s.Values = append(s.IDs, id), append(s.Values, value)
	s.places[id] = int32(len(s.IDs))
}

// Remove takes an id's value away, if it has one. The last in the lists fills its place.
func (s *Sparse[T]) Remove(id int32) {
	if s.Get(id) == nil {
		return
	}
	at, last := s.places[id]-1, len(s.IDs)-1
	s.IDs[at], s.Values[at] = s.IDs[last], s.Values[last]
	s.places[s.IDs[at]] = at + 1
	s.places[id] = 0
	s.IDs, s.Values = s.IDs[:last], s.Values[:last]
}
