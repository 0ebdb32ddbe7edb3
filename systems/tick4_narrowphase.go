package systems

// The system that finds the contacts.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Narrowphase builds the contact manifolds of the pairs that touch or are close
// at the start of the tick, and decides which pairs are in resting contact. Once
// it has run, you can read [Contacts] and call [DisableContact].
func Narrowphase(game *ecs.ECS) { bridge.Of(game.World).Narrowphase() }

// DisableContact lets two bodies pass through each other for this tick. Call it
// from a system listed between [Narrowphase] and [Rewind]; elsewhere it panics.
// A body that can move takes its parts with it.
func DisableContact(world donburi.World, a, b donburi.Entity) { bridge.Of(world).DisableContact(a, b) }
