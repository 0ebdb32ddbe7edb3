package character

// Finding a character's ground as the tick ends, and snapping it down to that.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// endTick updates the character's Memory from where the tick has left it.
func (c *controller) endTick() {
	l := c.lengths
	in := &c.Controls
	moved := c.Position.Sub(c.bodies.Motion[c.Body].Origin.Center)
	reach := c.snapReach(moved) + max(in.Step, in.Snap)
	if c.areas.Len() > 0 {
		reach += max(-moved.Dot(c.up), 0) // it may have fallen past the top of a ladder
	}
	c.prepareProbes()
	c.findObstacles(reach)
	if c.Climbing {
		c.leaveLadder()
	}
	c.landOnLadder(moved)
	c.findTouches()
	following := c.walking && !c.knockedOff()
	ground := c.findGround(2*l.Touch, following)
	snapped := ground == nil && following && c.snap(moved)
	if ground == nil {
		ground = c.findGround(l.Slop, following)
		if !following && ground != nil && !c.stood {
			ground = nil
		}
	}
	if ground != nil && !following && !c.stood && !c.landed && c.aboutToLand(ground) {
		ground = nil
	}
	if c.Climbing && ground != nil && !ground.ladder && in.Climb <= 0 {
		c.Climbing = false
	}
	if c.Climbing {
		ground = nil
	}
	c.Resistance = 0
	if c.push != 0 {
		gained := (c.Velocity.Dot(c.Heading) - c.startSpeed) / c.dt
		c.Resistance = max(0, min((c.push-float64(gained*c.loadRatio))*sign(c.push), math.Abs(c.push)))
	}

	if ground != nil {
		c.stand(ground, snapped)
	} else {
		c.Ground, c.GroundOwner, c.Normal = 0, 0, physics.Vec2{}
		c.GroundTile = event.Tile{}
		if following {
			c.Coyote = in.CoyoteTime
		}
	}
	c.Wall = 0
	c.Ceiling = c.hitCeiling
	if wall := c.wall(); wall != nil {
		c.Wall = int8(-sign(wall.normal.Dot(c.right)))
		if ground == nil {
			c.LastWall = c.Wall
			c.WallCoyote = in.CoyoteTime
			if c.GroundVelocity.Dot(wall.normal) < 0 {
				c.GroundVelocity = c.GroundVelocity.Project(c.up)
			}
		}
	}
	for i := range c.touches {
		c.Ceiling = c.Ceiling || c.overhead(c.touches[i].normal) && c.touches[i].gap <= 2*l.Touch
	}
	c.checkCrush()
	c.LastVelocity = c.Velocity
	c.LastPosition = c.Position
}

// aboutToLand reports whether the character is just above ground and still falling. Its landing is
// then left to the impact, which keeps it from glancing off a slope.
func (c *controller) aboutToLand(ground *touch) bool {
	return c.weight > 0 && c.velocityOf(ground).Sub(c.Velocity).Dot(ground.normal) > c.lengths.Creep
}

// knockedOff reports whether something has knocked the walking character off the ground, too hard for it to be snapped back.
func (c *controller) knockedOff() bool {
	least := c.escapeSpeed()
	if c.bodies.Status[c.Body].Is(body.Jointed) { // a rope may lift it at any speed
		least = c.lengths.Creep
	}
	if c.Velocity.Sub(c.GroundVelocity).Dot(c.floor) <= least {
		return false
	}
	for i := range c.touches {
		if t := &c.touches[i]; c.walkable(t.normal) && c.Velocity.Sub(c.velocityOf(t)).Dot(t.normal) <= c.lengths.Creep {
			return false
		}
	}
	return true
}

// escapeSpeed returns the speed that would take a character higher than it is snapped down from.
func (c *controller) escapeSpeed() float64 {
	return math.Sqrt(2 * c.weight * max(c.Controls.Snap, c.lengths.Slop))
}

// thrownBy reports whether dynamic ground has thrown the character, as a
// seesaw does when it stops. Its own run over a crest does not count.
func (c *controller) thrownBy(ground *touch) bool {
	if ground.fixed {
		return false
	}
	relative := c.Velocity.Sub(c.velocityOf(ground))
	away := relative.AddScaled(c.Heading, -relative.Dot(c.Heading)).Dot(ground.normal)
	return away > 0 && away > c.escapeSpeed()
}

// snapReach returns how far below a character the ground that it was following may be, after it has moved.
func (c *controller) snapReach(moved physics.Vec2) float64 {
	reach := max(c.Shift.Dot(c.up), 0) + c.lengths.Slop
	if c.Controls.Snap == 0 {
		return reach
	}
	return reach + c.Controls.Snap + max(moved.Dot(c.up), 0) + float64(math.Abs(moved.Dot(c.right))*steepness(c.Controls.SlopeCosine))
}

// steepness returns the rise over the run of a slope with this cosine, up to a bound.
func steepness(cosine float64) float64 {
	return math.Sqrt(max(1-float64(cosine*cosine), 0)) / max(cosine, tuning.SteepestCosine)
}

// snap sets the character down on the ground that it has just lost, and reports whether there was any.
func (c *controller) snap(moved physics.Vec2) bool {
	reach := c.snapReach(moved)
	share, hit := c.sweep(c.Position, c.up.Scale(-reach))
	if hit.obstacle == nil || c.thrownBy(&hit) {
		return false
	}
	// Flat ground may be lower only by a step, but a slope also by as much as it falls.
	depth, from := float64(reach*share), c.Position
	spare := steepness(c.Controls.SlopeCosine) - steepness(hit.normal.Dot(c.up))
	if c.Controls.Snap > 0 && depth > reach-float64(math.Abs(moved.Dot(c.right))*max(spare, 0)) {
		return false
	}
	c.Position = from.AddScaled(c.up, -depth)
	if !c.walkable(hit.normal) && !c.onStepEdge(&hit) {
		c.Position = from
		return false
	}
	c.bodies.MarkChanged(c.Body)
	c.pairs.Follow(c.Body)
	c.findTouches()
	return true
}

// stand ends the character's tick on the ground, running along it.
func (c *controller) stand(ground *touch, snapped bool) {
	groundVelocity, floor := c.velocityOf(ground), c.floorOf(ground)
	if !c.stood && !c.landed {
		c.emit(event.Landed, ground, c.dt, max(0, groundVelocity.Sub(c.LastVelocity).Dot(ground.normal)))
	}
	heading := c.along(floor)
	if c.weight > 0 && (snapped || ground.fixed && c.walking) {
		c.Velocity = groundVelocity.AddScaled(heading, c.Velocity.Sub(groundVelocity).Dot(c.Heading))
		c.bodies.MarkChanged(c.Body)
	}
	c.Ground, c.GroundOwner, c.Normal = ground.Serial, ground.Owner, ground.normal
	c.GroundTile = ground.tile
	if !c.walkable(ground.normal) {
		c.Normal = floor
	}
	c.GroundVelocity = groundVelocity
	c.Heading = heading
	c.Coyote = c.Controls.CoyoteTime
	c.WallCoyote = 0
	c.AirJumps = 0
	c.Rising = false
}
