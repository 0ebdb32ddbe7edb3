package narrow_test

// The work on seams and sensors follows the shapes that it concerns.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
)

func compound(t *testing.T, parts ...physics.Shape) physics.Shape {
	shape, err := physics.Compound(parts...)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

// blocks returns squares of 16 in rows of some length, from the origin toward +x and +y.
func blocks(count, inRow int) (all []physics.Shape) {
	for i := range count {
		all = append(all, physics.Box(16, 16).Offset(float64(8+16*(i%inRow)), float64(8+16*(i/inRow))))
	}
	return all
}

func TestTheSearchForSeamsGrowsNoFasterThanTheShapesThatTouch(t *testing.T) {
	plank := func(w *enginetest.World, tiles int) {
		w.Spawn(enginetest.Dynamic(physics.Box(float64(16*tiles), 8)), enginetest.At(float64(8*tiles), -4))
	}
	for name, build := range map[string]func(w *enginetest.World, size int){
		"L shapes on one floor": func(w *enginetest.World, size int) {
			w.Spawn(enginetest.Static(physics.Box(1e5, 100)), enginetest.At(0, 50))
			shape := compound(t, physics.Box(24, 8).Offset(0, -4), physics.Box(8, 24).Offset(-8, -12))
			for i := range size {
				w.Spawn(enginetest.Dynamic(shape), enginetest.At(float64(40*i), 0))
			}
		},
		"a plank on one collider's blocks": func(w *enginetest.World, size int) {
			w.Spawn(enginetest.Static(compound(t, blocks(size, size)...)), enginetest.At(0, 0))
			plank(w, size)
		},
		"a plank on separate blocks": func(w *enginetest.World, size int) {
			for _, block := range blocks(size, size) {
				w.Spawn(enginetest.Static(block), enginetest.At(0, 0))
			}
			plank(w, size)
		},
		"a buried box": func(w *enginetest.World, size int) {
			side := math.Sqrt(float64(size))
			w.Spawn(enginetest.Static(compound(t, blocks(size, int(side))...)), enginetest.At(0, 0))
			w.Spawn(enginetest.Dynamic(physics.Box(16*side-4, 16*side-4)), enginetest.At(8*side, 8*side))
		},
	} {
		each := func(size int) float64 {
			w := enginetest.New(t)
			build(w, size)
			w.Run(1)
			return float64(w.SeamWork()) / float64(size)
		}
		if small, large := each(100), each(900); small == 0 || large > 1.5*small {
			t.Errorf("%s: %.1f looks for each of 100, and %.1f for each of 900", name, small, large)
		}
	}
}

func TestALongPlankSlidesOverSeamsAsOverOneFloor(t *testing.T) {
	slide := func(ground ...physics.Shape) float64 {
		w := enginetest.New(t)
		for _, shape := range ground {
			w.Spawn(enginetest.Static(shape), enginetest.At(0, 0))
		}
		plank := w.Spawn(enginetest.Dynamic(physics.Box(1600, 8)), body.State{Position: physics.Vec2{X: 810, Y: -3.9}, Velocity: physics.Vec2{X: 300}})
		w.Run(40)
		return w.StateOf(plank).Position.X - 810
	}
	want := slide(physics.Box(1920, 16).Offset(960, 8))
	for _, got := range []float64{slide(blocks(120, 120)...), slide(compound(t, blocks(120, 120)...))} {
		if math.Abs(got-want) > 1 {
			t.Errorf("it slid %g, and on one floor %g", got, want)
		}
	}
}

func sensorOf(def *edit.Def) *edit.Def {
	def.Sensor = true
	return def
}

func TestBodiesFarFromASensorsOutlineAreNotTested(t *testing.T) {
	w := enginetest.New(t)
	w.Settings.NoSleep = true
	w.Floor()
	for i := range 50 {
		w.Spawn(enginetest.Dynamic(physics.Circle(5)), enginetest.At(float64(12*i), -5))
		w.Spawn(sensorOf(enginetest.Static(physics.Circle(60))), enginetest.At(float64(12*i+3), -20))
	}
	w.Run(2)
	before := w.SensorTests()
	w.Run(60)
	if before < 400 || w.SensorTests() != before {
		t.Errorf("%d tests at first, and %d more in a second at rest", before, w.SensorTests()-before)
	}
}

func TestLeewayChangesNoEventAndNoState(t *testing.T) {
	play := func(forget bool) (log []event.Event, states []body.State) {
		w := enginetest.New(t)
		w.Floor()
		shapes := []physics.Shape{physics.Circle(6), physics.Box(24, 8), physics.Capsule(8, 20)}
		for i := range 90 {
			def := enginetest.Dynamic(shapes[i%3])
			def.Material.Restitution = 0.2 * float64(i%4)
			if i%10 == 9 { // it falls through the floor, turning
				def.Sensor, def.GravityScale = true, 0.01
			}
			w.Spawn(def, body.State{
				Position: physics.Vec2{X: float64(30*(i%6) + i%5), Y: float64(-20 - 30*(i/6))}, Velocity: physics.Vec2{X: float64(20 * (i%7 - 3))}, Spin: float64(i%5 - 2),
			})
			if i%3 == 0 {
				w.Spawn(sensorOf(enginetest.Static(shapes[i/3%3].Inflate(20))), enginetest.At(float64(4*i-90), float64(-10*(i%11))))
			}
		}
		for range 400 {
			if forget {
				clear(w.Contacts.Leeways)
			}
			w.Run(1)
		}
		return w.Log, w.Bodies.State
	}
	log, states := play(false)
	wantLog, wantStates := play(true)
	if len(log) < 1000 || !slices.Equal(log, wantLog) || !slices.Equal(states, wantStates) {
		t.Errorf("%d events with leeway and %d without, and they or the states differ", len(log), len(wantLog))
	}
}
