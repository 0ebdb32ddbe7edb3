package impact

// Impacts against their closed forms, and the queue against a sort.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type vec = physics.Vec2

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// touch adds a contact at one or two points of the world.
func (s *Cluster) touch(a, b int, normal vec, points ...vec) *Contact {
	c := Contact{A: a, B: b, Normal: normal, Count: len(points)}
	for i, point := range points {
		armA, armB := point.Sub(s.Bodies[a].Center), point.Sub(s.Bodies[b].Center)
		c.ArmA[i], c.ArmB[i] = armA.Cross(normal), armB.Cross(normal)
		c.SideA, c.SideB = armA.Cross(normal.Perp()), armB.Cross(normal.Perp())
	}
	s.Contacts = append(s.Contacts, c)
	return &s.Contacts[len(s.Contacts)-1]
}

func (s *Cluster) solveFully(restitution float64) float64 {
	s.Meter = 100
	return s.Solve(restitution, Accuracy{Passes: tuning.BouncyPasses, Refinements: tuning.BouncyRefinements, Tolerance: tuning.BouncyTolerance, Enough: tuning.BouncyTolerance})
}

func (b *Body) velocityAt(point vec) vec {
	return b.Velocity.Add(physics.ScalarCross(b.Spin, point.Sub(b.Center)))
}

func (s *Cluster) totals() (momentum vec, angular, energy float64) {
	for _, b := range s.Bodies {
		momentum = momentum.AddScaled(b.Velocity, 1/b.InvMass)
		angular += b.Center.Cross(b.Velocity)/b.InvMass + b.Spin/b.InvInertia
		energy += (b.Velocity.LengthSquared()/b.InvMass + b.Spin*b.Spin/b.InvInertia) / 2
	}
	return momentum, angular, energy
}

func TestOnePointObeysNewtonsLawAndKeepsMomentum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() vec { return vec{X: r.NormFloat64(), Y: r.NormFloat64()} }
	for i := range 300 {
		var s Cluster
		for range 2 {
			s.Bodies = append(s.Bodies, Body{Center: random(), Velocity: random(), Spin: r.NormFloat64(), InvMass: 0.1 + r.Float64(), InvInertia: 0.1 + r.Float64()})
		}
		normal, point, restitution := random().Unit(), random(), float64(i%3)/2
		s.touch(0, 1, normal, point)
		parting := func() float64 { return s.Bodies[1].velocityAt(point).Sub(s.Bodies[0].velocityAt(point)).Dot(normal) }
		before, second := parting(), s.Bodies[1]
		momentum, angular, energy := s.totals()

		impulse := s.solveFully(restitution)
		near(t, "the parting speed", parting(), max(before, -restitution*before), 1e-9)
		near(t, "the impulse", impulse, s.Bodies[1].Velocity.Sub(second.Velocity).Dot(normal)/second.InvMass, 1e-9)
		momentumAfter, angularAfter, energyAfter := s.totals()
		near(t, "the change of momentum", momentumAfter.Distance(momentum), 0, 1e-9)
		near(t, "the angular momentum", angularAfter, angular, 1e-9)
		if restitution == 1 {
			near(t, "the energy", energyAfter, energy, 1e-9)
		}
	}
}

func TestABoxThatLandsFlatBouncesWithoutSpin(t *testing.T) {
	for _, invInertia := range []float64{0.01, 0} {
		s := Cluster{Bodies: []Body{{}, {Center: vec{Y: -5}, Velocity: vec{Y: 10}, InvMass: 0.5, InvInertia: invInertia}}}
		s.touch(0, 1, vec{Y: -1}, vec{X: -3}, vec{X: 8})
		near(t, "the impulse", s.solveFully(0.5), 2*15, 1e-6)
		near(t, "the velocity", s.Bodies[1].Velocity.Y, -5, 1e-6)
		near(t, "the spin", s.Bodies[1].Spin, 0, 1e-6)
	}
}

func TestAPointThatIsPartingTakesNoPartInABounce(t *testing.T) {
	closing, parting := vec{X: 5}, vec{X: -5}
	for _, points := range [][]vec{{closing, parting}, {parting, closing}} {
		s := Cluster{Bodies: []Body{{}, {Velocity: vec{Y: 4}, Spin: 1, InvMass: 1, InvInertia: 0.01}}}
		s.touch(0, 1, vec{Y: -1}, points...)
		near(t, "the impulse", s.solveFully(1), 2*9/(1+0.01*25), 1e-9)
	}
}

