package components

// How a body meets others.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Material is taken literally. A body without it has friction 0.6 and no
	// bounce. A pair takes the geometric mean of friction and the larger restitution.
	Material = donburi.NewComponentType[physics.Material]().SetName("Material")
	// Sensor makes a shape report what enters and leaves it, and stop nothing.
	// Sensors do not see each other.
	Sensor = donburi.NewTag("Sensor")
	// Layers says who collides with whom.
	Layers = donburi.NewComponentType[LayersData]().SetName("Layers")
	// OneWay makes a body solid from one side only.
	OneWay = donburi.NewComponentType[OneWayData]().SetName("OneWay")
	// SurfaceSpeed makes a conveyor: the surface runs round the body at this many
	// units per second. Positive is the direction of positive angles, so the top
	// (-y) carries things toward +x.
	SurfaceSpeed = donburi.NewComponentType[float64]().SetName("SurfaceSpeed")
	// RollingResistance brings round things to rest: the torque against rolling
	// is up to this, times the load, times the radius. 0.02 is a ball on felt. A
	// pair takes the larger.
	RollingResistance = donburi.NewComponentType[float64]().SetName("RollingResistance")
)

// LayersData filters collisions and sensors. Two bodies meet unless one
// ignores a layer that the other is in, or they share a group. The zero value,
// like having no Layers, is in the layer of the lowest bit, 1, and meets everything.
type LayersData struct {
	In     uint64 // one bit for each layer that the body is in; 0 means the lowest bit
	Ignore uint64 // the layers that it passes through; ^x meets only x
	Group  int64  // bodies with the same group, other than 0, pass through each other
}

// OneWayData says which side is solid. The zero value is solid from above (-y).
type OneWayData struct {
	// Side points out of the solid side, in the body's own frame, so it turns
	// with the body. Any length will do.
	Side physics.Vec2
}
