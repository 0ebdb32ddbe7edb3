package systems

// The system that finds which bodies may collide.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Broadphase puts a bounding box round each body's path through the tick,
// including the top of its arc and its rotation, and finds the pairs of boxes
// that overlap. Once it has run, you can read them with [Pairs].
func Broadphase(game *ecs.ECS) { bridge.Of(game.World).Broadphase() }

// Pair is two bodies that may collide in a tick.
type Pair struct{ A, B donburi.Entity }

// Pairs appends the pairs that [Broadphase] last found, in order of creation.
func Pairs(world donburi.World, dst []Pair) []Pair { return bridge.Pairs(bridge.Of(world), dst) }
