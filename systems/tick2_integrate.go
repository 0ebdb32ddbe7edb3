package systems

// The system that reads the game's edits and moves the bodies.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Integrate reads whatever the game has spawned, removed or written, and moves
// each awake body to the end of its path, x + vt + at²/2. If it is the last
// system in your list, bodies fly freely and never collide.
//
// A value that a system writes between Integrate and [Resolve] is not
// overwritten. It becomes an input to the next tick.
func Integrate(game *ecs.ECS) { bridge.Of(game.World).Integrate(game.IsPaused()) }
