package jointsolver

// Joints at the instant of an impact, and the travel of each kind.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/impact"
)

func TestAnImpactKeepsAngularMomentumAboutAHinge(t *testing.T) {
	const mass, inertia, arm, speed = 2.0, 30.0, 10.0, 7.0
	ground := impact.Body{}
	bob := impact.Body{Center: vec{X: arm}, Velocity: vec{X: 3, Y: speed}, InvMass: 1 / mass, InvInertia: 1 / inertia}
	var c ImpactConstraint
	c.Set(&Joint{Settings: Settings{Kind: Hinge, AnchorB: vec{X: -arm}}}, &ground, &bob, vec{}, vec{}, 100)
	c.Pass(&ground, &bob)
	spin := mass * speed * arm / (inertia + mass*arm*arm)
	impulse, _ := c.Impulse()
	if !(math.Abs(bob.Spin-spin) < 1e-9 && bob.Velocity.Distance(vec{Y: spin * arm}) < 1e-9 && impulse.Distance(vec{X: -3, Y: spin*arm - speed}.Scale(mass)) < 1e-9) {
		t.Errorf("the bob is %+v after the impulse %v, want a spin of %g", bob, impulse, spin)
	}
}

func TestOnlyWhatIsRigidOrAtItsLimitActsInAnImpact(t *testing.T) {
	rope := Settings{Kind: Distance, Limited: true, Max: 50}
	for name, c := range map[string]struct {
		settings        Settings
		at, speed, want float64
	}{
		"rod":                {Settings{Kind: Distance, Length: 50}, 50, -5, 0},
		"taut rope":          {rope, 50, 5, 0},
		"taut rope, closing": {rope, 50, -5, -5},
		"slack rope":         {rope, 40, 5, 5},
		"spring":             {Settings{Kind: Distance, Length: 50, Frequency: 100}, 50, 5, 5},
		"motor":              {Settings{Kind: Slider, Axis: vec{X: 1}, MaxForce: 1e9}, 50, 5, 5},
	} {
		ground, bob := impact.Body{}, impact.Body{Center: vec{X: c.at}, Velocity: vec{X: c.speed}, InvMass: 1}
		var joint ImpactConstraint
		if joint.Set(&Joint{Settings: c.settings}, &ground, &bob, vec{}, vec{}, 100) {
			joint.Pass(&ground, &bob)
		}
		if !(bob.Velocity.Distance(vec{X: c.want}) < 1e-9) {
			t.Errorf("%s: the velocity is %v, want %g", name, bob.Velocity, c.want)
		}
	}
}

func TestEachKindMeasuresItsOwnTravel(t *testing.T) {
	a, b := Frame{Angle: math.Pi / 2}, Frame{Center: vec{X: 3, Y: 4}, Angle: 2}
	turn := 2 - math.Pi/2 - 0.25
	for kind, want := range map[Kind]float64{
		Hinge: turn, Weld: turn, Ratchet: turn, Slider: 4, Wheel: 4, Distance: 5, Target: 5, Gear: 2 - 3*math.Pi/2 - 0.25, Pulley: 10 + 3*14,
	} {
		s := Settings{Kind: kind, Axis: vec{X: 1}, Angle: 0.25, Ratio: 3, PulleyA: vec{Y: -10}, PulleyB: vec{X: 3, Y: -10}}
		if got := s.Measure(a, b); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("kind %d has the travel %g, want %g", kind, got, want)
		}
	}
}
