package direct_test

// Making groups: which are too dense, and what a result may depend on.

import (
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/direct"
)

func TestADenseGridIsRefusedUnlessItIsNeeded(t *testing.T) {
	const size = 30
	s := newSystem()
	for i := range size * size {
		b := s.body(1, 1, vec{float64(i % 2)})
		if i%size > 0 {
			s.join(b-1, b, weld()...)
		}
		if i >= size {
			s.join(b-size, b, weld()...)
		}
	}
	s.group(t)
	var m direct.Matrices
	if _, ok := m.Add(s.bodies, s.constraints, false); ok {
		t.Fatal("it was taken")
	}
	g, ok := m.Add(s.bodies, s.constraints, true)
	if !ok {
		t.Fatal("it was refused though it is needed")
	}
	g.Solve(s.bodies, meter)
	for _, b := range s.bodies[1:] {
		near(t, "a velocity", b.Velocity[0], 0.5, 1e-5)
	}
}

func TestTheBitsDoNotDependOnTheIndicesOfTheBodies(t *testing.T) {
	for seed := range 50 {
		s := randomSystem(seeded(seed), 12, 5, 3, 100, anyLaw)
		twin, place := s.clone(), seeded(seed).Perm(len(s.bodies))
		twin.group(t)
		for i, b := range s.bodies {
			twin.bodies[place[i]] = b
		}
		for _, c := range twin.constraints {
			c.A, c.B = int32(place[c.A]), int32(place[c.B])
		}
		g, _ := new(direct.Matrices).Add(twin.bodies, twin.constraints, true)
		g.Solve(twin.bodies, meter)
		s.solve(t)
		for i, b := range s.bodies {
			if twin.bodies[place[i]] != b {
				t.Fatalf("seed %d: body %d is %v, and %v under another index", seed, i, b, twin.bodies[place[i]])
			}
		}
	}
}

func TestGroupsThatShareMatricesStayApartAndAllocateNothingOnceWarm(t *testing.T) {
	s := newSystem()
	for i := range 2 {
		s.join(s.body(1, 1, vec{float64(4 + 4*i)}), s.body(3, 3, vec{}), weld()...)
	}
	s.group(t)
	start := slices.Clone(s.bodies)
	var m direct.Matrices
	solve := func() {
		copy(s.bodies, start)
		for _, row := range s.rows {
			row.Impulse = 0
		}
		m.Clear()
		first, _ := m.Add(s.bodies, s.constraints[:1], false)
		second, _ := m.Add(s.bodies, s.constraints[1:], false)
		second.Solve(s.bodies, meter)
		first.Solve(s.bodies, meter)
	}
	if n := testing.AllocsPerRun(3, solve); n != 0 {
		t.Errorf("%g allocations", n)
	}
	s.wantVelocities(t, "a velocity", []vec{{}, {1}, {1}, {2}, {2}}, 1e-6)
}
