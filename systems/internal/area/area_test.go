package area_test

import (
	"fmt"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
)

// addArea adds a square of side 2,000 whose top is at y = 0.
func addArea(w *rig.World, def area.Def) {
	sensor := rig.Static(physics.Box(2000, 2000))
	sensor.Sensor = true
	w.SetArea(w.Spawn(sensor, rig.At(0, 1000)), &def)
}

func TestAFieldAddsToGravityOrReplacesItOnlyInside(t *testing.T) {
	for replace, gravity := range map[bool]float64{false: rig.Gravity, true: 0} {
		w := rig.New(t)
		addArea(w, area.Def{Field: area.Field{Acceleration: physics.Vec2{X: 200}, Scope: area.Scope{ReplaceGravity: replace}}})
		inside := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(0, 100))
		outside := w.Spawn(rig.Dynamic(physics.Circle(5)), rig.At(5000, 100))
		w.Run(60)
		if got, want := w.Bodies.State[inside.Body].Position, (physics.Vec2{X: 100, Y: 100 + gravity/2}); got.Distance(want) > 1e-9 {
			t.Errorf("replacing gravity %t: the ball inside is at %v, want %v", replace, got, want)
		}
		if got, want := w.Bodies.State[outside.Body].Position, (physics.Vec2{X: 5000, Y: 100 + rig.Gravity/2}); got.Distance(want) > 1e-9 {
			t.Errorf("replacing gravity %t: the ball outside is at %v, want %v", replace, got, want)
		}
	}
}

func TestARaftDisplacesItsOwnMass(t *testing.T) {
	const width, height, density = 100.0, 20.0, 0.002
	for _, share := range []float64{0.25, 0.5, 0.75} {
		w := rig.New(t)
		addArea(w, area.Def{Water: area.Water{Density: density, Drag: 4}})
		def := rig.Dynamic(physics.Box(width, height))
		def.Mass = share * density * width * height
		raft := w.Spawn(def, rig.At(0, 0))
		w.Run(900)
		rig.Near(t, fmt.Sprintf("the depth of a raft of %g times the water's density", share), w.Bodies.State[raft.Body].Position.Y+height/2, share*height, 0.1)
	}
}
