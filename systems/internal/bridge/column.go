package bridge

// Finding the changed values of one component in one archetype. Nothing in
// donburi reports a change, so each column is compared with a copy.

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// column is one component of the entities of one archetype. It is nil if they lack it.
type column[T comparable] struct {
	component *donburi.ComponentType[T]
	table     *table
	getter    Getter
	seen      []T  // each value as it was last read or published
	rows      []*T // where each value is during a scan
	live      []*T // where each value is in this tick, if the tick writes it
	copied    []*T // see locate
	// take, if set, is offered each change first. If it reports that it has dealt with one, the row is not read.
	take func(row int, seen, live *T) bool
}

// scanner is a column of any type.
type scanner interface {
	begin()
	differs(from, to int) bool
	scan(from, to int)
	asSeen(row int) bool
	compact()
	save(into *seenValues)
	restore(from seenValues)
}

// addColumn makes t watch a component, if its archetype has that.
func addColumn[T comparable](t *table, component *donburi.ComponentType[T]) *column[T] {
	if !t.has(component) {
		return nil
	}
	c := &column[T]{component: component, table: t, getter: NewGetter(t.world, component)}
	t.columns = append(t.columns, c)
	return c
}

// begin prepares c for differs and scan.
func (c *column[T]) begin() {
	c.findRows()
	c.seen = Resize(c.seen, len(c.rows))
}

// locate sets c.live from the last scan, and returns it. donburi changes its own
// list when an entity leaves the archetype, so that must be copied if the game may run before the tick ends.
func (c *column[T]) locate(copied bool) []*T {
	if c == nil {
		return nil
	}
	c.live = c.rows
	if copied {
		c.copied = append(Resize(c.copied, 0), c.rows...)
		c.live = c.copied
	}
	return c.live
}

// differs reports whether the value in any of some rows is not the
// one last seen. Workers may call it at once, for different rows.
func (c *column[T]) differs(from, to int) bool {
	return nextChange(c.rows[:to], c.seen, from) < to
}

// asSeen is like differs for one row, but needs no begin.
func (c *column[T]) asSeen(row int) bool {
	value := c.get(row)
	return value != nil && sameBytes(unsafe.Pointer(value), unsafe.Pointer(&c.seen[row]), unsafe.Sizeof(*value))
}

// scan marks the rows in this range whose value has changed, and updates the copy.
func (c *column[T]) scan(from, to int) {
	t, stored := c.table, c.rows[:to]
	t.revision.Change()
	for i := nextChange(stored, c.seen, from); i < to; i = nextChange(stored, c.seen, i+1) {
		value := stored[i]
		if value == nil || *value != c.seen[i] && (c.take == nil || !c.take(i, &c.seen[i], value)) { // a zero with another sign is no edit
			t.mark(i)
		}
		if value != nil {
			c.seen[i] = *value
		}
	}
}

// findRows sets c.rows. If donburi stores components as its v1.15 does, that is
// its own list; with any other version it is a copy.
func (c *column[T]) findRows() {
	c.rows = Retype[*T](Stored(c.table.world, c.component, int(c.table.archetype)))[:len(c.table.entities)]
}

// nextChange returns the first row from this one on whose data is not as seen,
// by its bits, or the number of rows.
func nextChange[T comparable](stored []*T, seen []T, from int) int {
	seen = seen[:len(stored)]
	size := unsafe.Sizeof(seen[0])
	for from < len(stored) {
		switch size {
		case 8:
			from += sameWords(Retype[*uint64](stored[from:]), Retype[uint64](seen[from:]))
		case 16:
			from += samePairs(Retype[*[2]uint64](stored[from:]), Retype[[2]uint64](seen[from:]))
		}
		for end := min(from+stride, len(stored)); from < end; from++ {
			if value := stored[from]; value == nil || !sameBytes(unsafe.Pointer(value), unsafe.Pointer(&seen[from]), size) {
				return from
			}
		}
	}
	return from
}

// stride is how many rows sameWords and samePairs compare at a time. They return
// how many of the first rows are certain to be unchanged.
const stride = 4

func sameWords(stored []*uint64, seen []uint64) (same int) {
	for seen = seen[:len(stored)]; same+stride <= len(stored); same += stride {
		p, s := (*[stride]*uint64)(stored[same:same+stride]), (*[stride]uint64)(seen[same:same+stride])
		if p[0] == nil || p[1] == nil || p[2] == nil || p[3] == nil || (*p[0]^s[0])|(*p[1]^s[1])|(*p[2]^s[2])|(*p[3]^s[3]) != 0 {
			break
		}
	}
	return same
}

func samePairs(stored []*[2]uint64, seen [][2]uint64) (same int) {
	differ := func(a, b *[2]uint64) uint64 { return (a[0] ^ b[0]) | (a[1] ^ b[1]) }
	for seen = seen[:len(stored)]; same+stride <= len(stored); same += stride {
		p, s := (*[stride]*[2]uint64)(stored[same:same+stride]), (*[stride][2]uint64)(seen[same:same+stride])
		if p[0] == nil || p[1] == nil || p[2] == nil || p[3] == nil ||
			differ(p[0], &s[0])|differ(p[1], &s[1])|differ(p[2], &s[2])|differ(p[3], &s[3]) != 0 {
			break
		}
	}
	return same
}

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}

// sameList is slices.Equal for two lists of one length, many entities at a time.
func sameList(a, b []donburi.Entity) bool {
	return sameBytes(unsafe.Pointer(unsafe.SliceData(a)), unsafe.Pointer(unsafe.SliceData(b)), uintptr(len(a))*unsafe.Sizeof(donburi.Null))
}

// get returns a row's value where it is stored, which may be nil.
func (c *column[T]) get(i int) *T { return (*T)(c.getter(c.table.archetype, int32(i))) }

// set writes a value to a row that the last scan found to have data, if there is such a column. It counts as no edit.
func (c *column[T]) set(i int, value T) {
	if c != nil {
		*c.rows[i], c.seen[i] = value, value
	}
}
