package bridge

// Comparing whole columns of donburi's storage with copies, for those who do not know their types.

import (
	"unsafe"

	"github.com/yohamta/donburi"
)

// Stored returns donburi's own list of where a component's data is in each row of an archetype that has it.
func Stored(world donburi.World, component donburi.IComponentType, archetype int) []unsafe.Pointer {
	rows := world.Archetypes()[archetype].Count()
	if rows == 0 {
		return nil
	}
	store := world.StorageAccessor().Components.Storage(component)
	return (*(*[][]unsafe.Pointer)(unsafe.Pointer(store)))[archetype][:rows]
}

// SameValues returns how many of the first live values have the bytes of the copies, which follow each other in memory.
func SameValues(live []unsafe.Pointer, copies unsafe.Pointer, size uintptr) (same int) {
	switch size {
	case 8:
		same = sameWords(Retype[*uint64](live), unsafe.Slice((*uint64)(copies), len(live)))
	case 16:
		same = samePairs(Retype[*[2]uint64](live), unsafe.Slice((*[2]uint64)(copies), len(live)))
	}
	for same < len(live) && live[same] != nil && sameBytes(live[same], unsafe.Add(copies, uintptr(same)*size), size) {
		same++
	}
	return same
}

// SameEntities is slices.Equal, many entities at a time.
func SameEntities(a, b []donburi.Entity) bool { return len(a) == len(b) && sameList(a, b) }
