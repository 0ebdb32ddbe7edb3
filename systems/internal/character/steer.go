package character

// Shaping each character's path, as the tick begins.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// steer sets the Velocity with which the character starts the tick, and its acceleration.
func (a *agent) steer() {
	l, dt := a.lengths, a.dt
	in := &a.Controls
	pressed := in.Jump && !a.JumpHeld
	a.JumpHeld = in.Jump
	if a.Velocity.Dot(a.up) > a.LastVelocity.Dot(a.up)+l.Creep {
		a.Rising = false // the game has thrown it
	}
	speed := a.Velocity.Length() + in.Speed + math.Sqrt(2*a.weight*in.JumpHeight)
	a.passes = a.Dropping > tuning.Moment
	a.findObstacles(float64(2*speed*dt) + max(in.Step, a.cornerReach()))
	a.findTouches()
	ground := a.startingGround()
	if ground == nil && a.Position != a.LastPosition { // a teleport leaves the old ground behind
		a.GroundVelocity, a.Coyote, a.WallCoyote = physics.Vec2{}, 0, 0
	}
	if in.Drop || a.passes {
		stood := ground != nil
		a.drop(ground)
		ground = a.startingGround()
		if ground == nil && stood {
			pressed, a.Buffer, a.Coyote = false, 0, 0
		}
	}

	outside := a.forces.Steady(a.bodies.Of(a.Body)).Add(a.forces.Pushed(a.Body))
	heavy := a.weight > 0 && outside.Dot(a.up) < 0
	if ground != nil && heavy {
		a.board(ground)
	}
	if a.weight == 0 {
		a.GroundVelocity, a.Rising = physics.Vec2{}, false
	}
	jumped := a.jump(ground, pressed)
	a.stood = ground != nil && !jumped
	var acceleration physics.Vec2
	a.walking = a.stood && heavy
	if a.walking {
		acceleration = a.walk(ground, outside)
	} else {
		acceleration = a.fly(outside)
	}
	a.forces.Accelerate(a.bodies, a.Body, acceleration.Sub(outside), 0)
	a.Position = a.Position.Add(a.Shift)
	a.Coyote, a.WallCoyote, a.Dropping = max(a.Coyote-dt, 0), max(a.WallCoyote-dt, 0), max(a.Dropping-dt, 0)
}

// startingGround returns what the character stands on as the tick begins, or nil.
func (a *agent) startingGround() *touch {
	l := a.lengths
	if a.Ground == 0 || a.weight == 0 {
		if ground := a.footing(2*l.Touch, false); ground != nil && !a.aboutToLand(ground) {
			return ground
		}
		return nil
	}
	// A write that sends it upward takes it off the ground. Any other runs along it.
	rise := a.Velocity.Dot(a.up)
	thrown := rise > max(a.LastVelocity.Dot(a.up), 0)+l.Creep
	ground := a.footing(l.Slop, !thrown)
	if ground == nil && thrown {
		a.Coyote = 0
	}
	return ground
}

// drop makes one-way surfaces let the character through in this tick.
func (a *agent) drop(ground *touch) {
	a.passes = true
	if ground != nil && ground.oneWay() && a.weight > 0 {
		// However short the press, it sinks too deep to be caught again.
		a.Dropping = math.Sqrt(2 * a.lengths.Margin / a.weight)
	}
	for id := range a.contacts.OfBody(a.Body) {
		if c := &a.contacts.Rows[id]; a.contacts.OneWay(id, int(table.Bit(c.Bodies[0] == a.Body))) {
			a.contacts.Reopen(id)
			c.Measured = false
		}
	}
	a.obstacles = slices.DeleteFunc(a.obstacles, func(o obstacle) bool { return o.oneWay() })
	a.findTouches()
}

// board makes the character's Velocity that of the ground, plus its own speed along it.
func (a *agent) board(ground *touch) {
	carrier, floor := a.velocityOf(ground), a.floorOf(ground)
	heading := a.along(floor)
	speed := a.Velocity.Sub(carrier).Dot(heading)
	if a.Ground == ground.Serial && (a.Velocity == a.LastVelocity || ground.fixed && carrier != a.GroundVelocity) {
		speed = a.Velocity.Sub(a.GroundVelocity).Dot(a.Heading)
	}
	sinking := 0.0
	if !ground.fixed { // the two share any blow
		sinking = min(a.Velocity.Sub(carrier).Dot(ground.normal), 0)
	}
	a.Velocity = carrier.AddScaled(heading, speed).AddScaled(ground.normal, sinking)
	a.GroundVelocity, a.Heading, a.floor = carrier, heading, floor
	a.AirJumps, a.Rising = 0, false
}

