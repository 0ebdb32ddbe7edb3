package group_test

// Chains, stars and loops: what a group must hold whatever the masses.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

func TestAWhippingChainNeitherStretchesNorGainsEnergy(t *testing.T) {
	t.Parallel()
	for _, style := range styles {
		for _, c := range []struct{ links, weight float64 }{{30, 1}, {30, 100}, {5, 1000}, {150, 10}} {
			t.Run(fmt.Sprint(style, c), func(t *testing.T) {
				t.Parallel()
				m, length := rig.NewMechanism(t), 16*c.links
				hang(m, chain(m, style, int(c.links), vec{X: 1}, 1), vec{X: length}, c.weight)
				drop := (c.weight + c.links/2) * rig.Gravity * length
				m.RunFor(5, func() {
					_, stretch := m.Gaps()
					if _, energy := m.Energy(); !(stretch < 0.02*length && energy < 0.01*drop) {
						t.Fatalf("stretch %g of %g, energy gained %g of %g", stretch, length, energy, drop)
					}
				})
			})
		}
	}
}

func TestAddedInertiaDoesNotDampASwing(t *testing.T) {
	t.Parallel()
	for _, style := range styles {
		m, along := rig.NewMechanism(t), vec{Y: 1}.Rotate(0.5)
		hang(m, chain(m, style, 30, along, 1), along.Scale(480), 1000)
		_, before := m.Energy()
		m.RunFor(10)
		_, after := m.Energy()
		if swing := 1015 * rig.Gravity * 480 * (1 - along.Y); !(math.Abs(after-before) < 0.01*swing) {
			t.Errorf("%s: the energy changed by %g of %g", style, after-before, swing)
		}
	}
}

func TestAChainPulledBeyondItsLengthStaysCalm(t *testing.T) {
	t.Parallel()
	for _, style := range styles {
		for _, pull := range []float64{1, 1.01, 1.5, 5} {
			m, end := rig.NewMechanism(t), vec{X: 320}
			m.Join(jointsolver.Hinge, chain(m, style, 20, vec{X: 1}, 100), body.World, end, end, func(s *settings) { s.AnchorB.X *= pull })
			m.RunFor(6)
			widest, _ := m.Gaps()
			kinetic, _ := m.Energy()
			// It may still hum like a string, but no faster than a fall of half a unit.
			if speed := math.Sqrt(2 * kinetic / 119); !(speed < math.Sqrt(rig.Gravity) && widest < 0.1+16*(pull-1)*1.3) {
				t.Errorf("%s pulled to %g: speed %g, widest gap %g", style, pull, speed, widest)
			}
		}
	}
}

func TestRedundantJointsShareTheLoad(t *testing.T) {
	m := rig.NewMechanism(t)
	shelf := m.Part(vec{}, 6, 100)
	for range 3 {
		m.Join(jointsolver.Weld, body.World, shelf, vec{X: -10}, vec{X: -10})
	}
	m.RunFor(1)
	for _, id := range m.Links {
		if j := &m.Joints.Rows[id]; !(j.Force.Distance(vec{Y: -2 * rig.Gravity}) < 1 && math.Abs(j.Torque+20*rig.Gravity) < 10) {
			t.Errorf("force %v, torque %g", j.Force, j.Torque)
		}
	}
}

func TestABalancedHubWithManySpokesStaysStill(t *testing.T) {
	const spokes = 120
	m := rig.NewMechanism(t)
	hub := m.Part(vec{}, 6, 1200)
	axle := m.Join(jointsolver.Hinge, body.World, hub, vec{}, vec{})
	for i := range spokes {
		at := vec{X: 200}.Rotate(2 * math.Pi * float64(i) / spokes)
		m.Join(jointsolver.Weld, hub, m.Part(at, 1, 32), at, at)
	}
	m.RunFor(0.5)
	kinetic, _ := m.Energy()
	if force, weight := m.Joints.Rows[axle].Force, (spokes+6)*rig.Gravity; !(kinetic < 1e-3 && force.Distance(vec{Y: -weight}) < 1e-4*weight) {
		t.Errorf("the kinetic energy is %g, and the axle carries %v of %g", kinetic, force, weight)
	}
}

func TestTheCentreOfMassOfATumblingChainFollowsItsParabola(t *testing.T) {
	m := rig.NewMechanism(t)
	last := m.Part(vec{}, 1, 20)
	for i := 1.0; i < 4; i++ {
		next := m.Part(vec{X: 16 * i}, 1, 20)
		m.Join(jointsolver.Hinge, last, next, vec{X: 16*i - 8}, vec{X: 16*i - 8})
		last = next
	}
	m.Bodies.State[last].Velocity = vec{X: 40, Y: -400}
	m.RunFor(1)
	var center vec
	for _, id := range m.Parts {
		center = center.AddScaled(m.Bodies.State[id].Position, 0.25)
	}
	if want := (vec{X: 24 + 10, Y: -100 + rig.Gravity/2}); !(center.Distance(want) < 1e-9) {
		t.Errorf("it is at %v, want %v", center, want)
	}
}
