package area

// Adding up what the fields and the attractors do to one body.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/force"
)

// Subject is a dynamic body as a tick begins.
type Subject struct {
	// Path is that of its centre of mass, with all its acceleration but that of areas and damping.
	Path             physics.Motion
	Radius           float64 // of its farthest point from that centre
	Mass, InvInertia float64
	Gravity          physics.Vec2 // of the world
	GravityScale     float64
	Pieces           []Piece
	// Held says that contacts, joints or a controller act on it too, with forces that are not known yet.
	Held bool
	// Body is the one whose own areas do not act on it, if any.
	Body body.ID
}

// Piece is a shape of a Subject, and where that is in its frame.
type Piece struct {
	Shape physics.Shape
	collider.Placement
	collider.Filter
}

// shapeless is the filter of a body that has no shape.
var shapeless = collider.Filter{In: 1}

// feels reports whether an area may act on the body at all.
func (v *View) feels(b *Subject, row int32) bool {
	filter := &v.store.colliders.Of(v.store.rows[row].Collider).Filter
	if b.Body != body.World && v.placed[row].carrier == b.Body {
		return false
	}
	for i := range b.Pieces {
		if filter.Meets(&b.Pieces[i].Filter) {
			return true
		}
	}
	return len(b.Pieces) == 0 && filter.Meets(&shapeless)
}

// Effect returns what the areas add to the acceleration of the body for which Near has just found some.
//
// Winds and attractors add up. Of the areas that replace gravity only one counts: that with the highest priority, and of those the newest.
func (v *View) Effect(b *Subject) (sum force.Ambient) {
	middle := v.middle(b)
	var attraction physics.Vec2
	gravity, priority, winner := b.Gravity, int32(math.MinInt32), int32(-1)
	add := func(row int32, scope *Scope, acceleration physics.Vec2, to *physics.Vec2) {
		switch {
		case !v.holds(row, middle, scope.TileKind):
		case !scope.ReplaceGravity:
			*to = to.Add(acceleration)
		case row == winner && scope.Priority == priority: // it is both a field and an attractor
			gravity = gravity.Add(acceleration)
		case scope.Priority >= priority:
			gravity, priority, winner = acceleration, scope.Priority, row
		}
	}
	watery := false
	for _, row := range v.near {
		def := &v.store.rows[row].Def
		if !v.feels(b, row) {
			continue
		}
		if def.Field != (Field{}) {
			add(row, &def.Field.Scope, def.Field.Acceleration, &sum.Linear)
		}
		if def.Attractor != (Attractor{}) {
			add(row, &def.Attractor.Scope, pull(def.Attractor.Strength, v.placed[row].frame.Position.Sub(middle), v.seconds), &attraction)
		}
		if place := &v.placed[row]; def.Floor.Present && v.holds(row, middle, def.Floor.TileKind) {
			sum.Floor = place.path.VelocityAt(middle).Add(place.frame.Rotation.Apply(def.Floor.Velocity))
		}
		watery = watery || def.Water.Density > 0
	}
	gravity = gravity.Add(attraction).Scale(b.GravityScale)
	sum.Reoriented, sum.Gravity, sum.Wind = winner >= 0 || attraction != physics.Vec2{}, gravity, sum.Linear
	sum.Linear = sum.Linear.Add(gravity.Sub(b.Gravity.Scale(b.GravityScale)))
	if watery {
		v.addWater(b, middle, gravity, &sum)
	}
	return sum
}

// holds reports whether a point is in an area.
func (v *View) holds(row int32, point physics.Vec2, tileKind int32) bool {
	def, frame := v.store.colliders.Of(v.store.rows[row].Collider), v.placed[row].frame
	if def.Tiles == nil {
		return def.Sensor && def.Shape.Contains(frame, point)
	}
	children := v.sensorsIn(row, physics.Bounds{Min: point, Max: point}, tileKind)
	for i := range children {
		if part := children[i].Placed(frame); part.Shape.Contains(part.Pose, point) {
			return true
		}
	}
	return false
}

// pull returns the acceleration strength/r² toward the end of a line. Very near to that it fades to 0 as
// r/seconds², so that no body is thrown past the centre, and away, in one tick.
func pull(strength float64, line physics.Vec2, seconds float64) physics.Vec2 {
	square := line.LengthSquared()
	return line.Scale(strength / max(float64(square*math.Sqrt(square)), float64(math.Abs(strength)*seconds*seconds), math.SmallestNonzeroFloat64))
}
