package character

// Moving a character round what it would only just hit: up a step, onto a ledge, and past a corner overhead.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// stepUp lifts the character over the steps that it would hit within travel, and reports whether there were any.
// It sets Shift to the lift that is needed. ground is nil if the character is in the air.
func (c *controller) stepUp(ground *touch, travel physics.Vec2) bool {
	first, ok := c.findStep(c.Position, ground, travel)
	if !ok {
		return false
	}
	c.Shift = c.up.Scale(first.lift)
	if first.left.Length() > c.lengths.Graze {
		c.climbStairs(first, travel)
	}
	return true
}

// climbStairs adds to Shift the steps that follow the first within travel, as far as the character has room to run level at their height.
func (c *controller) climbStairs(last step, travel physics.Vec2) {
	start, shift := c.Position, c.Shift
	near := c.obstacles
	c.obstacles = c.spare
	for range tuning.MostSteps {
		done, tread := travel.Sub(last.left), touch{point: last.tread, corner: true}
		c.Position = start.Add(shift).Add(done)
		c.findObstacles(travel.Length() + c.Controls.Step + c.lengths.Pixel)
		next, ok := c.findStep(c.Position, &tread, last.left)
		if !ok {
			break
		}
		// It is lifted where it stands, so the way up from there and the way across must both be clear.
		higher, skin := shift.AddScaled(c.up, next.lift), float64(2*c.lengths.Touch)
		c.Position = start.AddScaled(higher, 0.5)
		c.findObstacles(higher.Length() + travel.Length())
		up, _ := c.sweep(start, higher)
		across, _ := c.sweep(start.Add(higher), done)
		if (1-up)*higher.Length() > skin || (1-across)*done.Length() > skin {
			break
		}
		shift, last = higher, next
	}
	c.Position, c.Shift = start, shift
	c.obstacles, c.spare = near, c.obstacles
}

// step is one that a character can get over.
type step struct {
	lift  float64
	tread physics.Vec2 // a point on it
	left  physics.Vec2 // the part of the travel that something else then stops
}

// findStep returns the step that the character would hit from a position within travel. It casts the shape up, forward and down.
func (c *controller) findStep(from physics.Vec2, ground *touch, travel physics.Vec2) (found step, ok bool) {
	l := c.lengths
	length := travel.Length()
	if length < l.Graze || len(c.obstacles) == 0 {
		return found, false
	}
	ahead := travel.Scale(max(length+l.Slop, l.Pixel) / length)
	blocked, wall := c.sweep(from, ahead)
	if wall.obstacle == nil || blocked*ahead.Length() > length+float64(2*l.Touch) {
		return found, false
	}
	if c.walkable(wall.normal) && (ground == nil || c.floor == ground.normal) || wall.normal.Dot(c.up) < -tuning.UprightSine {
		return found, false // a slope is run up, and an overhang is no step
	}
	highest, skin := max(c.Controls.Step, l.Slop), float64(2*l.Touch)
	room := highest + float64(2*skin)
	free, _ := c.sweep(from, c.up.Scale(room))
	room = float64(room*free) - skin
	if room < skin {
		return found, false
	}
	var fallen float64
	var tread touch
	// A round foot that is raised by a whole step may pass several short treads, and come down too high.
	for try := 1; ; try++ {
		raised := from.AddScaled(c.up, room)
		free, _ = c.sweep(raised, ahead)
		if (free-blocked)*ahead.Length() < skin {
			return found, false
		}
		fallen, tread = c.sweep(raised.AddScaled(ahead, free), c.up.Scale(-room))
		if tread.obstacle == nil || c.heightOf(tread.point, ground) <= highest+float64(2*skin) {
			break
		}
		if !tread.corner || try == tuning.StepTries {
			return found, false
		}
		room /= 2
	}
	ahead = ahead.Scale(free)
	if tread.obstacle != nil {
		if !c.walkable(tread.normal) && (!tread.corner || !c.hasTread(&tread, l)) {
			return found, false
		}
		found.tread, found.left = tread.point, travel.Scale(max(1-ahead.Length()/length, 0))
	}
	found.lift = min(float64(room*(1-fallen))+skin, room)
	free, _ = c.sweep(from.AddScaled(c.up, found.lift), ahead)
	if (1-free)*ahead.Length() > skin {
		found.lift = room
	}
	return found, true
}

// heightOf returns how far a point lies above the line along which the character's feet are running.
func (c *controller) heightOf(point physics.Vec2, ground *touch) float64 {
	height := math.Inf(-1)
	if ground != nil && ground.corner {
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

// mountLedge puts a character that pushes against a wall at the top of a full jump onto that wall, if the jump just reaches its top.
// Otherwise the tick rate would decide whether a jump clears a ledge of its own height.
func (c *controller) mountLedge() {
	l, rise := c.lengths, c.Velocity.Dot(c.up)
	if !c.Rising || c.move == 0 || !TopsOut(rise, c.weight, c.dt, l) {
		return
	}
	skin, ahead := float64(2*l.Touch), c.right.Scale(sign(c.move)*3*l.Slop)
	share, wall := c.sweep(c.Position.AddScaled(c.up, -2*l.Slop), ahead)
	if wall.obstacle == nil || !wall.fixed || share > 0.5 || math.Abs(wall.normal.Dot(c.up)) > tuning.UprightSine {
		return
	}
	lift := c.up.Scale(rise*rise/(2*c.weight) + skin)
	above, _ := c.sweep(c.Position, lift)
	across, _ := c.sweep(c.Position.Add(lift), ahead)
	down := lift.AddScaled(c.up, l.Slop).Neg()
	fallen, tread := c.sweep(c.Position.Add(lift).Add(ahead), down)
	if above < 1 || across < 1 || tread.obstacle == nil || !c.walkable(tread.normal) {
		return
	}
	c.Shift = lift.Add(ahead).AddScaled(down, fallen)
	c.Velocity = c.Velocity.Project(c.right)
	c.Rising = false
}
