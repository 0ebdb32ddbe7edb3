package contact

// A resting contact as a constraint in the solver.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Admit makes a constraint of each resting contact that is not one yet, as a
// sub-step begins. They choose their colours in order of key. In the first
// sub-step of a tick, those that found no colour before try again.
func (s *Store) Admit() {
	if s.bodies.Clock.From == 0 {
		s.scratch = s.solver.Overflowed(s.scratch[:0])
		for _, id := range s.scratch {
			s.Move(id, Resting)
		}
	}
	s.scratch = s.scratch[:0]
	for i := range s.Lists[Resting] {
		s.scratch = append(s.scratch, s.Lists[Resting][i].ID)
	}
	s.Sort(s.scratch)
	for _, id := range s.scratch {
		c := &s.Rows[id]
		s.Constrain(id, s.solver.FirstColor(c.Bodies[0], c.Bodies[1], s.Key(id).Hash()))
	}
}

// Constrain makes a constraint of one resting contact, in the wanted colour if that is free.
func (s *Store) Constrain(id ID, color int) {
	var m manifold.Manifold
	c := &s.Rows[id]
	s.Load(id, &m)
	s.releaseSlot(c)
	s.solver.Add(id, c.Bodies[0], c.Bodies[1], color)
	s.writeConstraint(id, &m)
}

func (s *Store) writeConstraint(id ID, m *manifold.Manifold) {
	c := &s.Rows[id]
	a, b := s.bodies.Of(c.Bodies[0]), s.bodies.Of(c.Bodies[1])
	terms := kernel.Terms{
		Friction: float32(c.Friction), Thickness: c.Thickness,
		Gaps: [2]float64{kernel.Far, kernel.Far}, Touching: c.Touches(),
		Unequal: !c.Fixed && max(a.InvMass, b.InvMass) > tuning.MassRatio*min(a.InvMass, b.InvMass),
	}
	if c.special {
		terms.SurfaceSpeed, terms.Rolling = float32(s.SurfaceSpeed(c)), s.rolling(id)
	}
	if c.Ruling != Ghost {
		first, second := m.GapsAt(s.bodies.Motion[c.Bodies[0]].Origin, s.bodies.Motion[c.Bodies[1]].Origin)
		terms.Gaps = [2]float64{first + c.Allowance, second + c.Allowance}
	}
	if c.Restitution > 0 {
		terms.Bounce = max(float32(c.Restitution), math.SmallestNonzeroFloat32)
		terms.Rest = float32(RestSpeedSquared((a.InvMass+b.InvMass)/s.solver.H(), s.lengths))
	}
	s.limitReuse(&terms, c, m)
	s.solver.Write(id, m, &terms)
}

// rolling returns a contact's torque against rolling, for each unit of load.
func (s *Store) rolling(id ID) (torque float32) {
	c := &s.Rows[id]
	resistance := max(s.colliders.Of(c.Colliders[0]).RollingResistance, s.colliders.Of(c.Colliders[1]).RollingResistance)
	for side, of := range c.Bodies {
		if s.bodies.Of(of).InvInertia != 0 {
			torque = max(torque, float32(resistance*s.Shapes[id][side].Radius()))
		}
	}
	return torque
}

// RestSpeedSquared returns the square of the rebound that would rise no higher than slop, against an acceleration.
func RestSpeedSquared(pressing float64, l *tuning.Lengths) float64 { return 2 * l.Slop * pressing }

// limitReuse says how far the bodies may move before the manifold is built again.
func (s *Store) limitReuse(terms *kernel.Terms, c *Contact, m *manifold.Manifold) {
	l := s.lengths
	exact := (s.bodies.Status[c.Bodies[0]].Traits|s.bodies.Status[c.Bodies[1]].Traits)&body.Exact != 0
	if exact || c.Ruling == Ghost || c.Allowance != 0 {
		return
	}
	if c.Circles {
		if a, b := s.colliders.Of(c.Colliders[0]).Radius, s.colliders.Of(c.Colliders[1]).Radius; a+b <= l.Round {
			terms.RadiusA, terms.RadiusB = float32(a), float32(b)
			terms.TurnLoaded, terms.TurnUnloaded = 1, 1
		}
		return
	}
	gap := float64(float32(m.Gap)) // as the lane keeps it, or a restored world might differ
	if gap > l.Margin {
		return
	}
	terms.Slide = min(c.Thickness/4, float32(l.Reuse))
	if c.Curved { // its normal turns as it slides
		terms.Slide = float32(l.Touch)
	}
	radius := max(m.TurnRadiusA, m.TurnRadiusB)
	turn := func(angle, swing float64) float32 { return min(float32(angle), float32(swing)/radius) }
	terms.TurnLoaded = turn(tuning.ReuseAngle, tuning.LooseReuse*l.Reuse)
	terms.TurnUnloaded = terms.TurnLoaded
	if m.Count == 1 { // a long body that rocks on a corner soon needs its second point
		terms.TurnLoaded = turn(tuning.ReuseAngle, l.Slop)
	}
	if gap > l.Slop {
		terms.TurnUnloaded = turn(tuning.LooseReuse*tuning.ReuseAngle, tuning.LooseReuse*l.Reuse)
	}
}
