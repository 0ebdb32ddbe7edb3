package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// Broadphase boxes each body's path through the tick, apex and turning
// included, and pairs up the boxes that overlap. After it, [Pairs] can be read.
func Broadphase(game *ecs.ECS) {
	if s := enter(game, broadphaseStage); s != nil {
		s.engine.Broadphase()
	}
}

// Pair is two bodies that may meet in a tick.
type Pair struct{ A, B donburi.Entity }

// Pairs appends the pairs that [Broadphase] last found, in order of creation.
func Pairs(world donburi.World, dst []Pair) []Pair {
	for a, b := range stateOf(world).engine.Pairs {
		dst = append(dst, Pair{entityOf(a), entityOf(b)})
	}
	return dst
}