// walk sets the character's starting Velocity on the ground, and returns its acceleration.
func (a *agent) walk(ground *touch, outside physics.Vec2) physics.Vec2 {
	dt := a.dt
	in, heading := &a.Controls, a.Heading
	gravity := a.up.Scale(-a.weight)
	speed, wind := a.Velocity.Sub(a.GroundVelocity).Dot(heading), outside.Sub(gravity).Dot(heading)
	run := approach(speed, float64(in.Move*in.Speed), in.RunUp, wind, dt)
	if !a.stepUp(ground, heading.Scale(run.travel(dt))) {
		run = a.limitRun(run, speed, in.RunUp, wind)
	}
	start, acceleration := a.ride(ground)
	a.Velocity = a.Velocity.AddScaled(heading, run.start-speed).Add(start)
	a.run, acceleration = run.acceleration, acceleration.AddScaled(heading, run.acceleration)
	if a.Shift != (physics.Vec2{}) || a.floor != ground.normal && run != (ramp{}) {
		return acceleration // it strides level, and is set down as the tick ends
	}

	// Only the part of its weight that presses on the ground acts on it. Its feet
	// hold the rest, and pass that on to ground that can move.
	press := ground.normal.Scale(outside.Dot(ground.normal))
	if under := ground.body; !ground.fixed && a.bodies.Status[under].Sleep == body.Awake {
		force := gravity.Sub(gravity.Project(ground.normal)).Scale(a.bodies.Of(a.Body).Mass)
		torque := ground.point.Sub(a.bodies.Center(under).Center).Cross(force)
		a.forces.Accelerate(a.bodies, under, force.Scale(a.bodies.Of(under).InvMass), float64(torque*a.bodies.Of(under).InvInertia))
	}
	return acceleration.Add(press)
}

// ride returns what to add to the ground's present velocity, and the
// acceleration, to stay on the same spot of a kinematic body through this tick.
func (a *agent) ride(ground *touch) (start, acceleration physics.Vec2) {
	under, path := a.bodies.Of(ground.body), a.bodies.StatePath(ground.body)
	if under.Kind != body.Kinematic || path.AngularVelocity == 0 && under.OwnAcceleration == (physics.Vec2{}) && !under.Damped() {
		return start, acceleration
	}
	path.Position = path.Position.Sub(ground.point)
	now := path.VelocityAt(physics.Vec2{})
	path.Acceleration = under.OwnAcceleration
	force.Damp(&path, under.LinearDamping, under.AngularDamping, a.dt)
	then := path.After(a.dt)
	moved := then.Pose().ToWorld(path.Pose().ToLocal(physics.Vec2{}))
	end := then.VelocityAt(moved)
	x, y := fitRamp(moved.X/a.dt, end.X, a.dt), fitRamp(moved.Y/a.dt, end.Y, a.dt)
	return physics.Vec2{X: x.start, Y: y.start}.Sub(now), physics.Vec2{X: x.acceleration, Y: y.acceleration}
}

// fly sets the character's starting Velocity off the ground, and returns its acceleration.
func (a *agent) fly(outside physics.Vec2) physics.Vec2 {
	dt := a.dt
	in := &a.Controls
	rate, limit := in.RunUp, math.Inf(1)
	if a.weight > 0 {
		limit = in.MaxFall
		if in.AirControl == 0 {
			rate = 0
		} else {
			rate = float64(rate * in.AirControl)
		}
	}
	if wall := a.wall(); wall != nil {
		if side := -wall.normal.Dot(a.right); in.WallSlideSpeed > 0 && a.weight > 0 && side*in.Move > 0 {
			limit = min(limit, in.WallSlideSpeed-a.velocityOf(wall).Dot(a.up))
		}
	}
	a.Heading = a.right
	carried, wind := a.GroundVelocity.Dot(a.right), outside.Dot(a.right)
	speed := a.Velocity.Dot(a.right)
	run := a.limitRun(approach(speed, carried+float64(in.Move*in.Speed), rate, wind, dt), speed, rate, wind)
	rise := fall(a.Velocity.Dot(a.up), outside.Dot(a.up), limit, dt)

	a.Velocity, a.run = a.right.Scale(run.start).AddScaled(a.up, rise.start), run.acceleration
	acceleration := a.right.Scale(run.acceleration).AddScaled(a.up, rise.acceleration)
	if rise.start > 0 && a.weight > 0 && a.slipPast(acceleration) {
		a.Velocity, acceleration, a.run = a.Velocity.Project(a.up), acceleration.Project(a.up), 0
	}
	return acceleration
}

// wall returns the nearest wall that the character touches, or nil. One that it pushes into comes first.
func (a *agent) wall() (found *touch) {
	for i := range a.touches {
		t := &a.touches[i]
		if a.walkable(t.normal) || a.overhead(t.normal) || math.Abs(t.normal.Dot(a.right)) < tuning.UprightSine ||
			t.corner && a.walking && t.normal.Dot(a.up) >= tuning.UprightSine {
			continue
		}
		if found == nil || (t.normal.Dot(a.right)-found.normal.Dot(a.right))*a.Controls.Move < 0 {
			found = t
		}
	}
	return found
}
