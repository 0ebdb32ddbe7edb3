package graph

// What has been paid for.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Ledger records the work that searches have been charged for: for each chunk and each result, a hash of what it was made from. Work
// is charged once, and again when the level has changed under it. A ledger is saved, so a restored world charges the same in each tick.
type Ledger struct{ entries []entry } // in order of key

type entry struct{ key, digest uint64 }

// mostEntries is the size beyond which a ledger is emptied, which bounds that of a snapshot.
const mostEntries = 1 << 14

// enter records a piece of work, and reports whether that is new.
func (l *Ledger) enter(key, digest uint64) bool {
	at, found := slices.BinarySearchFunc(l.entries, key, func(e entry, key uint64) int { return cmp.Compare(e.key, key) })
	if !found {
		l.entries = slices.Insert(l.entries, at, entry{key, digest})
		return true
	}
	changed := l.entries[at].digest != digest
	l.entries[at].digest = digest
	return changed
}

// Trim empties a ledger that has grown too large. No search may be under way.
func (l *Ledger) Trim() {
	if len(l.entries) > mostEntries {
		l.Reset()
	}
}

// Reset empties the ledger.
func (l *Ledger) Reset() { l.entries = l.entries[:0] }

// Append appends the stored form.
func (l *Ledger) Append(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(l.entries))
	for _, e := range l.entries {
		dst = wire.AppendUint64(wire.AppendUint64(dst, e.key), e.digest)
	}
	return dst
}

// Read replaces the ledger with what Append wrote.
func (l *Ledger) Read(r *wire.Reader) {
	l.Reset()
	for i := range r.Count(16) {
		l.entries = append(l.entries, entry{r.Uint64(), r.Uint64()})
		if i > 0 && l.entries[i-1].key >= l.entries[i].key {
			r.Fail("the planner's ledger is out of order")
			return
		}
	}
}
