package archetypes

// A way round a fault in donburi, which would make World.Create panic.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/internal/ecsstore"
)

// mendCounters corrects the last-row index of each layout that is types, or
// types and one more, which may be a render layer's tag.
func mendCounters(world donburi.World, types []donburi.IComponentType) {
	ecsstore.Require()
	storage := world.StorageAccessor()
	for i, archetype := range storage.Archetypes {
		layout := archetype.ComponentTypes()
		if extra := len(layout) - len(types); extra < 0 || extra > 1 ||
			slices.ContainsFunc(types, func(c donburi.IComponentType) bool { return !slices.Contains(layout, c) }) {
			continue
		}
		ecsstore.MendCounter(storage, i)
	}
}
