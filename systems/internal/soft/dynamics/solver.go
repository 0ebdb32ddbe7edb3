package dynamics

// The order of a tick.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Surroundings is the world that the bodies are in. Its methods may add stand-ins, rows and pins to the solver.
type Surroundings interface {
	// Find appends to a body's Obstacles those that may enter a box in the rest of the tick.
	Find(b *Body, box physics.Bounds)
	// Meet reports whether two bodies collide.
	Meet(a, b *Body) bool
	// Wake calls [Solver.Admit] for a sleeper, and for those that lean on it.
	Wake(b *Body)
}

// Solver steps the bodies of one world. It keeps nothing from one tick to the next but memory.
type Solver struct {
	Surroundings Surroundings
	// Meter is the number of units in one. PushOut is the most speed with which an overlap is undone,
	// StillSpeed the most at which a body wakes no other, and TopSpeed that of a node.
	Meter, PushOut, StillSpeed, TopSpeed float64

	Bodies []*Body
	Rigids []*Rigid
	Rows   []Row
	Pins   []*Pin
	// Elapsed is how much of the tick has passed, and Step the length of its steps.
	Elapsed, Step float64

	seconds        float64
	awake, bearers []*Body
	order          []int32
	pairs, tangled []pair
	chain          chain
	kept           []Vec2 // the velocities of the nodes, while Settle uses them
}

// Begin begins a tick of some seconds, with no body awake.
func (s *Solver) Begin(seconds float64) {
	s.seconds, s.Elapsed = seconds, 0
	s.Rigids, s.Rows, s.Pins = s.Rigids[:0], s.Rows[:0], s.Pins[:0]
	s.awake, s.tangled = s.awake[:0], s.tangled[:0]
	for _, b := range s.Bodies {
		b.Awake = false
		b.Mark()
	}
}

// LetGo empties the solver's lists of bodies and pins, so that it keeps none alive.
func (s *Solver) LetGo() {
	for _, list := range [...]*[]*Body{&s.Bodies, &s.awake, &s.bearers} {
		clear((*list)[:cap(*list)])
		*list = (*list)[:0]
	}
	s.Pins = nil
}

// Admit has a body take part in the rest of the tick.
func (s *Solver) Admit(b *Body) {
	b.Awake, b.Free = true, !b.Held
	b.contacts, b.Touches, b.searched = b.contacts[:0], b.Touches[:0], nowhere()
	b.Ends[0].Impulse, b.Ends[1].Impulse = Vec2{}, Vec2{}
	for i := range b.Links {
		b.Links[i].load = 0
	}
	for i := range b.Elements {
		b.Elements[i].peak = 0
	}
	s.awake = append(s.awake, b)
}

func nowhere() physics.Bounds { return around(Vec2{}, math.Inf(-1)) }

// Run takes the tick's steps.
func (s *Solver) Run() {
	steps := max(1, int(math.Ceil(float64(s.seconds*stepRate)-1e-6)))
	s.Step = s.seconds / float64(steps)
	for _, b := range s.awake {
		b.limitSpeed(s.TopSpeed)
	}
	s.search(s.Step)
	fastest := s.fastest()
	if s.untangle() {
		s.search(s.Step)
	}
	steps *= int(clamp(math.Ceil(s.travel(s.Step)/stepTravel), 1, mostRefinement))
	s.Step = s.seconds / float64(steps)
	for k := range steps {
		s.step(s.Step, k == steps-1)
		s.Elapsed = float64(k+1) * s.Step
	}
	s.Elapsed = s.seconds
	if !s.sound(float64(runawayRatio*fastest) + float64(runawaySpeed*s.Meter)) {
		s.abandon()
	}
	for _, b := range s.awake {
		b.storeLoads()
		b.Enclose()
		b.reelSpeed = 0
		if !b.IsCord() {
			if !b.Free {
				b.calm(s.seconds, calmSpeed*s.Meter)
			}
			b.Folded = b.Folded && b.isFolded()
			b.followAngle(float64(b.Motion().Spin * s.seconds))
		}
	}
}

