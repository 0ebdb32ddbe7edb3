package engine

// Shaping each character's path, as the tick begins.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// steerAll sets the Velocity with which each character starts the tick, and its thrust.
func (w *World) steerAll() {
	for _, b := range w.characters {
		ch := b.Character
		if ch.stride = (stride{}); !w.Steering {
			ch.CharacterState = CharacterState{}
			continue
		}
		if w.orient(b); w.prompted(b) {
			w.wake(b)
		}
	}
	w.rouse(0, false)
	if !w.Steering {
		return
	}
	for _, b := range w.characters {
		if ch := b.Character; !b.asleep {
			w.steer(b)
		} else if ch.Ground != 0 && ch.weight > 0 { // in case it is woken in mid-tick
			ch.walking, ch.stood, ch.floor = true, true, ch.Normal
			ch.thrust = ch.up.Scale(ch.weight).Project(ch.along(ch.Normal))
		}
	}
}

// prompted reports whether the character b must be awake for this tick.
func (w *World) prompted(b *Body) bool {
	if ch := b.Character; ch.Controls.Move != 0 || ch.Heading == (physics.Vec2{}) { // the latter has never been steered
		return true
	}
	for c := range b.contacts {
		if other := c.other(b); c.touching && !c.sensor && other.edited && other.kind == Kinematic {
			return true
		}
	}
	return false
}

func (w *World) steer(b *Body) {
	ch, l, dt := b.Character, &w.Lengths, w.dt
	in := &ch.Controls
	pressed := in.Jump && !ch.Held
	if ch.Held = in.Jump; b.Velocity.Dot(ch.up) > ch.Left.Dot(ch.up)+l.Creep {
		ch.Rising = false // the game has thrown it
	}
	speed := b.Velocity.Length() + in.Speed + math.Sqrt(2*ch.weight*in.JumpHeight)
	ch.passes = ch.Dropping > moment
	w.survey(b, float64(2*speed*dt)+max(in.Step, w.cornerReach(b)))
	w.feel(b)
	ground := w.startingGround(b)
	if ground == nil && b.Position != ch.At { // a teleport leaves the old ground behind
		ch.Carried, ch.Coyote, ch.WallCoyote = physics.Vec2{}, 0, 0
	}
	if in.Drop || ch.passes {
		stood := ground != nil
		w.drop(b, ground)
		if ground = w.startingGround(b); ground == nil && stood {
			pressed, ch.Buffer, ch.Coyote = false, 0, 0
		}
	}

	outside := b.own.AddScaled(w.Gravity, b.weight).Add(b.push)
	heavy := ch.weight > 0 && outside.Dot(ch.up) < 0
	if ground != nil && heavy {
		w.board(b, ground)
	}
	if ch.weight == 0 {
		ch.Carried, ch.Rising = physics.Vec2{}, false
	}
	jumped := w.jump(b, ground, pressed)
	ch.stood = ground != nil && !jumped
	var acceleration physics.Vec2
	if ch.walking = ch.stood && heavy; ch.walking {
		acceleration = w.walk(b, ground, outside)
	} else {
		acceleration = w.fly(b, outside)
	}
	ch.thrust, b.Position = acceleration.Sub(outside), b.Position.Add(ch.shift)
	ch.Coyote, ch.WallCoyote, ch.Dropping = max(ch.Coyote-dt, 0), max(ch.WallCoyote-dt, 0), max(ch.Dropping-dt, 0)
}

// startingGround returns what the character b stands on as the tick begins, or nil.
func (w *World) startingGround(b *Body) *touch {
	ch, l := b.Character, &w.Lengths
	if ch.Ground == 0 || ch.weight == 0 {
		if ground := w.footing(b, 2*l.Touch, false); ground != nil && !w.aboutToLand(b, ground) {
			return ground
		}
		return nil
	}
	// A write that sends it upward takes it off the ground. Any other runs along it.
	rise := b.Velocity.Dot(ch.up)
	thrown := rise > max(ch.Left.Dot(ch.up), 0)+l.Creep
	ground := w.footing(b, l.Slop, !thrown)
	if ground == nil && thrown {
		ch.Coyote = 0
	}
	return ground
}

// drop makes one-way surfaces let the character b through in this tick.
func (w *World) drop(b *Body, ground *touch) {
	ch := b.Character
	if ch.passes = true; ground != nil && ground.oneWay() && ch.weight > 0 {
		// However short the press, it sinks too deep to be caught again.
		ch.Dropping = math.Sqrt(2 * w.Lengths.Margin / ch.weight)
	}
	for c := range b.contacts {
		if c.oneWay(c.other(b)) {
			c.measured = false
		}
	}
	kept := w.obstacles[:0]
	for _, o := range w.obstacles {
		if !o.oneWay() {
			kept = append(kept, o)
		}
	}
	w.obstacles = kept
	w.feel(b)
}

// board makes the character b's Velocity that of the ground, plus its own speed along it.
func (w *World) board(b *Body, ground *touch) {
	ch := b.Character
	carrier, floor := ground.velocity(), ch.floorOf(ground)
	heading := ch.along(floor)
	speed := b.Velocity.Sub(carrier).Dot(heading)
	if ch.Ground == ground.body.Serial && (b.Velocity == ch.Left || ground.fixed() && carrier != ch.Carried) {
		speed = b.Velocity.Sub(ch.Carried).Dot(ch.Heading)
	}
	sinking := 0.0
	if !ground.fixed() { // the two share any blow
		sinking = min(b.Velocity.Sub(carrier).Dot(ground.normal), 0)
	}
	b.Velocity = carrier.AddScaled(heading, speed).AddScaled(ground.normal, sinking)
	ch.Carried, ch.Heading, ch.floor = carrier, heading, floor
	ch.AirJumps, ch.Rising = 0, false
}

