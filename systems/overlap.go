package systems

// What lies at a place.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// OverlapPoint appends each entity or tile whose shape holds a point, in order
// of creation. A shape's edge belongs to it, and a one-way surface counts as
// any other. See [Filter] for which state of the world it sees.
func OverlapPoint(world donburi.World, point physics.Vec2, filter Filter, dst []Hit) []Hit {
	s := stateOf(world)
	if !s.argumentsOf("OverlapPoint").vector("the point", point, MaxCoordinate) {
		return dst
	}
	f := s.prepare(filter)
	return appendHits(dst, s.engine.OverlapPoint(point, &f))
}

// OverlapBounds is [OverlapPoint] for a box. It tests the shapes themselves, and not their bounds.
func OverlapBounds(world donburi.World, box physics.Bounds, filter Filter, dst []Hit) []Hit {
	s := stateOf(world)
	check := s.argumentsOf("OverlapBounds")
	if !check.vector("Min", box.Min, MaxCoordinate) || !check.vector("Max", box.Max, MaxCoordinate) {
		return dst
	}
	if box.Min.X > box.Max.X || box.Min.Y > box.Max.Y {
		check.refuse(box, "Min is beyond Max; physics.BoundsFromCorners takes corners in any order")
		return dst
	}
	f := s.prepare(filter)
	return appendHits(dst, s.engine.OverlapBounds(box, &f))
}

// OverlapShape is [OverlapPoint] for a shape. Each hit says how to get clear of that one thing.
func OverlapShape(world donburi.World, shape physics.Shape, at physics.Pose, filter Filter, dst []Hit) []Hit {
	s := stateOf(world)
	if check := s.argumentsOf("OverlapShape"); !check.shape(shape) || !check.pose(at) {
		return dst
	}
	f := s.prepare(filter)
	return appendHits(dst, s.engine.OverlapShape(shape, at, &f))
}
