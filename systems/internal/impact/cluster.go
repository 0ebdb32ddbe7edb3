// Package impact orders predicted impacts in time, and solves one impact over the
// bodies that it reaches, in float64. It knows no store: the caller copies the
// bodies and contacts of an impact in, and the new velocities out.
package impact

// Solving one impact by sequential impulses.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Body is a body at the instant of an impact.
type Body struct {
	Center, Velocity    physics.Vec2
	Angle, Spin         float64
	InvMass, InvInertia float64
}

// Contact is one or two points between Bodies[A] and Bodies[B].
type Contact struct {
	A, B                   int
	Normal                 physics.Vec2
	Count                  int
	ArmA, ArmB             [2]float64 // arm × normal
	SideA, SideB           float64    // arm × tangent
	Friction, SurfaceSpeed float64    // SurfaceSpeed is the slip that the surfaces ask for

	normalImpulse   [2]float64
	earlierImpulse  float64 // what it took along the normal before the bounce
	frictionImpulse float64
	bounceImpulse   float64 // the impulse of the bounce, which friction may also draw on
	normalMass      [2]float64
	tangentMass     float64
	k12             float64 // the velocity at one point for a unit impulse at the other
}

// Impulse returns all that a contact has taken along its normal.
func (c *Contact) Impulse() float64 {
	return c.earlierImpulse + c.bounceImpulse + c.normalImpulse[0] + c.normalImpulse[1]
}

// Cluster is the bodies, contacts and joints of one impact. Contacts[0] is the primary one, whose time of impact this is.
type Cluster struct {
	Bodies   []Body
	Contacts []Contact
	// Joints have their rows and laws, and no Stiffness yet.
	Joints []*direct.Constraint
	Meter  float64 // the world's units to a metre
	Work   int     // how often the last Solve looked at a contact or joint

	direct directSolver
	walls  []physics.Vec2
}

// Clear empties the cluster.
func (s *Cluster) Clear() {
	s.Bodies, s.Contacts, s.Joints = s.Bodies[:0], s.Contacts[:0], s.Joints[:0]
}

// Accuracy says how well an impact is solved. Iteration makes at most Passes over the contacts, and
// stops once no speed changes by more than Tolerance. If one still changes by more than Enough in a stiff cluster, a direct solve takes over, and is repeated
// Refinements times in all.
type Accuracy struct {
	Passes, Refinements int
	Tolerance, Enough   float64
}

// Solve stops all closing, gives back restitution times the impulse that this took at the primary
// contact, and stops all closing again (Poisson's rule). It returns the primary contact's normal impulse.
func (s *Cluster) Solve(restitution float64, accuracy Accuracy) float64 {
	s.Work = 0
	s.direct.ready = false
	if restitution > 0 {
		s.dropParting(&s.Contacts[0])
	}
	s.prepare()
	s.stopClosing(accuracy)
	primary := &s.Contacts[0]
	compression := primary.normalImpulse
	if restitution == 0 {
		return compression[0] + compression[1]
	}
	for i := range s.Contacts {
		s.Contacts[i].earlierImpulse = s.Contacts[i].Impulse()
		s.Contacts[i].normalImpulse = [2]float64{}
		s.Contacts[i].frictionImpulse = 0
	}
	s.applyNormal(primary, restitution*compression[0], restitution*compression[1])
	primary.bounceImpulse = restitution * (compression[0] + compression[1])
	for _, j := range s.Joints {
		for k := range j.Used() {
			if row := &j.Rows[k]; row.Low != row.High { // a limit cannot take back what it gave in compression
				row.Spring = row.Impulse
			}
		}
	}
	s.stopClosing(accuracy)
	return compression[0] + compression[1] + primary.bounceImpulse + primary.normalImpulse[0] + primary.normalImpulse[1]
}

// dropParting leaves out a point of c that moves apart while the other closes.
// If the bounce turns it round, that is an impact of its own and bounces too.
func (s *Cluster) dropParting(c *Contact) {
	if c.Count < 2 {
		return
	}
	a, b := &s.Bodies[c.A], &s.Bodies[c.B]
	speed := b.Velocity.Sub(a.Velocity).Dot(c.Normal)
	parts := func(p int) bool { return speed+float64(c.ArmB[p]*b.Spin)-float64(c.ArmA[p]*a.Spin) > 0 }
	if parts(0) {
		c.ArmA[0] = c.ArmA[1]
		c.ArmB[0] = c.ArmB[1]
		c.Count = 1
	} else if parts(1) {
		c.Count = 1
	}
}

// prepare computes the effective masses.
func (s *Cluster) prepare() {
	for i := range s.Contacts {
		c := &s.Contacts[i]
		a, b := &s.Bodies[c.A], &s.Bodies[c.B]
		response := func(a1, b1, a2, b2 float64) float64 {
			return a.InvMass + b.InvMass + float64(a.InvInertia*a1*a2) + float64(b.InvInertia*b1*b2)
		}
		c.tangentMass = 1 / response(c.SideA, c.SideB, c.SideA, c.SideB)
		for p := range c.Count {
			c.normalMass[p] = 1 / response(c.ArmA[p], c.ArmB[p], c.ArmA[p], c.ArmB[p])
		}
		if c.Count == 2 {
			c.k12 = response(c.ArmA[0], c.ArmB[0], c.ArmA[1], c.ArmB[1])
			if c.k12*c.normalMass[0]*c.k12*c.normalMass[1] > tuning.MaxPointCoupling {
				c.k12 *= tuning.MaxPointCoupling
			}
		}
	}
}

