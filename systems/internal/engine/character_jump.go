package engine

// A character's jumps.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
)

// jump starts a jump if one is wanted and allowed, and reports whether it did.
// It cuts short one whose button has been let go.
func (w *World) jump(b *Body, ground *touch, pressed bool) (jumped bool) {
	ch := b.Character
	in := &ch.Controls
	wanted := pressed || ch.Buffer > moment
	if ch.Buffer = max(ch.Buffer-w.dt, 0); pressed {
		ch.Buffer = in.JumpBuffer
	}
	if wanted && ch.weight > 0 && in.JumpHeight > 0 {
		jumped = w.takeOff(b, ground, pressed)
	}
	// The speed that a lift gave is not the character's to take back.
	own := b.Velocity.Dot(ch.up) - max(ch.Carried.Dot(ch.up), 0)
	if ch.Rising = ch.Rising && own > 0; ch.Rising && !in.Jump {
		b.Velocity, ch.Rising = b.Velocity.AddScaled(ch.up, float64((in.JumpCut-1)*own)), false
	}
	return jumped
}

func (w *World) takeOff(b *Body, ground *touch, pressed bool) bool {
	ch := b.Character
	in, wall := &ch.Controls, w.wall(b)
	height, across := in.JumpHeight, b.Velocity.Dot(ch.right)
	from := ground
	switch {
	case ground != nil:
		height -= max(min(ground.gap, 0), -w.Lengths.Slop)
	case ch.Coyote > moment:
	case in.WallJump && (wall != nil || ch.WallCoyote > moment):
		away := -float64(ch.LastWall)
		if from, ch.Carried = wall, (physics.Vec2{}); wall != nil {
			away, ch.Carried = sign(wall.normal.Dot(ch.right)), wall.velocity()
		}
		across = ch.Carried.Dot(ch.right) + float64(away*in.Speed)
	case pressed && ch.AirJumps < in.AirJumps:
		ch.AirJumps++
		ch.Carried = ch.Carried.Project(ch.right)
	default:
		return false
	}
	speed := math.Sqrt(2 * ch.weight * height)
	b.Velocity = ch.right.Scale(across).AddScaled(ch.up, speed+max(ch.Carried.Dot(ch.up), 0))
	ch.Rising, ch.Buffer, ch.Coyote, ch.WallCoyote = true, 0, 0, 0
	w.wake(b)
	w.announce(Jumped, b, from, 0, speed)
	return true
}

// announce tells of something that the character b did, to or on t, which may be nil.
func (w *World) announce(kind EventKind, b *Body, t *touch, time, speed float64) {
	event := Event{
		Kind: kind, A: b.Owner, Time: time, Point: b.Position, Normal: b.Character.up.Neg(), Speed: speed,
		Key: impact.Key{A: b.Serial, B: math.MaxUint64},
	}
	if t != nil {
		event.B, event.Tile, event.Point, event.Normal = t.body.Owner, t.tile, t.point, t.normal.Neg()
	}
	w.Announce(event)
}
