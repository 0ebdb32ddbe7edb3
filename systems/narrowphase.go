package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Narrowphase builds the manifolds of the pairs that touch or are near as the
// tick begins, and decides which are in resting contact. After it, [Contacts]
// can be read and [DisableContact] called.
func Narrowphase(game *ecs.ECS) {
	if s := enter(game, narrowphaseStage); s != nil {
		s.engine.Narrowphase()
	}
}

// DisableContact lets two bodies pass through each other for this tick. Call it
// from a system listed between [Narrowphase] and [Rewind].
func DisableContact(world donburi.World, a, b donburi.Entity) {
	s := stateOf(world)
	if s.reached != narrowphaseStage {
		panic("systems: DisableContact was called after " + s.reached.String() + "; call it from a system listed between Narrowphase and Rewind")
	}
	if bodyA, bodyB := s.bodyOf(a), s.bodyOf(b); bodyA != nil && bodyB != nil && !s.paused {
		s.engine.Disable(bodyA, bodyB)
	}
}
