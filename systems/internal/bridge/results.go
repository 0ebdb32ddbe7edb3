package bridge

// What a game can read of a tick beside the components: pairs, contacts, events, poses and totals.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Pairs appends the pairs that the broadphase last found.
func Pairs[P ~struct{ A, B donburi.Entity }](w *World, dst []P) []P {
	for a, b := range w.engine.Pairs {
		dst = append(dst, P{entityOf(a), entityOf(b)})
	}
	return dst
}

// Contact has the fields of systems.Contact.
type Contact = struct {
	A, B donburi.Entity
	physics.Manifold
	Force    float64
	Sensor   bool
	Cell     components.Cell
	TileKind int32
}

// Contacts appends the solid contacts that touch or nearly do.
func Contacts[C ~Contact](w *World, dst []C) []C {
	w.engine.Contacts(w.tick.unresolved(), func(c engine.Contact) bool {
		dst = append(dst, C(contactOf(&c)))
		return true
	})
	return dst
}

// Touching appends one entity's contacts, with that entity as A.
func Touching[C ~Contact](w *World, entity donburi.Entity, dst []C) []C {
	if b := w.bodyOf(entity); b != nil {
		w.engine.Touching(b, w.tick.unresolved(), func(c engine.Contact) bool {
			if c.B == b {
				c.A, c.B = c.B, c.A
				surface.Flip(&c.Manifold)
			}
			dst = append(dst, C(contactOf(&c)))
			return true
		})
	}
	return dst
}

func contactOf(c *engine.Contact) Contact {
	return Contact{entityOf(c.A), entityOf(c.B), c.Manifold, c.Force, c.Sensor, cellOf(c.Tile), c.Tile.Label}
}

// EventOf has the fields of systems.Event, with any type for its kind.
type EventOf[Kind ~uint8] = struct {
	Kind           Kind
	A, B           donburi.Entity
	Time           float64
	Point, Normal  physics.Vec2
	Speed, Impulse float64
	Cell           components.Cell
	TileKind       int32
}

// Event is an event as a World stores it.
type Event = EventOf[engine.EventKind]

// Events returns the last tick's events without copying them. The constraint ensures that E has their layout.
func Events[E ~EventOf[Kind], Kind ~uint8](w *World) []E { return Retype[E](w.events) }

func (w *World) publishEvents(events []engine.Event) {
	// With the same room as the engine's list, this one grows only when that does.
	w.events = slices.Grow(w.events[:0], cap(events))
	for i := range events {
		e := &events[i]
		w.events = append(w.events, Event{
			e.Kind, donburi.Entity(e.A), donburi.Entity(e.B), e.Time, e.Point, e.Normal, e.Speed, e.Impulse, cellOf(e.Tile), e.Tile.Label,
		})
	}
}

// Asleep reports whether an entity has a body that is asleep.
func (w *World) Asleep(entity donburi.Entity) bool {
	b := w.bodyOf(entity)
	return b != nil && b.Asleep()
}

// DrawPose returns an entity's pose a fraction of the way through the last tick,
// or its present pose if the game has moved it since.
func DrawPose(entry *donburi.Entry, fraction float64) physics.Pose {
	now := PoseOf(entry)
	if entry == nil || !entry.Valid() || !(fraction < 1) {
		return now
	}
	w := Find(entry.World)
	if w == nil || w.tick.paused {
		return now
	}
	b := w.bodyOf(entry.Entity())
	if b == nil || b.Position != now.Position || b.Angle != ValueOf(entry, components.Rotation) {
		return now
	}
	return b.Between(max(fraction, 0))
}

// Stats has the fields of systems.TickStats.
type Stats = struct {
	Tick                                                    uint64
	Bodies, Awake, Pairs, Contacts, Joints, Impacts, Parked int
	KineticEnergy, PotentialEnergy, Energy                  float64
	Momentum                                                physics.Vec2
	AngularMomentum                                         float64
}

// Stats returns the last tick's counts, and sums over the dynamic bodies.
func (w *World) Stats() Stats {
	sim := w.engine
	stats := Stats{
		Tick: sim.Tick, Bodies: sim.Counts.Bodies, Awake: sim.Counts.Awake, Pairs: sim.Counts.Pairs,
		Contacts: sim.Counts.Contacts, Joints: len(sim.Joints()), Impacts: sim.Counts.Impacts, Parked: sim.Counts.Parked,
	}
	w.summed = w.summed[:0]
	for _, b := range sim.Bodies() {
		if b != nil && b.Def.Kind == engine.Dynamic {
			w.summed = append(w.summed, b)
		}
	}
	// The order decides the rounding, and ids differ in a restored world.
	slices.SortFunc(w.summed, func(a, b *engine.Body) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, b := range w.summed {
		body := b.Mechanics()
		stats.KineticEnergy += body.KineticEnergy()
		stats.PotentialEnergy -= float64(body.Mass * b.Def.GravityScale * sim.Gravity.Dot(body.Center))
		stats.Momentum = stats.Momentum.Add(body.Momentum())
		stats.AngularMomentum += body.AngularMomentum(physics.Vec2{})
	}
	stats.Energy = stats.KineticEnergy + stats.PotentialEnergy
	return stats
}
