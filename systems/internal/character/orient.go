package character

// Which way is up for a character, and turning its shape to follow.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// orient sets the character's axes and weight for a tick.
func (c *controller) orient() {
	def := c.bodies.Settings(c.Body)
	c.ambient = *c.forces.AmbientOf(c.Body)
	stance := c.Controls.Stance(c.forces.Gravity, def, &c.ambient)
	c.up, c.right = stance.Up, stance.Right
	c.weight = stance.Weight
	c.topDown = stance.topDown
	c.turnedGravity = stance.turnedGravity
	if c.weight == 0 && c.Controls.Up != (physics.Vec2{}) { // the game supplies its gravity as a force
		c.weight = max(0, -def.OwnAcceleration.Add(c.forces.Pushed(c.Body)).Sub(c.ambient.Linear).Dot(c.up))
	}
	c.move = c.Controls.Move
	c.LastUp = c.up
}

func upFor(down physics.Vec2) physics.Vec2 { return cmp.Or(down, physics.Vec2{Y: 1}).Unit().Neg() }

// towardX returns the direction across up that leads toward +x, or else toward +y.
func towardX(up physics.Vec2) physics.Vec2 {
	right := up.Perp()
	if right.X < 0 || right.X == 0 && right.Y < 0 {
		return right.Neg()
	}
	return right
}

// turnUpright turns the character's shape toward its up, as far as its TurnSpeed and its surroundings allow.
func (c *controller) turnUpright() {
	if c.Controls.TurnSpeed == 0 {
		return
	}
	own, most := upFor(c.forces.Gravity).Rotate(c.Angle), min(float64(c.Controls.TurnSpeed*c.dt), math.Pi)
	turn := max(-most, min(physics.Vec2{X: own.Dot(c.up), Y: own.Cross(c.up)}.Angle(), most))
	if math.Abs(turn) < tuning.LeastTurn {
		return
	}
	position, angle := c.Position, c.Angle
	// It turns in steps so small that no part of it can come out on the far side of what it is pushed from.
	radius := c.bodies.Of(c.Body).Radius
	steps := int(min(math.Ceil(math.Abs(turn)*radius/c.lengths.Margin), tuning.TurnSteps))
	c.findOutline()
	c.findObstacles(2 * radius * math.Abs(turn))
	for range steps {
		before := *c.State
		c.Angle += turn / float64(steps)
		c.findOutline()
		if !c.pushClear() {
			*c.State = before
			c.findOutline()
			break
		}
	}
	if c.Angle == angle {
		return
	}
	c.LastPosition = c.LastPosition.Add(c.Position.Sub(position)) // it is no teleport
	if c.LastPosition.Distance(c.Position) < c.lengths.Graze {
		c.LastPosition = c.Position
	}
	c.pairs.Follow(c.Body)
	// A manifold follows only the turning of a body that can spin.
	for id := range c.contacts.OfBody(c.Body) {
		c.contacts.Unmeasure(id)
	}
}

// pushClear moves the character out of what it overlaps, and reports whether there was room.
func (c *controller) pushClear() bool {
	for range tuning.ClearingRounds {
		c.findTouches()
		var deepest *touch
		for i := range c.touches {
			if t := &c.touches[i]; t.gap < -c.lengths.Touch && (deepest == nil || t.gap < deepest.gap) {
				deepest = t
			}
		}
		if deepest == nil {
			return true
		}
		c.Position = c.Position.AddScaled(deepest.normal, -deepest.gap)
	}
	return false
}
