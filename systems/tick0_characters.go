package systems

// The system that controls characters.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Characters makes each dynamic body that has a Shape and a Character run and
// jump in this tick, and each that has a Walker walk. List it anywhere before [Integrate], which reads the
// character's input. [Resolve] writes its output.
//
// In a tick without this system, a character is an ordinary body with no
// friction, and its output is zero.
func Characters(game *ecs.ECS) { bridge.Of(game.World).Characters() }

// CharacterTuning returns an entity's Character with each tuning field set to the value that is in
// force, so that a game can change a default by a share. A field that is Off stays Off. It returns the
// zero value for an entity with no Character.
func CharacterTuning(entry *donburi.Entry) components.CharacterData {
	return bridge.CharacterTuning(entry)
}

// WalkerTuning is [CharacterTuning] for a Walker.
func WalkerTuning(entry *donburi.Entry) components.WalkerData { return bridge.WalkerTuning(entry) }
