package archetypes

// A way round a fault in donburi v1.15.7.
//
// donburi keeps the index of the last row of each layout. For a layout that an
// entity first reached by gaining or losing a component, that index is one too
// high, and the next World.Create of the layout panics.

import (
	"slices"

	"github.com/yohamta/donburi"
)

// mendCounters corrects the last-row index of each layout that is types, or
// types and one more, which may be a render layer's tag.
func mendCounters(world donburi.World, types []donburi.IComponentType) {
	storage := world.StorageAccessor()
	for i, archetype := range storage.Archetypes {
		layout := archetype.ComponentTypes()
		if extra := len(layout) - len(types); extra < 0 || extra > 1 ||
			slices.ContainsFunc(types, func(c donburi.IComponentType) bool { return !slices.Contains(layout, c) }) {
			continue
		}
		mendCounter(storage.Components.PushComponents, storage.Components.Move, i, archetype.Count())
	}
}

// mendCounter takes donburi's methods as arguments because their index types are internal to it.
func mendCounter[Layout, Row ~int](push func([]donburi.IComponentType, Layout) Row, move func(from, to Layout), layout, rows int) {
	const nowhere = -1
	// Pushing no components only raises the index and returns it; a move lowers it.
	for last := int(push(nil, Layout(layout))); last >= rows; last-- {
		move(Layout(layout), nowhere)
	}
}
