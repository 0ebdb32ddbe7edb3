package soft

// The tick: the forces on the nodes, and handing the solver's results to the engine and back.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// BeforeIntegrate implements [bridge.Stepper].
func (s *world) BeforeIntegrate() {
	s.AfterEdits()
	s.stepped = false
	for _, b := range s.present {
		b.startsAsleep = s.engine.Bodies.Status[b.Frame].StartsAsleep
		b.slept = s.asleep(b.Frame)
	}
	s.engine.BeforeFlight = s.flight
	s.offerFootings()
}

// beforeFlight steps the bodies through the tick, ahead of the engine.
func (s *world) beforeFlight() {
	if len(s.present) == 0 {
		return
	}
	seconds, l := s.engine.Bodies.Clock.Duration, &s.engine.Lengths
	s.solver.Meter, s.solver.PushOut = l.Meter, l.PushOut
	s.solver.StillSpeed, s.solver.TopSpeed = stillSpeed*l.Pixel, topSpeed*l.Pixel
	s.solver.Begin(seconds)
	s.beginStandIns()
	for _, b := range s.present {
		s.wakeDisturbed(b, seconds)
	}
	for _, b := range s.present {
		if !s.asleep(b.Frame) {
			s.admit(b)
			s.stepped = true
		}
	}
	if s.stepped {
		s.solver.Run()
		s.pushStandIns(seconds)
		s.publishForces(seconds)
	}
	for _, b := range s.present {
		if b.Awake {
			s.updateTouches(b, seconds)
			s.steerFrame(b, seconds)
			s.tie(b)
		}
		b.wettings = b.wettings[:0]
	}
	s.damage(seconds)
	for _, b := range s.present {
		if b.Awake || b.startsAsleep {
			b.ground = s.groundOf(b)
		}
	}
	s.offerFootings()
}

// bodyOf returns the Body that holds one of the solver's.
func (s *world) bodyOf(b *dynamics.Body) *Body { return s.bySerial(b.Serial) }

func (s *world) bySerial(serial uint64) *Body {
	at, _ := slices.BinarySearchFunc(s.present, serial, func(other *Body, serial uint64) int { return cmp.Compare(other.Serial, serial) })
	return s.present[at]
}

// accelerationOf returns all that the engine is going to apply to a body in this tick, but for damping.
func (s *world) accelerationOf(id body.ID) dynamics.Wrench {
	linear, angular := s.engine.Forces.Applied(s.engine.Bodies.Settings(id), id)
	ambient := s.engine.Forces.AmbientOf(id)
	return dynamics.Wrench{Linear: linear.Add(ambient.Linear), Angular: angular + ambient.Angular}
}

// accelerate gives each node the acceleration of the frame, and what acts on it alone.
func (s *world) accelerate(b *Body) {
	b.start, b.angle = b.Motion(), b.Angle
	b.afloat = len(b.wettings) > 0
	shared, rate := s.accelerationOf(b.Frame), s.engine.Bodies.Settings(b.Frame).AngularDamping
	b.pull = s.pullOn(b)
	shared.Linear = shared.Linear.Add(b.pull)
	b.Gravity = shared.Linear.Length()
	shared.Angular -= float64(b.start.Spin * rate * force.Fading(rate*s.engine.Bodies.Clock.Duration))
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Acceleration = shared.Linear.Add(physics.ScalarCross(shared.Angular, n.Position.Sub(b.start.Center)))
	}
	if !b.IsCord() {
		s.soak(b, s.engine.Bodies.Clock.Duration)
	}
	s.addAreas(b)
}

// pullOn returns the acceleration that joints gave a frame in the last tick. The nodes are given it in advance, so that their contacts can resist it.
func (s *world) pullOn(b *Body) (pull physics.Vec2) {
	for id := range s.engine.Joints.OfBody(b.Frame) {
		j := &s.engine.Joints.Rows[id]
		pull = pull.AddScaled(j.Force, float64(2*table.Bit(j.Bodies[1] == b.Frame)-1)/b.Mass)
	}
	return pull
}

