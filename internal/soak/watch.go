package main

// The promises that are checked after every tick.

import (
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// meeting is two entities that have begun to touch and not ended.
type meeting struct {
	low, high donburi.Entity
	sensed    bool
	sensor    donburi.Entity // as two sensors may each see the other
	tileKind  int32
}

type watcher struct {
	*game
	open   map[meeting]bool
	begins int
	solids []solid
}

func newWatcher(g *game) *watcher { return &watcher{game: g, open: map[meeting]bool{}} }

func (w *watcher) check() error {
	for _, fault := range w.faults {
		if fault.Component != "Material" && fault.Component != "Joint" { // the game spoils one, and joins what it has just spoiled or removed
			return fmt.Errorf("a value went bad: %w", fault)
		}
	}
	if err := w.checkEvents(); err != nil {
		return err
	}
	for entry := range w.actors.Iter(w.World) {
		if actor.Get(entry).Role == extra {
			points := w.pointsOf(entry)
			if i := slices.IndexFunc(points, func(p physics.Vec2) bool { return !inRoom(p) }); i >= 0 {
				return fmt.Errorf("extra %d, with %v, has point %d of %d at %v", actor.Get(entry).Number, entry.Archetype().Layout(), i, len(points), points[i])
			}
		}
		if actor.Get(entry).Role != thing || isBroken(entry) {
			continue
		}
		body, name := systems.BodyOf(entry), actor.Get(entry).Number
		if !finite(body.Center.X, body.Center.Y, body.Velocity.X, body.Velocity.Y, body.AngularVelocity) {
			return fmt.Errorf("thing %d is not finite: %+v", name, body)
		}
		if !inRoom(body.Center) {
			return fmt.Errorf("thing %d, a %v, has crossed a wall: %+v", name, components.Shape.GetValue(entry), body)
		}
	}
	return w.checkPassing()
}

func inRoom(point physics.Vec2) bool {
	return math.Abs(point.X) <= halfWidth+wallThickness/2 && math.Abs(point.Y) <= halfHeight+wallThickness/2
}

func finite(numbers ...float64) bool {
	for _, x := range numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return false
		}
	}
	return true
}

func (w *watcher) checkEvents() error {
	last := 0.0
	for _, e := range systems.Events(w.World) {
		if !finite(e.Time, e.Point.X, e.Point.Y, e.Normal.X, e.Normal.Y, e.Speed, e.Impulse) || e.Time < last {
			return fmt.Errorf("an event is not finite, or out of order: %+v", e)
		}
		last = e.Time
		begins, ends := e.Kind == systems.ContactBegan || e.Kind == systems.SensorEntered, e.Kind == systems.ContactEnded || e.Kind == systems.SensorExited
		if !begins && !ends {
			continue
		}
		m := meeting{low: min(e.A, e.B), high: max(e.A, e.B), tileKind: e.TileKind}
		if e.Kind == systems.SensorEntered || e.Kind == systems.SensorExited {
			m.sensed, m.sensor = true, e.A
		}
		if w.open[m] == begins {
			return fmt.Errorf("a second begin, or an end with no begin: %+v", e)
		}
		if delete(w.open, m); begins {
			w.open[m] = true
			w.begins++
		}
	}
	for m := range w.open {
		if !w.World.Valid(m.low) || !w.World.Valid(m.high) {
			return fmt.Errorf("an entity was removed, and its contact has not ended: %+v", m)
		}
	}
	return nil
}

// finish removes every thing, which must end every contact.
func (w *watcher) finish() error {
	w.begin(0, 0)
	for _, entity := range slices.Concat(w.things, w.parts, w.extras) {
		w.World.Remove(entity)
	}
	w.Update()
	if err := w.checkEvents(); err != nil || len(w.open) == 0 {
		return err
	}
	return fmt.Errorf("%d contacts never ended", len(w.open))
}
