package systems

import "github.com/yohamta/donburi/ecs"

// Resolve applies each impact at its true time and replays the rest of the
// tick, solves resting contacts and joints, puts still islands to sleep, and
// publishes the final state and the [Events].
func Resolve(game *ecs.ECS) {
	if s := enter(game, resolveStage); s != nil {
		s.engine.Resolve()
		s.catchOvershoots()
		s.engine.Dismiss()
		s.publishJoints()
		s.publishCharacters()
		s.publishEvents()
	}
}
