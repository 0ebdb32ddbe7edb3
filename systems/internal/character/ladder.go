package character

// Ladders. They are sensors, so no contact holds the character: the controller does, on the rungs and on the top.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// ladderOf returns which of a collider's shapes the character can climb.
func (c *controller) ladderOf(id collider.ID) area.Ladder {
	if def := c.areas.Of(id); def != nil && c.Controls.ClimbSpeed > 0 && c.weight > 0 {
		return def.Ladder
	}
	return area.Ladder{}
}

// findRungs returns the highest ladder that the line from the character's middle to its feet is in, or
// nil, and how far that reaches above the feet. With below, a ladder that it stands on counts too.
func (c *controller) findRungs(below bool) (found *obstacle, above float64) {
	if len(c.ladders) == 0 {
		return nil, 0
	}
	middle, height, least := c.outlineBounds().Center(), 0.0, 2*c.lengths.Touch
	for i := range c.outline {
		part := c.outline[i].at(c.Position)
		height = max(height, part.Reach(middle, c.up.Neg()))
	}
	feet, down := middle.AddScaled(c.up, -height), c.up.Scale(-height-c.lengths.Slop)
	if below {
		least = -c.lengths.Slop
	}
	for i := range c.ladders {
		o := &c.ladders[i]
		if reach := o.Reach(feet, c.up); reach > least && (found == nil || reach > above) && crosses(&o.Part, middle, down) {
			found, above = o, reach
		}
	}
	return found, above
}

// crosses reports whether a line is anywhere in a part.
func crosses(p *surface.Part, from, by physics.Vec2) bool {
	_, hit := p.Shape.Raycast(p.Pose, from, from.Add(by))
	return hit || p.Shape.Contains(p.Pose, from)
}

// holdLadder decides whether the character climbs in this tick.
func (c *controller) holdLadder(ground *touch) {
	in := &c.Controls
	ladder, _ := c.findRungs(in.Climb < 0)
	switch {
	case ladder == nil || c.Dashing > 0:
		c.Climbing = false
	case c.Climbing:
		c.Climbing = c.Velocity == c.LastVelocity // a knock-back throws it off
	case in.Climb > 0:
		c.Climbing = !c.Rising || c.Velocity.Dot(c.up) <= in.ClimbSpeed // it does not catch the ladder that it is jumping from
	case in.Climb < 0:
		c.Climbing = !c.Rising && (ground == nil || ground.oneWay() && c.leadsDown(ladder, ground))
	}
}

// leadsDown reports whether a ladder goes on below the ground that the character stands on.
func (c *controller) leadsDown(ladder *obstacle, ground *touch) bool {
	for i := range c.ladders {
		if o := &c.ladders[i]; o.collider == ladder.collider && o.Reach(ground.point, c.up.Neg()) > c.lengths.Margin && o.box.Inflate(c.lengths.Slop).Overlaps(ladder.box) {
			return true
		}
	}
	return false
}

// climb sets the character's Velocity on a ladder, where it has no acceleration.
func (c *controller) climb() {
	in := &c.Controls
	ladder, above := c.findRungs(in.Climb < 0)
	carrier := c.bodies.StatePath(ladder.body)
	c.GroundVelocity = carrier.VelocityAt(c.Position)
	rise := float64(in.Climb * in.ClimbSpeed)
	if c.topsOut = rise > 0 && float64(rise*c.dt)+float64(2*c.lengths.Touch) >= above; c.topsOut {
		rise = above / c.dt
	}
	c.Heading = c.right
	c.Velocity = c.GroundVelocity.AddScaled(c.right, float64(in.Move*in.ClimbSpeed)).AddScaled(c.up, rise)
	c.AirJumps = 0
	c.Rising = false
	// It passes a one-way floor that the ladder leads down through, but stops on one where the ladder ends.
	if floor := c.findGround(c.lengths.Slop, true); in.Climb < 0 && floor != nil && floor.oneWay() && c.leadsDown(ladder, floor) {
		c.drop(nil)
	}
}

// leaveLadder ends a climb that has come to the top, or has left the ladder.
func (c *controller) leaveLadder() {
	if ladder, _ := c.findRungs(false); ladder == nil {
		c.Climbing = false
		if c.topsOut {
			c.restOnTop(c.GroundVelocity)
		}
	}
}

// landOnLadder puts a character that has fallen through the top of a ladder in this tick back on it.
func (c *controller) landOnLadder(moved physics.Vec2) {
	if len(c.ladders) == 0 || c.Climbing || c.passesOneWay || !(moved.Dot(c.up) < 0) {
		return
	}
	drop := moved.Project(c.up)
	// It looks at the ladders alone, as a floor beside one may be hit first, and then be slipped past.
	c.obstacles, c.ladders = c.ladders, c.obstacles
	share, hit := c.sweep(c.Position.Sub(drop), drop)
	c.obstacles, c.ladders = c.ladders, c.obstacles
	if hit.obstacle == nil || !c.walkable(hit.normal) {
		return
	}
	if c.onlyGrazes(&hit, c.Position.AddScaled(drop, share-1)) {
		return
	}
	c.Position = c.Position.AddScaled(drop, share-1).AddScaled(c.up, max(-hit.gap, 0))
	c.restOnTop(c.velocityOf(&hit))
	c.pairs.Follow(c.Body)
}

// onlyGrazes reports whether the character, at some position, is beside a ladder's top and not over it.
// It may be sliding down a wall that the ladder is set into.
func (c *controller) onlyGrazes(top *touch, position physics.Vec2) bool {
	for i := range c.outline {
		if own := c.outline[i].at(position); !c.grazes(top, &own) {
			return false
		}
	}
	return true
}

// restOnTop makes the character rise and fall with the top of a ladder that has some velocity.
func (c *controller) restOnTop(velocity physics.Vec2) {
	c.Velocity = c.Velocity.Sub(c.Velocity.Sub(velocity).Project(c.up))
	c.bodies.MarkChanged(c.Body)
}
