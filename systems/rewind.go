package systems

import "github.com/yohamta/donburi/ecs"

// Rewind finds when each pair first touches, along the curved and spinning
// paths, and pulls the dynamic bodies back to that moment. Listed last, it
// stops bodies at their first touch.
func Rewind(game *ecs.ECS) {
	if s := enter(game, rewindStage); s != nil {
		s.engine.Rewind()
		s.catchOvershoots()
	}
}
