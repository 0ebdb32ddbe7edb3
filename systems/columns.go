package systems

// Reading donburi's storage directly. Walking a component's
// column is many times faster than a query with Get, and nothing in donburi
// reports a change, so each column is compared with a copy.

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// findState returns a world's state, or nil.
func findState(world donburi.World) *state {
	for i, archetype := range world.Archetypes() {
		if archetype.Count() > 0 && archetype.Layout().HasComponent(stateComponent) {
			store := world.StorageAccessor().Components.Storage(stateComponent)
			return *(**state)(store.Component(firstRow(store.Component, i)))
		}
	}
	return nil
}

// firstRow gives indices of donburi's internal types, which it infers from the getter.
func firstRow[Layout, Row ~int](_ func(Layout, Row) unsafe.Pointer, layout int) (Layout, Row) {
	return Layout(layout), 0
}

func rowAt[Row ~int](_ Row, i int) Row { return Row(i) }

// getter returns where a component's data is for a row of a layout, which may be nil.
type getter func(layout, row int32) unsafe.Pointer

func newGetter(world donburi.World, component donburi.IComponentType) getter {
	store := world.StorageAccessor().Components.Storage(component)
	someLayout, someRow := firstRow(store.Component, 0)
	return func(layout, row int32) unsafe.Pointer {
		return store.Component(rowAt(someLayout, int(layout)), rowAt(someRow, int(row)))
	}
}

// column is one component of the entities of one layout. It is nil if they lack it.
type column[T comparable] struct {
	component    *donburi.ComponentType[T]
	table        *table
	getter       getter
	seen         []T  // as last read or published
	live         []*T // where each is, if the engine writes it; good for one tick
	written      bool
	direct       bool // see stored
	rows, copied []*T
}

// scanner is a column of any type.
type scanner interface {
	begin()
	differs(from, to int) bool
	scan(from, to int)
}

// addColumn makes t watch a component, if its layout has that.
func addColumn[T comparable](t *table, component *donburi.ComponentType[T], written bool) *column[T] {
	if !t.has(component) {
		return nil
	}
	c := &column[T]{component: component, table: t, getter: newGetter(t.world, component), written: written}
	c.direct = isListOfLists(t.world.StorageAccessor().Components.Storage(component))
	t.columns = append(t.columns, c)
	return c
}

// begin readies c for differs and scan.
func (c *column[T]) begin() {
	c.rows = c.stored()
	if c.seen = resize(c.seen, len(c.rows)); c.written {
		c.live = resize(c.live, len(c.rows))
	}
}

// differs notes where some rows' values are, and reports whether any is not the
// one last seen. Workers may call it at once, for different rows.
func (c *column[T]) differs(from, to int) bool {
	if c.written {
		copy(c.live[from:to], c.rows[from:to])
	}
	return nextChange(c.rows[:to], c.seen, from) < to
}

// scan marks those rows.
func (c *column[T]) scan(from, to int) {
	t, stored := c.table, c.rows[:to]
	for i := nextChange(stored, c.seen, from); i < to; i = nextChange(stored, c.seen, i+1) {
		value := stored[i]
		if value == nil || *value != c.seen[i] { // a zero with another sign is no edit
			t.mark(i)
		}
		if value != nil {
			c.seen[i] = *value
		}
	}
}

// stored returns the pointer to each row's data. If donburi keeps them as its
// v1.15 does, that is its own list; with any other version it is a copy.
func (c *column[T]) stored() []*T {
	t := c.table
	if len(t.entities) == 0 {
		return nil
	}
	if c.direct {
		store := t.world.StorageAccessor().Components.Storage(c.component)
		return (*(*[][]*T)(unsafe.Pointer(store)))[t.layout][:len(t.entities)]
	}
	c.copied = resize(c.copied, len(t.entities))
	for i := range c.copied {
		c.copied[i] = c.get(i)
	}
	return c.copied
}

// isListOfLists reports whether a store is nothing but a list of pointers for each layout.
func isListOfLists[Store any](*Store) bool {
	kind := reflect.TypeFor[Store]()
	return kind.Kind() == reflect.Struct && kind.NumField() == 1 && kind.Field(0).Type == reflect.TypeFor[[][]unsafe.Pointer]()
}

// nextChange returns the first row from this one on whose data is not as seen,
// by its bits, or the number of rows.
func nextChange[T comparable](stored []*T, seen []T, from int) int {
	seen = seen[:len(stored)]
	size := unsafe.Sizeof(seen[0])
	for from < len(stored) {
		switch size {
		case 8:
			from += sameWords(retype[*uint64](stored[from:]), retype[uint64](seen[from:]))
		case 16:
			from += samePairs(retype[*[2]uint64](stored[from:]), retype[[2]uint64](seen[from:]))
		}
		for end := min(from+stride, len(stored)); from < end; from++ {
			if value := stored[from]; value == nil || !sameBytes(unsafe.Pointer(value), unsafe.Pointer(&seen[from]), size) {
				return from
			}
		}
	}
	return from
}

// retype returns a slice as one of another type of the same size.
func retype[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// stride is how many rows sameWords and samePairs take at a time. They return how many of the first are surely as seen.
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
func (c *column[T]) get(i int) *T { return (*T)(c.getter(int32(c.table.layout), int32(i))) }

// resize returns s at length n, with anything new zero.
func resize[T any](s []T, n int) []T {
	if n <= len(s) {
		clear(s[n:])
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}