// fastest returns the highest speed that a node or a stand-in has, or would reach in this tick on its own.
func (s *Solver) fastest() (speed float64) {
	for _, r := range s.Rigids {
		speed = max(speed, r.speed()+float64(r.Acceleration.Length()*s.seconds))
	}
	for _, b := range s.awake {
		speed = max(speed, b.Speed(Vec2{})+float64(b.Gravity*s.seconds))
	}
	return speed
}

// sound reports whether the steps have left every number in range, and have brought no stand-in past a speed.
func (s *Solver) sound(speed float64) bool {
	for _, r := range s.Rigids {
		if r.Taken != (Wrench{}) && !(r.speed() <= speed) || !(r.Center.Length()+math.Abs(r.Angle) <= largest) {
			return false
		}
	}
	return !slices.ContainsFunc(s.awake, func(b *Body) bool { return !b.Sound() })
}

// abandon undoes a tick in which the numbers have run away, so that they spread no further. The bodies stand still for it.
func (s *Solver) abandon() {
	for _, b := range s.awake {
		for i := range b.Nodes {
			b.Nodes[i].Position, b.Nodes[i].Velocity = b.Nodes[i].Previous, Vec2{}
		}
		for i := range b.Elements {
			b.Elements[i].Shear, b.Elements[i].Pressure, b.Elements[i].peak = Vec2{}, 0, 0
		}
		for i := range b.Links {
			b.Links[i].Tension, b.Links[i].load = 0, 0
		}
		b.contacts, b.Loads, b.Bearings, b.Touches = b.contacts[:0], b.Loads[:0], b.Bearings[:0], b.Touches[:0]
		b.Ends[0].Impulse, b.Ends[1].Impulse, b.Free = Vec2{}, Vec2{}, false
	}
	for _, p := range s.Pins {
		p.Force, p.Impulse = Vec2{}, Vec2{}
	}
	for _, r := range s.Rigids {
		*r = Rigid{Center: r.StartCenter, Angle: r.StartAngle, Rotation: physics.Turn(r.StartAngle), Radius: r.Radius, Static: r.Static}
	}
}

// travel returns the most spacings by which a body and anything near it close in a step of h.
func (s *Solver) travel(h float64) (most float64) {
	for _, b := range s.awake {
		for i := range b.Obstacles {
			if r := b.Obstacles[i].Rigid; i == 0 || r != b.Obstacles[i-1].Rigid {
				most = max(most, (b.Speed(r.Velocity)+float64(math.Abs(r.Spin)*r.Radius))*h/b.Spacing)
			}
		}
	}
	for _, p := range s.pairs {
		a, b := s.Bodies[p.owner], s.Bodies[p.other]
		most = max(most, a.Speed(b.Nodes[0].Velocity)*h/a.Spacing)
	}
	return most
}

// step takes one of h. last says that it ends the tick.
func (s *Solver) step(h float64, last bool) {
	if s.strayed(h) {
		s.search(h)
	}
	s.accelerate(h)
	s.warmStart(h)
	for _, b := range s.awake {
		// The forces on a crushed body are huge. If one side's has gone, the other's must be taken back before it spreads.
		if b.Crushed {
			b.solveContacts(h, s.PushOut)
		}
	}
	s.solveBearings(h)

	for _, b := range s.awake {
		if !b.IsCord() {
			b.solveElements(h)
			b.holdArea(h, areaSpeed*s.Meter)
			b.recover(h)
		}
	}
	solveRows(s.Rows, h)
	for _, p := range s.Pins {
		p.solve(h, s.Meter*pinSpeed)
	}
	for _, b := range s.awake {
		b.limitSpeed(s.TopSpeed)
		if !b.IsCord() {
			b.solveContacts(h, s.PushOut)
		}
	}
	for _, b := range s.awake {
		if b.IsCord() {
			s.solveCord(b, h)
			b.limitSpeed(s.TopSpeed)
		}
	}
	s.guard(h, true)

	for _, b := range s.awake {
		for i := range b.contacts {
			b.contacts[i].tally(b, h, s.Elapsed, last)
		}
	}
	s.move(h)
	s.finishStep(h)
}

func (s *Solver) accelerate(h float64) {
	for _, b := range s.awake {
		kept := 1 / (1 + float64(b.Drag*h))
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.Velocity = n.Velocity.AddScaled(n.Acceleration, h).Scale(kept)
		}
	}
	for _, r := range s.Rigids {
		r.accelerate(h)
	}
}

