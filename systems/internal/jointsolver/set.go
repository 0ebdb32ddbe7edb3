package jointsolver

// The joints of one tick, and the calls that the engine makes on them.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Set solves the awake joints. A tick is Begin, Add for each joint in order of
// creation, Prepare, then Solve and Relax in each sub-step, and Finish. The zero
// value is ready, and nothing in it needs saving.
type Set struct {
	subStep
	layout

	incoming []*Joint
	edges    []edge

	// The bodies, numbered as they first appear.
	number       []int32            // for each solver body, 1 + its number here, or 0
	source       []int32            // for each body here, its index in the solver
	frames       []Frame            // at the start of the tick
	rotations    []physics.Rotation // of those frames; set only for revoluteBodies
	poses        []pose             // this and motions are set only for scalarBodies
	motions      []motion
	last         []motion // at the end of the last sub-step
	trialMotions []motion
	addedInertia []addedInertia
	touched      []bool // whether it has a contact

	constraints    []constraint
	wide           kernel.Revolutes
	revoluteSource []int32 // the solver's index of each of revoluteBodies
	blocks         []mat3
	trialImpulses  []vec3
	addedMass      []addedMass // by constraint
}

// Begin starts a tick of sub-steps of length h, in a world with meter units to the metre.
func (s *Set) Begin(h, meter float64) {
	s.subStep = subStep{h, 1 / h, meter}
	for _, index := range s.source {
		s.number[index] = 0
	}
	clear(s.incoming)
	s.incoming = s.incoming[:0]
	s.edges = s.edges[:0]
	s.source = s.source[:0]
	s.frames = s.frames[:0]
}

// Add takes in a joint between the solver's bodies a and b, which began the
// tick at the given frames. Index 0 is any immovable body. j must stay in place until Finish.
func (s *Set) Add(j *Joint, a, b int32, frameA, frameB *Frame) {
	s.incoming = append(s.incoming, j)
	s.edges = append(s.edges, edge{a: s.numberBody(a, frameA), b: s.numberBody(b, frameB), plain: j.Kind == Hinge && !j.driven()})
}

// Has reports whether a solver body has been added. Add will not read its frame.
func (s *Set) Has(index int32) bool {
	return index != 0 && int(index) < len(s.number) && s.number[index] != 0
}

func (s *Set) numberBody(index int32, f *Frame) int32 {
	if !s.Has(index) {
		for int(index) >= len(s.number) {
			s.number = append(s.number, 0)
		}
		s.source = append(s.source, index)
		s.frames = append(s.frames, *f)
		s.number[index] = int32(len(s.source))
	}
	return s.number[index] - 1
}

// Prepare builds the constraints of the added joints. It may come before any sub-step.
func (s *Set) Prepare(bodies []kernel.Body) {
	count := len(s.source)
	s.poses = resize(s.poses, count)
	s.motions = resize(s.motions, count)
	s.last = resize(s.last, count)
	s.trialMotions = resize(s.trialMotions, count)
	s.addedInertia = resize(s.addedInertia, count)
	s.touched = resize(s.touched, count)
	s.rotations = resize(s.rotations, count)
	clear(s.touched)
	for i := range s.edges {
		e := &s.edges[i]
		e.movesA, e.movesB = bodies[s.source[e.a]].InvMass > 0, bodies[s.source[e.b]].InvMass > 0
	}
	if !slices.Equal(s.edges, s.builtFrom) {
		s.build(s.edges, count)
	}
	for _, n := range s.scalarBodies {
		b, m := &bodies[s.source[n]], &s.motions[n]
		m.invMass, m.invInertia = float64(b.InvMass), float64(b.InvInertia)
		m.read(b)
		s.last[n] = *m
		s.poses[n].locate(&s.frames[n], b)
	}

	s.constraints = resize(s.constraints, len(s.order))
	s.blocks = resize(s.blocks, len(s.below))
	s.trialImpulses = resize(s.trialImpulses, s.grouped)
	s.addedMass = resize(s.addedMass, s.grouped)
	for i, at := range s.order {
		c, j, e := &s.constraints[i], s.incoming[at], s.edges[at]
		*c = constraint{joint: j, a: e.a, b: e.b}
		s.updateAxes(c)
		for k := range c.count {
			if x := &c.axes[k]; x.role != unused {
				x.impulse = float64(j.Load[k] * s.h)
				x.regime = j.Regime[k]
			}
		}
	}
	s.prepareRevolutes(bodies)
}

// locate puts p where the solver has moved a body that began the tick at from.
func (p *pose) locate(from *Frame, b *kernel.Body) {
	p.Center = from.Center.Add(physics.Vec2{X: float64(b.DX), Y: float64(b.DY)})
	p.Centroid = from.Centroid
	p.Angle = from.Angle + float64(b.DA)
	p.rotation = physics.Turn(p.Angle)
}

