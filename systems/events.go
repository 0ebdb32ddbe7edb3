package systems

// What happened in the last tick.

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// EventKind says what an [Event] is.
type EventKind uint8

// The kinds of event. Every begin has one end, and every enter one exit, even
// if an entity is removed: that is reported at the start of the next tick.
const (
	// ContactBegan is two bodies coming into touch. A bounce is a begin and an end.
	ContactBegan = EventKind(engine.ContactBegan)
	// ContactEnded is their parting. Resting contact ends at the end of its last tick.
	ContactEnded = EventKind(engine.ContactEnded)
	// SensorEntered is the body B coming into the sensor A.
	SensorEntered = EventKind(engine.SensorEntered)
	// SensorExited is its leaving.
	SensorExited = EventKind(engine.SensorExited)
	// JointBroke is the joint A breaking, or losing a body.
	JointBroke = EventKind(engine.JointBroke)
	// Jumped is the character A jumping, from B if it had ground or a wall.
	Jumped = EventKind(engine.Jumped)
	// Landed is the character A landing on B.
	Landed = EventKind(engine.Landed)
	// Crushed is the character A being squeezed by B against something that does not give way.
	Crushed = EventKind(engine.Crushed)
)

// String returns the name of k's constant.
func (k EventKind) String() string {
	names := [...]string{"ContactBegan", "ContactEnded", "SensorEntered", "SensorExited", "JointBroke", "Jumped", "Landed", "Crushed"}
	if k < ContactBegan || int(k) > len(names) {
		return fmt.Sprintf("EventKind(%d)", uint8(k))
	}
	return names[k-ContactBegan]
}

// Event is one thing that happened. An entity that it names may have been
// removed since: use [Event.Match], or check World.Valid before World.Entry.
type Event struct {
	Kind EventKind
	// A and B are the entities. In a contact, A is the tile map if there is one,
	// and otherwise the older.
	A, B donburi.Entity

	Time    float64      // seconds into the tick
	Point   physics.Vec2 // in the world
	Normal  physics.Vec2 // a unit vector from A toward B
	Speed   float64      // units per second at which they closed along Normal
	Impulse float64      // that B took along Normal, in mass times speed

	// Cell and TileKind name the tile, if A or B is a tile map. A body touches
	// all the tiles of one kind as one thing.
	Cell     components.Cell
	TileKind int32
}

// Other returns the entity that the given one met, and whether the event involves it at all.
func (e Event) Other(entity donburi.Entity) (other donburi.Entity, ok bool) {
	switch entity {
	case e.A:
		return e.B, true
	case e.B:
		return e.A, true
	}
	return donburi.Null, false
}

// Match reports whether one of the event's entities has the component first and
// the other has second, and returns them in that order. A nil component matches
// any entity, and an entity that has been removed matches nothing. If both
// orders fit, A comes first.
func (e Event) Match(world donburi.World, first, second donburi.IComponentType) (withFirst, withSecond *donburi.Entry, ok bool) {
	if !world.Valid(e.A) || !world.Valid(e.B) {
		return nil, nil, false
	}
	has := func(entry *donburi.Entry, component donburi.IComponentType) bool {
		return component == nil || entry.HasComponent(component)
	}
	switch a, b := world.Entry(e.A), world.Entry(e.B); {
	case has(a, first) && has(b, second):
		return a, b, true
	case has(b, first) && has(a, second):
		return b, a, true
	}
	return nil, nil, false
}

// Events returns the last tick's events in order of time; none if it was
// paused. The world may be edited while they are read. The slice is reused by
// the next tick.
func Events(world donburi.World) []Event { return stateOf(world).events }

func (s *state) publishEvents() {
	s.events = slices.Grow(s.events, cap(s.engine.Events()))
	for _, e := range s.engine.Events() {
		s.events = append(s.events, eventOf(&e))
	}
}

func eventOf(e *engine.Event) Event {
	return Event{
		Kind: EventKind(e.Kind), A: donburi.Entity(e.A), B: donburi.Entity(e.B), Time: e.Time,
		Point: e.Point, Normal: e.Normal, Speed: e.Speed, Impulse: e.Impulse, Cell: cellOf(e.Tile), TileKind: e.Tile.Label,
	}
}
