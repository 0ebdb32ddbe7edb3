package snapshot

// How many fields each of Tendon's components has in a snapshot. A release may
// append fields to them, and those are zero in the snapshots of an earlier one.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// version1FieldCounts returns, by slot, the counts of the release that wrote version 1, which does not store them.
func version1FieldCounts() [firstSlots]int {
	return [firstSlots]int{2, 1, 2, 1, 1, 1, 0, 0, 2, 2, 2, 1, 1, 2, 3, 1, 1, 1, 1, 23, 25}
}

func (c *forms) appendFieldCounts(dst []byte, from, to int) []byte {
	for _, k := range c.Slots[from:to] {
		count := 0
		if k.Component != nil {
			count = k.Codec.Fields
		}
		dst = wire.AppendCount(dst, count)
	}
	return dst
}

// readFieldCounts chooses the codec with which each of Tendon's components is read.
func (c *forms) readFieldCounts(r *wire.Reader, version uint32) {
	for i, count := range version1FieldCounts() {
		if version > 1 {
			count = r.Index(math.MaxInt32)
		}
		c.expectFields(i, count)
	}
}

// readFurtherFieldCounts is readFieldCounts for the slots from firstSlots on, of which a snapshot may have any number, or none.
func (c *forms) readFurtherFieldCounts(r *wire.Reader, version uint32) {
	c.storedOwn = firstSlots
	if version > 1 && r.Left() > 0 {
		c.storedOwn += r.Index(maxStoredOwn - firstSlots + 1)
	}
	for i := firstSlots; i < c.storedOwn; i++ {
		if count := r.Index(math.MaxInt32); i < catalog.FirstKept {
			c.expectFields(i, count)
		}
	}
}

// maxStoredOwn bounds the slots that any release may have for its own components.
const maxStoredOwn = 256

// expectFields chooses the codec for values that have this many fields.
func (c *forms) expectFields(slot, count int) {
	k, stored := &c.Slots[slot], &c.stored[slot].codec
	switch {
	case k.Component == nil, *stored != nil && (*stored).Fields == count:
	case count == k.Codec.Fields:
		*stored = k.Codec
	case count > k.Codec.Fields:
		*stored = nil
	default:
		*stored, _ = wire.CompileFirst(k.Component.Typ(), count, catalog.ReferenceTypes()) // all of its fields have compiled before
	}
}

// readSlots reads which components an entity has. The snapshot's slots for kept components may begin elsewhere than this release's.
func (c *forms) readSlots(r *wire.Reader, into *catalog.Combination) {
	for i := range (c.storedOwn + len(c.Slots) - catalog.FirstKept + 63) / 64 {
		word := r.Uint64()
		if c.storedOwn == catalog.FirstKept && i < len(into.Slots) {
			into.Slots[i] = word
			continue
		}
		for ; word != 0; word &= word - 1 {
			stored := 64*i + bits.TrailingZeros64(word)
			slot := stored
			if stored >= c.storedOwn {
				slot += catalog.FirstKept - c.storedOwn
			}
			if slot >= len(c.Slots) || stored < c.storedOwn && stored >= catalog.FirstKept {
				r.Fail("one has the unknown component %d", stored)
				return
			}
			into.Add(slot)
		}
	}
}
