package character

// Setting a character's velocity and acceleration from its controls, as the tick begins.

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
func (c *controller) steer() {
	l, dt := c.lengths, c.dt
	in := &c.Controls
	pressed := in.Jump && !c.JumpHeld
	c.JumpHeld = in.Jump
	if c.Velocity.Dot(c.up) > c.LastVelocity.Dot(c.up)+l.Creep {
		c.Rising = false // the game has thrown it
	}
	c.passesOneWay = c.Dropping > tuning.TimerEpsilon
	c.turnUpright()
	c.startDash(c.Ground != 0 || c.Climbing || c.Swimming || c.weight == 0)
	c.prepareProbes()
	c.findObstacles(c.reachInTick(pressed))
	c.findTouches()
	ground := c.startingGround()
	if ground == nil && c.Position != c.LastPosition { // a teleport leaves the old ground behind
		c.GroundVelocity = physics.Vec2{}
		c.Coyote = 0
		c.WallCoyote = 0
	}
	if in.Drop || c.passesOneWay {
		stood := ground != nil
		c.drop(ground)
		ground = c.startingGround()
		if ground == nil && stood {
			pressed = false
			c.Buffer = 0
			c.Coyote = 0
		}
	}

	applied := c.forces.Steady(c.bodies.Settings(c.Body)).Add(c.forces.Pushed(c.Body))
	felt := applied.Add(c.turnedGravity)
	pressedDown := c.weight > 0 && felt.Dot(c.up) < 0
	c.holdLadder(ground)
	c.Swimming = c.swims(ground != nil && pressedDown)
	if c.Climbing || c.Swimming {
		ground = nil
	}
	if ground != nil && pressedDown {
		c.matchGround(ground)
	}
	if c.weight == 0 {
		c.GroundVelocity = physics.Vec2{}
		c.Rising = false
	}
	jumped := c.jump(ground, pressed)
	c.stood = ground != nil && !jumped
	c.walking = c.stood && pressedDown
	var acceleration physics.Vec2
	switch {
	case c.Climbing:
		c.climb()
	case c.walking:
		acceleration = c.walk(ground, felt)
	case c.Swimming:
		acceleration = c.swim(felt)
	default:
		acceleration = c.moveInAir(felt)
	}
	c.forces.Accelerate(c.bodies, c.Body, acceleration.Sub(applied), 0)
	if c.weight == 0 {
		c.noteWish()
	}
	if c.Shift != (physics.Vec2{}) {
		c.Position = c.Position.Add(c.Shift)
		c.pairs.Follow(c.Body) // so that the characters after it find it there
	}
	for _, timer := range [...]*float64{&c.Coyote, &c.WallCoyote, &c.Dropping, &c.Dashing} {
		*timer = max(*timer-dt, 0)
	}
	if c.Dashing < tuning.TimerEpsilon {
		c.Dashing = 0
	}
}

// reachInTick returns how far from the character the controller may have to look as the tick begins.
func (c *controller) reachInTick(jumpPressed bool) float64 {
	in := &c.Controls
	speed := c.Velocity.Length() + in.Speed + float64(c.ambient.Wind.Length()*in.WindDrift)
	if jumpPressed || c.Buffer > 0 {
		speed += JumpSpeed(c.weight, in.JumpHeight)
	}
	if c.Dashing > 0 {
		speed += in.DashSpeed
	}
	return float64(2*speed*c.dt) + max(in.Step, c.cornerReach())
}

// startingGround returns what the character stands on as the tick begins, or nil.
func (c *controller) startingGround() *touch {
	l := c.lengths
	if c.Ground == 0 || c.weight == 0 {
		if ground := c.findGround(2*l.Touch, false); ground != nil && !c.aboutToLand(ground) {
			return ground
		}
		return nil
	}
	// A Velocity from the game that points upward takes it off the ground. Any other runs along the ground.
	rise := c.Velocity.Dot(c.up)
	thrown := rise > max(c.LastVelocity.Dot(c.up), 0)+l.Creep
	ground := c.findGround(l.Slop, !thrown)
	if ground == nil && thrown {
		c.Coyote = 0
	}
	return ground
}

// drop makes one-way surfaces let the character through in this tick.
func (c *controller) drop(ground *touch) {
	c.passesOneWay = true
	if ground != nil && ground.oneWay() && c.weight > 0 {
		c.Dropping = DropTime(c.weight, c.lengths)
	}
	for id := range c.contacts.OfBody(c.Body) {
		if con := &c.contacts.Rows[id]; c.contacts.OneWay(id, int(table.Bit(con.Bodies[0] == c.Body))) {
			c.contacts.Unmeasure(id)
		}
	}
	c.obstacles = slices.DeleteFunc(c.obstacles, func(o obstacle) bool { return o.oneWay() })
	c.findTouches()
}

// matchGround makes the character's Velocity that of the ground, plus its own speed along it.
func (c *controller) matchGround(ground *touch) {
	groundVelocity, floor := c.velocityOf(ground), c.floorOf(ground)
	heading := c.along(floor)
	speed := c.Velocity.Sub(groundVelocity).Dot(heading)
	if c.Ground == ground.Serial && (c.Velocity == c.LastVelocity || ground.fixed && groundVelocity != c.GroundVelocity) {
		speed = c.Velocity.Sub(c.GroundVelocity).Dot(c.Heading)
	}
	sinking := 0.0
	if !ground.fixed { // on dynamic ground it keeps its closing speed, so that the two share the impact
		sinking = min(c.Velocity.Sub(groundVelocity).Dot(ground.normal), 0)
	}
	c.Velocity = groundVelocity.AddScaled(heading, speed).AddScaled(ground.normal, sinking)
	c.GroundVelocity = groundVelocity
	c.Heading = heading
	c.floor = floor
	c.AirJumps = 0
	c.Rising = false
}

