package spatial

// A map from pairs of ids, by open addressing. Unlike Go's map it never
// allocates while its size stays the same.

import "github.com/tendon2d/tendon/systems/internal/fetch"

// Table maps a pair of different ids, in either order, to a pointer. The zero value is empty.
type Table[T any] struct {
	slots []tableSlot[T]
	count int
}

type tableSlot[T any] struct {
	key   uint64 // 0 if the slot is empty
	value *T
}

func pairKey(a, b int32) uint64 { return uint64(min(a, b))<<32 | uint64(max(a, b)) }

func (t *Table[T]) home(key uint64) int {
	return int((key^key>>29)*0x9E3779B97F4A7C15>>32) & (len(t.slots) - 1)
}

// find returns the slot that holds key, or else the empty one where it belongs.
func (t *Table[T]) find(key uint64) int {
	at := t.home(key)
	for t.slots[at].key != key && t.slots[at].key != 0 {
		at = (at + 1) & (len(t.slots) - 1)
	}
	return at
}

// Get returns a pair's value, or nil.
func (t *Table[T]) Get(a, b int32) *T {
	if t.count == 0 {
		return nil
	}
	return t.slots[t.find(pairKey(a, b))].value
}

// Announce prepares for a look at a pair.
func (t *Table[T]) Announce(a, b int32) {
	if t.count > 0 {
		fetch.One(&t.slots[t.home(pairKey(a, b))], 1)
	}
}

// Add gives a value to a pair that has none.
func (t *Table[T]) Add(a, b int32, value *T) {
	if t.count++; 2*t.count > len(t.slots) {
		old := t.slots
		t.slots = make([]tableSlot[T], max(16, 2*len(old)))
		for _, slot := range old {
			if slot.key != 0 {
				t.slots[t.find(slot.key)] = slot
			}
		}
	}
	key := pairKey(a, b)
	t.slots[t.find(key)] = tableSlot[T]{key, value}
}

// Remove takes out a pair that has a value, and closes the gap in the run of slots after it.
func (t *Table[T]) Remove(a, b int32) {
	mask, gap := len(t.slots)-1, t.find(pairKey(a, b))
	for at := (gap + 1) & mask; t.slots[at].key != 0; at = (at + 1) & mask {
		if (at-t.home(t.slots[at].key))&mask >= (at-gap)&mask {
			t.slots[gap], gap = t.slots[at], at
		}
	}
	t.slots[gap] = tableSlot[T]{}
	t.count--
}
