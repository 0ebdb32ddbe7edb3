package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
)

// Integrate takes in whatever the game has spawned, removed or written, and
// moves each awake body to the end of its path, x + vt + at²/2. Listed last, it
// gives pure ballistics.
//
// What a system writes between Integrate and [Resolve] stays as written, and is
// an input to the next tick.
func Integrate(game *ecs.ECS) {
	s := stateOf(game.World)
	gravity := s.gravity
	s.gravity, s.gravityRan, s.events = physics.Vec2{}, false, s.events[:0]
	s.engine.Steering, s.steering = s.steering, false
	if s.paused = s.stopped(game); !s.paused {
		s.engine.Muster()
		s.takeIn()
		s.applyPushes()
		s.engine.NoSleep, s.engine.Workers = s.config.NoSleep, s.config.Workers
		s.engine.Integrate(s.tickDuration(), gravity)
		s.catchOvershoots()
	}
	s.lastStage, s.reached, s.pushes = s.reached, integrateStage, s.pushes[:0]
	s.report()
}

// Refresh takes in the game's edits now, so that queries see the bodies that
// were spawned, moved or removed since the last tick. It costs a look at every
// body. Between [Integrate] and the tick's last system it does nothing.
func Refresh(world donburi.World) {
	if s := stateOf(world); !s.midTick() {
		s.takeIn()
		s.engine.Dismiss()
		s.report()
	}
}
