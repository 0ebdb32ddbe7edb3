package engine

// Moving a character round what it would only just hit: up a step, and past a corner overhead.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// stepUp lifts the character b over a step that it would hit on its way, and reports whether it did.
func (w *World) stepUp(b *Body, ground *touch, travel physics.Vec2) bool {
	ch, l := b.Character, &w.Lengths
	length := travel.Length()
	if length < l.Graze {
		return false
	}
	ahead := travel.Scale(max(length+l.Slop, l.Pixel) / length)
	blocked, wall := w.sweep(b, b.Position, ahead)
	if wall.obstacle == nil || blocked*ahead.Length() > length+float64(2*l.Touch) {
		return false
	}
	if ch.walkable(wall.normal) && ch.floor == ground.normal || wall.normal.Dot(ch.up) < -upright {
		return false // a slope is run up, and an overhang is no step
	}
	step, skin := max(ch.Controls.Step, l.Slop), float64(2*l.Touch)
	room := step + float64(2*skin)
	free, _ := w.sweep(b, b.Position, ch.up.Scale(room))
	if room = float64(room*free) - skin; room < skin {
		return false
	}
	raised := b.Position.AddScaled(ch.up, room)
	if free, _ = w.sweep(b, raised, ahead); (free-blocked)*ahead.Length() < skin {
		return false
	}
	ahead = ahead.Scale(free)
	fallen, tread := w.sweep(b, raised.Add(ahead), ch.up.Scale(-room))
	if tread.obstacle != nil {
		if !ch.walkable(tread.normal) && (!tread.corner || !ch.hasTread(&tread, l)) || w.heightOf(b, tread.point, ground) > step+float64(2*skin) {
			return false
		}
	}
	lift := min(float64(room*(1-fallen))+skin, room)
	if free, _ = w.sweep(b, b.Position.AddScaled(ch.up, lift), ahead); (1-free)*ahead.Length() > skin {
		lift = room
	}
	ch.shift = ch.up.Scale(lift)
	return true
}

// heightOf returns how far a point lies above the line along which the character b's feet are running.
func (w *World) heightOf(b *Body, point physics.Vec2, ground *touch) float64 {
	ch, height := b.Character, math.Inf(-1)
	if ground.corner {
		return point.Sub(ground.point).Dot(ch.up)
	}
	for i := range b.Def.Shape.NumParts() {
		part := surface.Part{Shape: b.Def.Shape.Part(i), Pose: b.Pose()}
		height = max(height, part.Reach(point, ch.floor.Neg()))
	}
	return height
}

// cornerReach returns how far above a corner the way must be clear for the
// character b to slip past it. A sloping ceiling is no corner.
func (w *World) cornerReach(b *Body) float64 {
	return float64(2*b.Character.Controls.Corner) + b.Def.Shape.Part(0).Radius()
}

// slipPast moves the rising character b sideways, if its head would just clip a corner in this
// tick. It reports whether b was heading into that corner's side, and must now rise straight.
func (w *World) slipPast(b *Body, acceleration physics.Vec2) (straight bool) {
	ch, l := b.Character, &w.Lengths
	if ch.Controls.Corner == 0 {
		return false
	}
	path := physics.Motion{Position: b.Position, Velocity: b.Velocity.Scale(w.dt), Acceleration: acceleration.Scale(w.dt * w.dt)}
	share, hit := w.sweepPath(b, path, false)
	if hit.obstacle == nil || !hit.fixed() || hit.normal.Dot(ch.up) > -upright/10 {
		return false
	}
	skin := float64(2 * l.Touch)
	at, rise, width := path.After(share).Position.AddScaled(ch.up, -skin), ch.up.Scale(w.cornerReach(b)), ch.Controls.Corner+skin
	least := math.Inf(1)
	for _, side := range [2]float64{-1, 1} {
		aside := ch.right.Scale(side * width)
		free, _ := w.sweep(b, at, aside)
		aside = aside.Scale(free)
		if free, _ = w.sweep(b, at.Add(aside), rise); free < 1 {
			continue
		}
		back, _ := w.sweep(b, at.Add(aside).Add(rise), aside.Neg())
		if back == 1 { // the corner is a thin one, and lower down
			back, _ = w.sweep(b, at.Add(aside).AddScaled(ch.up, b.Def.Shape.Part(0).Radius()+l.Slop), aside.Neg())
		}
		need := min(float64(aside.Length()*(1-back))+skin, aside.Length())
		shift, into := ch.right.Scale(side*need), side*b.Velocity.AddScaled(acceleration, w.dt/2).Dot(ch.right) < 0
		if into {
			shift = shift.Add(at.Sub(b.Position).Project(ch.right))
		}
		if free, _ = w.sweep(b, b.Position, shift); (1-free)*shift.Length() < l.Touch && need < least {
			ch.shift, least, straight = shift, need, into
		}
	}
	return straight
}
