package systems

// Reading the state of one body.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// PoseOf returns the pose that an entity's Position and Rotation give its shape.
func PoseOf(entry *donburi.Entry) physics.Pose { return bridge.PoseOf(entry) }

// BodyOf returns an entity's centre of mass, velocities, mass and inertia, from
// the present values of its components. Mass is 0 unless the body is dynamic, and
// Inertia is 0 unless it can also rotate. The mass includes that of its parts, and
// for a part the result is that of its [Owner].
func BodyOf(entry *donburi.Entry) physics.Body { return bridge.BodyOf(entry) }

// Asleep reports whether an entity's body was asleep at the end of the last tick.
// For a part, that is the body of its [Owner].
// A game rarely needs to know, because any edit, force or impact wakes the body.
func Asleep(world donburi.World, entity donburi.Entity) bool { return bridge.Of(world).Asleep(entity) }
