package floor_test

import (
	"fmt"
	"testing"

	"github.com/tendon2d/tendon/physics"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/floor"
)

func TestAPuckStopsWhereCoulombFrictionSaysAtAnyTickRate(t *testing.T) {
	const deceleration = 170.0
	velocity := physics.Vec2{X: 120, Y: -160}
	want := velocity.Scale(velocity.Length() / (2 * deceleration))
	for _, rate := range []int{20, 60, 144} {
		w := rig.New(t)
		w.Settings.Gravity, w.Settings.Duration = physics.Vec2{}, 1/float64(rate)
		start := rig.At(0, 0)
		start.Velocity = velocity
		puck := w.Spawn(rig.Dynamic(physics.Circle(5)), start)
		w.SetTopDown(puck, nil, floor.Friction{Sliding: deceleration})
		w.Run(2 * rate)
		if got := w.Bodies.State[puck.Body]; got.Position.Distance(want) > 1e-6 || got.Velocity != (physics.Vec2{}) {
			t.Errorf("at %d Hz the puck ends as %+v, want it still at %v", rate, got, want)
		}
	}
}

func TestOnlyThePartOfAPullThatExceedsFrictionMovesAPuck(t *testing.T) {
	const deceleration = 170.0
	for _, pull := range []float64{100, 300} {
		w := rig.New(t)
		w.Settings.Gravity = physics.Vec2{X: pull}
		puck := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(0, 0))
		w.SetTopDown(puck, nil, floor.Friction{Sliding: deceleration})
		w.Run(60)
		rig.Near(t, fmt.Sprintf("the puck's travel in a second under a pull of %g", pull), w.Bodies.State[puck.Body].Position.X, max(0, pull-deceleration)/2, 1e-6)
	}
}
