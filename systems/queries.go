package systems

// Asking what is where: rays, shape casts, overlaps and sliding moves.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Filter says what a query can find. The zero value finds everything except sensors.
//
// A query sees the bodies as the last tick left them. To make it see a body that
// was spawned, moved or changed since then, call [Refresh] first. A query never
// finds an entity that has been removed.
type Filter struct {
	// Ignore holds the layers that the query passes through, as in components.LayersData.
	Ignore uint64
	// Skip is one entity that the query passes through, such as the one that is asking,
	// together with all the parts that are attached to it.
	Skip donburi.Entity
	// Sensors makes the query find sensors and sensor tiles too.
	Sensors bool
	// SkipOneWay makes the query pass through one-way surfaces from every side.
	SkipOneWay bool
	// Group, unless it is 0, makes the query pass through the bodies of that group, as in components.LayersData.
	Group int64
}

// Hit is an entity, or one tile of a tile map, that a query found.
type Hit struct {
	Entity donburi.Entity
	// Point is where they touch, and Normal is the unit vector out of what was hit.
	// [OverlapPoint] does not set Normal, and [OverlapBounds] sets neither.
	Point, Normal physics.Vec2
	// Fraction is how far a cast had gone when it hit, from 0 to 1.
	Fraction float64
	// Depth is how far the shape of [OverlapShape] must move along Normal to stop overlapping.
	Depth float64
	// Cell and TileKind identify the tile, if Entity is a tile map.
	Cell     components.Cell
	TileKind int32
}

// Refresh reads the game's edits now, so that queries see the bodies that were
// spawned, moved or removed since the last tick. It has to look at every body.
// Between [Integrate] and the last system of the tick it does nothing.
func Refresh(world donburi.World) { bridge.Of(world).Refresh() }

// Raycast returns the first thing that the line from one point to another
// enters. See [Filter] for which state of the world it sees.
//
// A ray hits a shape only from outside. It does not hit a shape that it starts
// in, or a chain that it starts on, and each tile counts as a separate shape. It
// hits a one-way surface only from the solid side, and it does not catch on the
// seams of a surface that it runs along.
//
// A ray with no length hits nothing. One with an end beyond [MaxCoordinate] hits
// nothing and is reported to OnError.
func Raycast(world donburi.World, from, to physics.Vec2, filter Filter) (hit Hit, ok bool) {
	return bridge.Of(world).Raycast("Raycast", from, to, filter, false).First()
}

// RaycastAll is like [Raycast], but appends the first hit on every entity or
// tile. The hits are sorted by Fraction, and then in order of creation.
func RaycastAll(world donburi.World, from, to physics.Vec2, filter Filter, dst []Hit) []Hit {
	return bridge.AppendHits(dst, bridge.Of(world).Raycast("RaycastAll", from, to, filter, true))
}

// ShapeCast is like [Raycast], but moves a shape along a vector without turning
// it. At the hit, the shape's position is from.Position.AddScaled(by, hit.Fraction).
//
// Resting bodies overlap a little, so a shape counts as starting inside another
// only if it is more than 2 pixels deep. A shape that starts by touching another
// hits it at Fraction 0 if it moves inward, and not at all if it slides or moves away.
func ShapeCast(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter) (hit Hit, ok bool) {
	return bridge.Of(world).ShapeCast("ShapeCast", shape, from, by, filter, false).First()
}

// ShapeCastAll is like [ShapeCast], but appends the first hit on every entity or
// tile. The hits are sorted by Fraction, and then in order of creation.
func ShapeCastAll(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, dst []Hit) []Hit {
	return bridge.AppendHits(dst, bridge.Of(world).ShapeCast("ShapeCastAll", shape, from, by, filter, true))
}

// OverlapPoint appends each entity or tile whose shape contains a point, in order
// of creation. A point on the edge of a shape is inside it, and one-way surfaces
// are found like any others. See [Filter] for which state of the world it sees.
func OverlapPoint(world donburi.World, point physics.Vec2, filter Filter, dst []Hit) []Hit {
	return bridge.AppendHits(dst, bridge.Of(world).OverlapPoint(point, filter))
}

// OverlapBounds is like [OverlapPoint], but finds what overlaps a box. It tests
// the shapes themselves, and not their bounding boxes.
func OverlapBounds(world donburi.World, box physics.Bounds, filter Filter, dst []Hit) []Hit {
	return bridge.AppendHits(dst, bridge.Of(world).OverlapBounds(box, filter))
}

// OverlapShape is like [OverlapPoint], but finds what overlaps a shape. Each hit's
// Normal and Depth say how to move the shape clear of that one entity or tile.
func OverlapShape(world donburi.World, shape physics.Shape, at physics.Pose, filter Filter, dst []Hit) []Hit {
	return bridge.AppendHits(dst, bridge.Of(world).OverlapShape(shape, at, filter))
}

// MoveAndSlide moves a shape along a vector, sliding along whatever is in its way.
// It returns the position where the shape ends, and appends what it hit. It
// changes nothing in the world. See [Filter] for which state of the world it sees.
//
// The shape ends up touching what stopped it. A shape that starts inside something
// is first pushed out, if there is room. Seams and one-way surfaces act as they do
// on a body, and sensors stop nothing. A hit's Fraction is the share of the move
// that had been used. If an argument is invalid, the shape stays where it is.
func MoveAndSlide(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, dst []Hit) (end physics.Vec2, hits []Hit) {
	return bridge.MoveAndSlide(bridge.Of(world), shape, from, by, filter, dst)
}