// warmStart measures every constraint, and applies its force of the last step.
func (s *Solver) warmStart(h float64) {
	for _, b := range s.awake {
		if b.IsCord() {
			b.measureLinks(h)
		}
	}
	s.measure(h)
	for _, b := range s.awake {
		if b.IsCord() {
			b.warmEnds(h, warmSpeed*s.Meter)
		}
		b.warmElements(h)
		b.leaning = b.Held
	}
	for _, b := range s.awake {
		for i := range b.contacts {
			b.contacts[i].warm(b, h)
		}
	}
	for i := range s.Rows {
		s.Rows[i].push(s.Rows[i].Force * h)
	}
	for _, p := range s.Pins {
		impulse := p.To.limit(p.Soft.limit(p.Force.Scale(h), warmSpeed*s.Meter), warmSpeed*s.Meter)
		p.push(impulse)
		p.Force = impulse.Scale(1 / h)
	}
}

func (s *Solver) measure(h float64) {
	for _, b := range s.awake {
		for i := range b.Nodes {
			b.Nodes[i].floor.obstacle = nil
		}
		for i := range b.contacts {
			b.contacts[i].measure(b)
		}
		for i := range b.contacts {
			c := &b.contacts[i]
			c.skipSeam(b, h)
			c.closing = -c.velocity().Dot(c.normal)
		}
	}
}

// guard keeps a step of h from taking anything across an edge, whatever else that breaks. With forces, its impulses count toward the contacts' own.
func (s *Solver) guard(h float64, forces bool) {
	for searches := 0; ; searches++ {
		for range guardRounds {
			if !s.stopBreaches(h, forces) {
				break
			}
		}
		if !s.strayed(h) {
			break
		}
		if searches == mostSearches {
			s.tether(h)
			break
		}
		s.search(h)
		s.measure(h)
	}
	// Where there is no room at all, the static shapes win. A node that stands still cannot enter one.
	for _, b := range s.awake {
		for again := true; again; {
			again = false
			for i := range b.contacts {
				c := &b.contacts[i]
				if c.obstacle != nil && c.obstacle.Rigid.Static && c.breached(h, guardDepth*b.Radius) {
					c.a.Velocity, c.b.Velocity = Vec2{}, Vec2{}
					again, b.Free = true, false
				}
			}
		}
	}
}

// stopBreaches solves again the contacts that a step of h would take too deep, those with static shapes last, and reports whether there were any.
func (s *Solver) stopBreaches(h float64, forces bool) (found bool) {
	for _, static := range [2]bool{false, true} {
		for _, b := range s.awake {
			for i := range b.contacts {
				c := &b.contacts[i]
				if (c.obstacle != nil && c.obstacle.Rigid.Static) != static || !c.breached(h, guardDepth*b.Radius) {
					continue
				}
				found, b.Free = true, false
				impulse := c.stop(h)
				if b.IsCord() { // Its contacts are springs, which would give back far more than they had taken.
					impulse = float64(impulse * min(c.pushes.stiffness*c.response, 1))
				}
				if forces {
					c.Normal += impulse / h
				}
			}
		}
	}
	return found
}

func (b *Body) limitSpeed(top float64) {
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.Velocity.LengthSquared() > top*top {
			n.Velocity, b.Free = n.Velocity.Unit().Scale(top), false
		}
	}
}

func (s *Solver) move(h float64) {
	for _, b := range s.awake {
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.Position = n.Position.AddScaled(n.Velocity, h)
		}
	}
	for _, r := range s.Rigids {
		r.move(h)
	}
}

func (s *Solver) finishStep(h float64) {
	for i := range s.Rows {
		if r := &s.Rows[i]; r.Kind == NormalRow {
			r.Gap += float64(r.velocity() * h)
		}
	}
	for _, p := range s.Pins {
		p.Impulse = p.Impulse.AddScaled(p.Force, h)
	}
	for _, b := range s.awake {
		if b.IsCord() {
			b.finishLinks(h, s.seconds)
		} else if b.Material.Yield > 0 || b.Material.Tear > 0 {
			b.strain()
		}
	}
}
