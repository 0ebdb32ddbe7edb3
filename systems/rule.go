package systems

// Deciding each collision as it happens.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Collision is two solid shapes that have just met, and have not yet pushed each other.
// The rule of [SetContactRule] reads its first fields, and may change the last four.
type Collision struct {
	// A and B are the entities, in the same order as in an [Event].
	A, B donburi.Entity

	Time   float64      // seconds since the start of the tick
	Point  physics.Vec2 // in world coordinates
	Normal physics.Vec2 // a unit vector from A toward B
	Speed  float64      // how fast they approach along Normal, in units per second

	// Cell and TileKind identify the tile, if A is a tile map.
	Cell     components.Cell
	TileKind int32

	// Skip lets them pass through each other until they are apart again. There is then no event.
	Skip bool
	// Friction and Restitution start as those of the two materials together. A
	// Restitution above 1 adds speed, as a pinball bumper does.
	Friction, Restitution float64
	// SurfaceSpeed starts as the sum of the two entities' components of that name.
	SurfaceSpeed float64
}

// Other is like [Event.Other].
func (c *Collision) Other(entity donburi.Entity) (other donburi.Entity, ok bool) {
	return otherOf(c.A, c.B, entity)
}

// Match is like [Event.Match].
func (c *Collision) Match(world donburi.World, first, second donburi.IComponentType) (withFirst, withSecond *donburi.Entry, ok bool) {
	return matchPair(world, c.A, c.B, first, second)
}

// SetContactRule has a function decide each new contact between solid shapes before it acts,
// from the next tick on. It is called once for each touch, ricochets included, and what it
// chooses lasts until the shapes part. Nil removes the rule.
//
// The calls come on the goroutine that runs the tick, in an order that is the same on every
// machine. The rule may change your own components, and spawn or remove entities. An entity
// that it removes passes through all that it has yet to meet in that tick. It must not write
// Tendon's components, whose values in mid-tick mean little, nor keep the pointer.
//
// A snapshot holds what the rule has decided, but not the rule itself.
func SetContactRule(world donburi.World, rule func(*Collision)) {
	if rule == nil {
		bridge.Of(world).SetRule(nil)
		return
	}
	bridge.Of(world).SetRule(func(c *bridge.Collision) { rule((*Collision)(c)) })
}
