package bridge

// What the features that are made of particles need of a world.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/edit"
)

// Object returns what an entity has become in the engine, or the zero value.
func (w *World) Object(entity donburi.Entity) edit.Object { return w.objectOf(entity) }
