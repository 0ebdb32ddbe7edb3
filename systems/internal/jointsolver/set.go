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
	step
	layout

	added []*Joint
	ends  []ends

	// The bodies, numbered as they first appear.
	number  []int32            // for each solver body, 1 + its number here, or 0
	source  []int32            // the reverse
	frames  []Frame            // at the start of the tick
	turns   []physics.Rotation // then, of the pinned
	places  []place            // this and the next are of the linked
	motions []motion
	last    []motion // at the end of the last sub-step
	tried   []motion
	ballast []ballast
	touched []bool

	links        []link
	hinges       kernel.Revolutes
	pinnedSource []int32 // the source of each of pinned
	blocks       []block
	trial        []triple
	swing        [][2]float64 // the ballast that a distance joint needs: mass and speed
}

// Begin starts a tick of sub-steps of length h, in a world with meter units to the metre.
func (s *Set) Begin(h, meter float64) {
	s.step = step{h, 1 / h, meter}
	for _, index := range s.source {
		s.number[index] = 0
	}
	clear(s.added)
	s.added, s.ends, s.source, s.frames = s.added[:0], s.ends[:0], s.source[:0], s.frames[:0]
}

// Add takes in a joint between the solver's bodies a and b, which began the
// tick at the given frames. Index 0 is any immovable body. j must stay in place until Finish.
func (s *Set) Add(j *Joint, a, b int32, frameA, frameB *Frame) {
	s.added = append(s.added, j)
	s.ends = append(s.ends, ends{a: s.admit(a, frameA), b: s.admit(b, frameB), plain: j.Kind == Hinge && !j.driven()})
}

// Has reports whether a solver body has been added. Add will not read its frame.
func (s *Set) Has(index int32) bool {
	return index != 0 && int(index) < len(s.number) && s.number[index] != 0
}

func (s *Set) admit(index int32, f *Frame) int32 {
	if !s.Has(index) {
		for int(index) >= len(s.number) {
			s.number = append(s.number, 0)
		}
		s.source, s.frames = append(s.source, index), append(s.frames, *f)
		s.number[index] = int32(len(s.source))
	}
	return s.number[index] - 1
}

// Prepare readies the added joints. It comes between sub-steps.
func (s *Set) Prepare(bodies []kernel.Body) {
	count := len(s.source)
	s.places, s.motions, s.last = resize(s.places, count), resize(s.motions, count), resize(s.last, count)
	s.tried, s.ballast = resize(s.tried, count), resize(s.ballast, count)
	s.touched, s.turns = resize(s.touched, count), resize(s.turns, count)
	clear(s.touched)
	for i := range s.ends {
		e := &s.ends[i]
		e.movesA, e.movesB = bodies[s.source[e.a]].InvMass > 0, bodies[s.source[e.b]].InvMass > 0
	}
	if !slices.Equal(s.ends, s.shape) {
		s.build(s.ends, count)
	}
	for _, n := range s.linked {
		b, m := &bodies[s.source[n]], &s.motions[n]
		m.invMass, m.invInertia = float64(b.InvMass), float64(b.InvInertia)
		m.read(b)
		s.last[n] = *m
		s.places[n].locate(&s.frames[n], b)
	}

	s.links, s.blocks = resize(s.links, len(s.order)), resize(s.blocks, len(s.below))
	s.trial, s.swing = resize(s.trial, s.grouped), resize(s.swing, s.grouped)
	for i, at := range s.order {
		l, j, e := &s.links[i], s.added[at], s.ends[at]
		*l = link{joint: j, a: e.a, b: e.b}
		s.measure(l)
		for k := range l.count {
			if x := &l.axes[k]; x.role != unused {
				x.impulse, x.regime = float64(j.Load[k]*s.h), j.Regime[k]
			}
		}
	}
	s.preparePins(bodies)
}

// locate puts p where the solver has moved a body that began the tick at from.
func (p *place) locate(from *Frame, b *kernel.Body) {
	p.Center, p.Centroid = from.Center.Add(physics.Vec2{X: float64(b.DX), Y: float64(b.DY)}), from.Centroid
	p.Angle = from.Angle + float64(b.DA)
	p.turn = physics.Turn(p.Angle)
}

func (s *Set) measure(l *link) {
	l.measure(&s.places[l.a], &s.places[l.b], &s.motions[l.a], &s.motions[l.b])
}

// MarkTouching says, after Prepare, that a solver body has a contact in this tick.
func (s *Set) MarkTouching(index int32) {
	if s.Has(index) {
		s.touched[s.number[index]-1] = true
	}
}

// Solve gives the bodies the velocities with which to move. It comes after the
// sub-step's acceleration and the contacts' warm start, and does its own.
func (s *Set) Solve(bodies []kernel.Body) {
	s.hinges.WarmStart(bodies)
	s.read(bodies)
	for i := range s.groups {
		g, r := &s.groups[i], recovery(tuning.DirectRecovery)
		if slices.ContainsFunc(g.bodies, func(n int32) bool { return s.touched[n] }) {
			r = tuning.TouchedRecovery
		}
		s.aim(s.links[g.first:g.end], r)
	}
	s.aim(s.links[s.grouped:], tuning.MeshRecovery)
	s.warmMesh()
	for i := range s.groups {
		s.startGroup(&s.groups[i])
		s.solveGroup(&s.groups[i], true, false)
	}
	s.solveMesh(bodies)
	s.write(bodies)
}

func (s *Set) aim(links []link, r recovery) {
	for i := range links {
		l := &links[i]
		l.aim(s.step, r, &s.last[l.a], &s.last[l.b])
	}
}

// SolveAgain may follow Solve any number of times. It solves again each group
// whose bodies something else has pushed since.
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
	for _, n := range s.linked {
		if index := s.source[n]; index != 0 {
			s.places[n].locate(&s.frames[n], &bodies[index])
		}
	}
	s.read(bodies)
	for i := range s.links {
		s.measure(&s.links[i])
		s.links[i].calm(s.step)
	}
	for i := range s.groups {
		s.solveGroup(&s.groups[i], false, false)
	}
	s.relaxMesh(bodies)
	for i := range s.links {
		s.links[i].tally()
	}
	s.write(bodies)
	for _, n := range s.linked {
		s.last[n] = s.motions[n]
	}
}

// Finish writes each joint's state and travel, and adds to its force and torque
// what the sub-steps since Prepare come to over a tick of dt.
func (s *Set) Finish(bodies []kernel.Body, dt float64) {
	perTick := 1 / dt
	for i := range s.links {
		l := &s.links[i]
		j := l.joint
		j.Force, j.Torque, j.Travel = j.Force.AddScaled(l.force, perTick), j.Torque+float64(l.torque*perTick), l.travel
		j.Driving = false
		for k := range l.axes {
			x := &l.axes[k]
			j.Load[k], j.Regime[k] = x.impulse*s.perH, x.regime
			j.Driving = j.Driving || (x.role == travel || x.role == drive) && x.motor > 0 && x.speed != 0 && x.regime != atLow && x.regime != atHigh
		}
	}
	s.finishPins(perTick, bodies)
}

func (s *Set) read(bodies []kernel.Body) {
	for _, n := range s.linked {
		s.motions[n].read(&bodies[s.source[n]])
	}
}

func (s *Set) write(bodies []kernel.Body) {
	for _, n := range s.linked {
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
