package scene

// Naming, colouring and finding a scene's entities.

import (
	"iter"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
)

var (
	// Name is what the trace calls a body.
	Name = donburi.NewComponentType[string]().SetName("Name")
	// Tint is the colour of a body or a joint.
	Tint = donburi.NewComponentType[paint.Color]().SetName("Tint")

	trailed = donburi.NewTag("Trailed")
)

// Named gives a body its name in the trace. Bodies that share a name are
// numbered there: crate, crate-2, crate-3.
func Named(name string) archetypes.Option { return archetypes.Set(Name, name) }

// Colored gives a body or a joint its colour.
func Colored(color paint.Color) archetypes.Option { return archetypes.Set(Tint, color) }

// Hidden leaves a body or a joint for the scene to draw, or not.
func Hidden() archetypes.Option { return Colored(0) }

// Trailed draws the path that a body has taken.
func Trailed() archetypes.Option { return archetypes.Tag(trailed) }

// XY is short for a vector.
func XY(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

// Area is short for the bounds between two corners.
func Area(left, top, right, bottom float64) physics.Bounds {
	return physics.BoundsFromCorners(XY(left, top), XY(right, bottom))
}

// Must unwraps what is made from a scene's own constants, where an error is a fault in the program.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// All visits the entities that have a component. To spawn or remove on the way, use slices.Collect first.
func (s *Stage) All(component donburi.IComponentType) iter.Seq[*donburi.Entry] {
	if s.queries[component] == nil {
		s.queries[component] = donburi.NewQuery(filter.Contains(component))
	}
	return s.queries[component].Iter(s.World)
}

// Has reports whether an entity exists and has a component.
func (s *Stage) Has(entity donburi.Entity, component donburi.IComponentType) bool {
	return s.World.Valid(entity) && s.World.Entry(entity).HasComponent(component)
}
