package bridge

// Reaching donburi's storage directly, which is many times faster than a query with Get.

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// FirstRow returns an archetype and its first row as indices of donburi's
// internal types, which it infers from a method of a store.
func FirstRow[Archetype, Row ~int](_ func(Archetype, Row) unsafe.Pointer, archetype int) (Archetype, Row) {
	return Archetype(archetype), 0
}

func indexLike[Index ~int](_ Index, i int32) Index { return Index(i) }

// Getter returns the address of a component's data in a row of an archetype, which may be nil.
type Getter func(archetype, row int32) unsafe.Pointer

// NewGetter returns the Getter for a component.
func NewGetter(world donburi.World, component donburi.IComponentType) Getter {
	store := world.StorageAccessor().Components.Storage(component)
	someArchetype, someRow := FirstRow(store.Component, 0)
	return func(archetype, row int32) unsafe.Pointer {
		return store.Component(indexLike(someArchetype, archetype), indexLike(someRow, row))
	}
}

// Retype returns a slice as one of another type with the same layout in memory.
func Retype[To, From any](s []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(s))), len(s))
}

// Resize returns s at length n. New elements are zero, and those that are cut off are cleared.
func Resize[T any](s []T, n int) []T {
	if n <= len(s) {
		clear(s[n:])
		return s[:n]
	}
	return append(s, make([]T, n-len(s))...)
}

// ByID returns an entity's element of a list that is indexed by id, and grows the list if need be.
func ByID[T any](list *[]T, entity donburi.Entity) *T {
	id := int(entity.Id())
	if id >= len(*list) {
		*list = Resize(*list, id+1)
	}
	return &(*list)[id]
}
