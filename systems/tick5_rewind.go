package systems

// The system that finds the times of impact.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Rewind finds the time at which each pair first touches, following the bodies'
// curved and rotating paths, and moves the dynamic bodies back to that moment.
// If it is the last system in your list, bodies stop where they first touch.
func Rewind(game *ecs.ECS) { bridge.Of(game.World).Rewind() }
