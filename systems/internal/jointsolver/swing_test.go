package jointsolver

// Pendulums and springs against theory.

import (
	"math"
	"testing"
)

func TestAPendulumKeepsItsSwing(t *testing.T) {
	for _, rate := range []float64{30, 60, 144, 240} {
		for _, start := range []float64{5 * math.Pi / 180, math.Pi / 3} {
			for _, kind := range []Kind{Hinge, Distance} {
				r, at := newRig(gravity), vec{Y: 200}.Rotate(start)
				r.rate = rate
				bob := r.body(at, 1, 2)
				if kind == Hinge {
					at = vec{}
				}
				r.join(kind, 0, bob, vec{}, at)
				r.run(10, nil)
				amplitude := 0.0
				r.run(3, func() { amplitude = max(amplitude, math.Acos(r.frames[bob].Center.Unit().Y)) })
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
			r := newRig(0)
			j := r.join(Slider, r.body(vec{}, 3, 10), r.body(vec{}, 7, 10), vec{}, vec{})
			j.Frequency, j.DampingRatio, j.Rest = frequency, damping, 10
			var x [4]float64
			every := math.Round(10/frequency) / 60
			for i := range x {
				r.run(every, nil)
				x[i] = j.Travel - 10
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
		r := newRig(0)
		j := r.join(Slider, 0, r.body(vec{}, 7, 10), vec{}, vec{})
		j.Frequency, j.Rest = frequency, 10
		if r.run(0.5, nil); !(math.Abs(j.Travel-10) < 1e-3) {
			t.Errorf("%g Hz: travel %g", frequency, j.Travel)
		}
	}
}
