package narrow_test

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// The two bodies are in no crowd yet, but their manifold would last into one.
func TestAFarCornerIsAContactPointWhereManyBodiesMove(t *testing.T) {
	const side, tilt = 40.0, 0.1 // the far corner is 4 above the near one
	for others, want := range map[int]uint8{0: 1, tuning.CrowdBodies: 2} {
		w := enginetest.New(t)
		lower := w.Spawn(enginetest.Dynamic(physics.Box(2*side, side)), body.State{})
		height := side/2 + side/2*(math.Cos(tilt)+math.Sin(tilt))
		upper := w.Spawn(enginetest.Dynamic(physics.Box(side, side)), body.State{Position: physics.V(0, -height), Angle: tilt})
		for i := range others {
			w.Spawn(enginetest.Dynamic(physics.Circle(1)), enginetest.At(1000+10*float64(i), 0))
		}
		w.Begin()
		var m manifold.Manifold
		w.Contacts.Load(w.Contacts.Pairs.Get(lower.Collider, upper.Collider), &m)
		if m.Count != want {
			t.Fatalf("with %d other bodies the manifold has %d points, want %d", others, m.Count, want)
		}
		if want == 2 {
			enginetest.Near(t, "the wider gap", max(m.Gaps[0], m.Gaps[1]), side*math.Sin(tilt), 1e-9)
		}
	}
}
