package systems

// Finding and removing the entities that make up one body.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Owner returns the entity whose body an attached one belongs to, through any number
// of parents. For any other entity, and for a part whose parent has been removed, it
// returns the entity itself.
func Owner(world donburi.World, entity donburi.Entity) donburi.Entity {
	return bridge.Of(world).Owner(entity)
}

// Parts appends all that is attached to an entity, directly or through other parts,
// in order of creation. It has to look at every part in the world.
func Parts(world donburi.World, entity donburi.Entity, dst []donburi.Entity) []donburi.Entity {
	return bridge.Of(world).Parts(entity, dst)
}

// RemoveWithParts removes an entity and all of its [Parts]. It does not mind if the entity is gone already.
func RemoveWithParts(world donburi.World, entity donburi.Entity) {
	bridge.Of(world).RemoveWithParts(entity)
}
