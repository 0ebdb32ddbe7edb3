package systems

// The one place that reads donburi's storage directly. Walking a component's
// column is many times faster than a query with Get, and nothing in donburi
// reports a change, so each column is compared with a copy.

import (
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
	seen      []T  // as last read or published
	live      []*T // where each is, if the engine writes it; good for one tick
	written   bool
}

type scanner interface{ scan() }

// addColumn makes t watch a component, if its layout has that.
func addColumn[T comparable](t *table, component *donburi.ComponentType[T], written bool) *column[T] {
	if !t.has(component) {
		return nil
	}
	c := &column[T]{component: component, table: t, written: written}
	t.columns = append(t.columns, c)
	return c
}

// scan marks the rows whose value is not the one last seen.
func (c *column[T]) scan() {
	t := c.table
	if c.seen = resize(c.seen, len(t.entities)); c.written {
		c.live = resize(c.live, len(t.entities))
	}
	for i := c.nextChange(0); i < len(c.seen); i = c.nextChange(i + 1) {
		value := c.get(i)
		if c.written {
			c.live[i] = value
		}
		if value != nil {
			if *value == c.seen[i] { // only moved in memory, or zero with another sign
				c.seen[i] = *value
				continue
			}
			c.seen[i] = *value
		}
		t.mark(i)
	}
}

// nextChange returns the first row from this one on whose data has changed or
// moved, or the number of rows. It calls nothing, so that the loop stays tight.
func (c *column[T]) nextChange(from int) int {
	store := c.table.world.StorageAccessor().Components.Storage(c.component)
	layout, first := firstRow(store.Component, c.table.layout)
	seen, snapshot := c.seen, *store
	if !c.written {
		for i := from; i < len(seen); i++ {
			if value := (*T)(snapshot.Component(layout, rowAt(first, i))); value == nil || !same(value, &seen[i]) {
				return i
			}
		}
		return len(seen)
	}
	live := c.live[:len(seen)]
	for i := from; i < len(seen); i++ {
		if value := (*T)(snapshot.Component(layout, rowAt(first, i))); value != live[i] || value == nil || !same(value, &seen[i]) {
			return i
		}
	}
	return len(seen)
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
func (c *column[T]) get(i int) *T {
	store := c.table.world.StorageAccessor().Components.Storage(c.component)
	layout, row := firstRow(store.Component, c.table.layout)
	return (*T)(store.Component(layout, rowAt(row, i)))
}

// put publishes a value, unless the game has written its own since the last one.
func (c *column[T]) put(row int32, value T) {
	live, seen := c.live[row], &c.seen[row]
	if same(live, seen) {
		*live, *seen = value, value
	}
}

// resize returns s at length n, with anything new zero.
func resize[T any](s []T, n int) []T {
	if n <= len(s) {
		clear(s[n:])
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}
