package archetypes

// The ready-made liquid.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Liquid returns the archetype of a liquid whose particles fill a shape. It has Position, Liquid
// and LiquidShape. With the zero Shape it starts empty, ready for systems.Pour.
func Liquid(shape physics.Shape, options ...Option) Archetype {
	return Archetype{}.With(Tag(components.Position, components.Liquid), Set(components.LiquidShape, shape)).With(options...)
}
