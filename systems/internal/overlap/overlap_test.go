package overlap_test

// Bodies that are born overlapping.

import (
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
)

type vec = physics.Vec2

func weightless(t *testing.T) *rig.World {
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	return w
}

func TestTwoBodiesPartAboutTheirCentreOfMassAndGainNoSpeed(t *testing.T) {
	w := weightless(t)
	def := rig.Dynamic(physics.Circle(10))
	light := w.Spawn(def, rig.At(0, 0))
	def.Mass = 3
	heavy := w.Spawn(def, rig.At(19, 0))
	w.Run(10)
	a, b := w.StateOf(light), w.StateOf(heavy)
	rig.Near(t, "the light body's place", a.Position.X, -0.75, 0.02)
	rig.Near(t, "the heavy body's place", b.Position.X, 19.25, 0.02)
	rig.Near(t, "their speeds", a.Velocity.Length()+b.Velocity.Length(), 0, 1e-3)
}

func TestABodyLeavesTheGroundAtThePushOutSpeed(t *testing.T) {
	const depth = 8
	w := weightless(t)
	w.Floor()
	box := w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, depth-10))
	for tick := 1.0; tick <= 20; tick++ {
		w.Run(1)
		rig.Near(t, "its depth", w.StateOf(box).Position.Y+10, max(0, depth-tick*w.Lengths.PushOut*rig.Duration), 0.02)
		rig.Near(t, "its speed", w.StateOf(box).Velocity.Length(), 0, 1e-3)
	}
}

func TestABodyIsNotShiftedIntoAWall(t *testing.T) {
	w := weightless(t)
	w.Floor()
	lower := w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, -10))
	upper := w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, -25))
	for range 40 {
		w.Run(1)
		rig.Near(t, "the lower box's height", w.StateOf(lower).Position.Y, -10, 0.02)
	}
	rig.Near(t, "the upper box's height", w.StateOf(upper).Position.Y, -30, w.Lengths.Slop)
}

func TestBodiesBornAtOnePointFanOutUntilNoneOverlaps(t *testing.T) {
	w := weightless(t)
	var balls []edit.Object
	for range 12 {
		balls = append(balls, w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(0, 0)))
	}
	w.Run(180)
	for i, ball := range balls {
		state := w.StateOf(ball)
		rig.Near(t, "a ball's speed, as a share of that of the push", state.Velocity.Length()/w.Lengths.PushOut, 0, 0.05)
		rig.Near(t, "a ball's distance from the point", state.Position.Length(), 0, 35) // in single file it would reach 55
		for _, other := range balls[:i] {
			rig.Near(t, "an overlap", max(0, 10-state.Position.Distance(w.StateOf(other).Position)), 0, w.Lengths.Slop)
		}
	}
}
