package jointsolver_test

// One joint with no world: its travel, its rows, an impact, and a pass of iteration.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const subStep = 1. / 240

func placed(at jointsolver.Frame, velocity, inverse direct.Vec) *jointsolver.Body {
	b := &jointsolver.Body{Last: velocity, Inverse: inverse}
	b.Place(at)
	return b
}

// afterImpact returns the velocity that an impact leaves to a body which is joined to the world.
func afterImpact(settings jointsolver.Settings, b *jointsolver.Body) direct.Vec {
	var c jointsolver.Constraint
	if !c.StartImpact(&jointsolver.Joint{Settings: settings}, placed(jointsolver.Frame{}, direct.Vec{}, direct.Vec{}), b, subStep, 100) {
		return b.Last
	}
	c.A, c.B = 0, 1
	// An impact needs a contact. This one is parting, and its body has nothing to do with the joint.
	cluster := impact.Cluster{
		Bodies: []impact.Body{
			{}, {Velocity: vec{X: b.Last[0], Y: b.Last[1]}, InvMass: b.Inverse[0], InvInertia: b.Inverse[2]}, {Velocity: vec{X: 1}, InvMass: 1},
		},
		Contacts: []impact.Contact{{A: 0, B: 2, Normal: vec{X: 1}, Count: 1}},
		Joints:   []*direct.Constraint{&c.Constraint},
		Meter:    100,
	}
	cluster.Solve(0, impact.Accuracy{Refinements: tuning.BouncyRefinements})
	after := &cluster.Bodies[1]
	return direct.Vec{after.Velocity.X, after.Velocity.Y, after.Spin}
}

func TestAnImpactKeepsAngularMomentumAboutAHinge(t *testing.T) {
	const mass, inertia, arm, speed = 2.0, 30.0, 10.0, 7.0
	bob := placed(jointsolver.Frame{Center: vec{X: arm}}, direct.Vec{3, speed}, direct.Vec{1 / mass, 1 / mass, 1 / inertia})
	got, spin := afterImpact(jointsolver.Settings{Kind: jointsolver.Hinge, AnchorB: vec{X: -arm}}, bob), mass*speed*arm/(inertia+mass*arm*arm)
	if !(math.Abs(got[2]-spin) < 1e-9 && math.Hypot(got[0], got[1]-spin*arm) < 1e-9) {
		t.Errorf("the bob's velocity is %v, want a spin of %g", got, spin)
	}
}

func TestOnlyWhatIsRigidStrongOrAtItsLimitActsInAnImpact(t *testing.T) {
	rope := jointsolver.Settings{Kind: jointsolver.Distance, Limited: true, Max: 50}
	for name, c := range map[string]struct {
		settings        jointsolver.Settings
		at, speed, want float64
	}{
		"rod":                {jointsolver.Settings{Kind: jointsolver.Distance, Length: 50}, 50, -5, 0},
		"taut rope":          {rope, 50, 5, 0},
		"taut rope, closing": {rope, 50, -5, -5},
		"slack rope":         {rope, 40, 5, 5},
		"spring":             {jointsolver.Settings{Kind: jointsolver.Distance, Length: 50, Frequency: 100}, 50, 5, 5},
		"linear spring":      {jointsolver.Settings{Kind: jointsolver.Weld, LinearFrequency: 100}, 0, 5, 5},
		"friction":           {jointsolver.Settings{Kind: jointsolver.Motor, MaxForce: 100}, 50, 5, 5},
		"strong motor":       {jointsolver.Settings{Kind: jointsolver.Slider, Axis: vec{X: 1}, Speed: 2, MaxForce: 1e9}, 50, 5, 2},
		"weak motor":         {jointsolver.Settings{Kind: jointsolver.Slider, Axis: vec{X: 1}, Speed: 2, MaxForce: 1e-6}, 50, 5, 5},
	} {
		got := afterImpact(c.settings, placed(jointsolver.Frame{Center: vec{X: c.at}}, direct.Vec{c.speed}, direct.Vec{1, 1}))
		if !(math.Hypot(got[0]-c.want, got[1]) < 1e-9) {
			t.Errorf("%s: the velocity is %v, want %g", name, got, c.want)
		}
	}
}

