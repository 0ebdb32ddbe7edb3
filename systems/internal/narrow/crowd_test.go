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

func TestTwoBoxesNearlyInLineInACrowdMeetAlongTheirSides(t *testing.T) {
	const side, tilt, gap = 40.0, 0.04, 1.0
	for flags, want := range map[body.Flags]uint8{0: 1, body.InCrowd: 2} {
		w := enginetest.New(t)
		// The upper box's lowest corner is just past the end of the lower one's top, so the two corners are nearest.
		corner := physics.V(-side/2-tilt*gap/2, -side/2-gap)
		lower := w.Spawn(enginetest.Dynamic(physics.Box(side, side)), body.State{})
		upper := w.Spawn(enginetest.Dynamic(physics.Box(side, side)), body.State{Position: corner.Add(physics.V(side/2, -side/2).Rotate(-tilt)), Angle: -tilt})
		for i := range tuning.CrowdBodies {
			w.Spawn(enginetest.Dynamic(physics.Circle(1)), enginetest.At(1000+10*float64(i), 0))
		}
		w.Integrate(w.Settings)
		w.Bodies.Status[lower.Body].Flags |= flags
		w.Bodies.Status[upper.Body].Flags |= flags
		w.Broadphase()
		w.Narrowphase()
		var m manifold.Manifold
		w.Contacts.Load(w.Contacts.Pairs.Get(lower.Collider, upper.Collider), &m)
		if m.Count != want {
			t.Fatalf("with the flags %b the manifold has %d points, want %d", flags, m.Count, want)
		}
		enginetest.Near(t, "the gap", m.Gap, gap, 0.01)
		if want == 2 {
			enginetest.Near(t, "the wider gap", max(m.Gaps[0], m.Gaps[1]), gap+side*math.Sin(tilt), 0.01)
		}
	}
}