// stopClosing leaves no contact closing and no joint opening.
func (s *Cluster) stopClosing(accuracy Accuracy) {
	change, passes, stiff := math.Inf(1), accuracy.Passes, s.stiff()
	if stiff {
		passes = min(passes, tuning.InelasticPasses)
	}
	for pass := 0; pass < passes && change > accuracy.Tolerance && len(s.Joints) == 0; pass++ {
		s.Work += len(s.Contacts)
		change = 0
		for i := range s.Contacts {
			change = max(change, s.solve(&s.Contacts[i]))
		}
	}
	if change > accuracy.Enough && stiff {
		s.solveDirectly(accuracy.Refinements)
	}
}

// stiff reports whether the cluster has a cause for iteration to fail: joints, unequal masses, or a wedge of immovable bodies.
func (s *Cluster) stiff() bool {
	least, most := math.Inf(1), 0.0
	s.walls = s.walls[:0]
	table.Reserve(&s.walls, 4)
	for i := range s.Contacts {
		c := &s.Contacts[i]
		a, b, outward := s.Bodies[c.A].InvMass, s.Bodies[c.B].InvMass, c.Normal
		most = max(most, a, b)
		if a != 0 && b != 0 {
			least = min(least, a, b)
			continue
		}
		if b == 0 {
			outward = outward.Neg()
		}
		if slices.ContainsFunc(s.walls, func(other physics.Vec2) bool { return outward.Dot(other) < tuning.WedgeCosine }) {
			return true
		}
		if !slices.Contains(s.walls, outward) {
			s.walls = append(s.walls, outward)
		}
	}
	return len(s.Joints) > 0 || most > tuning.MassRatio*least
}

// solve is the rigid form of the contact solver's kernel. It returns the largest change of speed that it made.
//
// With e a point's normal velocity times its effective mass, and c = k12 times that mass, the changes
// of impulse d that stop both points obey
//
//	d1 + c1·d2 = -e1
//	c2·d1 + d2 = -e2
//
// Each is then clamped in turn, so that no total impulse pulls.
func (s *Cluster) solve(c *Contact) float64 {
	a, b := &s.Bodies[c.A], &s.Bodies[c.B]
	velocity := b.Velocity.Sub(a.Velocity)
	speed := velocity.Dot(c.Normal)
	e1 := float64(c.normalMass[0] * (speed + float64(c.ArmB[0]*b.Spin) - float64(c.ArmA[0]*a.Spin)))
	var d1, d2 float64
	if c.Count == 2 {
		e2 := float64(c.normalMass[1] * (speed + float64(c.ArmB[1]*b.Spin) - float64(c.ArmA[1]*a.Spin)))
		c1, c2 := c.k12*c.normalMass[0], c.k12*c.normalMass[1]
		d1 = max((float64(c1*e2)-e1)/(1-float64(c1*c2)), -c.normalImpulse[0])
		d2 = max(-e2-float64(c2*d1), -c.normalImpulse[1])
		e1 += float64(c1 * d2)
	}
	d1 = max(-e1, -c.normalImpulse[0])
	c.normalImpulse[0], c.normalImpulse[1] = c.normalImpulse[0]+d1, c.normalImpulse[1]+d2
	s.applyNormal(c, d1, d2)
	change := (math.Abs(d1) + math.Abs(d2)) / c.normalMass[0]
	if c.Friction == 0 {
		return change
	}

	tangent := c.Normal.Perp()
	slip := velocity.Dot(tangent) + float64(c.SideB*b.Spin) - float64(c.SideA*a.Spin) - c.SurfaceSpeed
	limit := c.Friction * (c.normalImpulse[0] + c.normalImpulse[1] + c.bounceImpulse)
	d := max(-limit, min(c.frictionImpulse-float64(c.tangentMass*slip), limit)) - c.frictionImpulse
	c.frictionImpulse += d
	a.Velocity = a.Velocity.AddScaled(tangent, -d*a.InvMass)
	a.Spin = a.Spin - float64(d*c.SideA*a.InvInertia)
	b.Velocity = b.Velocity.AddScaled(tangent, d*b.InvMass)
	b.Spin = b.Spin + float64(d*c.SideB*b.InvInertia)
	return max(change, math.Abs(d)/c.tangentMass)
}

// applyNormal applies a normal impulse at each of c's two points.
func (s *Cluster) applyNormal(c *Contact, first, second float64) {
	a, b := &s.Bodies[c.A], &s.Bodies[c.B]
	a.Velocity = a.Velocity.AddScaled(c.Normal, -(first+second)*a.InvMass)
	b.Velocity = b.Velocity.AddScaled(c.Normal, (first+second)*b.InvMass)
	a.Spin -= float64(a.InvInertia * (float64(first*c.ArmA[0]) + float64(second*c.ArmA[1])))
	b.Spin += float64(b.InvInertia * (float64(first*c.ArmB[0]) + float64(second*c.ArmB[1])))
}