// addAreas replaces what the areas do to the frame, which has no shape, with what they do to each node.
func (s *world) addAreas(b *Body) {
	view, subject := s.engine.Areas.Ask(s.engine.Bodies.Clock.Duration), &s.subject
	subject.Path = physics.Motion{Position: b.Bounds.Center(), Velocity: b.start.Velocity}
	subject.Radius = b.Bounds.Size().Length()
	if view == nil || !view.Near(subject) {
		return
	}
	own := s.engine.Bodies.Settings(b.Frame)
	applied, _ := s.engine.Forces.Applied(own, b.Frame)
	subject.Body, subject.Gravity, subject.GravityScale, subject.Held = b.Frame, s.engine.Forces.Gravity, own.GravityScale, true
	effect := func(position, velocity physics.Vec2) force.Ambient {
		subject.Path = physics.Motion{Position: position, Velocity: velocity, Acceleration: applied}
		if !view.Near(subject) {
			return force.Ambient{}
		}
		return view.Effect(subject)
	}
	subject.Mass, subject.Radius, subject.Pieces = b.Mass, 0, subject.Pieces[:0]
	onFrame := effect(b.published.Position, b.published.Velocity).Linear

	subject.Radius, subject.Pieces = b.drop.Radius(), append(subject.Pieces, area.Piece{Shape: b.drop, Filter: b.Filter})
	subject.Mass = b.Mass * b.drop.Area() / b.area()
	for i := range b.Nodes {
		n := &b.Nodes[i]
		ambient := effect(n.Position, n.Velocity)
		n.Acceleration = n.Acceleration.Add(ambient.Linear.Sub(onFrame))
		b.Free = b.Free && ambient.Linear == onFrame
		b.afloat = b.afloat || ambient.Afloat
	}
}

// area returns what the body displaces.
func (b *Body) area() float64 {
	if b.IsCord() {
		return 2 * b.Radius * b.Length()
	}
	return cmp.Or(b.recipe.shape.Area(), b.RestArea())
}

// held reports whether the engine may move a frame otherwise than it is steered, so that the nodes must follow it.
func (s *world) held(b *Body) bool {
	return s.engine.Bodies.Status[b.Frame].Is(body.Jointed) || s.engine.Bodies.Settings(b.Frame).Restrained || s.engine.Colliders.Joined(b.Frame)
}

// steerFrame has the engine move a frame as the nodes have moved. One in free flight is left on its exact parabola.
func (s *world) steerFrame(b *Body, seconds float64) {
	if b.Free {
		return
	}
	end, applied := b.Motion(), s.accelerationOf(b.Frame)
	moved := dynamics.Wrench{Linear: end.Center.Sub(b.start.Center), Angular: b.Angle - b.angle}
	applied.Linear = applied.Linear.Add(b.pull).AddScaled(moved.Linear, -b.Drag/seconds)
	gained := dynamics.Wrench{Linear: end.Velocity.Sub(b.start.Velocity), Angular: end.Spin - b.start.Spin}.AddScaled(applied, -seconds)
	moved = moved.AddScaled(dynamics.Wrench{Linear: b.start.Velocity, Angular: b.start.Spin}, -seconds).AddScaled(applied, -seconds*seconds/2)
	s.steer(b.Frame, moved, gained, seconds)
}

// steer changes a body's velocity and its acceleration, so that it ends a tick of some seconds having moved further and gained
// more speed by these amounts. The engine takes it there, so it passes through nothing on the way.
func (s *world) steer(id body.ID, moved, gained dynamics.Wrench, seconds float64) {
	if !s.engine.Bodies.Settings(id).Turns {
		moved.Angular, gained.Angular = 0, 0
	}
	kick := dynamics.Wrench{}.AddScaled(moved, 2/seconds).AddScaled(gained, -1)
	rest := gained.AddScaled(kick, -1)
	if !(kick.Linear.LengthSquared()+rest.Linear.LengthSquared()+math.Abs(kick.Angular)+math.Abs(rest.Angular) <= math.MaxFloat64) {
		return // extreme values have overflowed, which must not spread
	}
	state := &s.engine.Bodies.State[id]
	state.Velocity, state.Spin = state.Velocity.Add(kick.Linear), state.Spin+kick.Angular
	s.engine.Forces.Accelerate(s.engine.Bodies, id, rest.Linear.Scale(1/seconds), rest.Angular/seconds)
	if kick.Linear.Length()+float64(math.Abs(kick.Angular)*s.engine.Bodies.Of(id).Radius) > joltSpeed*s.engine.Lengths.Pixel {
		s.engine.Contacts.ReopenBody(id)
	}
}

