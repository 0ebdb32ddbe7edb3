package direct_test

// Solves against a dense solver, an enumeration of regimes, and closed forms.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/direct"
)

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

func TestLocksAndSpringsAgreeWithADenseSolve(t *testing.T) {
	lockOrSpring := func(r *rand.Rand) direct.Law {
		if r.IntN(2) == 0 {
			return direct.Law{}
		}
		return direct.Law{Low: -inf, High: inf, Spring: r.NormFloat64(), Damping: 5 * r.Float64()}
	}
	for seed := range 200 {
		s := randomSystem(seeded(seed), 1+seed%12, seed%7, 3, 100, lockOrSpring)
		if seed%3 == 0 {
			s.bodies[1].Mass[2] = inf // it never turns
			s.bodies[1].Velocity[2] = 0
		}
		g := s.group(t)
		var regimes []direct.Regime
		for _, row := range s.rows {
			regimes = append(regimes, row.Regime)
		}
		velocities, impulses := s.solveDense(regimes)
		g.Solve(s.bodies, meter)
		s.wantVelocities(t, fmt.Sprint("a velocity of seed ", seed), velocities, 1e-5)
		for _, row := range s.rows {
			near(t, fmt.Sprint("an impulse of seed ", seed), row.Impulse, impulses[0], 1e-3)
			impulses = impulses[1:]
		}
	}
}

func TestLimitsAndMotorsAgreeWithAnEnumerationOfRegimes(t *testing.T) {
	for seed := range 300 {
		r := seeded(seed)
		s := randomSystem(r, 1+seed%3, seed%2, 2, 10, anyLaw)
		for _, row := range s.rows {
			row.Regime = direct.Regime(r.IntN(5)) // the answer must not depend on where the search starts
		}
		g := s.group(t)
		want := s.enumerate(nil)
		if want == nil {
			t.Fatalf("seed %d has no answer", seed)
		}
		g.Solve(s.bodies, meter)
		s.wantVelocities(t, fmt.Sprint("a velocity of seed ", seed), want, 1e-4)
	}
}

func TestEveryRowOfALargeSystemObeysItsLaw(t *testing.T) {
	for seed := range 150 {
		s := randomSystem(seeded(seed), 30, seed%20, 3, 1000, anyLaw)
		s.solve(t)
		for c, row := range s.rows {
			if u := row.Velocity(&s.bodies[c.A].Velocity, &s.bodies[c.B].Velocity); !obeys(&row.Law, u, row.Impulse, 1e-3, 1e-2) {
				t.Fatalf("seed %d: the velocity %g and the impulse %g break the law %+v", seed, u, row.Impulse, row.Law)
			}
		}
	}
}

func TestPivotingAgreesWithTheInteriorPointMethod(t *testing.T) {
	for seed := range 200 {
		s := randomSystem(seeded(seed), 1+seed%15, seed%5, 3, 1000, anyLaw)
		twin := s.clone()
		s.solve(t)
		twin.group(t).SolveByInteriorPoint(twin.bodies, meter)
		twin.wantVelocities(t, fmt.Sprint("a velocity of seed ", seed), s.velocities(), 1e-3)
	}
}

func TestAnImpulseBetweenFreeBodiesKeepsTheirMomenta(t *testing.T) {
	for seed := range 100 {
		r := seeded(seed)
		s := randomSystem(r, 12, 4, 3, 1e4, anyLaw)
		s.bodies[0].Mass = vec{1, 1, 1}
		centers := make([][2]float64, len(s.bodies))
		for i := range centers {
			centers[i] = [2]float64{r.NormFloat64(), r.NormFloat64()}
		}
		for c, row := range s.rows { // make it the reaction to what it does to B
			x, y := centers[c.B][0]-centers[c.A][0], centers[c.B][1]-centers[c.A][1]
			row.A = vec{-row.B[0], -row.B[1], -row.B[2] - x*row.B[1] + y*row.B[0]}
		}
		momenta := func() (sum vec) {
			for i, b := range s.bodies {
				v := b.Velocity
				sum.AddScaled(&vec{v[0], v[1], centers[i][0]*v[1] - centers[i][1]*v[0]}, b.Mass[0])
				sum[2] += b.Mass[2] * v[2]
			}
			return sum
		}
		before, mass := momenta(), 0.0
		for _, b := range s.bodies {
			mass += b.Mass[0]
		}
		s.solve(t)
		// Rigid rows are 1e7 times as stiff as the mass, so rounding leaves about half of the digits.
		for k, after := range momenta() {
			near(t, fmt.Sprint("a momentum of seed ", seed), after, before[k], 2e-6*mass)
		}
	}
}

