package components

// Where a character or a walker is to go, and what it costs to cross an area.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Goal makes a [Character] or a [Walker] find its own way to a point. It needs systems.Navigate, which
	// writes the inputs that a player would. Remove the Goal to take control again.
	Goal = donburi.NewComponentType[GoalData]().SetName("Goal")

	// TravelCost makes walkers with a Goal go round a sensor, or round some kinds of sensor
	// tile, unless the detour costs more. It changes their routes and not their speed.
	// Use a factor of 1000 or more for spikes and lava: a Walker then keeps its whole shape out if there is
	// any other way, and a Character never enters. A Character ignores any smaller factor.
	TravelCost = donburi.NewComponentType[TravelCostData]().SetName("TravelCost")
)

// GoalData holds a destination, and how the journey stands.
type GoalData struct {
	// Point is where to go. Change it as often as you like, for example to chase a player.
	Point physics.Vec2

	// Output, which systems.Navigate writes in every tick.
	Arrived     bool // it is at Point, and has stopped
	Unreachable bool // no route leads to Point, so it goes to the nearest place that it can reach

	// Radius is how near to Point counts as arrived. With 0 it goes all the way.
	Radius float64
}

// MaxTileCosts is how many kinds of tile can have a cost of their own in one tile map.
const MaxTileCosts = 8

// TravelCostData holds factors on the distance that a walker's centre travels inside an area.
// A factor is from 1 to 1e6, and 0 means 1. Where areas overlap, the largest counts.
type TravelCostData struct {
	// Factor is for the whole sensor. On a tile map, it is for the sensor tiles that Tiles does not list.
	Factor float64
	// Tiles has the factors of kinds of sensor tile. An entry whose Factor is 0 is unused.
	Tiles [MaxTileCosts]TileCost
}

// TileCost is the factor for the sensor tiles of one Kind.
type TileCost struct {
	Kind   int32
	Factor float64
}
