package bridge

// What a game can read of a tick beside the components: pairs, contacts, events, poses and totals.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/report"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Pairs appends the pairs that the broadphase last found.
func Pairs[P ~struct{ A, B donburi.Entity }](w *World, dst []P) []P {
	for a, b := range w.engine.Report.Pairs {
		dst = append(dst, P{donburi.Entity(a), donburi.Entity(b)})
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
	w.engine.Report.Contacts(w.tick.unresolved(), func(c report.Contact) { dst = append(dst, C(contactOf(&c))) })
	for _, c := range w.touchingDeformables(donburi.Null) {
		dst = append(dst, C(c))
	}
	return dst
}

// Touching appends one entity's contacts, with that entity as A.
func Touching[C ~Contact](w *World, entity donburi.Entity, dst []C) []C {
	w.engine.Report.Touching(w.objectOf(entity).Collider, w.tick.unresolved(), func(c report.Contact) {
		if c.B == uint64(entity) {
			c.A, c.B = c.B, c.A
			surface.Flip(&c.Manifold)
		}
		dst = append(dst, C(contactOf(&c)))
	})
	if entity != donburi.Null {
		for _, c := range w.touchingDeformables(entity) {
			dst = append(dst, C(c))
		}
	}
	return dst
}

func contactOf(c *report.Contact) Contact {
	return Contact{donburi.Entity(c.A), donburi.Entity(c.B), c.Manifold, c.Force, c.Sensor, cellOf(c.Tile), c.Tile.Kind}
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
type Event = EventOf[event.Kind]

// Events returns the last tick's events without copying them. The constraint ensures that E has their layout.
func Events[E ~EventOf[Kind], Kind ~uint8](w *World) []E { return Retype[E](w.events) }

// publishEvents takes the tick's events from the engine.
func (w *World) publishEvents() {
	queue := &w.engine.Events
	w.events = w.events[:0]
	for e := range queue.All {
		if e.Kind != event.Broke || w.applyBreak(e) {
			w.addEvent(e)
		}
	}
	queue.Clear()
	// With the same room as the engine's list, this one grows only when that does.
	if cap(w.events) < queue.Capacity() {
		w.events = append(make([]Event, 0, queue.Capacity()), w.events...)
	}
}

func (w *World) addEvent(e *event.Event) {
	w.events = append(w.events, Event{
		e.Kind, donburi.Entity(e.A), donburi.Entity(e.B), e.Time, e.Point, e.Normal, e.Speed, e.Impulse, cellOf(e.Tile), e.Tile.Kind,
	})
}

// Asleep reports whether an entity has a body that is asleep.
func (w *World) Asleep(entity donburi.Entity) bool {
	if liquids := w.Fluid(); liquids != nil && liquids.Asleep(entity) {
		return true
	}
	if w.hasParts() {
		entity = w.Owner(entity)
	}
	return w.engine.Bodies.Status[w.objectOf(entity).Body].Sleep == body.Asleep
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
	if entry.HasComponent(components.Attached) {
		return w.drawPart(entry, now, fraction)
	}
	o := w.objectOf(entry.Entity())
	if state := &w.engine.Bodies.State[o.Body]; o.Body == body.World || state.Position != now.Position || state.Angle != ValueOf(entry, components.Rotation) {
		return now
	}
	var shift physics.Vec2
	if ch := w.engine.Characters.Of(o.Body); ch != nil && w.engine.Colliders.Pending(w.engine.Colliders.First(o.Body))&collider.Teleported == 0 {
		shift = ch.Shift
	}
	return w.engine.Report.Between(o.Body, shift, max(fraction, 0))
}

// drawPart is DrawPose for a part, whose own components give the pose now. It stays on its root as that is drawn.
func (w *World) drawPart(entry *donburi.Entry, now physics.Pose, fraction float64) physics.Pose {
	m := w.mountOf(entry)
	if m.linkage != linked || m.disabled {
		return now
	}
	frame, at := DrawPose(w.Donburi.Entry(m.root), fraction), m.placement()
	return at.On(frame, frame.Rotation.Angle())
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
	sum := sim.Report.Totals(sim.Forces.Gravity)
	return Stats{
		Tick: sim.Bodies.Clock.Tick, Bodies: sim.Objects, Awake: sim.Counts.Awake, Pairs: sim.Counts.Pairs,
		Contacts: sim.Counts.Contacts, Joints: len(sim.Joints.All()) - sim.Joints.Locks, Impacts: sim.Counts.Impacts, Parked: sim.Counts.Parked,
		KineticEnergy: sum.KineticEnergy, PotentialEnergy: sum.PotentialEnergy, Energy: sum.KineticEnergy + sum.PotentialEnergy,
		Momentum: sum.Momentum, AngularMomentum: sum.AngularMomentum,
	}
}
