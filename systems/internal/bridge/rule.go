package bridge

// Calling the game's rule for contacts, and checking what it answers.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/narrow"
)

// Collision has the fields of systems.Collision.
type Collision = struct {
	A, B                                donburi.Entity
	Time                                float64
	Point, Normal                       physics.Vec2
	Speed                               float64
	Cell                                components.Cell
	TileKind                            int32
	Skip                                bool
	Friction, Restitution, SurfaceSpeed float64
}

// ruleState is the game's rule for contacts.
type ruleState struct {
	next, present func(*Collision)      // for the next tick, and for this one
	ask           func(*narrow.Meeting) // World.ask, bound once
	collision     Collision
}

// SetRule sets the rule for the ticks to come, or with nil removes it.
func (w *World) SetRule(rule func(*Collision)) {
	w.rule.next = rule
	if w.rule.ask == nil {
		w.rule.ask = w.ask
	}
}

// HasRule reports whether the next tick has a rule.
func (w *World) HasRule() bool { return w.rule.next != nil }

// beginRule returns the rule of the tick that is beginning as the engine takes it, or nil.
func (w *World) beginRule() func(*narrow.Meeting) {
	w.rule.present = w.rule.next
	if w.rule.present == nil {
		return nil
	}
	return w.rule.ask
}

func (w *World) ask(m *narrow.Meeting) {
	a, b, values, c := donburi.Entity(m.A), donburi.Entity(m.B), &m.Values, &w.rule.collision
	if !w.Entities.Alive(a) || !w.Entities.Alive(b) { // the game has removed it in mid-tick
		m.Skip = true
		return
	}
	*c = Collision{
		A: a, B: b, Time: m.Time, Point: m.Point, Normal: m.Normal, Speed: m.Speed, Cell: cellOf(m.Tile), TileKind: m.Tile.Kind,
		Friction: values[contact.SetsFriction], Restitution: values[contact.SetsRestitution], SurfaceSpeed: values[contact.SetsSurfaceSpeed],
	}
	offered := *c
	w.tick.asking = true
	w.rule.present(c)
	w.tick.asking = false
	if w.tap.Tap != nil {
		w.tap.Answered(offered, *c)
	}
	m.Skip = c.Skip
	w.takeAnswer(a, "Friction", c.Friction, 0, maxFactor, &values[contact.SetsFriction])
	w.takeAnswer(a, "Restitution", c.Restitution, 0, maxFactor, &values[contact.SetsRestitution])
	w.takeAnswer(a, "SurfaceSpeed", c.SurfaceSpeed, -2*MaxSpeed, 2*MaxSpeed, &values[contact.SetsSurfaceSpeed])
}

// takeAnswer stores a value that the rule has set, or queues a fault and leaves the one that was offered.
func (w *World) takeAnswer(entity donburi.Entity, field string, x, low, high float64, into *float64) {
	if x >= low && x <= high {
		*into = x + 0
	} else {
		w.faults = append(w.faults, Fault{entity, "SetContactRule", fmt.Sprint(x), mustBeFrom("a Collision's "+field, low, high)})
	}
}
