package report_test

// What a game reads of small worlds whose answers are known.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/report"
)

type vec = physics.Vec2

func TestTotalsSumOnlyTheDynamicBodies(t *testing.T) {
	w := rig.New(t)
	w.Floor()
	lift := rig.Static(physics.Box(10, 10))
	lift.Kind = body.Kinematic
	w.Spawn(lift, body.State{Velocity: vec{X: 9}})
	disc := rig.Dynamic(physics.Circle(10))
	disc.Mass, disc.GravityScale = 2, 0.5 // its inertia is 100
	w.Spawn(disc, body.State{Position: vec{X: 5, Y: -40}, Velocity: vec{X: 3, Y: 4}, Spin: 2})
	block := rig.Dynamic(physics.Box(4, 4))
	block.Turns = false
	w.Spawn(block, body.State{Position: vec{Y: -100}, Velocity: vec{X: -1}})

	sum := w.Report.Totals(vec{Y: 10})
	rig.Near(t, "the kinetic energy", sum.KineticEnergy, 25+200+0.5, 1e-9)
	rig.Near(t, "the potential energy", sum.PotentialEnergy, 400+1000, 1e-9)
	rig.Near(t, "the error in the momentum", sum.Momentum.Distance(vec{X: 5, Y: 8}), 0, 1e-9)
	rig.Near(t, "the angular momentum", sum.AngularMomentum, 2*(5*4+40*3)+200-100, 1e-9)
}

func TestBetweenBlendsTheLastTickAndAShiftBeforeIt(t *testing.T) {
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	ball := w.Spawn(rig.Dynamic(physics.Circle(5)), body.State{Velocity: vec{X: 60}, Spin: 6})
	w.Run(3)
	for _, fraction := range []float64{0, 0.25, 1} {
		pose := w.Report.Between(ball.Body, vec{Y: -8}, fraction)
		rig.Near(t, "the error in the position", pose.Position.Distance(vec{X: 2 + fraction, Y: 8 * (1 - fraction)}), 0, 1e-9)
		rig.Near(t, "the angle", pose.Rotation.Angle(), 0.1*(2+fraction), 1e-9)
	}
}

// The owners are 1 for the floor, 2 and 3 for a stack, 4 for a sensor round its top, and 5 for a box far away.
func stackInSensor(t *testing.T) (w *rig.World, top int32) {
	w = rig.New(t)
	w.Floor()
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, -10))
	top = w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, -30)).Collider
	zone := rig.Static(physics.Circle(3))
	zone.Sensor = true
	w.Spawn(zone, rig.At(0, -40))
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(1e5, 0))
	return w, top
}

func TestContactsHaveTheirLoadsAndPointsAwakeOrAsleep(t *testing.T) {
	for _, ticks := range []int{25, 90} {
		w, _ := stackInSensor(t)
		w.Run(ticks)
		var got []report.Contact
		w.Report.Contacts(false, func(c report.Contact) { got = append(got, c) })
		if len(got) != 2 {
			t.Fatalf("after %d ticks the contacts are %+v, want two", ticks, got)
		}
		for i, c := range got {
			if c.A != uint64(i+1) || c.B != uint64(i+2) || c.Sensor || c.Manifold.Count != 2 {
				t.Errorf("contact %d is %+v", i, c)
			}
			rig.Near(t, "the force", c.Force, float64(2-i)*rig.Gravity, 0.02*rig.Gravity)
			rig.Near(t, "the error in the normal", c.Manifold.Normal.Distance(vec{Y: -1}), 0, 1e-3)
			for k, x := range []float64{-10, 10} {
				rig.Near(t, "the error in a point", c.Manifold.Points[k].Position.Distance(vec{X: x, Y: -20 * float64(i)}), 0, w.Lengths.Slop)
			}
		}
	}
}

func TestTouchingAndPairsIncludeSensorsInOrderOfCreation(t *testing.T) {
	w, top := stackInSensor(t)
	w.Run(5)
	var touching, pairs [][2]uint64
	w.Report.Touching(top, false, func(c report.Contact) {
		touching = append(touching, [2]uint64{c.A, c.B})
		if c.Sensor != (c.B == 4) {
			t.Errorf("a contact is %+v", c)
		}
	})
	for a, b := range w.Report.Pairs {
		pairs = append(pairs, [2]uint64{a, b})
	}
	if want := [][2]uint64{{1, 2}, {2, 3}, {3, 4}}; !slices.Equal(pairs, want) || !slices.Equal(touching, want[1:]) {
		t.Errorf("the pairs are %v and the top box touches %v, want %v and the last two", pairs, touching, want)
	}
}

func TestAContactIsMeasuredAtEitherEndOfTheTick(t *testing.T) {
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	w.Floor()
	w.Spawn(rig.Dynamic(physics.Circle(5)), body.State{Position: vec{Y: -6.5}, Velocity: vec{Y: 60}})
	w.Prepare()
	w.Begin()
	for atStart, want := range map[bool]float64{true: 1.5, false: 0.5} {
		gap := math.NaN()
		w.Report.Contacts(atStart, func(c report.Contact) { gap = -c.Manifold.Depth })
		rig.Near(t, "the gap", gap, want, 1e-9)
	}
	w.Finish()
}
