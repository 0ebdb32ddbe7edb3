package systems

// Reading which bodies touch.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Contact is a place where two bodies touch or nearly touch. Bodies that are made
// of several convex parts or tiles have one contact for each pair of parts.
type Contact struct {
	A, B donburi.Entity
	// Manifold holds the contact points, their depths, and the normal from A toward B.
	physics.Manifold
	// Force is how hard the bodies pushed along the normal at the end of the last tick.
	Force float64
	// Sensor is true if one of the bodies is a sensor and the other is inside it.
	Sensor bool
	// Cell and TileKind identify the tile, if A or B is a tile map.
	Cell     components.Cell
	TileKind int32
}

// Contacts appends the contacts between solid bodies that touch or are within 2
// pixels of each other. Between [Narrowphase] and [Resolve] they describe the
// start of the tick. After Resolve they describe its end.
func Contacts(world donburi.World, dst []Contact) []Contact {
	return bridge.Contacts(bridge.Of(world), dst)
}

// Touching appends one entity's contacts that have begun and not yet ended,
// including its overlaps with or as a sensor. The entity is always A. The cost
// depends on the number of its neighbours, and not on the size of the world.
func Touching(world donburi.World, entity donburi.Entity, dst []Contact) []Contact {
	return bridge.Touching(bridge.Of(world), entity, dst)
}
