package jointsolver_test

// Pendulums, springs and motors against theory.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

type vec = physics.Vec2

func weightless(t *testing.T) *rig.Mechanism {
	m := rig.NewMechanism(t)
	m.Settings.Gravity = vec{}
	return m
}

func TestAPendulumKeepsItsSwing(t *testing.T) {
	for _, rate := range []float64{30, 60, 144, 240} {
		for _, start := range []float64{5 * math.Pi / 180, math.Pi / 3} {
			for _, kind := range []jointsolver.Kind{jointsolver.Hinge, jointsolver.Distance} {
				m, at := rig.NewMechanism(t), vec{Y: 200}.Rotate(start)
				m.Settings.Duration = 1 / rate
				bob := m.Part(at, 1, 2)
				if kind == jointsolver.Hinge {
					at = vec{}
				}
				m.Join(kind, body.World, bob, vec{}, at)
				m.RunFor(10)
				amplitude := 0.0
				m.RunFor(3, func() { amplitude = max(amplitude, math.Acos(m.Bodies.State[bob].Position.Unit().Y)) })
				if share := amplitude / start; !(share > 0.99 && share < 1.005) {
					t.Errorf("kind %d from %.2f at %g Hz keeps %g", kind, start, rate, share)
				}
			}
		}
	}
}

// Three samples of e^(-ζωt)·cos(ωt√(1-ζ²)+φ) obey x₂ = p·x₁ - q·x₀, with q = e^(-2ζω·dt)
// and p = 2√q·cos(ω√(1-ζ²)·dt), so four give ω and ζ.
func TestASpringHasItsFrequencyAndDamping(t *testing.T) {
	for _, frequency := range []float64{1, 4, 10} {
		for _, damping := range []float64{0, 0.1, 0.7} {
			m := weightless(t)
			j := m.Join(jointsolver.Slider, m.Part(vec{}, 3, 10), m.Part(vec{}, 7, 10), vec{}, vec{}, func(s *jointsolver.Settings) {
				s.Frequency, s.DampingRatio, s.Rest = frequency, damping, 10
			})
			var x [4]float64
			every := math.Round(10/frequency) / 60
			for i := range x {
				m.RunFor(every)
				x[i] = m.Joints.Rows[j].Travel - 10
			}
			det := x[1]*x[1] - x[0]*x[2]
			p, q := (x[1]*x[2]-x[0]*x[3])/det, (x[2]*x[2]-x[1]*x[3])/det
			decay := -math.Log(q) / 2 / every
			omega := math.Hypot(decay, math.Acos(p/2/math.Sqrt(q))/every)
			if f, z := omega/2/math.Pi, decay/omega; !(math.Abs(f/frequency-1) < 0.01 && math.Abs(z-damping) < 0.015*damping+1e-4) {
				t.Errorf("asked for %g Hz and %g, got %g and %g", frequency, damping, f, z)
			}
		}
	}
}

func TestASpringTooStiffForTheStepComesToRest(t *testing.T) {
	for _, frequency := range []float64{60, 1e3, 1e6} {
		m := weightless(t)
		j := m.Join(jointsolver.Slider, body.World, m.Part(vec{}, 7, 10), vec{}, vec{}, func(s *jointsolver.Settings) { s.Frequency, s.Rest = frequency, 10 })
		linear := m.Part(vec{X: 6, Y: 8}, 7, 10)
		m.Join(jointsolver.Weld, body.World, linear, vec{}, vec{X: 6, Y: 8}, func(s *jointsolver.Settings) { s.LinearFrequency = frequency })
		m.RunFor(0.5)
		if travel, at := m.Joints.Rows[j].Travel, m.Bodies.State[linear].Position; !(math.Abs(travel-10) < 1e-3 && at.Length() < 1e-3) {
			t.Errorf("%g Hz: the slider's travel is %g, and the weld is open by %v", frequency, travel, at)
		}
	}
}

func TestAMotorAcceleratesWithItsForceAndStopsAtItsLimit(t *testing.T) {
	m := weightless(t)
	j := m.Join(jointsolver.Slider, body.World, m.Part(vec{}, 2, 10), vec{}, vec{}, func(s *jointsolver.Settings) {
		s.Speed, s.MaxForce = 50, 200
		s.Limited, s.Max = true, 60
	})
	// It reaches 50 after half a second and 12.5 units.
	for _, want := range []float64{12.5, 37.5, 60} {
		m.RunFor(0.5)
		if got := &m.Joints.Rows[j]; !(math.Abs(got.Travel-want) < 0.01) || got.Driving != (want < 60) {
			t.Errorf("the travel is %g, want %g; it is driving: %v", got.Travel, want, got.Driving)
		}
	}
}
