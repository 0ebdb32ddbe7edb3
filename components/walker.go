package components

// Characters and floors in a world that is seen from above.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Walker makes a dynamic body with a Shape walk in any direction. It never spins, and its
	// Material and FloorFriction are ignored. An entity cannot be both a Walker and a Character.
	//
	// The controller starts each tick from the body's Velocity, so writing Velocity acts as a knock-back from which it recovers.
	Walker = donburi.NewComponentType[WalkerData]().SetName("Walker")

	// FloorFriction is the deceleration of a dynamic body that slides over the floor, in units per second², down to a
	// full stop. It stops the body's spin too, and holds it against any weaker push.
	FloorFriction = donburi.NewComponentType[float64]().SetName("FloorFriction")
	// SideFriction takes the place of FloorFriction across the body's x axis, as the grip of a car's tyres does. 0 means that there is none of its own.
	SideFriction = donburi.NewComponentType[float64]().SetName("SideFriction")

	// MovingFloor makes a sensor, or the sensor tiles of a tile map, a conveyor or a raft. It carries the walkers,
	// and the bodies with FloorFriction, whose centres are over it. Where two overlap, the one that was created last counts.
	MovingFloor = donburi.NewComponentType[MovingFloorData]().SetName("MovingFloor")
)

// WalkerData holds a walker's input and tuning. Leave a tuning field at zero to get its default.
// Default lengths and speeds are in pixels, and scale with Config.UnitsPerMeter.
type WalkerData struct {
	// Move is the stick, which your game writes. If it is longer than 1, it counts as that long.
	Move physics.Vec2

	Speed            float64 // in units per second; default 180
	RunUpTime        float64 // seconds to reach Speed from rest, and to stop again; default 0.1; Off is instant
	Strength         float64 // most force that it pushes with, as a multiple of its mass times 1800; default 1; may be Off
	CornerCorrection float64 // by how much it may miss a door and still slip in; default a third of its width; may be Off
	WindDrift        float64 // as in CharacterData
}

// MovingFloorData describes a moving floor.
type MovingFloorData struct {
	// Velocity is that of a conveyor's belt, in the sensor's own frame. If the sensor moves, the floor also moves with it.
	Velocity physics.Vec2
	// TileKind, on a tile map, is the Kind of the sensor tiles that move. 0 means all sensor tiles.
	TileKind int32
}
