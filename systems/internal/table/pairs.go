package table

// A map from pairs of ids, by open addressing. Unlike Go's map it never
// allocates while its size stays the same.

import "github.com/tendon2d/tendon/systems/internal/prefetch"

// PairMap maps a pair of different ids, in either order, to a number. A pair
// that is absent has the number 0. The zero value is empty.
type PairMap[ID, Value ~int32] struct {
	slots    []pairSlot[ID, Value]
	count    int
	revision Revision
}

type pairSlot[ID, Value ~int32] struct {
	low, high ID
	value     Value // 0 if the slot is empty
}

func (m *PairMap[ID, Value]) home(low, high ID) int {
	key := uint64(low)<<32 | uint64(high)
	return int((key^key>>29)*0x9E3779B97F4A7C15>>32) & (len(m.slots) - 1)
}

// find returns the slot that holds a pair, or else the empty one where it belongs.
func (m *PairMap[ID, Value]) find(low, high ID) int {
	at := m.home(low, high)
	for slot := &m.slots[at]; slot.value != 0 && (slot.low != low || slot.high != high); slot = &m.slots[at] {
		at = (at + 1) & (len(m.slots) - 1)
	}
	return at
}

// Len returns how many pairs are present.
func (m *PairMap[ID, Value]) Len() int { return m.count }

// Get returns a pair's number.
func (m *PairMap[ID, Value]) Get(a, b ID) Value {
	if m.count == 0 {
		return 0
	}
	return m.slots[m.find(min(a, b), max(a, b))].value
}

// Prefetch prepares for a look at a pair.
func (m *PairMap[ID, Value]) Prefetch(a, b ID) {
	if m.count > 0 {
		prefetch.Item(&m.slots[m.home(min(a, b), max(a, b))])
	}
}

// Set gives a pair a number. The number 0 removes the pair.
func (m *PairMap[ID, Value]) Set(a, b ID, value Value) {
	m.revision.Change()
	m.Reserve(m.count + 1)
	low, high := min(a, b), max(a, b)
	at := m.find(low, high)
	m.count += int(Bit(value != 0)) - int(Bit(m.slots[at].value != 0))
	m.slots[at] = pairSlot[ID, Value]{low, high, value}
	if value == 0 {
		m.closeGap(at)
	}
}

// Reserve makes room for count pairs.
func (m *PairMap[ID, Value]) Reserve(count int) {
	for 2*count > len(m.slots) {
		m.revision.Change()
		old := m.slots
		m.slots = make([]pairSlot[ID, Value], max(16, 2*len(old)))
		for _, slot := range old {
			if slot.value != 0 {
				m.slots[m.find(slot.low, slot.high)] = slot
			}
		}
	}
}

// closeGap moves later slots back into an emptied one, so that no search ends there too soon.
func (m *PairMap[ID, Value]) closeGap(gap int) {
	mask := len(m.slots) - 1
	for at := (gap + 1) & mask; m.slots[at].value != 0; at = (at + 1) & mask {
		if (at-m.home(m.slots[at].low, m.slots[at].high))&mask >= (at-gap)&mask {
			m.slots[gap] = m.slots[at]
			gap = at
		}
	}
	m.slots[gap].value = 0
}

// Clear removes every pair.
func (m *PairMap[ID, Value]) Clear() {
	m.revision.Change()
	clear(m.slots)
	m.count = 0
}
