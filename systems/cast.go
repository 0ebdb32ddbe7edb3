package systems

// Rays and shapes, moved in a straight line.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// Raycast returns the first thing that the line from one point to another
// enters. See [Filter] for which state of the world it sees.
//
// A ray hits a shape only from outside: it leaves freely one that it starts in,
// or a chain that it starts on, and each tile is a shape of its own. It hits a
// one-way surface only from its solid side, and does not catch on the seams of
// a surface that it skims.
//
// A ray with no length or an end past [MaxCoordinate] hits nothing, and is reported to OnError.
func Raycast(world donburi.World, from, to physics.Vec2, filter Filter) (hit Hit, ok bool) {
	return firstHit(stateOf(world).traceRay("Raycast", from, to, filter, false))
}

// RaycastAll appends the first hit of a [Raycast] on each entity or tile, by
// Fraction and then in order of creation.
func RaycastAll(world donburi.World, from, to physics.Vec2, filter Filter, dst []Hit) []Hit {
	return appendHits(dst, stateOf(world).traceRay("RaycastAll", from, to, filter, true))
}

// ShapeCast is [Raycast] for a shape that is moved by a vector, without turning.
// At the hit, its position is from.Position.AddScaled(by, hit.Fraction).
//
// Resting bodies overlap a little, so a shape starts inside another only if it
// is more than 2 pixels deep. One that touches hits at Fraction 0 if it heads
// in, and not at all if it slides or leaves.
func ShapeCast(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter) (hit Hit, ok bool) {
	return firstHit(stateOf(world).traceShape("ShapeCast", shape, from, by, filter, false))
}

// ShapeCastAll appends the first hit of a [ShapeCast] on each entity or tile,
// by Fraction and then in order of creation.
func ShapeCastAll(world donburi.World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, dst []Hit) []Hit {
	return appendHits(dst, stateOf(world).traceShape("ShapeCastAll", shape, from, by, filter, true))
}

func (s *state) traceRay(function string, from, to physics.Vec2, filter Filter, all bool) []engine.Hit {
	check := s.argumentsOf(function)
	if !check.vector("the start", from, MaxCoordinate) || !check.vector("the end", to, MaxCoordinate) || !check.length(to.Sub(from)) {
		return nil
	}
	f := s.prepare(filter)
	return s.engine.Trace(physics.Shape{}, physics.Pose{Position: from}, to.Sub(from), &f, all)
}

func (s *state) traceShape(function string, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, all bool) []engine.Hit {
	check := s.argumentsOf(function)
	if !check.shape(shape) || !check.pose(from) || !check.vector("the move", by, 2*MaxCoordinate) || !check.length(by) {
		return nil
	}
	f := s.prepare(filter)
	return s.engine.Trace(shape, from, by, &f, all)
}

func firstHit(hits []engine.Hit) (Hit, bool) {
	if len(hits) == 0 {
		return Hit{}, false
	}
	return hitOf(&hits[0]), true
}
