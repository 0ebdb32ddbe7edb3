package systems

// Reading what happened in the last tick.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// EventKind says what happened in an [Event].
type EventKind uint8

// These are the kinds of event. Every ContactBegan is followed by one ContactEnded,
// and every SensorEntered by one SensorExited. If an entity is removed, its
// contacts and overlaps end at the start of the next tick.
const (
	// ContactBegan means that two bodies started to touch. A bounce both begins and ends a contact.
	ContactBegan EventKind = iota + 1
	// ContactEnded means that they separated. A resting contact ends at the end of its last tick.
	ContactEnded
	// SensorEntered means that the body B entered the sensor A.
	SensorEntered
	// SensorExited means that the body B left the sensor A.
	SensorExited
	// JointBroke means that the joint A broke, or lost one of its bodies.
	JointBroke
	// Jumped means that the character A jumped. B is the ground or wall that it jumped from, if any.
	Jumped
	// Landed means that the character A landed on B.
	Landed
	// Crushed means that B squeezed the character A against something that does not give way.
	Crushed
	// Broke means that A, which is Breakable, gave way to B. If A is a tile map, the tile in Cell has been emptied.
	Broke
)

// String returns the name of k's constant.
func (k EventKind) String() string {
	names := [...]string{"ContactBegan", "ContactEnded", "SensorEntered", "SensorExited", "JointBroke", "Jumped", "Landed", "Crushed", "Broke"}
	if k < ContactBegan || int(k) > len(names) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return names[k-ContactBegan]
}

// Event is one thing that happened in a tick. Its entities may have been removed
// since then, so use [Event.Match], or check World.Valid before calling World.Entry.
type Event struct {
	Kind EventKind
	// A and B are the entities involved. In a contact, A is the tile map if there is
	// one, and otherwise the entity that was created first.
	A, B donburi.Entity

	Time    float64      // seconds since the start of the tick
	Point   physics.Vec2 // in world coordinates
	Normal  physics.Vec2 // a unit vector from A toward B
	Speed   float64      // how fast they approached along Normal, in units per second
	Impulse float64      // the impulse on B along Normal, in mass times speed

	// Cell and TileKind identify the tile, if A or B is a tile map. All the tiles of
	// one kind that a body touches count as one contact.
	Cell     components.Cell
	TileKind int32
}

// Other returns the event's other entity, and whether the given one is involved at all.
func (e Event) Other(entity donburi.Entity) (other donburi.Entity, ok bool) {
	return otherOf(e.A, e.B, entity)
}

func otherOf(a, b, entity donburi.Entity) (other donburi.Entity, ok bool) {
	switch entity {
	case a:
		return b, true
	case b:
		return a, true
	}
	return donburi.Null, false
}

// Match reports whether one of the event's entities has the component first and
// the other has second, and returns them in that order. A nil component matches
// any entity, and an entity that has been removed matches nothing. If both
// orders fit, A comes first.
func (e Event) Match(world donburi.World, first, second donburi.IComponentType) (withFirst, withSecond *donburi.Entry, ok bool) {
	return matchPair(world, e.A, e.B, first, second)
}

func matchPair(world donburi.World, one, other donburi.Entity, first, second donburi.IComponentType) (withFirst, withSecond *donburi.Entry, ok bool) {
	if !world.Valid(one) || !world.Valid(other) {
		return nil, nil, false
	}
	has := func(entry *donburi.Entry, component donburi.IComponentType) bool {
		return component == nil || entry.HasComponent(component)
	}
	a, b := world.Entry(one), world.Entry(other)
	switch {
	case has(a, first) && has(b, second):
		return a, b, true
	case has(b, first) && has(a, second):
		return b, a, true
	}
	return nil, nil, false
}

// Events returns the last tick's events in order of time. A paused tick has none.
// You may edit the world while you read them. The next tick reuses the slice.
func Events(world donburi.World) []Event { return bridge.Events[Event](bridge.Of(world)) }
