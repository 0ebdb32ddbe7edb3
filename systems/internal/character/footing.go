package character

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Choosing what a character stands on, among the things that it touches.

// footing returns the touch that the character stands on, or nil. Among those
// that bear it, that is the one it is heading into, or else the flattest.
func (a *agent) footing(within float64, following bool) *touch {
	l := a.lengths
	bears := func(t *touch) bool {
		return t.gap <= within && (following && !a.thrownBy(t) || a.Velocity.Sub(a.velocityOf(t)).Dot(t.normal) <= l.Creep) &&
			(a.walkable(t.normal) || following && a.straddles(t))
	}
	nearest := math.Inf(1)
	for i := range a.touches {
		if t := &a.touches[i]; t.gap < nearest && bears(t) {
			nearest = t.gap
		}
	}
	var best *touch
	bestScore, heading := math.Inf(-1), a.right.Scale(sign(a.Controls.Move))
	for i := range a.touches {
		t := &a.touches[i]
		if t.gap > max(nearest, 0)+float64(2*l.Touch) || !bears(t) {
			continue
		}
		// What it stood on before wins a tie, so that a foot on a lift and one on a ledge do not take turns.
		floor := a.floorOf(t)
		score := floor.Dot(a.up) - float64(4*floor.Dot(heading))
		if t.Serial == a.Ground {
			score += 1e-6
		}
		if score > bestScore {
			best, bestScore = t, score
		}
	}
	if best == nil {
		return a.wedge(within)
	}
	return best
}

// wedge returns level ground for the character if it is caught between two
// surfaces that are each too steep to stand on. Otherwise it could never jump out.
func (a *agent) wedge(within float64) *touch {
	var sides [2]*touch // the flattest toward each side
	for i := range a.touches {
		t := &a.touches[i]
		rise, side := t.normal.Dot(a.up), &sides[table.Bit(t.normal.Dot(a.right) > 0)]
		if t.gap <= within && rise > -tuning.UprightSine && math.Abs(a.Velocity.Sub(a.velocityOf(t)).Dot(t.normal)) <= a.lengths.Creep &&
			(*side == nil || rise > (*side).normal.Dot(a.up)) {
			*side = t
		}
	}
	if sides[0] == nil || sides[1] == nil || sides[0].normal.Add(sides[1].normal).Dot(a.up) < tuning.UprightSine {
		return nil
	}
	a.crevice = *sides[table.Bit(sides[1].normal.Dot(a.up) > sides[0].normal.Dot(a.up))]
	a.crevice.normal, a.crevice.corner = a.up, false
	return &a.crevice
}

// straddles reports whether a round foot is on the steep side of a step's corner, with ground not far below.
func (a *agent) straddles(t *touch) bool {
	if !t.corner || t.normal.Dot(a.up) < tuning.UprightSine || !a.hasTread(t, a.lengths) {
		return false
	}
	depth := max(a.Controls.Step, a.Controls.Snap) + a.lengths.Slop
	_, below := a.sweepPath(physics.Motion{Position: a.Position, Velocity: a.up.Scale(-depth)}, true)
	return below.obstacle != nil && a.walkable(below.normal)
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
	if t.corner && (!ch.walkable(t.normal) || t.normal.Dot(ch.right)*ch.Controls.Move >= 0) {
		return ch.up
	}
	return t.normal
}
