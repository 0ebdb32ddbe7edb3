package components

// How a body meets others.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Material sets a body's friction and restitution. Both fields are used as
	// written, so a zero Friction means no friction. A body without a Material has
	// friction 0.6 and no bounce. A contact uses the geometric mean of the two
	// frictions and the larger of the two restitutions.
	Material = donburi.NewComponentType[physics.Material]().SetName("Material")
	// Sensor makes a body report what enters and leaves its shape, without blocking
	// anything. It detects other sensors only if it has [SeesSensors].
	Sensor = donburi.NewTag("Sensor")
	// SeesSensors makes a Sensor report other sensors too, so that a hit box can find a
	// hurt box. It is A in those events. One of the two must be on a body that is not static.
	SeesSensors = donburi.NewTag("SeesSensors")
	// Layers chooses which other bodies a body collides with.
	Layers = donburi.NewComponentType[LayersData]().SetName("Layers")
	// OneWay makes a body solid from one side only.
	OneWay = donburi.NewComponentType[OneWayData]().SetName("OneWay")
	// OneSided makes each segment of a body's shape a one-way surface of its own. Use it
	// with physics.Chain, Loop or Segment. The solid side is on your left as you follow
	// the points on a screen where y points down: above a chain that runs from left to
	// right, and outside a clockwise loop. A capsule counts as a segment. Circles and
	// polygons are not affected.
	OneSided = donburi.NewTag("OneSided")
	// SurfaceSpeed makes a conveyor belt. The surface moves around the body at this
	// many units per second. A positive speed runs in the direction of positive
	// angles, so the top (-y) side carries things toward +x.
	SurfaceSpeed = donburi.NewComponentType[float64]().SetName("SurfaceSpeed")
	// RollingResistance brings rolling bodies to a stop. The torque that opposes
	// rolling is at most this value times the normal force times the radius. 0.02 is
	// about right for a ball on felt. A contact uses the larger of the two bodies'
	// values.
	RollingResistance = donburi.NewComponentType[float64]().SetName("RollingResistance")
)

// LayersData filters collisions and sensors. Two bodies collide unless one of them
// ignores a layer that the other is in, or both have the same non-zero Group. The
// zero value is the same as having no Layers: the body is in layer 1, the lowest
// bit, and ignores nothing.
type LayersData struct {
	In     uint64 // a bit mask of the layers that the body is in; 0 means the lowest bit
	Ignore uint64 // a bit mask of the layers that it passes through; use ^x to collide only with x
	Group  int64  // bodies with the same non-zero group pass through each other
}

// OneWayData says which side is solid. The zero value is solid from above (-y).
type OneWayData struct {
	// Side points out of the solid side. It is in the body's local coordinates, so it
	// rotates with the body. It does not have to be a unit vector.
	Side physics.Vec2
}
