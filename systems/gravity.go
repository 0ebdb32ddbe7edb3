package systems

import "github.com/yohamta/donburi/ecs"

// Gravity adds Config.Gravity, times its GravityScale, to this tick's
// acceleration of every entity with Mass and Velocity. It moves nothing.
//
// A game with gravity of its own leaves it out, and writes Acceleration or
// calls [ApplyForce] before [Integrate].
func Gravity(game *ecs.ECS) {
	s := stateOf(game.World)
	s.gravity, s.gravityRan = s.config.Gravity, true
}