// walk sets the character's starting Velocity on the ground, and returns its acceleration.
func (c *controller) walk(ground *touch, applied physics.Vec2) physics.Vec2 {
	dt := c.dt
	heading, rate := c.Heading, c.Controls.Grip(ground.friction)
	gravity := c.up.Scale(-c.weight)
	speed, external := c.Velocity.Sub(c.GroundVelocity).Dot(heading), applied.Sub(gravity).Dot(heading)
	run := c.runRamp(speed, gait{top: c.Controls.Speed, rate: rate, external: external})
	if !c.stepUp(ground, heading.Scale(run.travel(dt))) {
		run = c.limitRun(run, speed, rate, external)
	}
	start, acceleration := c.followKinematic(ground)
	c.Velocity = c.Velocity.AddScaled(heading, run.start-speed).Add(start)
	c.run = run.acceleration
	acceleration = acceleration.AddScaled(heading, run.acceleration)
	if c.Shift != (physics.Vec2{}) || ground.ladder || c.floor != ground.normal && run != (ramp{}) {
		return acceleration // it moves level, and is snapped down as the tick ends
	}

	// Only the part of its weight that presses on the ground acts on it. Its feet
	// hold the rest, and pass that on to ground that can move.
	pressing := ground.normal.Scale(applied.Dot(ground.normal))
	if under := ground.body; !ground.fixed && c.bodies.Status[under].Sleep == body.Awake {
		force := gravity.Sub(gravity.Project(ground.normal)).Scale(c.bodies.Of(c.Body).Mass)
		torque := ground.point.Sub(c.bodies.Center(under).Center).Cross(force)
		c.forces.Accelerate(c.bodies, under, force.Scale(c.bodies.Of(under).InvMass), float64(torque*c.bodies.Of(under).InvInertia))
	}
	return acceleration.Add(pressing)
}

// followKinematic returns what to add to the ground's present velocity, and the
// acceleration, to stay on the same spot of a kinematic body through this tick.
func (c *controller) followKinematic(ground *touch) (start, acceleration physics.Vec2) {
	under, path := c.bodies.Settings(ground.body), c.bodies.StatePath(ground.body)
	if under.Kind != body.Kinematic || path.AngularVelocity == 0 && under.OwnAcceleration == (physics.Vec2{}) && !under.Damped {
		return start, acceleration
	}
	path.Position = path.Position.Sub(ground.point)
	now := path.VelocityAt(physics.Vec2{})
	path.Acceleration = under.OwnAcceleration
	force.Damp(&path, under.LinearDamping, under.AngularDamping, c.dt)
	then := path.After(c.dt)
	moved := then.Pose().ToWorld(path.Pose().ToLocal(physics.Vec2{}))
	end := then.VelocityAt(moved)
	x, y := fitRamp(moved.X/c.dt, end.X, c.dt), fitRamp(moved.Y/c.dt, end.Y, c.dt)
	return physics.Vec2{X: x.start, Y: y.start}.Sub(now), physics.Vec2{X: x.acceleration, Y: y.acceleration}
}

// moveInAir sets the character's starting Velocity off the ground, and returns its acceleration.
func (c *controller) moveInAir(applied physics.Vec2) physics.Vec2 {
	in := &c.Controls
	rate, limit := in.RunUp, math.Inf(1)
	if c.weight > 0 {
		limit = in.MaxFall
		rate = in.AirGrip()
	}
	if wall := c.wall(); wall != nil {
		if side := -wall.normal.Dot(c.right); in.WallSlideSpeed > 0 && c.weight > 0 && side*in.Move > 0 {
			limit = min(limit, in.WallSlideSpeed-c.velocityOf(wall).Dot(c.up))
		}
	}
	c.mountLedge()
	c.Heading = c.right
	inherited, external := c.GroundVelocity.Dot(c.right), applied.Dot(c.right)
	speed := c.Velocity.Dot(c.right)
	run := c.runRamp(speed, gait{base: inherited, top: in.Speed, rate: rate, external: external})
	c.floor = c.up
	if c.Dashing == 0 || c.weight == 0 || !c.stepUp(nil, c.right.Scale(run.travel(c.dt))) {
		run = c.limitRun(run, speed, rate, external)
	}
	return c.fly(run, c.riseRamp(c.Velocity.Dot(c.up), applied.Dot(c.up), limit))
}

// fly sets the starting Velocity of a character that is off the ground from its run and its rise, and returns its acceleration.
func (c *controller) fly(run, rise ramp) physics.Vec2 {
	c.Velocity = c.right.Scale(run.start).AddScaled(c.up, rise.start)
	c.run = run.acceleration
	acceleration := c.right.Scale(run.acceleration).AddScaled(c.up, rise.acceleration)
	if rise.start > 0 && c.weight > 0 && c.correctCorner(acceleration) {
		c.Velocity = c.Velocity.Project(c.up)
		acceleration = acceleration.Project(c.up)
		c.run = 0
	}
	return acceleration
}

// wall returns the nearest wall that the character touches, or nil. One that it pushes into comes first.
func (c *controller) wall() (found *touch) {
	for i := range c.touches {
		t := &c.touches[i]
		if c.walkable(t.normal) || c.overhead(t.normal) || math.Abs(t.normal.Dot(c.right)) < tuning.UprightSine ||
			t.corner && c.walking && t.normal.Dot(c.up) >= tuning.UprightSine {
			continue
		}
		if found == nil || (t.normal.Dot(c.right)-found.normal.Dot(c.right))*c.move < 0 {
			found = t
		}
	}
	return found
}
