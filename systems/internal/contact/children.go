package contact

// Finding the contact of two child shapes, without a walk through all those of their colliders.

import "github.com/tendon2d/tendon/systems/internal/collider"

// childIndex is a hash set, by open addressing, of the contacts whose Children is not 0.
// Any other is the first of its pair, so a world of convex shapes never fills it.
type childIndex struct {
	slots []childSlot
	count int
}

type childSlot struct {
	id   ID // 0 if the slot is empty
	hash uint32
}

func hashChildren(colliders [2]collider.ID, children uint64) uint32 {
	const golden = 0x9E3779B97F4A7C15
	key := (uint64(colliders[0])<<32|uint64(colliders[1]))*golden + children
	return uint32((key ^ key>>29) * golden >> 32)
}

// Find returns the contact between a child shape of each of two colliders, or 0.
func (s *Store) Find(a collider.ID, childA uint32, b collider.ID, childB uint32) ID {
	if first, _ := s.colliders.Ordered(a, b); first != a {
		a, b = b, a
		childA, childB = childB, childA
	}
	colliders, children := [2]collider.ID{a, b}, uint64(childA)<<32|uint64(childB)
	if first := s.Pairs.Get(a, b); first == 0 || s.Rows[first].Children == children {
		return first
	}
	slots, hash := s.byChildren.slots, hashChildren(colliders, children)
	for at := int(hash); len(slots) > 0 && slots[at&(len(slots)-1)].id != 0; at++ {
		slot := slots[at&(len(slots)-1)]
		if c := &s.Rows[slot.id]; slot.hash == hash && c.Colliders == colliders && c.Children == children {
			return slot.id
		}
	}
	return 0
}

func (x *childIndex) add(id ID, c *Contact) {
	if c.Children != 0 {
		x.count++
		x.reserve(x.count)
		x.insert(childSlot{id, hashChildren(c.Colliders, c.Children)})
	}
}

func (x *childIndex) insert(slot childSlot) {
	mask := len(x.slots) - 1
	at := int(slot.hash) & mask
	for x.slots[at].id != 0 {
		at = (at + 1) & mask
	}
	x.slots[at] = slot
}

// reserve makes room for count contacts, with at least half of the slots left empty.
func (x *childIndex) reserve(count int) {
	for 2*count > len(x.slots) {
		old := x.slots
		x.slots = make([]childSlot, max(16, 2*len(old)))
		for _, slot := range old {
			if slot.id != 0 {
				x.insert(slot)
			}
		}
	}
}

// remove moves later slots back into the emptied one, so that no search ends there too soon.
func (x *childIndex) remove(id ID, c *Contact) {
	if c.Children == 0 {
		return
	}
	mask := len(x.slots) - 1
	gap := int(hashChildren(c.Colliders, c.Children)) & mask
	for x.slots[gap].id != id {
		gap = (gap + 1) & mask
	}
	for at := (gap + 1) & mask; x.slots[at].id != 0; at = (at + 1) & mask {
		if (at-int(x.slots[at].hash))&mask >= (at-gap)&mask {
			x.slots[gap] = x.slots[at]
			gap = at
		}
	}
	x.slots[gap] = childSlot{}
	x.count--
}

func (x *childIndex) clear() {
	clear(x.slots)
	x.count = 0
}