// damage tears and snaps what the tick has overloaded.
func (s *world) damage(seconds float64) {
	for _, b := range s.present {
		if !b.Awake {
			continue
		}
		limit := 0.0
		if b.IsCord() {
			limit = components.Cord.Get(s.entry(b.Entity)).BreakForce
		}
		if at, broke := b.Break(seconds, limit); broke {
			s.engine.Events.Add(event.Event{Kind: event.Broke, A: uint64(b.Entity), Time: seconds, Point: at, Key: event.Key{A: b.Serial}})
			s.engine.Bodies.Wake(b.Frame)
			s.reattach(b)
		}
	}
}

// reattach finds again the ends that are tied to a body whose nodes have changed.
func (s *world) reattach(b *Body) {
	for _, bond := range b.bonds {
		if bond.other != nil && bond.other.IsCord() {
			s.attach(bond.other)
		}
	}
}

// AfterResolve implements [bridge.Stepper].
func (s *world) AfterResolve() {
	if len(s.present) == 0 {
		return
	}
	s.endStandIns()
	for _, b := range s.present {
		b.Shift, b.Turn = physics.Vec2{}, 0
		if b.Awake {
			s.followEngine(b)
		} else if s.anyIntruder(b) {
			s.wake(b.Frame)
			s.solver.Admit(&b.Body)
			b.Free = false
			s.attach(b)
			s.stepped = true
		}
	}
	if !s.stepped {
		return
	}
	s.solver.Settle()
	s.frames = s.frames[:0]
	for _, b := range s.present {
		if b.Awake {
			s.publishFrame(b)
		}
	}
	s.engine.Publish(s.frames)
}

// followEngine has the nodes follow a frame that has flown freely, or that joints hold.
func (s *world) followEngine(b *Body) {
	state, now := &s.engine.Bodies.State[b.Frame], b.Motion()
	if !b.Free && !s.held(b) || !within(state.Position, 2*bridge.MaxCoordinate) || !within(state.Velocity, 2*bridge.MaxSpeed) {
		return
	}
	b.Shift = state.Position.Sub(now.Center)
	spin := 0.0
	if s.held(b) && s.engine.Bodies.Settings(b.Frame).Turns && !b.IsCord() {
		b.Turn, spin = state.Angle-b.Angle, state.Spin-now.Spin
	}
	b.Boost(state.Velocity.Sub(now.Velocity), spin)
}

// publishFrame makes a frame's State that of the nodes.
func (s *world) publishFrame(b *Body) {
	if s.asleep(b.Frame) {
		b.Stop()
	}
	state, now := &s.engine.Bodies.State[b.Frame], b.Motion()
	if !b.Free && !s.held(b) {
		state.Position, state.Velocity = now.Center, now.Velocity
	} else if behind := now.Center.Sub(state.Position); behind.Length() > b.Radius { // a joint has pulled the frame where the nodes cannot follow
		stopping := behind.Unit().Scale(max(-state.Velocity.Dot(behind.Unit()), 0))
		state.Position, state.Velocity = now.Center, state.Velocity.Add(stopping)
		b.Boost(stopping, 0)
	}
	if !s.held(b) && s.engine.Bodies.Settings(b.Frame).Turns && !b.IsCord() {
		state.Angle, state.Spin = b.Angle, now.Spin
	}
	b.published = *state
	s.frames = append(s.frames, b.Frame)
}