// walk sets the character b's starting Velocity on the ground, and returns its acceleration.
func (w *World) walk(b *Body, ground *touch, outside physics.Vec2) physics.Vec2 {
	ch, dt := b.Character, w.dt
	in, heading := &ch.Controls, ch.Heading
	gravity := ch.up.Scale(-ch.weight)
	speed, wind := b.Velocity.Sub(ch.Carried).Dot(heading), outside.Sub(gravity).Dot(heading)
	run := approach(speed, float64(in.Move*in.Speed), in.RunUp, wind, dt)
	if !w.stepUp(b, ground, heading.Scale(run.travel(dt))) {
		run = w.shoulder(b, run, speed, in.RunUp, wind)
	}
	start, acceleration := w.carriage(ground)
	b.Velocity = b.Velocity.AddScaled(heading, run.start-speed).Add(start)
	ch.run, acceleration = run.acceleration, acceleration.AddScaled(heading, run.acceleration)
	if ch.shift != (physics.Vec2{}) || ch.floor != ground.normal && run != (pace{}) {
		return acceleration // it strides level, and is set down as the tick ends
	}

	// Only the part of its weight that presses on the ground acts on it. Its feet
	// hold the rest, and pass that on to ground that can move.
	press := ground.normal.Scale(outside.Dot(ground.normal))
	if under := ground.body; under.kind == Dynamic && !under.asleep {
		force := gravity.Sub(gravity.Project(ground.normal)).Scale(b.Def.Mass)
		under.push, under.pushed = under.push.AddScaled(force, under.invMass), true
		under.pushSpin += float64(ground.point.Sub(under.spot().center).Cross(force) * under.invInertia)
	}
	return acceleration.Add(press)
}

// carriage returns what to add to the ground's present velocity, and the
// acceleration, to stay on the same spot of a kinematic body through this tick.
func (w *World) carriage(ground *touch) (start, acceleration physics.Vec2) {
	under := ground.body
	if under.kind != Kinematic || under.Spin == 0 && under.own == (physics.Vec2{}) && !under.damped {
		return start, acceleration
	}
	path := under.final()
	path.Position = path.Position.Sub(ground.point)
	now := path.VelocityAt(physics.Vec2{})
	if path.Acceleration = under.own; under.damped {
		damp(&path, under.Def.LinearDamping, under.Def.AngularDamping, w.dt)
	}
	then := path.After(w.dt)
	moved := then.Pose().ToWorld(path.Pose().ToLocal(physics.Vec2{}))
	end := then.VelocityAt(moved)
	x, y := fitPace(moved.X/w.dt, end.X, w.dt), fitPace(moved.Y/w.dt, end.Y, w.dt)
	return physics.Vec2{X: x.start, Y: y.start}.Sub(now), physics.Vec2{X: x.acceleration, Y: y.acceleration}
}

// fly sets the character b's starting Velocity off the ground, and returns its acceleration.
func (w *World) fly(b *Body, outside physics.Vec2) physics.Vec2 {
	ch, dt := b.Character, w.dt
	in := &ch.Controls
	rate, limit := in.RunUp, math.Inf(1)
	if ch.weight > 0 {
		if limit = in.MaxFall; in.AirControl == 0 {
			rate = 0
		} else {
			rate = float64(rate * in.AirControl)
		}
	}
	if wall := w.wall(b); wall != nil {
		if side := -wall.normal.Dot(ch.right); in.WallSlideSpeed > 0 && ch.weight > 0 && side*in.Move > 0 {
			limit = min(limit, in.WallSlideSpeed-wall.velocity().Dot(ch.up))
		}
	}
	ch.Heading = ch.right
	carried, wind := ch.Carried.Dot(ch.right), outside.Dot(ch.right)
	speed := b.Velocity.Dot(ch.right)
	run := w.shoulder(b, approach(speed, carried+float64(in.Move*in.Speed), rate, wind, dt), speed, rate, wind)
	rise := fall(b.Velocity.Dot(ch.up), outside.Dot(ch.up), limit, dt)

	b.Velocity, ch.run = ch.right.Scale(run.start).AddScaled(ch.up, rise.start), run.acceleration
	acceleration := ch.right.Scale(run.acceleration).AddScaled(ch.up, rise.acceleration)
	if rise.start > 0 && ch.weight > 0 && w.slipPast(b, acceleration) {
		b.Velocity, acceleration, ch.run = b.Velocity.Project(ch.up), acceleration.Project(ch.up), 0
	}
	return acceleration
}

// wall returns the nearest wall that the character b touches, or nil. One that it pushes into comes first.
func (w *World) wall(b *Body) (found *touch) {
	ch := b.Character
	for i := range w.touches {
		t := &w.touches[i]
		if ch.walkable(t.normal) || ch.overhead(t.normal) || math.Abs(t.normal.Dot(ch.right)) < upright ||
			t.corner && ch.walking && t.normal.Dot(ch.up) >= upright {
			continue
		}
		if found == nil || (t.normal.Dot(ch.right)-found.normal.Dot(ch.right))*ch.Controls.Move < 0 {
			found = t
		}
	}
	return found
}
