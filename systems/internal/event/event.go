// Package event collects what happens in a tick, and puts it in an order that
// is the same on every machine: by time, and then by the serials of the things
// involved. Contacts, joints and characters add their events to one [Queue].
package event

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Kind says what happened.
type Kind uint8

// The kinds of event. Their values are part of the public API and of snapshots.
const (
	ContactBegan Kind = iota + 1
	ContactEnded
	SensorEntered
	SensorExited
	JointBroke
	Jumped
	Landed
	Crushed
	Broke
)

// Tile names a tile: its cell, and the game's kind for it.
type Tile struct {
	Column, Row, Kind int32
	// PerCell says that its cell has a touch of its own.
	PerCell bool
}

// SharesTouch reports whether touching t and touching other count as one touch.
func (t Tile) SharesTouch(other Tile) bool {
	return t == other || t.Kind == other.Kind && !t.PerCell && !other.PerCell
}

// Key orders events and contacts in a way that does not depend on where
// anything is stored: by two serials, and then by the child shapes.
type Key struct{ A, B, Children uint64 }

// Compare returns a negative number if k comes before other, and a positive one if after.
func (k Key) Compare(other Key) int {
	switch {
	case k.A != other.A:
		return cmp.Compare(k.A, other.A)
	case k.B != other.B:
		return cmp.Compare(k.B, other.B)
	}
	return cmp.Compare(k.Children, other.Children)
}

// Hash returns a number that looks random, and depends on k alone.
func (k Key) Hash() uint32 {
	return uint32((k.A*0x9E3779B97F4A7C15 ^ k.B*0xC2B2AE3D27D4EB4F + k.Children) * 0xD6E8FEB86659FD93 >> 32)
}

// Event is something that happened in a tick.
type Event struct {
	Kind           Kind
	Tile           Tile
	A, B           uint64 // the owners
	Time           float64
	Point, Normal  physics.Vec2
	Speed, Impulse float64
	// Key orders the events of one instant. Those with equal keys stay in the order of adding.
	Key Key
}

// Queue holds the events that are yet to be delivered. The zero value is empty.
type Queue struct {
	pending []Event
	order   []int32
}

// Add adds an event to this tick's or, between ticks, to the next one's.
func (q *Queue) Add(e Event) { q.pending = append(q.pending, e) }

// Reserve makes room for count events.
func (q *Queue) Reserve(count int) {
	table.Reserve(&q.pending, count)
	table.Reserve(&q.order, count)
}

// Capacity returns how many events there is room for.
func (q *Queue) Capacity() int { return cap(q.pending) }

// Len returns how many events there are.
func (q *Queue) Len() int { return len(q.pending) }

// Clear drops every event, and makes room for a few more than there were.
func (q *Queue) Clear() {
	count := len(q.pending)
	q.pending = q.pending[:0]
	if cap(q.pending) < count+count/8 {
		q.Reserve(count + count/4)
	}
}

// All yields the events in order of time and key.
func (q *Queue) All(yield func(*Event) bool) {
	q.order = q.order[:0]
	for i := range q.pending {
		q.order = append(q.order, int32(i))
	}
	slices.SortFunc(q.order, func(i, j int32) int {
		a, b := &q.pending[i], &q.pending[j]
		if a.Time != b.Time {
			return cmp.Compare(a.Time, b.Time)
		}
		return cmp.Or(a.Key.Compare(b.Key), int(i-j))
	})
	for _, i := range q.order {
		if !yield(&q.pending[i]) {
			return
		}
	}
}
