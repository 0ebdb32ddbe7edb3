// Package enginetest builds small worlds for the tests of the engine's packages,
// with no ECS. Such a world checks its invariants after every stage.
package enginetest

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// The settings with which a World begins.
const (
	Gravity  = 980.0 // toward +Y
	Duration = 1.0 / 60
)

// World is an engine of 100 units to a metre, and the settings of its next tick.
type World struct {
	*engine.World
	Settings engine.Settings
	// Log has the events of every tick so far.
	Log []event.Event
}

// New returns an empty world with gravity, in which a broken invariant fails the test.
func New(t testing.TB) *World {
	w := &World{World: engine.New(100), Settings: engine.Settings{Duration: Duration, Gravity: physics.Vec2{Y: Gravity}, Workers: 1}}
	w.Publish = func([]body.ID) {}
	w.OnFault = func(err error) { t.Fatal(err) }
	return w
}

// Static returns the definition of ground with a friction of 0.6.
func Static(shape physics.Shape) *edit.Def {
	return &edit.Def{ColliderDef: collider.Def{Shape: shape, Material: physics.Material{Friction: 0.6}, Filter: collider.Filter{In: 1}}}
}

// Dynamic returns that of a body of mass 1 which can turn.
func Dynamic(shape physics.Shape) *edit.Def {
	def := Static(shape)
	def.BodyDef = body.Def{Kind: body.Dynamic, Turns: true, GravityScale: 1, Mass: 1}
	return def
}

// At returns the state of something that stands still at a point.
func At(x, y float64) body.State { return body.State{Position: physics.Vec2{X: x, Y: y}} }

// Spawn adds an object whose owner is its serial.
func (w *World) Spawn(def *edit.Def, state body.State) edit.Object {
	return w.Add(w.LastSerial+1, def, state)
}

// Floor adds wide ground whose top is at y = 0.
func (w *World) Floor() edit.Object { return w.Spawn(Static(physics.Box(2e4, 100)), At(0, 50)) }

// Begin runs a tick up to the end of the narrowphase. It must follow Prepare and any pushes.
func (w *World) Begin() {
	w.Integrate(w.Settings)
	w.Broadphase()
	w.Narrowphase()
}

// Finish runs the rest of that tick.
func (w *World) Finish() {
	w.Rewind()
	w.Resolve()
	w.Workers.Stop()
	for e := range w.Events.All {
		w.Log = append(w.Log, *e)
	}
	w.Events.Clear()
}

// Run runs whole ticks.
func (w *World) Run(ticks int) {
	for range ticks {
		w.Prepare()
		w.Begin()
		w.Finish()
	}
}

// Near fails the test unless a number is within some distance of what it should be. NaN is near nothing.
func Near(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}
