package direct_test

// Small systems for the tests, and a dense solver to compare with.

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/direct"
)

type vec = direct.Vec

const meter = 1

var inf = math.Inf(1)

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Fatalf("%s is %.12g, want %.12g within %g", what, got, want, within)
	}
}

// system is some bodies and constraints. Body 0 is immovable.
type system struct {
	bodies      []direct.Body
	constraints []*direct.Constraint
}

func newSystem() *system { return &system{bodies: []direct.Body{{Mass: direct.Immovable()}}} }

func (s *system) body(mass, inertia float64, velocity vec) int32 {
	s.bodies = append(s.bodies, direct.Body{Velocity: velocity, Mass: vec{mass, mass, inertia}})
	return int32(len(s.bodies) - 1)
}

func (s *system) join(a, b int32, rows ...direct.Row) *direct.Constraint {
	c := &direct.Constraint{A: a, B: b}
	c.Count = copy(c.Rows[:], rows)
	s.constraints = append(s.constraints, c)
	return c
}

// along returns a row for the difference of two bodies' velocities in one coordinate.
func along(coordinate int, law direct.Law) (row direct.Row) {
	row.A[coordinate], row.B[coordinate] = -1, 1
	row.Law = law
	return row
}

// weld returns the rows that weld together two bodies with the same centre.
func weld() []direct.Row {
	return []direct.Row{along(0, direct.Law{}), along(1, direct.Law{}), along(2, direct.Law{})}
}

func (s *system) clone() *system {
	twin := &system{bodies: slices.Clone(s.bodies)}
	for _, c := range s.constraints {
		own := *c
		twin.constraints = append(twin.constraints, &own)
	}
	return twin
}

func (s *system) rows(yield func(*direct.Constraint, *direct.Row) bool) {
	for _, c := range s.constraints {
		for i := range c.Used() {
			if !yield(c, &c.Rows[i]) {
				return
			}
		}
	}
}

// group makes every row as rigid as the engine would, and returns the system as one group.
func (s *system) group(t *testing.T) *direct.Group {
	t.Helper()
	total := 0.0
	for _, b := range s.bodies[1:] {
		total += b.Mass[0]
	}
	for c, row := range s.rows {
		row.Stiffness = direct.RigidityOf(total, total).Of(row, 1/(1/s.bodies[c.A].Mass[0]+1/s.bodies[c.B].Mass[0]))
		row.Normalize()
	}
	g, ok := new(direct.Matrices).Add(s.bodies, s.constraints, true)
	if !ok {
		t.Fatal("the system is too dense")
	}
	return &g
}

func (s *system) solve(t *testing.T) *direct.Group {
	t.Helper()
	g := s.group(t)
	g.Solve(s.bodies, meter)
	return g
}

func (s *system) wantVelocities(t *testing.T, what string, want []vec, within float64) {
	t.Helper()
	for i, b := range s.bodies {
		for k := range b.Velocity {
			near(t, what, b.Velocity[k], want[i][k], within)
		}
	}
}

func (s *system) velocities() (all []vec) {
	for _, b := range s.bodies {
		all = append(all, b.Velocity)
	}
	return all
}

// randomSystem connects bodies with masses up to some ratio as a tree, adds some loops, and gives each constraint up to some rows.
func randomSystem(r *rand.Rand, bodies, loops, rows int, ratio float64, law func(*rand.Rand) direct.Law) *system {
	random := func() vec { return vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()} }
	s := newSystem()
	for range bodies {
		mass := math.Pow(ratio, r.Float64())
		s.body(mass, mass*(0.5+r.Float64()), random())
	}
	for i := range bodies + loops {
		b := int32(i%bodies + 1)
		c := s.join(r.Int32N(b), b)
		if r.IntN(2) == 0 {
			c.A, c.B = c.B, c.A
		}
		c.Count = 1 + r.IntN(rows)
		for k := range c.Used() {
			c.Rows[k] = direct.Row{A: random(), B: random(), Law: law(r)}
		}
	}
	return s
}

// anyLaw returns a mixture of bounds, a motor and a spring. Rest obeys every bound, so no two contradict each other.
func anyLaw(r *rand.Rand) (law direct.Law) {
	law.Clear()
	if r.IntN(2) == 0 {
		law.Low = -0.01 - r.Float64()/2
	}
	if r.IntN(2) == 0 {
		law.High = 0.01 + r.Float64()/2
	}
	if r.IntN(2) == 0 {
		law.Speed, law.Motor = r.NormFloat64()/2, 3*r.Float64()
	}
	if r.IntN(3) == 0 {
		law.Spring, law.Damping = r.NormFloat64(), 3*r.Float64()
	}
	return law
}

