package contact

// A resting contact as a constraint in the solver.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Admit makes a constraint of each resting contact that is not one yet and is not Direct, as a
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
	dynamic := 0
	for i := range s.Lists[Resting] {
		if id := s.Lists[Resting][i].ID; !s.Direct(id) {
			s.scratch = append(s.scratch, id)
			dynamic += int(table.Bit(!s.Rows[id].Fixed))
		}
	}
	s.Sort(s.scratch)
	s.solver.Expect(dynamic)
	for i, id := range s.scratch {
		s.PrefetchAhead(s.scratch, i)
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
		Unequal: s.Unequal(c),
	}
	if c.is(special) {
		terms.SurfaceSpeed, terms.Rolling = float32(s.SurfaceSpeed(c)), s.rolling(id, m)
	}
	if c.Ruling != Ghost && !c.Disabled {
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

// Unequal reports whether a contact is between dynamic bodies of which one far outweighs the other, or has joints and so may act as if it did.
func (s *Store) Unequal(c *Contact) bool {
	a, b := s.bodies.Of(c.Bodies[0]).InvMass, s.bodies.Of(c.Bodies[1]).InvMass
	return !c.Fixed && (s.Jointed(c) || a > tuning.MassRatio*b || b > tuning.MassRatio*a)
}

// Jointed reports whether a body of a contact has joints.
func (s *Store) Jointed(c *Contact) bool {
	return (s.bodies.Status[c.Bodies[0]].Flags|s.bodies.Status[c.Bodies[1]].Flags)&body.Jointed != 0
}

// MakeDirect takes a resting contact out of the contact solver for the rest of the tick, as a sub-step begins.
func (s *Store) MakeDirect(id ID) {
	impulse := 0.0
	if s.Rows[id].Constraint() {
		impulse = s.solver.Total(id)
	}
	s.Move(id, Resting)
	s.Stored(id).Impulse = float32(impulse)
	s.Tick(id).Direct = true
}

// NormalForce returns a contact's load in the last sub-step.
func (s *Store) NormalForce(id ID) float64 {
	if s.Rows[id].Constraint() {
		return s.solver.NormalForce(id)
	}
	return s.Stored(id).Load()
}

// Rolling returns a contact's torque against rolling, for each unit of load.
func (s *Store) Rolling(id ID) float32 {
	if !s.Rows[id].is(special) {
		return 0
	}
	var buffer manifold.Manifold
	return s.rolling(id, s.Open(id, &buffer))
}

func (s *Store) rolling(id ID, m *manifold.Manifold) (torque float32) {
	c := &s.Rows[id]
	resistance := max(s.colliders.Of(c.Colliders[0]).RollingResistance, s.colliders.Of(c.Colliders[1]).RollingResistance)
	for side, of := range c.Bodies {
		if s.bodies.Of(of).InvInertia != 0 {
			torque = max(torque, float32(resistance*s.Shapes[id][side].Radius()))
		}
	}
	if side, rocks := s.rockingSide(id); rocks && c.Friction > 0 && s.onFace(id, side, m) {
		torque = max(torque, float32(tuning.RockingResistance*s.colliders.Of(c.Colliders[side]).Radius))
	}
	return torque
}

// rockingSide returns the side of a contact that can turn and has faces, if the other is a far larger circle.
// A face rocks on such a curve without an impact, and so would never lose its energy.
func (s *Store) rockingSide(id ID) (side int, rocks bool) {
	c, shapes := &s.Rows[id], &s.Shapes[id]
	for side, of := range c.Bodies {
		if ground := shapes[1-side]; ground.Radius() > tuning.RockingSize*s.colliders.Of(c.Colliders[side]).Radius &&
			ground.NumVertices() == 1 && shapes[side].NumVertices() > 1 && s.bodies.Of(of).InvInertia != 0 {
			return side, true
		}
	}
	return 0, false
}

// onFace reports whether a manifold is on a face of one side's shape. On a corner, resistance would balance the body there.
func (s *Store) onFace(id ID, side int, m *manifold.Manifold) bool {
	normal := physics.Vec2{X: float64(float32(m.Normal.X)), Y: float64(float32(m.Normal.Y))} // as a lane keeps it
	if side == 1 {
		normal = normal.Neg()
	}
	normal = normal.Rotate(-[2]float64{m.AngleA, m.AngleB}[side] - s.colliders.Placement(s.Rows[id].Colliders[side]).Angle)
	shape := s.Shapes[id][side]
	for i := range shape.NumVertices() {
		if shape.Normal(i).Dot(normal) > tuning.RockingCosine {
			return true
		}
	}
	return false
}

// changeStep brings the resting contacts to a new length of sub-step. Part of an impulse stops an approach,
// and is not a force that lasts. So in a longer sub-step an impulse grows only as far as its spring accounts for.
func (s *Store) changeStep() {
	h, old := s.bodies.Clock.H, s.solver.H()
	s.scratch = s.solver.Contacts(func(m *kernel.Marks) uint8 { return m.Used }, s.scratch[:0])
	for i := range s.Lists[Resting] {
		s.scratch = append(s.scratch, s.Lists[Resting][i].ID)
	}
	for _, id := range s.scratch {
		var m manifold.Manifold
		s.solver.SetH(old)
		s.Load(id, &m)
		if load := m.Load(); h > old && old > 0 && load > 0 {
			kept := old / h
			// Joints keep only their impulses, and would no longer balance it. Bodies that move overlap from a blow, and not from a load.
			if c := &s.Rows[id]; !s.Jointed(c) && s.nearlyStill(c.Bodies[0]) && s.nearlyStill(c.Bodies[1]) {
				kept = min(max(kept, s.springForce(id, &m)/load), 1)
			}
			m.Scale(kept)
		}
		s.solver.SetH(h)
		s.Save(id, &m)
	}
	s.solver.SetH(h)
}

// nearlyStill reports whether a body begins the tick too slowly to move by the slop in four whole sub-steps.
func (s *Store) nearlyStill(id body.ID) bool {
	path := &s.bodies.Motion[id].Path
	speed := path.Velocity.Length() + float64(math.Abs(path.AngularVelocity)*s.bodies.Of(id).TurnRadius)
	return !s.bodies.Status[id].Moves() || s.bodies.Status[id].Kind != body.Dynamic || speed < tuning.StepRate/4*s.lengths.Slop
}

// springForce returns the load that a soft contact carries at rest, with the overlap that it has as the tick begins.
func (s *Store) springForce(id ID, m *manifold.Manifold) (force float64) {
	c, at := &s.Rows[id], s.Origins(id)
	a, b, omega := s.bodies.Of(c.Bodies[0]), s.bodies.Of(c.Bodies[1]), 2*math.Pi*tuning.ContactHertz
	if c.Fixed {
		omega = 2 * math.Pi * tuning.FixedHertz
	}
	var gaps [2]float64
	gaps[0], gaps[1] = m.GapsAt(at[0], at[1])
	for i := range m.Count {
		if i == 0 || m.Turns() {
			response := a.InvMass + b.InvMass + float64(a.InvInertia*m.ArmA[i]*m.ArmA[i]) + float64(b.InvInertia*m.ArmB[i]*m.ArmB[i])
			force += omega * omega * max(-gaps[i]-c.Allowance, 0) / response
		}
	}
	return force
}

// RestSpeedSquared returns the square of the rebound that would rise no higher than slop, against an acceleration.
func RestSpeedSquared(pressing float64, l *tuning.Lengths) float64 { return 2 * l.Slop * pressing }

// limitReuse says how far the bodies may move before the manifold is built again.
func (s *Store) limitReuse(terms *kernel.Terms, c *Contact, m *manifold.Manifold) {
	l := s.lengths
	// Two steered bodies jostle, and neither is the ground that the other must follow exactly.
	exact := (s.bodies.Status[c.Bodies[0]].Traits^s.bodies.Status[c.Bodies[1]].Traits)&body.Exact != 0
	if exact || c.Ruling == Ghost || c.Disabled || c.Allowance != 0 {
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
