// Package ecsstore holds what Tendon assumes about the inside of donburi's storage, and checks
// that the version in use bears it out. A game's go.mod may raise donburi to any later version.
package ecsstore

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
)

// MendCounter works round a fault in donburi v1.15.7. donburi keeps the index of the last row
// of each archetype. If an entity first reached the archetype by gaining or losing a component,
// that index is one too high, and the next World.Create there panics.
func MendCounter(storage donburi.StorageAccessor, archetype int) {
	mend(storage.Components.PushComponents, storage.Components.Move, archetype, storage.Archetypes[archetype].Count())
}

// nowhere is the index of no archetype.
const nowhere = -1

// mend takes donburi's methods as arguments because their index types are internal to it.
func mend[Archetype, Row ~int](push func([]donburi.IComponentType, Archetype) Row, move func(from, to Archetype), archetype, rows int) {
	// Pushing no components only raises the index and returns it; a move lowers it.
	for last := int(push(nil, Archetype(archetype))); last >= rows; last-- {
		move(Archetype(archetype), nowhere)
	}
}

// isListOfLists reports whether a component's store is nothing but a list of pointers for each
// archetype. The bridge reads those lists directly.
func isListOfLists[Store any](*Store) bool {
	kind := reflect.TypeFor[Store]()
	return kind.Kind() == reflect.Struct && kind.NumField() == 1 && kind.Field(0).Type == reflect.TypeFor[[][]unsafe.Pointer]()
}
