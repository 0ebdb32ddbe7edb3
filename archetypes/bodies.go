package archetypes

// The ready-made bodies.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Particle falls and collides with nothing: Position, Velocity and Mass.
func Particle(options ...Option) Archetype {
	return Archetype{}.With(Tag(components.Position, components.Velocity, components.Mass)).With(options...)
}

// Body is dynamic and never turns: a [Particle] with a Shape.
func Body(shape physics.Shape, options ...Option) Archetype {
	return Particle(Set(components.Shape, shape)).With(options...)
}

// Rigid is a full rigid body: a [Body] with Rotation and AngularVelocity.
func Rigid(shape physics.Shape, options ...Option) Archetype {
	return Body(shape, Tag(components.Rotation, components.AngularVelocity)).With(options...)
}

// Ground is immovable: Position, Shape and Static.
func Ground(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Static)).With(options...)
}

// Platform is kinematic: it pushes and is never pushed. It has Position, Shape,
// Velocity, Rotation and AngularVelocity.
func Platform(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Velocity, components.Rotation, components.AngularVelocity)).With(options...)
}

// Trigger reports what enters and leaves it: Position, Shape and Sensor. Set a
// Velocity to make it move: it then also reports the static shapes that it crosses.
func Trigger(shape physics.Shape, options ...Option) Archetype {
	return placed(shape).With(Tag(components.Sensor)).With(options...)
}

// Player runs and jumps: a [Body] with a Character.
func Player(shape physics.Shape, options ...Option) Archetype {
	return Body(shape, Tag(components.Character)).With(options...)
}

// Tiles is a level: Position and a TileMap. It is spawned by the corner of its
// first cell. Set a Velocity to make it move.
func Tiles(grid *components.TileGrid, options ...Option) Archetype {
	return Archetype{}.With(Tag(components.Position), Set(components.TileMap, components.TileMapData{TileGrid: grid})).With(options...)
}

func placed(shape physics.Shape) Archetype {
	return Archetype{}.With(Tag(components.Position), Set(components.Shape, shape))
}
