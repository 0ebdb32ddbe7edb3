package systems

// The system that controls characters.

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Characters makes each dynamic body that has a Shape and a Character run and
// jump in this tick. List it anywhere before [Integrate], which reads the
// character's input. [Resolve] writes its output.
//
// In a tick without this system, a character is an ordinary body with no
// friction, and its output is zero.
func Characters(game *ecs.ECS) { bridge.Of(game.World).Characters() }
