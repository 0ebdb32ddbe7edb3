package components

// Sensors that act on the dynamic bodies inside them.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// An area acts through a sensor: a Shape with the Sensor tag, which may be a part, or the
// sensor tiles of a tile map. It has no effect on a solid shape. Its Layers choose the
// bodies that it acts on, and it never acts on its own body.
var (
	// Water gives buoyancy and drag to the part of a body that is inside it. Where two
	// waters overlap, the one that was created last counts.
	Water = donburi.NewComponentType[WaterData]().SetName("Water")
	// Field accelerates each body whose centre of mass is inside it. Use it for wind, or for a zone with its own gravity.
	Field = donburi.NewComponentType[FieldData]().SetName("Field")
	// Attractor pulls each body whose centre of mass is inside it toward its Position, as a planet does.
	Attractor = donburi.NewComponentType[AttractorData]().SetName("Attractor")
)

// WaterData describes a liquid. Leave a field at zero to get its default.
type WaterData struct {
	// Density is the mass of one square unit. The default is 2, so a body with the default mass floats half under.
	Density float64
	// Drag is the rate, per second, at which a floating body takes on the water's velocity. A
	// body that is too dense to float takes longer. The default is 3, and it may be [Off].
	Drag float64
	// Flow is the velocity of the current, in world coordinates. If the sensor moves, the water also moves with it.
	Flow physics.Vec2
	// TileKind, on a tile map, is the Kind of the sensor tiles that are water. 0 means all sensor tiles.
	TileKind int32
}

// FieldData describes a uniform acceleration. Where fields overlap they add up, except that
// only one area replaces gravity: that with the highest Priority, and of those the one created last.
type FieldData struct {
	// Acceleration is in world coordinates, in units per second².
	Acceleration physics.Vec2
	// ReplaceGravity makes Acceleration the gravity inside the field, in place of the world's.
	// It is then multiplied by each body's GravityScale, and gives water its buoyancy.
	ReplaceGravity bool
	Priority       int32
	// TileKind, on a tile map, is the Kind of the sensor tiles that it acts in. 0 means all sensor tiles.
	TileKind int32
}

// AttractorData describes a pull toward a point. It counts as gravity, so it is multiplied
// by each body's GravityScale. The attractor itself is not pulled back.
type AttractorData struct {
	// Strength is the acceleration times the square of the distance. For a gravity of g at
	// a radius r, use g·r². A negative one repels.
	Strength float64
	// ReplaceGravity makes the pull replace the world's gravity, as in [FieldData]. Otherwise it adds to that.
	ReplaceGravity bool
	Priority       int32
	// TileKind, on a tile map, is the Kind of the sensor tiles that it acts in. 0 means all sensor tiles.
	TileKind int32
}