func TestEachKindMeasuresItsOwnTravel(t *testing.T) {
	a, b := jointsolver.Frame{Angle: math.Pi / 2}, jointsolver.Frame{Center: vec{X: 3, Y: 4}, Angle: 2}
	turn := 2 - math.Pi/2 - 0.25
	for kind, want := range map[jointsolver.Kind]float64{
		jointsolver.Hinge: turn, jointsolver.Weld: turn, jointsolver.Ratchet: turn, jointsolver.Motor: turn, jointsolver.Slider: 4, jointsolver.Wheel: 4, jointsolver.Distance: 5, jointsolver.Target: 5, jointsolver.Gear: 2 - 3*math.Pi/2 - 0.25, jointsolver.Pulley: 10 + 3*14,
	} {
		s := jointsolver.Settings{Kind: kind, Axis: vec{X: 1}, Angle: 0.25, Ratio: 3, PulleyA: vec{Y: -10}, PulleyB: vec{X: 3, Y: -10}}
		if got := s.Measure(a, b); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("kind %d has the travel %g, want %g", kind, got, want)
		}
	}
}

func TestTheRowOfEachTravelIsItsDerivative(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() vec { return vec{X: 10 * r.NormFloat64(), Y: 10 * r.NormFloat64()} }
	body := func() *jointsolver.Body {
		return placed(jointsolver.Frame{Center: point(), Centroid: point(), Angle: r.NormFloat64()}, direct.Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}, direct.Vec{1, 1, 1})
	}
	after := func(b *jointsolver.Body, seconds float64) jointsolver.Frame {
		return jointsolver.Frame{Center: b.Center.AddScaled(vec{X: b.Last[0], Y: b.Last[1]}, seconds), Centroid: b.Centroid, Angle: b.Angle + b.Last[2]*seconds}
	}
	for kind, row := range map[jointsolver.Kind]int{jointsolver.Hinge: 2, jointsolver.Weld: 2, jointsolver.Motor: 2, jointsolver.Slider: 2, jointsolver.Wheel: 2, jointsolver.Distance: 0, jointsolver.Gear: 0, jointsolver.Pulley: 0, jointsolver.Ratchet: 0} {
		for range 20 {
			j := jointsolver.Joint{Settings: jointsolver.Settings{Kind: kind, Limited: true, AnchorA: point(), AnchorB: point(), Axis: point().Unit(), Ratio: 2.5, PulleyA: point(), PulleyB: point()}}
			a, b := body(), body()
			var c jointsolver.Constraint
			c.Start(&j, a, b, subStep)
			want := (j.Measure(after(a, 1e-6), after(b, 1e-6)) - j.Measure(after(a, -1e-6), after(b, -1e-6))) / 2e-6
			if got := c.Rows[row].Velocity(&a.Last, &b.Last); !(math.Abs(got-want) < 1e-6) {
				t.Fatalf("kind %d travels at %g, want %g", kind, got, want)
			}
		}
	}
}

func TestAPassOfIterationLocksASliderAndAppliesItsFriction(t *testing.T) {
	ground, block := placed(jointsolver.Frame{}, direct.Vec{}, direct.Vec{}), placed(jointsolver.Frame{}, direct.Vec{30, 40}, direct.Vec{0.5, 0.5, 0.1})
	var c jointsolver.Constraint
	c.Start(&jointsolver.Joint{Settings: jointsolver.Settings{Kind: jointsolver.Slider, Axis: vec{X: 1}, MaxForce: 240}}, ground, block, subStep)
	c.SetLaws(&jointsolver.Step{H: subStep, PerH: 1 / subStep, Meter: 100, Kick: 1, Rigidity: direct.Rigidity{Linear: math.Inf(1), Angular: math.Inf(1)}}, ground, block)
	a, b := kernel.Body{}, kernel.Body{VX: 30, VY: 40, InvMass: 0.5, InvInertia: 0.1}
	c.WarmStart(&a, &b, ground, block)
	c.Iterate(&a, &b, ground, block, 0)
	if v := jointsolver.Velocity(&b); !(math.Hypot(v[0]-29.5, v[1]) < 0.01) { // friction takes 240·h/2
		t.Errorf("the velocity is %v", v)
	}
}
