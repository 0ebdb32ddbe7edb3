package character

// Choosing what a character stands on, among the things that it touches.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// findGround returns the touch that the character stands on, or nil. Of the nearest that can support
// it within a gap, that is the one it is heading into, or else the flattest. following says that it
// has been walking, and so keeps to ground that it moves away from.
func (c *controller) findGround(within float64, following bool) *touch {
	l := c.lengths
	supports := func(t *touch) bool {
		return t.gap <= within && (c.walkable(t.normal) || following && c.onStepEdge(t)) &&
			(following && !c.thrownBy(t) || c.Velocity.Sub(c.velocityOf(t)).Dot(t.normal) <= l.Creep)
	}
	var closest *touch
	for i := range c.touches {
		if t := &c.touches[i]; (closest == nil || t.gap < closest.gap) && supports(t) {
			closest = t
		}
	}
	if closest == nil {
		return c.groundInWedge(within)
	}
	var best *touch
	bestScore, heading := math.Inf(-1), c.right.Scale(sign(c.move))
	for i := range c.touches {
		t := &c.touches[i]
		if t.gap > max(closest.gap, 0)+float64(2*l.Touch) {
			continue
		}
		// What it stood on before wins a tie, so that a foot on a lift and one on a ledge do not take turns.
		floor := c.floorOf(t)
		score := floor.Dot(c.up) - float64(tuning.HeadingWeight*floor.Dot(heading))
		if t.Serial == c.Ground {
			score += tuning.SameGroundBonus
		}
		if score > bestScore && (t == closest || supports(t)) {
			best = t
			bestScore = score
		}
	}
	return best
}

// groundInWedge returns level ground for the character if it is caught between two
// surfaces that are each too steep to stand on. Otherwise it could never jump out.
func (c *controller) groundInWedge(within float64) *touch {
	var sides [2]*touch // the flattest toward each side
	for i := range c.touches {
		t := &c.touches[i]
		rise, side := t.normal.Dot(c.up), &sides[table.Bit(t.normal.Dot(c.right) > 0)]
		if t.gap <= within && rise > -tuning.UprightSine && math.Abs(c.Velocity.Sub(c.velocityOf(t)).Dot(t.normal)) <= c.lengths.Creep &&
			(*side == nil || rise > (*side).normal.Dot(c.up)) {
			*side = t
		}
	}
	if sides[0] == nil || sides[1] == nil || sides[0].normal.Add(sides[1].normal).Dot(c.up) < tuning.UprightSine {
		return nil
	}
	c.wedgeGround = *sides[table.Bit(sides[1].normal.Dot(c.up) > sides[0].normal.Dot(c.up))]
	c.wedgeGround.normal = c.up
	c.wedgeGround.corner = false
	return &c.wedgeGround
}

// onStepEdge reports whether a round foot is on the steep side of a step's corner, with ground not far below.
func (c *controller) onStepEdge(t *touch) bool {
	if !t.corner || t.normal.Dot(c.up) < tuning.UprightSine || !c.hasTread(t, c.lengths) {
		return false
	}
	depth := max(c.Controls.Step, c.Controls.Snap) + c.lengths.Slop
	_, below := c.sweepPath(physics.Motion{Position: c.Position, Velocity: c.up.Scale(-depth)}, true)
	return below.obstacle != nil && c.walkable(below.normal)
}

// hasTread reports whether a walkable face ends at the corner that t touches.
func (ch *Character) hasTread(t *touch, l *tuning.Lengths) bool {
	point := t.Pose.ToLocal(t.point)
	for i := range t.Shape.NumVertices() {
		normal := t.Shape.Normal(i)
		if math.Abs(point.Sub(t.Shape.Vertex(i)).Dot(normal)) <= l.Slop && ch.walkable(t.Pose.Rotation.Apply(normal)) {
			return true
		}
	}
	return false
}

// floorOf returns the normal to run along on the ground t. A round foot
// crosses a corner level, so that a ledge does not throw it downward.
func (ch *Character) floorOf(t *touch) physics.Vec2 {
	if t.corner && (!ch.walkable(t.normal) || t.normal.Dot(ch.right)*ch.move >= 0) {
		return ch.up
	}
	return t.normal
}
