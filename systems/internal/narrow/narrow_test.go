package narrow_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

func contactsOf(w *enginetest.World, a, b edit.Object) []contact.ID {
	return slices.Collect(w.Contacts.OfPair(a.Collider, b.Collider))
}

func TestANewContactGoesToTheSetThatItsGapAndSpeedCallFor(t *testing.T) {
	for name, c := range map[string]struct {
		gap, falling float64
		want         contact.Set
	}{
		"still and in touch":   {0, 0, contact.Resting},
		"deep":                 {-3, 0, contact.Resting},
		"in touch and closing": {0, 100, contact.Swept},
		"in touch and parting": {0, -100, contact.Swept},
		"within the margin":    {1, 0, contact.Swept},
		"about to land":        {5, 600, contact.Swept},
		"staying apart":        {5, 0, contact.Separated},
	} {
		// The ramp's bounds hold the ball, however far apart the two are.
		w := enginetest.New(t)
		up := vec(0, -1).Rotate(0.5)
		ramp := w.Spawn(enginetest.Static(physics.Box(200, 10)), body.State{Angle: 0.5})
		ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Position: up.Scale(10 + c.gap), Velocity: up.Scale(-c.falling)})
		w.Begin()
		id := contactsOf(w, ramp, ball)[0]
		var m manifold.Manifold
		w.Contacts.Load(id, &m)
		row := &w.Contacts.Rows[id]
		if row.Set != c.want || (w.Bodies.Status[ball.Body].Mode == body.Supported) != (c.want == contact.Resting) {
			t.Errorf("%s: the set is %d, want %d; the ball's mode is %d", name, row.Set, c.want, w.Bodies.Status[ball.Body].Mode)
		}
		if math.Abs(m.Gap-c.gap)+m.Normal.Distance(up)+math.Abs(m.Closing-c.falling)+math.Abs(row.Allowance-max(-c.gap, 0)) > 1e-9 {
			t.Errorf("%s: the manifold is %+v, and the allowance %g", name, m, row.Allowance)
		}
	}
}

func TestASpeculativeContactRestsOnlyBetweenSupportedBodies(t *testing.T) {
	for height, want := range map[float64]contact.Set{0: contact.Resting, 3: contact.Swept} {
		w := enginetest.New(t)
		w.Floor()
		a := w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(0, -5))
		b := w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(11, -5-height))
		w.Begin()
		id := contactsOf(w, a, b)[0]
		var m manifold.Manifold
		w.Contacts.Load(id, &m)
		if w.Contacts.Rows[id].Set != want || !m.Speculative {
			t.Errorf("with one box %g above the floor the set is %d, want %d", height, w.Contacts.Rows[id].Set, want)
		}
	}
}

func TestABoxSlidesOverSeamsWithoutCatching(t *testing.T) {
	w := enginetest.New(t)
	for i := range 20 {
		w.Spawn(enginetest.Static(physics.Box(16, 16)), enginetest.At(float64(16*i), 8))
	}
	def := enginetest.Dynamic(physics.Box(10, 10))
	def.Material.Friction = 0
	box := w.Spawn(def, body.State{Position: vec(0, -5), Velocity: vec(200, 0)})
	w.Run(60)
	state := w.StateOf(box)
	if state.Position.Distance(vec(200, -5)) > w.Lengths.Slop || state.Velocity.Distance(vec(200, 0)) > w.Lengths.Creep {
		t.Errorf("after a second the box is at %+v", state)
	}
}

func TestAOneWayPlatformLetsABodyUpAndHoldsItOnTop(t *testing.T) {
	w := enginetest.New(t)
	platform := enginetest.Static(physics.Box(100, 4))
	platform.Side = vec(0, -1)
	w.Spawn(platform, enginetest.At(0, 2))
	ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Position: vec(0, 20), Velocity: vec(0, -300)})
	w.Run(60)
	speed := math.Sqrt(300*300 - 2*enginetest.Gravity*25)
	if math.Abs(w.StateOf(ball).Position.Y+5) > w.Lengths.Slop || len(w.Log) != 1 || math.Abs(w.Log[0].Speed-speed) > 1e-6 {
		t.Errorf("the ball is at %+v after %+v, want one landing at %g", w.StateOf(ball), w.Log, speed)
	}
}

func TestASensorSeesABulletEnterAndLeaveWithinOneTick(t *testing.T) {
	const speed = 12000.0
	w := enginetest.New(t)
	w.Settings.Gravity = vec(0, 0)
	sensor := enginetest.Static(physics.Box(10, 100))
	sensor.Sensor = true
	bullet := w.Spawn(enginetest.Dynamic(physics.Circle(1)), body.State{Velocity: vec(speed, 0)})
	w.Spawn(sensor, enginetest.At(100, 0))
	w.Run(2)
	if len(w.Log) != 2 || w.StateOf(bullet).Velocity != vec(speed, 0) {
		t.Fatalf("the events are %+v, and the bullet is %+v", w.Log, w.StateOf(bullet))
	}
	for i, want := range []event.Event{{Kind: event.SensorEntered, Time: 94 / speed}, {Kind: event.SensorExited, Time: 106 / speed}} {
		got := w.Log[i]
		if got.Kind != want.Kind || math.Abs(got.Time-want.Time) > 1e-9 || got.A != 2 || got.B != 1 {
			t.Errorf("event %d is %+v, want kind %d at %g with the sensor first", i, got, want.Kind, want.Time)
		}
	}
}

func TestBodiesInFreeFlightThatMissEachOtherNeedNoContact(t *testing.T) {
	for offset, want := range map[float64]int{9: 1, 11: 0} {
		w := enginetest.New(t)
		w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Velocity: vec(3000, 0)})
		w.Spawn(enginetest.Dynamic(physics.Circle(5)), enginetest.At(25, offset))
		w.Begin()
		if w.Counts.Pairs != 1 || w.Contacts.Len() != want {
			t.Errorf("at an offset of %g, %d pairs have %d contacts, want %d", offset, w.Counts.Pairs, w.Contacts.Len(), want)
		}
	}
}

func TestACrowdBornOnOneSpotGetsOnlyASampleOfItsContacts(t *testing.T) {
	const count = 120
	w := enginetest.New(t)
	w.OnFault = nil // It would check each of the pairs after every stage.
	for i := range count {
		w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Position: vec(1, 0).Rotate(float64(i))})
	}
	w.Begin()
	if w.Counts.Pairs != count*(count-1)/2 || w.Contacts.Len() < count || w.Contacts.Len() > 8*count {
		t.Errorf("%d pairs have %d contacts", w.Counts.Pairs, w.Contacts.Len())
	}
}
