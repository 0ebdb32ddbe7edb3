package systems

// Rolling a world back.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/checkpoint"
)

// Checkpoint is a copy of a world in memory, for rollback in that same world. It holds what
// [Save] does and gives the same results as [Restore], at a small part of their cost.
// The zero value is empty. Use each one again, and do not copy one that has been saved to.
type Checkpoint struct{ state checkpoint.Checkpoint }

// Save replaces the checkpoint with the present state of a world, including the kept components.
// Call it between ticks. It changes nothing in the world, and does not allocate once the checkpoint has grown to its size.
func (c *Checkpoint) Save(world donburi.World, kept ...Kept) error {
	return c.state.Save(world, bridge.Retype[catalog.Kept](kept))
}

// Restore puts the world back in the saved state, and treats entities as [Restore] does. Pass it every
// component that Save kept. A checkpoint can be restored any number of times, also after an older one.
//
// Call it between ticks. If the checkpoint is empty or of another world, it returns an error and changes nothing.
func (c *Checkpoint) Restore(world donburi.World, kept ...Kept) (Restored, error) {
	entities, err := c.state.Restore(world, bridge.Retype[catalog.Kept](kept))
	return Restored{entities}, err
}

// Ordered appends to dst the entities that a query matches, oldest first. Unlike donburi's own
// order, this is the same on every peer that creates entities in the same order, and after every
// restore. You may edit the world while you go through the list. It does not allocate if dst has room.
func Ordered(world donburi.World, query *donburi.Query, dst []donburi.Entity) []donburi.Entity {
	return bridge.Of(world).Entities.Ordered(query, dst)
}
