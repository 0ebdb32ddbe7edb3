package character

// A character's jumps.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// jump starts a jump if one is wanted and allowed, and reports whether it did.
// It cuts short one whose button has been let go.
func (c *controller) jump(ground *touch, pressed bool) (jumped bool) {
	in := &c.Controls
	wanted := pressed || c.Buffer > tuning.TimerEpsilon
	c.Buffer = max(c.Buffer-c.dt, 0)
	if pressed {
		c.Buffer = in.JumpBuffer
	}
	if wanted && c.weight > 0 && in.JumpHeight > 0 {
		jumped = c.takeOff(ground, pressed)
	}
	// Releasing the button cuts only the character's own speed, not what it inherited from a lift.
	own := c.Velocity.Dot(c.up) - max(c.GroundVelocity.Dot(c.up), 0)
	c.Rising = c.Rising && own > 0
	if c.Rising && !in.Jump {
		c.Velocity = c.Velocity.AddScaled(c.up, float64((in.JumpCut-1)*own))
		c.Rising = false
	}
	return jumped
}

// takeOff jumps from the ground, in coyote time, from a wall or in the air, whichever is first
// allowed, and reports whether any was.
func (c *controller) takeOff(ground *touch, pressed bool) bool {
	in, wall := &c.Controls, c.wall()
	height, across := in.JumpHeight, c.Velocity.Dot(c.right)
	from := ground
	switch {
	case ground != nil:
		height -= max(min(ground.gap, 0), -c.lengths.Slop)
	case c.Climbing:
		across = c.GroundVelocity.Dot(c.right) + float64(in.Move*in.Speed)
	case c.Swimming, c.Coyote > tuning.TimerEpsilon:
	case in.WallJump && (wall != nil || c.WallCoyote > tuning.TimerEpsilon):
		away := -float64(c.LastWall)
		from = wall
		c.GroundVelocity = physics.Vec2{}
		if wall != nil {
			away = sign(wall.normal.Dot(c.right))
			c.GroundVelocity = c.velocityOf(wall)
		}
		across = c.GroundVelocity.Dot(c.right) + float64(away*in.Speed)
	case pressed && c.AirJumps < in.AirJumps:
		c.AirJumps++
		c.GroundVelocity = c.GroundVelocity.Project(c.right)
	default:
		return false
	}
	speed := JumpSpeed(c.weight, height)
	c.Velocity = c.right.Scale(across).AddScaled(c.up, speed+max(c.GroundVelocity.Dot(c.up), 0))
	c.Rising, c.Climbing = true, false
	c.Dashing = 0
	c.Buffer, c.Coyote, c.WallCoyote = 0, 0, 0
	c.bodies.Wake(c.Body)
	c.emit(event.Jumped, from, 0, speed)
	return true
}

// emit adds an event of the character's, whose other party is t unless that is nil.
func (c *controller) emit(kind event.Kind, t *touch, time, speed float64) {
	self := c.bodies.Identity[c.Body]
	e := event.Event{Kind: kind, A: self.Owner, Time: time, Point: c.Position, Normal: c.up.Neg(), Speed: speed, Key: event.Key{A: self.Serial, B: math.MaxUint64}}
	if t != nil {
		e.B = t.Owner
		e.Tile = t.tile
		e.Point, _ = c.measure(t)
		e.Normal = t.normal.Neg()
	}
	c.events.Add(e)
}