func (s *Set) updateAxes(c *constraint) {
	c.updateAxes(&s.poses[c.a], &s.poses[c.b], &s.motions[c.a], &s.motions[c.b])
}

// MarkTouching says, after Prepare, that a solver body has a contact in this tick. Its group then
// corrects errors more gently.
func (s *Set) MarkTouching(index int32) {
	if s.Has(index) {
		s.touched[s.number[index]-1] = true
	}
}

// Solve gives the bodies the velocities with which to move. It comes after the
// sub-step's acceleration and the contacts' warm start, and does its own.
func (s *Set) Solve(bodies []kernel.Body) {
	s.wide.WarmStart(bodies)
	s.read(bodies)
	for i := range s.groups {
		g, r := &s.groups[i], recovery(tuning.DirectRecovery)
		if slices.ContainsFunc(g.bodies, func(n int32) bool { return s.touched[n] }) {
			r = tuning.TouchedRecovery
		}
		s.setLaws(s.constraints[g.first:g.end], r)
	}
	s.setLaws(s.constraints[s.grouped:], tuning.IterativeRecovery)
	s.warmStartIterative()
	for i := range s.groups {
		s.startGroup(&s.groups[i])
		s.solveGroup(&s.groups[i], true, false)
	}
	s.solveIterative(bodies)
	s.write(bodies)
}

func (s *Set) setLaws(links []constraint, r recovery) {
	for i := range links {
		c := &links[i]
		c.setLaws(s.subStep, r, &s.last[c.a], &s.last[c.b])
	}
}

// SolveAgain may follow Solve any number of times. It solves again each group in which something else
// has changed a body's velocity since.
func (s *Set) SolveAgain(bodies []kernel.Body) {
	for i := range s.groups {
		g, pushed := &s.groups[i], false
		for _, n := range g.bodies {
			b, m := &bodies[s.source[n]], &s.motions[n]
			pushed = pushed || b.VX != float32(m.velocity.X) || b.VY != float32(m.velocity.Y) || b.W != float32(m.spin)
			m.read(b)
		}
		if pushed {
			s.solveGroup(g, false, g.factored)
			for _, n := range g.bodies {
				s.motions[n].write(&bodies[s.source[n]])
			}
		}
	}
}

// Relax comes after the bodies have moved, and leaves them with velocities that
// neither open nor close a joint.
func (s *Set) Relax(bodies []kernel.Body) {
	for _, n := range s.scalarBodies {
		if index := s.source[n]; index != 0 {
			s.poses[n].locate(&s.frames[n], &bodies[index])
		}
	}
	s.read(bodies)
	for i := range s.constraints {
		s.updateAxes(&s.constraints[i])
		s.constraints[i].setRelaxLaws(s.subStep)
	}
	for i := range s.groups {
		s.solveGroup(&s.groups[i], false, false)
	}
	s.relaxIterative(bodies)
	for i := range s.constraints {
		s.constraints[i].accumulate()
	}
	s.write(bodies)
	for _, n := range s.scalarBodies {
		s.last[n] = s.motions[n]
	}
}

// Finish writes each joint's state and travel, and adds to its force and torque
// what the sub-steps since Prepare come to over a tick of dt.
func (s *Set) Finish(bodies []kernel.Body, dt float64) {
	perTick := 1 / dt
	for i := range s.constraints {
		c := &s.constraints[i]
		j := c.joint
		j.Force = j.Force.AddScaled(c.force, perTick)
		j.Torque = j.Torque + float64(c.torque*perTick)
		j.Travel = c.travel
		j.Driving = false
		for k := range c.axes {
			x := &c.axes[k]
			j.Load[k] = x.impulse * s.perH
			j.Regime[k] = x.regime
			j.Driving = j.Driving || (x.role == travel || x.role == wheelMotor) && x.motor > 0 && x.speed != 0 && x.regime != atLow && x.regime != atHigh
		}
	}
	s.finishRevolutes(perTick, bodies)
}

func (s *Set) read(bodies []kernel.Body) {
	for _, n := range s.scalarBodies {
		s.motions[n].read(&bodies[s.source[n]])
	}
}

func (s *Set) write(bodies []kernel.Body) {
	for _, n := range s.scalarBodies {
		if m := &s.motions[n]; m.invMass > 0 {
			m.write(&bodies[s.source[n]])
		}
	}
}

func (m *motion) read(b *kernel.Body) {
	m.velocity, m.spin = physics.Vec2{X: float64(b.VX), Y: float64(b.VY)}, float64(b.W)
}

func (m *motion) write(b *kernel.Body) {
	b.VX, b.VY, b.W = float32(m.velocity.X), float32(m.velocity.Y), float32(m.spin)
}
