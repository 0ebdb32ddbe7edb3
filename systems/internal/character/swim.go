package character

// A character in water.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// swims reports whether the character is deep enough in water to swim. One that stands on the bottom wades, until it swims up.
func (c *controller) swims(standing bool) bool {
	least := tuning.SwimmingShare
	if c.Swimming {
		least = tuning.StillSwimmingShare
	}
	return c.ambient.Submerged >= least && c.Controls.SwimSpeed > 0 && c.weight > 0 && !c.Climbing && (!standing || c.swimsVertically() && c.Controls.Climb > 0)
}

// swimsVertically reports whether its strokes, and not buoyancy, set the character's upward speed. They cannot lift it out of the water.
func (c *controller) swimsVertically() bool {
	climb := c.Controls.Climb
	return !c.Rising && (climb < 0 || climb > 0 && c.ambient.Submerged > tuning.TreadingShare)
}

// swim sets the character's starting Velocity in water, and returns its acceleration.
func (c *controller) swim(applied physics.Vec2) physics.Vec2 {
	in, flow := &c.Controls, c.ambient.Flow
	c.Heading = c.right
	c.GroundVelocity = flow.Project(c.right)
	c.AirJumps = 0
	speed, upward := c.Velocity.Dot(c.right), c.Velocity.Dot(c.up)
	g := gait{base: flow.Dot(c.right), top: in.SwimSpeed, rate: in.RunUp, external: applied.Dot(c.right)}
	rise := c.riseRamp(upward, applied.Dot(c.up), in.MaxFall)
	if c.swimsVertically() && c.Dashing == 0 {
		rise = approach(upward, flow.Dot(c.up)+float64(in.Climb*in.SwimSpeed), in.RunUp, 0, c.dt)
	}
	return c.fly(c.limitRun(c.runRamp(speed, g), speed, g.rate, g.external), rise)
}