// A disc that grips leaves with a third of its slip gone. One that slides loses friction times the normal impulse.
func TestFrictionMakesADiscRollOrTakesCoulombsShare(t *testing.T) {
	for _, c := range []struct{ friction, restitution, belt, want float64 }{
		{1, 0, 0, 20}, {0.1, 0, 0, 30 - 0.1*20}, {0.1, 0.5, 0, 30 - 0.1*30}, {1, 0, 60, 40},
	} {
		normal := vec{Y: -1}
		s := Cluster{Bodies: []Body{{}, {Center: normal.Scale(2), Velocity: normal.Perp().Scale(30).AddScaled(normal, -20), InvMass: 1, InvInertia: 0.5}}}
		contact := s.touch(0, 1, normal, vec{})
		contact.Friction, contact.SurfaceSpeed = c.friction, c.belt
		s.solveFully(c.restitution)
		near(t, "the speed along the ground", s.Bodies[1].Velocity.Dot(normal.Perp()), c.want, 1e-6)
	}
}

// row returns bodies that touch along X, of which the first moves at 12. A mass of 0 is immovable.
func row(masses ...float64) *Cluster {
	s := &Cluster{Bodies: make([]Body, len(masses)), Meter: 100}
	for i, mass := range masses {
		if mass > 0 {
			s.Bodies[i].InvMass = 1 / mass
		}
		if i > 0 {
			s.touch(i-1, i, vec{X: 1}, vec{})
		}
	}
	s.Bodies[0].Velocity.X = 12
	return s
}

func TestARowMovesOffAsOneAfterAnInelasticImpact(t *testing.T) {
	s := row(1, 2, 3)
	s.solveFully(0)
	for _, b := range s.Bodies {
		near(t, "a velocity", b.Velocity.X, 12.0/6, 1e-6)
	}
}

func TestAHeavyBodyStopsOnALightOneThatIsAgainstTheGround(t *testing.T) {
	s := row(1000, 1, 0)
	impulse := s.Solve(0, Accuracy{Passes: tuning.InelasticPasses, Refinements: 1, Tolerance: tuning.InelasticTolerance, Enough: tuning.UnconvergedShare})
	near(t, "the heavy body's velocity", s.Bodies[0].Velocity.X, 0, 0.01)
	near(t, "the impulse", impulse, 12000, 10)
}

func TestALightBodyThatIsOnlyPushedAlongKeepsItsMassAndTheWorkIsBounded(t *testing.T) {
	s := row(1000, 1, 1000)
	s.Solve(0, Accuracy{Passes: 5, Enough: math.Inf(1)})
	near(t, "the momentum", 1000*s.Bodies[0].Velocity.X+s.Bodies[1].Velocity.X+1000*s.Bodies[2].Velocity.X, 12000, 1e-6)
	near(t, "the work", float64(s.Work), 5*2, 0)
}

func TestARowOfAnyMassesMovesOffAsOne(t *testing.T) {
	for _, heavy := range []float64{10, 1e3, 1e6} {
		s := row(heavy, 1, 1, heavy)
		s.solveFully(0)
		for _, b := range s.Bodies {
			near(t, "a velocity", b.Velocity.X, 12*heavy/(2*heavy+2), 1e-6)
		}
	}
}

// link joins two bodies along X, and keeps the speed at which they part from low to high.
func (s *Cluster) link(a, b int32, low, high float64) {
	c := &direct.Constraint{A: a, B: b, Count: 1}
	c.Rows[0] = direct.Row{A: direct.Vec{-1}, B: direct.Vec{1}, Law: direct.Law{Low: low, High: high}}
	s.Joints = append(s.Joints, c)
}

func TestARopeThatIsPushedTakesNoPartInABounce(t *testing.T) {
	s := row(1, 1, 1)
	s.Contacts = s.Contacts[:1]
	s.link(1, 2, math.Inf(-1), 0)
	s.solveFully(1)
	for i, want := range []float64{0, 12, 0} {
		near(t, "a velocity", s.Bodies[i].Velocity.X, want, 1e-6)
	}
}

func TestJointedBodiesBounceAsOne(t *testing.T) {
	s := row(1, 1, 1)
	s.Contacts = s.Contacts[:1]
	s.link(1, 2, 0, 0)
	s.solveFully(1)
	near(t, "the striker's velocity", s.Bodies[0].Velocity.X, 12*(1.0-2)/3, 1e-6)
	near(t, "the far body's velocity", s.Bodies[2].Velocity.X, 12*2.0/3, 1e-6)
}

func TestTheQueueGivesWhatIsDueByTimeAndThenByKey(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var q Queue
	var want []Prediction
	for i := range 3000 {
		if r.IntN(5) < 3 {
			p := Prediction{Time: float64(r.IntN(10)), Key: event.Key{A: r.Uint64()}, Contact: int32(i)}
			q.Push(p)
			want = append(want, p)
			continue
		}
		slices.SortFunc(want, func(a, b Prediction) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Key.A, b.Key.A)) })
		until := float64(r.IntN(10))
		got, ok := q.Pop(until)
		if ok != (len(want) > 0 && want[0].Time <= until) || ok && got != want[0] {
			t.Fatalf("step %d gave %+v, %v until %g", i, got, ok, until)
		}
		if ok {
			want = want[1:]
		}
	}
	q.Clear(0)
	if got, ok := q.Pop(math.Inf(1)); ok {
		t.Errorf("a cleared queue gave %+v", got)
	}
}
