package systems

// Pushing everything away from a point.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// ApplyRadialImpulse pushes each dynamic body within radius away from center,
// or pulls it if impulse is negative. The impulse acts on the body's nearest
// point, and falls in a straight line from all of it at center to none at
// radius. Walls give no shelter.
//
// A body that covers center is pushed through its centre of mass, and not at all
// if that is center itself. Bodies are found as by a query: see [Filter].
func ApplyRadialImpulse(world donburi.World, center physics.Vec2, radius, impulse float64, filter Filter) {
	const function = "ApplyRadialImpulse"
	s := stateOf(world)
	if check := s.argumentsOf(function); !check.vector("the center", center, MaxCoordinate) ||
		!check.number("the radius", radius, physics.MinSize, MaxCoordinate) ||
		!check.number("the impulse", impulse, -MaxMass*MaxSpeed, MaxMass*MaxSpeed) {
		return
	}
	f := s.prepare(filter)
	// OnError may run a query or edit the world, so the hits are copied first.
	blown := appendHits(s.blown[:0], s.engine.DynamicNear(center, radius, &f))
	s.blown = nil
	for _, hit := range blown {
		if !world.Valid(hit.Entity) {
			continue
		}
		entry, distance := world.Entry(hit.Entity), hit.Fraction
		body := BodyOf(entry)
		if distance <= 2*physics.MinSize {
			hit.Point = body.Center
		}
		push := hit.Point.Sub(center).Unit().Scale(impulse * (1 - distance/radius))
		kick(entry, function, body, push, hit.Point.Sub(body.Center).Cross(push))
	}
	s.blown = blown
}