func TestAHubWithAThousandSpokesMovesAsOneAfterOneTrial(t *testing.T) {
	const spokes = 1000
	s := newSystem()
	hub := s.body(5, 5, vec{201, 0, -402})
	for range spokes {
		s.join(hub, s.body(1, 1, vec{}), weld()...)
	}
	if _, ok := new(direct.Matrices).Add(s.bodies, s.constraints, false); !ok {
		t.Fatal("a star is too dense")
	}
	if g := s.solve(t); g.Trials != 1 || g.Size() != spokes+1 {
		t.Errorf("%d trials for %d bodies", g.Trials, g.Size())
	}
	s.wantVelocities(t, "a velocity", append([]vec{{}}, slices.Repeat([]vec{{1, 0, -2}}, spokes+1)...), 1e-5)
}

func TestRedundantRowsShareTheLoad(t *testing.T) {
	s := newSystem()
	b := s.body(6, 12, vec{1, 2, 3})
	for range 3 {
		s.join(0, b, weld()...)
	}
	s.solve(t)
	for _, c := range s.constraints {
		for k, want := range []float64{-2, -4, -12} {
			near(t, "an impulse", c.Rows[k].Impulse, want, 1e-5)
		}
	}
}

func TestRowsThatContradictEachOtherMeetHalfway(t *testing.T) {
	s := newSystem()
	b := s.body(1, 1, vec{})
	s.join(0, b, along(0, direct.Law{Low: 1, High: 1}))
	s.join(0, b, along(0, direct.Law{Low: 3, High: 3}))
	s.solve(t)
	near(t, "the velocity", s.bodies[b].Velocity[0], 2, 1e-6)
}

// Each light body can only push the next, so the search must also find that all of them do.
func TestLightBodiesStopAHeavyOneAtAnyRatioOfMasses(t *testing.T) {
	for _, ratio := range []float64{1, 1e3, 1e6, 1e9} {
		s, last := newSystem(), int32(0)
		for range 10 {
			next := s.body(1, 1, vec{})
			s.join(last, next, along(1, direct.Law{High: inf}))
			last = next
		}
		s.join(last, s.body(ratio, ratio, vec{0, -1, 0}), along(1, direct.Law{High: inf}))
		s.solve(t)
		// Each of the 11 rows gives way by the impulse over its Stiffness, which is capped at 1e12 masses of its own bodies.
		give := 11 * max(1e-7, 2e-12*ratio)
		s.wantVelocities(t, fmt.Sprint("a velocity at a ratio of ", ratio), make([]vec, len(s.bodies)), give)
		near(t, fmt.Sprint("the impulse on the ground at a ratio of ", ratio), s.constraints[0].Rows[0].Impulse/ratio, 1, 11*give)
	}
}

func TestFrictionSticksOrTakesCoulombsShare(t *testing.T) {
	for _, c := range []struct{ friction, falling, want float64 }{{0.5, 4, 1}, {1, 4, 0}, {1, -4, 3}} {
		s := newSystem()
		b := s.body(2, inf, vec{3, -c.falling, 0})
		contact := s.join(0, b, along(1, direct.Law{High: inf}), along(0, direct.Law{Low: -inf, High: inf}))
		contact.Normals, contact.Rows[1].Friction = 1, c.friction
		s.solve(t)
		s.wantVelocities(t, fmt.Sprintf("a velocity of %+v", c), []vec{{}, {c.want, max(-c.falling, 0), 0}}, 1e-5)
	}
}

func TestTryChangesOnlyTheBodies(t *testing.T) {
	s := randomSystem(seeded(1), 8, 2, 3, 10, anyLaw)
	twin, g := s.clone(), s.group(t)
	before := s.clone()
	twin.solve(t)
	g.Save()
	g.Try(s.bodies, meter)
	g.Restore()
	s.wantVelocities(t, "a velocity", twin.velocities(), 1e-9)
	for i, c := range s.constraints {
		for k, row := range c.Used() {
			if was := before.constraints[i].Rows[k]; row.Impulse != was.Impulse || row.Regime != was.Regime {
				t.Errorf("a row has the impulse %g in regime %d, want %g in %d", row.Impulse, row.Regime, was.Impulse, was.Regime)
			}
		}
	}
}

func TestOneRowAloneObeysItsLaw(t *testing.T) {
	r := seeded(1)
	for range 2000 {
		law, bare, response := anyLaw(r), 2*r.NormFloat64(), math.Exp(r.NormFloat64())
		u, impulse := law.Alone(bare, response)
		if !obeys(&law, u, impulse, 1e-12, 1e-9) || math.Abs(bare+response*impulse-u) > 1e-9 {
			t.Fatalf("%+v gives the velocity %g and the impulse %g, from %g with a response of %g", law, u, impulse, bare, response)
		}
	}
}
