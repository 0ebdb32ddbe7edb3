package restraint_test

import (
	"math"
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
	if got := w.Bodies.State[ball.Body].Position.X; math.Abs(got+15) > 0.75 {
		t.Errorf("the ball is at x = %g, want it stopped by the door at -15", got)
	}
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
		if got := w.Bodies.State[ball.Body].Velocity.Y; math.Abs(got-want) > 1e-9 {
			t.Fatalf("after %d ticks it falls at %g, want %g", tick, got, want)
		}
	}
}
