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
func (a *agent) jump(ground *touch, pressed bool) (jumped bool) {
	in := &a.Controls
	wanted := pressed || a.Buffer > tuning.Moment
	a.Buffer = max(a.Buffer-a.dt, 0)
	if pressed {
		a.Buffer = in.JumpBuffer
	}
	if wanted && a.weight > 0 && in.JumpHeight > 0 {
		jumped = a.takeOff(ground, pressed)
	}
	// The speed that a lift gave is not the character's to take back.
	own := a.Velocity.Dot(a.up) - max(a.GroundVelocity.Dot(a.up), 0)
	a.Rising = a.Rising && own > 0
	if a.Rising && !in.Jump {
		a.Velocity = a.Velocity.AddScaled(a.up, float64((in.JumpCut-1)*own))
		a.Rising = false
	}
	return jumped
}

func (a *agent) takeOff(ground *touch, pressed bool) bool {
	in, wall := &a.Controls, a.wall()
	height, across := in.JumpHeight, a.Velocity.Dot(a.right)
	from := ground
	switch {
	case ground != nil:
		height -= max(min(ground.gap, 0), -a.lengths.Slop)
	case a.Coyote > tuning.Moment:
	case in.WallJump && (wall != nil || a.WallCoyote > tuning.Moment):
		away := -float64(a.LastWall)
		from = wall
		a.GroundVelocity = physics.Vec2{}
		if wall != nil {
			away, a.GroundVelocity = sign(wall.normal.Dot(a.right)), a.velocityOf(wall)
		}
		across = a.GroundVelocity.Dot(a.right) + float64(away*in.Speed)
	case pressed && a.AirJumps < in.AirJumps:
		a.AirJumps++
		a.GroundVelocity = a.GroundVelocity.Project(a.right)
	default:
		return false
	}
	speed := math.Sqrt(2 * a.weight * height)
	a.Velocity = a.right.Scale(across).AddScaled(a.up, speed+max(a.GroundVelocity.Dot(a.up), 0))
	a.Rising = true
	a.Buffer, a.Coyote, a.WallCoyote = 0, 0, 0
	a.bodies.Wake(a.Body)
	a.announce(event.Jumped, from, 0, speed)
	return true
}

// announce tells of something that the character did, to or on t, which may be nil.
func (a *agent) announce(kind event.Kind, t *touch, time, speed float64) {
	self := a.bodies.Identity[a.Body]
	e := event.Event{Kind: kind, A: self.Owner, Time: time, Point: a.Position, Normal: a.up.Neg(), Speed: speed, Key: event.Key{A: self.Serial, B: math.MaxUint64}}
	if t != nil {
		e.B, e.Tile, e.Point, e.Normal = t.Owner, t.tile, t.point, t.normal.Neg()
	}
	a.events.Add(e)
}
