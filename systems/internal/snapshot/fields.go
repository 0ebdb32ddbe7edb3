package snapshot

// How many fields each of Tendon's components has in a snapshot. A release may
// append fields to them, and those are zero in the snapshots of an earlier one.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// version1FieldCounts returns, by slot, the counts of the release that wrote version 1, which does not store them.
func version1FieldCounts() [firstKept]int {
	return [firstKept]int{2, 1, 2, 1, 1, 1, 0, 0, 2, 2, 2, 1, 1, 2, 3, 1, 1, 1, 1, 23, 25}
}

func (c *catalogue) appendFieldCounts(dst []byte) []byte {
	for _, k := range c.slots[:firstKept] {
		count := 0
		if k.component != nil {
			count = k.codec.Fields
		}
		dst = wire.AppendCount(dst, count)
	}
	return dst
}

// readFieldCounts chooses the codec with which each of Tendon's components is read.
func (c *catalogue) readFieldCounts(r *wire.Reader, version uint32) {
	for i, count := range version1FieldCounts() {
		if version > 1 {
			count = r.Index(math.MaxInt32)
		}
		switch k := &c.slots[i]; {
		case k.component == nil, k.stored != nil && k.stored.Fields == count:
		case count == k.codec.Fields:
			k.stored = k.codec
		case count > k.codec.Fields:
			k.stored = nil
		default:
			k.stored, _ = wire.CompileFirst(k.component.Typ(), count, referenceTypes()) // all of its fields have compiled before
		}
	}
}
