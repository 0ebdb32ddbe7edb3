package systems

// The system that solves the tick.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Resolve applies each impact at its exact time and simulates the rest of the
// tick from there. It also solves resting contacts and joints, puts islands that
// have come to rest to sleep, and writes the final state and the [Events].
func Resolve(game *ecs.ECS) { bridge.Of(game.World).Resolve() }
