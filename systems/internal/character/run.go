package character

// A character's speed along its Heading: running, dashing, and losing speed beyond its own.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// gait is how a character runs in one tick. Its speeds are along its Heading.
type gait struct {
	base     float64 // the speed that it has when it stands still: that of what carries it
	top      float64 // its own greatest speed
	rate     float64 // its own acceleration
	external float64 // the acceleration that other things give it
}

// startDash starts a dash if the button has just been pressed, and one is allowed. A dash sets the direction of the run.
func (c *controller) startDash(supported bool) {
	in := &c.Controls
	pressed := in.Dash && !c.DashHeld
	c.DashHeld = in.Dash
	c.DashUsed = c.DashUsed && !supported
	if c.Dashing == 0 && in.Move != 0 {
		c.Facing = sign(in.Move)
	}
	if pressed && c.Dashing == 0 && !c.DashUsed && in.DashTime > 0 {
		c.Dashing, c.DashUsed = in.DashTime, true
		c.Climbing, c.Rising = false, false
	}
	if c.Dashing > 0 {
		c.move = math.Copysign(1, c.Facing)
	}
}

// runRamp returns the character's speed through the tick, from what it has now.
func (c *controller) runRamp(speed float64, g gait) ramp {
	in := &c.Controls
	g.base += float64(c.ambient.Wind.Dot(c.Heading) * in.WindDrift)
	var run stretches
	if c.Dashing > 0 {
		speed = g.base + float64(c.move*in.DashSpeed)
		run.add(ramp{speed, 0}, min(c.Dashing, c.dt))
	}
	// Speed beyond its own fades at a rate of its own, unless it runs the other way.
	if excess, way := math.Abs(speed-g.base)-g.top, sign(speed-g.base); in.Fades && excess > 0 && way*in.Move >= 0 && run.seconds < c.dt {
		seconds, slowing := c.dt-run.seconds, in.Fade-float64(way*g.external)
		if slowing*seconds > excess {
			seconds = excess / slowing
		}
		fading := ramp{speed, float64(-way * slowing)}
		speed = fading.end(seconds)
		run.add(fading, seconds)
	}
	if left := c.dt - run.seconds; left > tuning.TimerEpsilon || run.count == 0 {
		run.add(approach(speed, g.base+float64(in.Move*g.top), g.rate, g.external, left), left)
	}
	return run.joined()
}

// riseRamp returns the upward speed of a character that is off the ground. A dash is level.
func (c *controller) riseRamp(speed, acceleration, limit float64) ramp {
	var rise stretches
	if c.Dashing > 0 && c.weight > 0 {
		speed = 0
		rise.add(ramp{}, min(c.Dashing, c.dt))
	}
	if left := c.dt - rise.seconds; left > tuning.TimerEpsilon || rise.count == 0 {
		rise.add(fall(speed, acceleration, limit, left), left)
	}
	return rise.joined()
}
