package engine

// Turning what each contact did into events for pairs of bodies.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	ContactBegan EventKind = iota + 1
	ContactEnded
	SensorEntered
	SensorExited
	JointBroke
	Jumped
	Landed
	Crushed
)

// Event is something that happened in a tick. A and B are owners.
type Event struct {
	Kind           EventKind
	Tile           Tile
	A, B           uint64
	Time           float64
	Point, Normal  physics.Vec2
	Speed, Impulse float64
	// Key orders the events of one instant. Those with equal keys stay as they were announced.
	Key impact.Key
}

// transition is a contact starting or ceasing to touch.
type transition struct {
	contact        *contact
	touching       bool
	time           float64
	point, normal  physics.Vec2
	speed, impulse float64
}

// Events returns those of the last tick, in order of time.
func (w *World) Events() []Event { return w.events }

// Announce adds an event to this tick's, or between ticks, to the next one's.
func (w *World) Announce(event Event) { w.pending = append(w.pending, event) }

func (w *World) begin(c *contact, t float64, point physics.Vec2, speed, impulse float64) {
	c.touching, c.changedAt = true, max(t, c.changedAt)
	w.transitions = append(w.transitions, transition{c, true, c.changedAt, point, c.normal, speed, impulse})
}

func (w *World) end(c *contact, t float64, point physics.Vec2) {
	c.touching, c.changedAt = false, max(t, c.changedAt)
	w.transitions = append(w.transitions, transition{contact: c, time: c.changedAt, point: point, normal: c.normal})
}

// tellAll makes the tick's events.
func (w *World) tellAll() {
	w.order = sortStably(w.order, w.transitions, func(a, b *transition) int {
		if a.time != b.time {
			return cmp.Compare(a.time, b.time)
		}
		return byKey(a.contact, b.contact)
	})
	for _, i := range w.order {
		w.tell(&w.transitions[i])
	}
	w.order = sortStably(w.order, w.pending, byTimeAndKey)
	for _, i := range w.order {
		w.events = append(w.events, w.pending[i])
	}
	w.pending, w.transitions = w.pending[:0], w.transitions[:0]
}

func byTimeAndKey(a, b *Event) int {
	if a.Time != b.Time {
		return cmp.Compare(a.Time, b.Time)
	}
	return a.Key.Compare(&b.Key)
}

// sortStably returns the indices of items in their order, reusing order.
func sortStably[T any](order []int32, items []T, compare func(a, b *T) int) []int32 {
	order = order[:0]
	for i := range items {
		order = append(order, int32(i))
	}
	slices.SortFunc(order, func(i, j int32) int {
		if by := compare(&items[i], &items[j]); by != 0 {
			return by
		}
		return int(i - j)
	})
	return order
}

// tell announces a transition, unless the same two bodies touch at another
// pair of pieces of the same sort.
func (w *World) tell(change *transition) {
	c := change.contact
	if c.changedAt = 0; c.told == change.touching {
		return
	}
	c.told = change.touching
	for next := c.link.contacts; next != nil; next = next.next {
		if next != c && next.told && next.sensor == c.sensor && next.tile.Label == c.tile.Label {
			return
		}
	}
	event := Event{
		Kind: ContactEnded, Tile: c.tile, A: c.a.Owner, B: c.b.Owner, Time: change.time,
		Point: change.point, Normal: change.normal, Speed: change.speed, Impulse: change.impulse,
		Key: c.link.key(),
	}
	// A body that gains or loses a tile map changes sides. Its old touch must still end before the new one begins.
	event.Key.A, event.Key.B = min(event.Key.A, event.Key.B), max(event.Key.A, event.Key.B)
	if c.sensor {
		if event.Kind = SensorExited; c.b.Def.Sensor {
			event.A, event.B, event.Normal = event.B, event.A, event.Normal.Neg()
		}
	}
	if change.touching {
		event.Kind--
	}
	w.Announce(event)
}
