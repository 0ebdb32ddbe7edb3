package impact

// Solving an impact directly, where it has joints or iteration does not converge.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// directSolver is the cluster as package direct has it.
type directSolver struct {
	ready    bool // for the present impact
	solvable bool
	matrices direct.Matrices
	group    direct.Group
	bodies   []direct.Body
	contacts []direct.Constraint
	list     []*direct.Constraint
}

// solveDirectly stops all closing, starting from the contacts' present impulses.
func (s *Cluster) solveDirectly(refinements int) {
	d := &s.direct
	if !d.ready {
		s.prepareDirect()
	}
	if !d.solvable {
		return
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		d.bodies[i].Velocity = direct.Vec{b.Velocity.X, b.Velocity.Y, b.Spin}
	}
	for i := range s.Contacts {
		s.Contacts[i].setImpulses(&d.contacts[i])
	}
	// A row gives way in proportion to the impulse that a solve adds, so each further one leaves far less error.
	before := d.group.Trials
	for left := refinements; left > 0; left-- {
		for _, c := range d.list {
			for k := range c.Used() {
				c.Rows[k].Base = c.Rows[k].Impulse
			}
		}
		d.group.Solve(d.bodies, s.Meter)
		if left == refinements && left > 1 {
			s.applyImpulses()
		}
	}
	s.Work += tuning.TrialWork * (d.group.Trials - before) * len(d.list)
	for i := range s.Bodies {
		b, v := &s.Bodies[i], &d.bodies[i].Velocity
		b.Velocity.X, b.Velocity.Y, b.Spin = v[0], v[1], v[2]
	}
	for i := range s.Contacts {
		c := &s.Contacts[i]
		for k := range c.Count {
			c.normalImpulse[k] = max(d.contacts[i].Rows[k].Impulse-d.contacts[i].Rows[k].Spring, 0)
		}
	}
}

// applyImpulses replaces the velocities of the first solve by those that its impulses give. That keeps the
// momenta exactly, and moves its rounding into the rows, from which the next solve removes it.
func (s *Cluster) applyImpulses() {
	d := &s.direct
	for i := range s.Bodies {
		b := &s.Bodies[i]
		d.bodies[i].Velocity = direct.Vec{b.Velocity.X, b.Velocity.Y, b.Spin}
	}
	for _, c := range d.list {
		a, b := &d.bodies[c.A], &d.bodies[c.B]
		for _, row := range c.Used() {
			for k := range row.A {
				a.Velocity[k] += row.A[k] * (row.Impulse - row.Base) / a.Mass[k]
				b.Velocity[k] += row.B[k] * (row.Impulse - row.Base) / b.Mass[k]
			}
		}
	}
}

func (s *Cluster) prepareDirect() {
	d := &s.direct
	d.ready = true
	d.bodies = table.Resize(d.bodies, len(s.Bodies))
	d.contacts = table.Resize(d.contacts, len(s.Contacts))
	mass, inertia, reach := 0.0, 0.0, 0.0
	for i := range s.Bodies {
		b := &s.Bodies[i]
		d.bodies[i].Mass = direct.Immovable()
		if b.InvMass == 0 {
			continue
		}
		d.bodies[i].Mass = direct.Vec{1 / b.InvMass, 1 / b.InvMass, 1 / b.InvInertia}
		mass += 1 / b.InvMass
		if b.InvInertia != 0 {
			inertia += 1 / b.InvInertia
		}
	}
	d.list = append(d.list[:0], s.Joints...)
	for i := range s.Contacts {
		s.Contacts[i].setRows(&d.contacts[i])
		d.list = append(d.list, &d.contacts[i])
	}
	for _, c := range d.list {
		for _, row := range c.Used() {
			a, b := row.A[2]*float64(table.Bit(d.bodies[c.A].Movable())), row.B[2]*float64(table.Bit(d.bodies[c.B].Movable()))
			reach = max(reach, a*a, b*b)
		}
	}
	rigidity := direct.RigidityOf(mass, inertia+float64(mass*reach))
	for _, c := range d.list {
		a, b, own := s.Bodies[c.A].inverse(), s.Bodies[c.B].inverse(), rigidity
		if c.Normals > 0 && a[0] != 0 && b[0] != 0 {
			own.Linear *= tuning.DynamicRigidity
		} else if c.Normals > 0 && (s.Bodies[c.A].driven() || s.Bodies[c.B].driven()) {
			own.Linear *= tuning.KinematicRigidity
		} else if c.Normals > 0 {
			own.Linear *= tuning.StaticRigidity
		}
		for k := range c.Used() {
			row := &c.Rows[k]
			if response := row.Response(&a, &b); response > 0 {
				row.Stiffness = own.Of(row, 1/response)
			}
			row.Normalize()
		}
	}
	d.matrices.Clear()
	d.group, d.solvable = d.matrices.Add(d.bodies, d.list, true)
}

// driven reports whether a body is kinematic and moves.
func (b *Body) driven() bool { return b.InvMass == 0 && (b.Velocity != physics.Vec2{} || b.Spin != 0) }

func (b *Body) inverse() direct.Vec { return direct.Vec{b.InvMass, b.InvMass, b.InvInertia} }

// setRows gives a constraint a row for each of c's points, and one for any friction.
func (c *Contact) setRows(to *direct.Constraint) {
	n := c.Normal
	to.A, to.B = int32(c.A), int32(c.B)
	to.Count, to.Normals = c.Count, c.Count
	for k := range c.Count {
		row := &to.Rows[k]
		*row = direct.Row{A: direct.Vec{-n.X, -n.Y, -c.ArmA[k]}, B: direct.Vec{n.X, n.Y, c.ArmB[k]}}
		row.Clear()
		row.Low = 0
	}
	if c.Friction > 0 {
		row := &to.Rows[to.Count]
		to.Count++
		*row = direct.Row{A: direct.Vec{n.Y, -n.X, -c.SideA}, B: direct.Vec{-n.Y, n.X, c.SideB}, Friction: c.Friction}
		row.Clear()
		row.Speed = c.SurfaceSpeed
	}
}

// setImpulses gives those rows the impulses that c has applied. That of a bounce cannot be taken back.
func (c *Contact) setImpulses(to *direct.Constraint) {
	load := 0.0
	for k := range c.Count {
		row := &to.Rows[k]
		row.Spring = c.bounceImpulse / float64(c.Count)
		row.Impulse = c.normalImpulse[k] + row.Spring
		row.Regime = direct.Forward
		if c.normalImpulse[k] > 0 {
			row.Regime = direct.AtLow
		}
		load += row.Impulse
	}
	if c.Friction > 0 {
		row := &to.Rows[c.Count]
		row.Impulse, row.Motor = c.frictionImpulse, float64(c.Friction*load)
		row.Regime = direct.Forward
		if load > 0 {
			row.Regime = direct.AtSpeed
		}
	}
}
