package snapshot

// Letting package carve create entities in any layout.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/catalog"
)

// MendStorage works round donburi's faults, so that an entity with these components can be created or can move.
func MendStorage(world donburi.World, types ...donburi.IComponentType) {
	catalog.MendStorage(world, types...)
}
