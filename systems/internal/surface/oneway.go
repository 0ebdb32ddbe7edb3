package surface

// Surfaces that are solid from one side only.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// OneWay says from where a part is solid. Its vectors are in the part's own frame.
type OneWay struct {
	// Side is the unit vector that points out of the solid side.
	Side physics.Vec2
	// Joins are, for a segment of a one-sided chain, the Sides of the segments that
	// share its first and its second vertex. A free end has zero.
	Joins [2]physics.Vec2
}

// Visit is a body at a one-way part.
type Visit struct {
	Ground, Body *Part
	// Velocity is the body's where they meet, relative to the ground.
	Velocity physics.Vec2
	// Standing says that the ground was holding the body already.
	Standing bool
}

// Blocks reports whether a one-way part is solid for m, the manifold from it to a body.
func (r *Rules) Blocks(way *OneWay, m *physics.Manifold, v *Visit) bool {
	rotation := v.Ground.Pose.Rotation
	normal := rotation.Undo(m.Normal)
	join := way.Joins[0]
	if normal.Dot(way.Side.Perp()) > 0 {
		join = way.Joins[1]
	}
	// The whole front of a chain's corner is solid, however sharp it is, and none of its back.
	// Both segments hold it, so that a spinning body never finds one of them switched off.
	front := way.Side.Add(join)
	if join != (physics.Vec2{}) && front != (physics.Vec2{}) {
		return normal.Dot(front) > 0 && (v.Standing || r.shallow(m.Depth) && r.arrives(m.Normal, m, v))
	}
	if !r.Stops(way.Side, normal, m.Depth, v.Standing) {
		return false
	}
	if v.Ground.hasFace(normal) {
		return v.Standing || r.arrives(m.Normal, m, v)
	}
	return v.Standing || r.arrives(rotation.Apply(way.Side), m, v)
}

// Stops reports whether a one-way surface, solid toward the unit vector side,
// stops a body that it pushes along normal. A body that is already deep in it
// must have entered from another side and passes, unless it was standing there.
func (r *Rules) Stops(side, normal physics.Vec2, depth float64, standing bool) bool {
	return normal.Dot(side) > tuning.OneWayCosine && (standing || r.shallow(depth))
}

func (r *Rules) shallow(depth float64) bool { return depth <= 2*r.lengths.Slop }

// arrives reports whether a body has come from the front of the plane through its contact, whose normal
// is up. A slanted face or a curve that meets a corner reaches behind that plane. Traced back along
// its velocity, such a body must rise clear of the plane before it ceases to be over the ground.
func (r *Rules) arrives(up physics.Vec2, m *physics.Manifold, v *Visit) bool {
	point := m.Points[0].Position
	if m.Count == 2 && m.Points[1].Depth > m.Points[0].Depth {
		point = m.Points[1].Position
	}
	behind := v.Body.Reach(point, up.Neg()) - math.Abs(m.Depth) - r.lengths.Touch
	if behind <= 0 {
		return true
	}
	onward := up.Perp()
	if onward.Dot(v.Velocity) < 0 {
		onward = onward.Neg()
	}
	over := v.Body.Reach(point, onward) + v.Ground.Reach(point, onward.Neg())
	return behind*onward.Dot(v.Velocity) <= over*max(-up.Dot(v.Velocity), 0)
}

// hasFace reports whether a face of p has this normal, which is in p's own frame.
func (p *Part) hasFace(normal physics.Vec2) bool {
	for face := range faces(p.Shape) {
		if parallel(p.Shape.Normal(face), normal) {
			return true
		}
	}
	return false
}
