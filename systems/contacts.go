package systems

// What touches what.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Contact is where two bodies touch or nearly do. Bodies of several convex
// parts or tiles have one for each pair of those.
type Contact struct {
	A, B donburi.Entity
	// Manifold has the points, their depth, and the normal from A toward B.
	physics.Manifold
	// Force is how hard they pushed along the normal as the last tick ended.
	Force float64
	// Sensor says that one of them is a sensor, which the other is inside.
	Sensor bool
	// Cell and TileKind name the tile, if A or B is a tile map.
	Cell     components.Cell
	TileKind int32
}

// Contacts appends the solid contacts that touch or are within 2 pixels of it.
// Between [Narrowphase] and [Resolve] they are as the tick began, and after
// Resolve as it ended.
func Contacts(world donburi.World, dst []Contact) []Contact {
	s := stateOf(world)
	s.engine.Contacts(s.unresolved(), func(c engine.Contact) bool {
		dst = append(dst, contactOf(&c))
		return true
	})
	return dst
}

// Touching appends the contacts of one entity that have begun and not ended,
// and the sensors that it is in or that hold it. The entity is always A. The
// cost follows its own neighbours, and not the size of the world.
func Touching(world donburi.World, entity donburi.Entity, dst []Contact) []Contact {
	s := stateOf(world)
	if b := s.bodyOf(entity); b != nil {
		s.engine.Touching(b, s.unresolved(), func(c engine.Contact) bool {
			if c.B == b {
				c.A, c.B = c.B, c.A
				surface.Flip(&c.Manifold)
			}
			dst = append(dst, contactOf(&c))
			return true
		})
	}
	return dst
}

func (s *state) unresolved() bool { return s.reached != resolveStage && !s.paused }

func contactOf(c *engine.Contact) Contact {
	return Contact{entityOf(c.A), entityOf(c.B), c.Manifold, c.Force, c.Sensor, cellOf(c.Tile), c.Tile.Label}
}

// Asleep reports whether an entity's body was asleep when the last tick ended.
// A game need not care: any edit, push or hit wakes it.
func Asleep(world donburi.World, entity donburi.Entity) bool {
	b := stateOf(world).bodyOf(entity)
	return b != nil && b.Asleep()
}
