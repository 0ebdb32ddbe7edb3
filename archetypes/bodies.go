package archetypes

// The ready-made bodies.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Particle returns the archetype of a body that falls and collides with nothing.
// It has Position, Velocity and Mass.
func Particle(options ...Option) Archetype {
	return Archetype{}.With(Tag(components.Position, components.Velocity, components.Mass)).With(options...)
}

// Body returns the archetype of a dynamic body that never rotates. It is a
// [Particle] with a Shape.
func Body(shape physics.Shape, options ...Option) Archetype {
	return Particle(Set(components.Shape, shape)).With(options...)
}

// Rigid returns the archetype of a dynamic body that can rotate. It is a [Body]
// with Rotation and AngularVelocity.
func Rigid(shape physics.Shape, options ...Option) Archetype {
	return Body(shape, Tag(components.Rotation, components.AngularVelocity)).With(options...)
}

// Ground returns the archetype of a static body, such as a floor or a wall. It has
// Position, Shape and Static.
func Ground(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Static)).With(options...)
}

// Platform returns the archetype of a kinematic body, which pushes dynamic bodies
// and is never pushed itself. It has Position, Shape, Velocity, Rotation and
// AngularVelocity.
func Platform(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Velocity, components.Rotation, components.AngularVelocity)).With(options...)
}

// Trigger returns the archetype of a sensor, which reports what enters and leaves
// it. It has Position, Shape and Sensor. Add a Velocity to make it move. It then
// also reports the static shapes that it crosses.
func Trigger(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Sensor)).With(options...)
}

// Collider returns the archetype of a shape for [Archetype.Attach]. It has Position and
// Shape. Add a Mass to make it weigh something.
func Collider(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(options...)
}

// Player returns the archetype of a character that runs and jumps. It is a [Body]
// with a Character.
func Player(shape physics.Shape, options ...Option) Archetype {
	return Body(shape, Tag(components.Character)).With(options...)
}

// Walker returns the archetype of a character that is seen from above. It is a [Body] with a Walker.
func Walker(shape physics.Shape, options ...Option) Archetype {
	return Body(shape, Tag(components.Walker)).With(options...)
}

// Tiles returns the archetype of a tile map. It has Position and TileMap. The
// position that you spawn it at is the top left corner of the grid. Add a Velocity
// to make it move.
func Tiles(grid *components.TileGrid, options ...Option) Archetype {
	return Archetype{}.With(Tag(components.Position), Set(components.TileMap, components.TileMapData{TileGrid: grid})).With(options...)
}

func placed(shape physics.Shape) Archetype {
	return Archetype{}.With(Tag(components.Position), Set(components.Shape, shape))
}
