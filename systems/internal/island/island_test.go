package island_test

// What sleeps, when, and what wakes with it.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type vec = physics.Vec2

const sleepTicks = int(tuning.SleepTime / rig.Duration)

func crate(w *rig.World, x, y float64) edit.Object {
	return w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(x, y))
}

func join(w *rig.World, a, b edit.Object, settings jointsolver.Settings) {
	w.SetJoint(0, w.LastSerial+1, [2]body.ID{a.Body, b.Body}, &joint.Def{Settings: settings})
}

func expect(t *testing.T, w *rig.World, want body.Sleep, objects ...edit.Object) {
	t.Helper()
	for i, o := range objects {
		if got := w.Bodies.Status[o.Body].Sleep; got != want {
			t.Errorf("after tick %d, body %d of those given has the Sleep %d, want %d", w.Bodies.Clock.Tick, i, got, want)
		}
	}
}

func TestABodySleepsAfterSleepTimeAndThenKeepsEveryBit(t *testing.T) {
	w := rig.New(t)
	w.Floor()
	box := crate(w, 0, -10)
	w.Run(sleepTicks - 1)
	expect(t, w, body.Awake, box)
	w.Run(3)
	expect(t, w, body.Asleep, box)
	want := body.State{Position: w.StateOf(box).Position, Angle: w.StateOf(box).Angle}
	w.Run(10)
	if got := w.StateOf(box); got != want || w.Counts.Awake != 0 {
		t.Errorf("it is %+v with %d awake, want %+v", got, w.Counts.Awake, want)
	}
}

func TestAnIslandWaitsForItsLastBodyAndOthersDoNot(t *testing.T) {
	w := rig.New(t)
	w.Floor()
	lower, apart := crate(w, 0, -10), crate(w, 100, -10)
	w.Run(sleepTicks / 2)
	upper := crate(w, 0, -30)
	w.Run(sleepTicks - 2)
	expect(t, w, body.Asleep, apart)
	expect(t, w, body.Awake, lower, upper)
	w.Run(sleepTicks)
	expect(t, w, body.Asleep, lower, upper)
}

func TestWakingSpreadsThroughContactsAndJointsButNotGroundOrSensors(t *testing.T) {
	w := rig.New(t)
	w.Floor()
	lower, upper, tied, apart := crate(w, 0, -10), crate(w, 0, -30), crate(w, 100, -10), crate(w, 50, -10)
	join(w, lower, tied, jointsolver.Settings{Kind: jointsolver.Distance, Length: 100})
	def := rig.Dynamic(physics.Box(60, 4))
	def.Sensor, def.GravityScale = true, 0
	sensor := w.Spawn(def, rig.At(25, -10))
	w.Run(3 * sleepTicks)
	expect(t, w, body.Asleep, lower, upper, tied, apart, sensor)

	w.Bodies.Wake(upper.Body)
	if woken := w.Islands.Wake(); len(woken) != 3 {
		t.Errorf("the bodies %v woke, want three", woken)
	}
	expect(t, w, body.Awake, lower, upper, tied)
	expect(t, w, body.Asleep, apart, sensor)

	w.Islands.WakeAll()
	w.Islands.Wake()
	expect(t, w, body.Awake, apart, sensor)
}

// Each body stays well within Lengths.Still for SleepTime, so only its island's facts can keep it awake.
func TestWhatWouldGoOnMovingStaysAwakeHoweverSlow(t *testing.T) {
	const slow = 1e-3
	floating := func(w *rig.World, state body.State, damping float64) edit.Object {
		def := rig.Dynamic(physics.Circle(5))
		def.GravityScale, def.LinearDamping = 0, damping
		return w.Spawn(def, state)
	}
	hung := func(w *rig.World, motorSpeed float64) edit.Object {
		box := crate(w, 0, 0)
		join(w, edit.Object{}, box, jointsolver.Settings{Kind: jointsolver.Hinge, MaxForce: 1e6, Speed: motorSpeed})
		return box
	}
	for name, c := range map[string]struct {
		want  body.Sleep
		build func(*rig.World) edit.Object
	}{
		"floating": {body.Asleep, func(w *rig.World) edit.Object { return floating(w, body.State{}, 0) }},
		"drifting": {body.Awake, func(w *rig.World) edit.Object { return floating(w, body.State{Velocity: vec{X: slow}}, 0) }},
		"damped":   {body.Asleep, func(w *rig.World) edit.Object { return floating(w, body.State{Velocity: vec{X: slow}}, 1) }},
		"spinning": {body.Awake, func(w *rig.World) edit.Object { return floating(w, body.State{Spin: slow}, 0) }},
		"braked":   {body.Asleep, func(w *rig.World) edit.Object { return hung(w, 0) }},
		"driven":   {body.Awake, func(w *rig.World) edit.Object { return hung(w, slow) }},
		"falling": {body.Awake, func(w *rig.World) edit.Object {
			w.Settings.Gravity.Y = slow
			return crate(w, 0, 0)
		}},
		"carried": {body.Awake, func(w *rig.World) edit.Object {
			def := rig.Static(physics.Box(100, 20))
			def.Kind = body.Kinematic
			w.Spawn(def, body.State{Position: vec{Y: 10}, Velocity: vec{X: slow}})
			return crate(w, 0, -10)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := rig.New(t)
			o := c.build(w)
			w.Run(3 * sleepTicks)
			expect(t, w, c.want, o)
		})
	}
}

func TestASleepingStackFallsFreelyWhenItsGroundGoes(t *testing.T) {
	w := rig.New(t)
	floor := w.Floor()
	lower, upper := crate(w, 0, -10), crate(w, 0, -30)
	w.Run(2 * sleepTicks)
	expect(t, w, body.Asleep, lower, upper)
	w.Remove(floor)
	w.Run(30)
	if got, want := w.StateOf(upper).Velocity.Y, 30*rig.Duration*rig.Gravity; !(math.Abs(got-want) < 0.01*want) {
		t.Errorf("the upper crate falls at %g, want %g", got, want)
	}
}
