package table

// Handing out the row numbers of a store.

// IDs hands out small integers from 1 on, and uses released ones again. The
// zero value is ready.
type IDs[ID ~int32] struct {
	highest ID
	free    []ID
}

// Take returns an id that is not in use.
func (a *IDs[ID]) Take() ID {
	if len(a.free) > 0 {
		return Pop(&a.free)
	}
	a.highest++
	return a.highest
}

// Release takes back an id.
func (a *IDs[ID]) Release(id ID) { a.free = append(a.free, id) }

// Reserve makes room for count ids to be released.
func (a *IDs[ID]) Reserve(count int) { Reserve(&a.free, count) }

// Reset releases every id.
func (a *IDs[ID]) Reset() { *a = IDs[ID]{free: a.free[:0]} }

// InUse returns how many ids have been taken and not released.
func (a *IDs[ID]) InUse() int { return int(a.highest) - len(a.free) }

// Rows returns the length that a column needs to have a row for every id.
func (a *IDs[ID]) Rows() int { return int(a.highest) + 1 }
