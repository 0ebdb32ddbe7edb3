package restraint_test

import (
	"fmt"
	"testing"

	"github.com/tendon2d/tendon/physics"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
)

func TestALockedBodyKeepsItsAxisWhenStruckAcrossIt(t *testing.T) {
	w := rig.New(t)
	def := rig.Dynamic(physics.Box(20, 200))
	def.LockX, def.Turns = true, false
	door := w.Spawn(def, rig.At(0, 0))
	w.Lock(door, w.Lengths.Graze)
	start := rig.At(-100, 0)
	start.Velocity.X = 600
	ball := w.Spawn(rig.Dynamic(physics.Circle(5)), start)
	for tick := range 30 {
		w.Run(1)
		if got := w.Bodies.State[door.Body]; got.Position.X != 0 || got.Velocity.X != 0 {
			t.Fatalf("in tick %d the door is %+v, want it on x = 0", tick, got)
		}
	}
	rig.Near(t, "the x at which the door stops the ball", w.Bodies.State[ball.Body].Position.X, -15, 0.75)
}

func TestAFallingBodyGainsSpeedUpToItsLimit(t *testing.T) {
	const limit = 250.0
	w := rig.New(t)
	def := rig.Dynamic(physics.Circle(5))
	def.SpeedLimit = limit
	ball := w.Spawn(def, rig.At(0, 0))
	for tick := 1; tick <= 60; tick++ {
		w.Run(1)
		want := min(limit, rig.Gravity*rig.Duration*float64(tick))
		rig.Near(t, fmt.Sprintf("its speed after %d ticks", tick), w.Bodies.State[ball.Body].Velocity.Y, want, 1e-9)
	}
}
