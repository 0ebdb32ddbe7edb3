package character

// Moving a character round what it would only just hit: up a step, and past a corner overhead.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// stepUp lifts the character over a step that it would hit within travel, and reports whether it did.
// It casts the shape up, forward and down, and sets Shift to the lift that this shows to be needed.
func (c *controller) stepUp(ground *touch, travel physics.Vec2) bool {
	l := c.lengths
	length := travel.Length()
	if length < l.Graze {
		return false
	}
	ahead := travel.Scale(max(length+l.Slop, l.Pixel) / length)
	blocked, wall := c.sweep(c.Position, ahead)
	if wall.obstacle == nil || blocked*ahead.Length() > length+float64(2*l.Touch) {
		return false
	}
	if c.walkable(wall.normal) && c.floor == ground.normal || wall.normal.Dot(c.up) < -tuning.UprightSine {
		return false // a slope is run up, and an overhang is no step
	}
	step, skin := max(c.Controls.Step, l.Slop), float64(2*l.Touch)
	room := step + float64(2*skin)
	free, _ := c.sweep(c.Position, c.up.Scale(room))
	room = float64(room*free) - skin
	if room < skin {
		return false
	}
	raised := c.Position.AddScaled(c.up, room)
	free, _ = c.sweep(raised, ahead)
	if (free-blocked)*ahead.Length() < skin {
		return false
	}
	ahead = ahead.Scale(free)
	fallen, tread := c.sweep(raised.Add(ahead), c.up.Scale(-room))
	if tread.obstacle != nil {
		if !c.walkable(tread.normal) && (!tread.corner || !c.hasTread(&tread, l)) || c.heightOf(tread.point, ground) > step+float64(2*skin) {
			return false
		}
	}
	lift := min(float64(room*(1-fallen))+skin, room)
	free, _ = c.sweep(c.Position.AddScaled(c.up, lift), ahead)
	if (1-free)*ahead.Length() > skin {
		lift = room
	}
	c.Shift = c.up.Scale(lift)
	return true
}

// heightOf returns how far a point lies above the line along which the character's feet are running.
func (c *controller) heightOf(point physics.Vec2, ground *touch) float64 {
	height := math.Inf(-1)
	if ground.corner {
		return point.Sub(ground.point).Dot(c.up)
	}
	for i := range c.outline {
		part := c.outline[i].at(c.Position)
		height = max(height, part.Reach(point, c.floor.Neg()))
	}
	return height
}

// cornerReach returns how far above a corner the way must be clear for the
// character to slip past it. A sloping ceiling is no corner.
func (c *controller) cornerReach() float64 {
	return float64(2*c.Controls.Corner) + c.roundness()
}

// correctCorner moves the rising character sideways, if its head would just clip a corner in this
// tick. On each side it casts the shape aside, up and back, and it takes the shorter way round. It
// reports whether the character was heading into that corner's side, and must now rise straight.
func (c *controller) correctCorner(acceleration physics.Vec2) (straight bool) {
	l := c.lengths
	if c.Controls.Corner == 0 {
		return false
	}
	path := physics.Motion{Position: c.Position, Velocity: c.Velocity.Scale(c.dt), Acceleration: acceleration.Scale(c.dt * c.dt)}
	share, hit := c.sweepPath(path, false)
	if hit.obstacle == nil || !hit.fixed || hit.normal.Dot(c.up) > -tuning.CornerSine {
		return false
	}
	skin := float64(2 * l.Touch)
	at, rise, width := path.After(share).Position.AddScaled(c.up, -skin), c.up.Scale(c.cornerReach()), c.Controls.Corner+skin
	least := math.Inf(1)
	for _, side := range [2]float64{-1, 1} {
		aside := c.right.Scale(side * width)
		free, _ := c.sweep(at, aside)
		aside = aside.Scale(free)
		free, _ = c.sweep(at.Add(aside), rise)
		if free < 1 {
			continue
		}
		back, _ := c.sweep(at.Add(aside).Add(rise), aside.Neg())
		if back == 1 { // the corner is a thin one, and lower down
			back, _ = c.sweep(at.Add(aside).AddScaled(c.up, c.roundness()+l.Slop), aside.Neg())
		}
		need := min(float64(aside.Length()*(1-back))+skin, aside.Length())
		shift, into := c.right.Scale(side*need), side*c.Velocity.AddScaled(acceleration, c.dt/2).Dot(c.right) < 0
		if into {
			shift = shift.Add(at.Sub(c.Position).Project(c.right))
		}
		free, _ = c.sweep(c.Position, shift)
		if (1-free)*shift.Length() < l.Touch && need < least {
			c.Shift = shift
			least = need
			straight = into
		}
	}
	return straight
}
