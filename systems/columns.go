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
	component *donburi.ComponentType[T]
	table     *table
	getter    getter
	seen      []T  // as last read or published
	live      []*T // where each is, if the engine writes it; good for one tick
	written   bool
	direct    bool // see stored
	copied    []*T
}

type scanner interface{ scan() }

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

// scan marks the rows whose value is not the one last seen.
func (c *column[T]) scan() {
	t, stored := c.table, c.stored()
	if c.seen = resize(c.seen, len(stored)); c.written {
		c.live = resize(c.live, len(stored))
		copy(c.live, stored)
	}
	for i := nextChange(stored, c.seen, 0); i < len(stored); i = nextChange(stored, c.seen, i+1) {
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
// or the number of rows. It calls nothing, so that the loop stays tight.
func nextChange[T comparable](stored []*T, seen []T, from int) int {
	seen = seen[:len(stored)]
	for i := uint(from); i < uint(len(stored)); i++ {
		if value := stored[i]; value == nil || !same(value, &seen[i]) {
			return int(i)
		}
	}
	return len(stored)
}

// same compares two values by their bits, which is quicker than by their fields.
func same[T comparable](a, b *T) bool {
	x, y := unsafe.Pointer(a), unsafe.Pointer(b)
	switch size := unsafe.Sizeof(*a); size {
	case 8:
		return *(*[1]uint64)(x) == *(*[1]uint64)(y)
	case 16:
		return *(*[2]uint64)(x) == *(*[2]uint64)(y)
	default:
		return sameBytes(x, y, size)
	}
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
