package systems

// Reading, pouring, draining and pushing liquids.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/liquid"
)

// MaxDrops is the most particles that a world's liquids may have together. A liquid that would
// take it past that is reported to OnError and skipped until there is room, and so is a [Pour].
const MaxDrops = liquid.MaxDrops // 1,048,576

// Drop is one particle of a liquid.
type Drop struct{ Position, Velocity physics.Vec2 }

// Drops appends the particles of an entity with a Liquid, oldest first. They keep their order from tick to
// tick. For any other entity it appends nothing. Changing a Drop does not change the liquid.
func Drops(world donburi.World, entity donburi.Entity, dst []Drop) []Drop {
	return liquid.Drops(bridge.Of(world), entity, dst)
}

// DropSize returns the ParticleSize of an entity's Liquid, with the default filled in. It returns 0 if the entity has no valid Liquid.
func DropSize(world donburi.World, entity donburi.Entity) float64 {
	return liquid.Size(bridge.Of(world), entity)
}

// Pour fills a shape with new particles of a liquid, which start with a velocity, and returns how many it
// added. It leaves out those for which other particles leave no room. So calling it in every tick makes a
// steady stream, as wide as the shape. A shape that is smaller than a particle makes one.
func Pour(world donburi.World, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) int {
	return liquid.Pour(bridge.Of(world), entity, shape, at, velocity)
}

// Drain removes the particles of a liquid whose centres are in a shape, and returns how many.
// The zero Shape means everywhere, and donburi.Null means every liquid.
func Drain(world donburi.World, entity donburi.Entity, shape physics.Shape, at physics.Pose) int {
	return liquid.Drain(bridge.Of(world), entity, shape, at)
}

// PushDrops adds a velocity to the particles that [Drain] would remove, and returns how many those are.
func PushDrops(world donburi.World, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) int {
	return liquid.Push(bridge.Of(world), entity, shape, at, velocity)
}

// CountDrops returns how many particles [Drain] would remove. Each stands for an area of [DropSize] squared.
func CountDrops(world donburi.World, entity donburi.Entity, shape physics.Shape, at physics.Pose) int {
	return liquid.Count(bridge.Of(world), entity, shape, at)
}
