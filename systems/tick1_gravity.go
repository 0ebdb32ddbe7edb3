package systems

// The system that applies gravity.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Gravity adds Config.Gravity, multiplied by the entity's GravityScale, to this
// tick's acceleration of every entity that has Mass and Velocity. It moves nothing.
//
// If your game has its own gravity, leave this system out, and write
// Acceleration or call [ApplyForce] before [Integrate].
func Gravity(game *ecs.ECS) { bridge.Of(game.World).Gravity() }
