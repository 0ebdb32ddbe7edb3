package massratio_test

// Light bodies under, and in front of, heavy ones.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/report"
)

type vec = physics.Vec2

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// stack puts boxes of 20 with these masses on a floor, the lowest first, in a world without sleep.
func stack(t *testing.T, masses ...float64) (w *rig.World, boxes []edit.Object) {
	w = rig.New(t)
	w.Settings.NoSleep = true
	w.Floor()
	for i, mass := range masses {
		def := rig.Dynamic(physics.Box(20, 20))
		def.Mass = mass
		boxes = append(boxes, w.Spawn(def, rig.At(0, -10-20*float64(i))))
	}
	return w, boxes
}

func conditioned(w *rig.World, o edit.Object) bool {
	return w.Bodies.Status[o.Body].Is(body.Conditioned)
}

func TestLightBoxesCarryAHeavyOneAndGainNoWeight(t *testing.T) {
	for _, masses := range [][]float64{{1, 100}, {1, 1000}, {1, 1, 1, 1000}} {
		w, boxes := stack(t, masses...)
		w.Run(180)
		top, total := len(boxes)-1, 0.0
		for i, box := range boxes {
			total += masses[i]
			near(t, "a box's height", w.StateOf(box).Position.Y, -10-20*float64(i), 1)
			if got := conditioned(w, box); got != (i < top) {
				t.Errorf("of the masses %v, box %d is conditioned: %v", masses, i, got)
			}
		}
		var load float64
		w.Report.Touching(boxes[0].Collider, false, func(c report.Contact) { load = max(load, c.Force) })
		near(t, "the load on the floor, in weights", load/rig.Gravity, total, 0.5)
	}
}

func TestBoxesOfLikeMassOrUnderALighterOneAreLeftAlone(t *testing.T) {
	for _, masses := range [][]float64{{1, 1, 1}, {1, 7}, {1000, 1}} {
		w, boxes := stack(t, masses...)
		for range 30 {
			w.Run(1)
			if conditioned(w, boxes[0]) || conditioned(w, boxes[1]) {
				t.Fatalf("a box of the masses %v is conditioned", masses)
			}
		}
	}
}

func TestALightBoxIsNotShotAwayWhenItsLoadGoes(t *testing.T) {
	w, boxes := stack(t, 1, 1000)
	w.Run(120)
	w.Remove(boxes[1])
	for range 30 {
		w.Run(1)
		near(t, "the light box's height", w.StateOf(boxes[0]).Position.Y, -10, w.Lengths.Slop)
	}
	if conditioned(w, boxes[0]) {
		t.Error("it is still conditioned")
	}
}

func TestLightBoxesThatArePushedAlongKeepTheirMass(t *testing.T) {
	const acceleration = 20_000
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	def := rig.Dynamic(physics.Box(20, 20))
	def.Mass, def.Force = 100, vec{X: 102 * acceleration}
	heavy := w.Spawn(def, rig.At(0, 0))
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(20, 0))
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(40, 0))
	w.Run(12)
	want := acceleration * 12 * rig.Duration
	near(t, "the heavy box's speed", w.StateOf(heavy).Velocity.X, want, 0.002*want)
}
