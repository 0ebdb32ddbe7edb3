package character

// Moving a character round what it would only just hit: up a step, and past a corner overhead.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// stepUp lifts the character over a step that it would hit on its way, and reports whether it did.
func (a *agent) stepUp(ground *touch, travel physics.Vec2) bool {
	l := a.lengths
	length := travel.Length()
	if length < l.Graze {
		return false
	}
	ahead := travel.Scale(max(length+l.Slop, l.Pixel) / length)
	blocked, wall := a.sweep(a.Position, ahead)
	if wall.obstacle == nil || blocked*ahead.Length() > length+float64(2*l.Touch) {
		return false
	}
	if a.walkable(wall.normal) && a.floor == ground.normal || wall.normal.Dot(a.up) < -tuning.UprightSine {
		return false // a slope is run up, and an overhang is no step
	}
	step, skin := max(a.Controls.Step, l.Slop), float64(2*l.Touch)
	room := step + float64(2*skin)
	free, _ := a.sweep(a.Position, a.up.Scale(room))
	room = float64(room*free) - skin
	if room < skin {
		return false
	}
	raised := a.Position.AddScaled(a.up, room)
	free, _ = a.sweep(raised, ahead)
	if (free-blocked)*ahead.Length() < skin {
		return false
	}
	ahead = ahead.Scale(free)
	fallen, tread := a.sweep(raised.Add(ahead), a.up.Scale(-room))
	if tread.obstacle != nil {
		if !a.walkable(tread.normal) && (!tread.corner || !a.hasTread(&tread, l)) || a.heightOf(tread.point, ground) > step+float64(2*skin) {
			return false
		}
	}
	lift := min(float64(room*(1-fallen))+skin, room)
	free, _ = a.sweep(a.Position.AddScaled(a.up, lift), ahead)
	if (1-free)*ahead.Length() > skin {
		lift = room
	}
	a.Shift = a.up.Scale(lift)
	return true
}

// heightOf returns how far a point lies above the line along which the character's feet are running.
func (a *agent) heightOf(point physics.Vec2, ground *touch) float64 {
	height := math.Inf(-1)
	if ground.corner {
		return point.Sub(ground.point).Dot(a.up)
	}
	for i := range a.shape.NumParts() {
		part := surface.Part{Shape: a.shape.Part(i), Pose: a.frame()}
		height = max(height, part.Reach(point, a.floor.Neg()))
	}
	return height
}

// cornerReach returns how far above a corner the way must be clear for the
// character to slip past it. A sloping ceiling is no corner.
func (a *agent) cornerReach() float64 {
	return float64(2*a.Controls.Corner) + a.shape.Part(0).Radius()
}

// slipPast moves the rising character sideways, if its head would just clip a corner in this
// tick. It reports whether it was heading into that corner's side, and must now rise straight.
func (a *agent) slipPast(acceleration physics.Vec2) (straight bool) {
	l := a.lengths
	if a.Controls.Corner == 0 {
		return false
	}
	path := physics.Motion{Position: a.Position, Velocity: a.Velocity.Scale(a.dt), Acceleration: acceleration.Scale(a.dt * a.dt)}
	share, hit := a.sweepPath(path, false)
	if hit.obstacle == nil || !hit.fixed || hit.normal.Dot(a.up) > -tuning.UprightSine/10 {
		return false
	}
	skin := float64(2 * l.Touch)
	at, rise, width := path.After(share).Position.AddScaled(a.up, -skin), a.up.Scale(a.cornerReach()), a.Controls.Corner+skin
	least := math.Inf(1)
	for _, side := range [2]float64{-1, 1} {
		aside := a.right.Scale(side * width)
		free, _ := a.sweep(at, aside)
		aside = aside.Scale(free)
		free, _ = a.sweep(at.Add(aside), rise)
		if free < 1 {
			continue
		}
		back, _ := a.sweep(at.Add(aside).Add(rise), aside.Neg())
		if back == 1 { // the corner is a thin one, and lower down
			back, _ = a.sweep(at.Add(aside).AddScaled(a.up, a.shape.Part(0).Radius()+l.Slop), aside.Neg())
		}
		need := min(float64(aside.Length()*(1-back))+skin, aside.Length())
		shift, into := a.right.Scale(side*need), side*a.Velocity.AddScaled(acceleration, a.dt/2).Dot(a.right) < 0
		if into {
			shift = shift.Add(at.Sub(a.Position).Project(a.right))
		}
		free, _ = a.sweep(a.Position, shift)
		if (1-free)*shift.Length() < l.Touch && need < least {
			a.Shift, least, straight = shift, need, into
		}
	}
	return straight
}