// solveDense returns the velocities and impulses for rows that stay in some regimes. Its unknowns are the
// impulses, where those of package direct are the velocities. A row that holds gives way by impulse/Stiffness.
func (s *system) solveDense(regimes []direct.Regime) (velocities []vec, impulses []float64) {
	var jacobian [][]vec
	var rows []*direct.Row
	for c, row := range s.rows {
		line := make([]vec, len(s.bodies))
		line[c.A], line[c.B] = row.A, row.B
		jacobian, rows = append(jacobian, line), append(rows, row)
	}
	n := len(rows)
	matrix := make([][]float64, n)
	for i, row := range rows {
		// The row's equation is ofImpulse·impulse + ofVelocity·u = constant.
		ofImpulse, ofVelocity, constant := 1/row.Stiffness, 1.0, row.Low
		switch regimes[i] {
		case direct.Forward:
			ofImpulse, ofVelocity, constant = 1, row.Damping, row.Spring+row.Motor
		case direct.Backward:
			ofImpulse, ofVelocity, constant = 1, row.Damping, row.Spring-row.Motor
		case direct.AtSpeed:
			constant = row.Speed
		case direct.AtHigh:
			constant = row.High
		}
		matrix[i] = make([]float64, n+1)
		matrix[i][i], matrix[i][n] = ofImpulse, constant
		for at, b := range s.bodies {
			matrix[i][n] -= ofVelocity * jacobian[i][at].Dot(&b.Velocity)
			for j := range rows {
				for k, mass := range b.Mass {
					matrix[i][j] += ofVelocity * jacobian[i][at][k] * jacobian[j][at][k] / mass
				}
			}
		}
	}
	impulses, velocities = gaussJordan(matrix), s.velocities()
	for i, impulse := range impulses {
		for at, b := range s.bodies {
			for k, mass := range b.Mass {
				velocities[at][k] += jacobian[i][at][k] * impulse / mass
			}
		}
	}
	return velocities, impulses
}

// gaussJordan solves a system whose right-hand side is its last column.
func gaussJordan(m [][]float64) (x []float64) {
	for i := range m {
		for j := i + 1; j < len(m); j++ {
			if math.Abs(m[j][i]) > math.Abs(m[i][i]) {
				m[i], m[j] = m[j], m[i]
			}
		}
		for j := range m {
			factor := m[j][i] / m[i][i]
			for k := i; k < len(m[j]) && j != i; k++ {
				m[j][k] -= factor * m[i][k]
			}
		}
	}
	for i := range m {
		x = append(x, m[i][len(m)]/m[i][i])
	}
	return x
}

// obeys reports whether a velocity and an impulse satisfy a law, give or take some speed and some impulse.
func obeys(law *direct.Law, u, impulse, speed, spare float64) bool {
	least, most := -law.Motor, law.Motor
	if u < law.Speed-speed {
		least = law.Motor
	} else if u > law.Speed+speed {
		most = -law.Motor
	}
	if u <= law.Low+speed {
		most = inf
	}
	if u >= law.High-speed {
		least = -inf
	}
	net := impulse - law.Spring + law.Damping*u
	return u >= law.Low-speed && u <= law.High+speed && net >= least-spare && net <= most+spare
}

// enumerate tries the combinations of regimes, and returns the velocities of the first in which every row obeys its law.
func (s *system) enumerate(chosen []direct.Regime) []vec {
	i := 0
	for _, row := range s.rows {
		i++
		if i <= len(chosen) {
			continue
		}
		for regime, exists := range []bool{
			direct.Forward: true, direct.AtLow: row.Low > -inf, direct.AtSpeed: row.Motor > 0, direct.Backward: row.Motor > 0, direct.AtHigh: row.High < inf,
		} {
			if !exists {
				continue
			}
			if found := s.enumerate(append(chosen, direct.Regime(regime))); found != nil {
				return found
			}
		}
		return nil
	}
	velocities, impulses := s.solveDense(chosen)
	for c, row := range s.rows {
		if !obeys(&row.Law, row.Velocity(&velocities[c.A], &velocities[c.B]), impulses[0], 1e-5, 1e-5) {
			return nil
		}
		impulses = impulses[1:]
	}
	return velocities
}
