package systems

// Reading the counts and totals of the last tick.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// TickStats describes the last tick.
type TickStats struct {
	Tick     uint64 // the number of ticks that have run
	Bodies   int    // bodies of every kind and parts with a shape, except those that are disabled or invalid
	Awake    int    // bodies that are neither static nor at rest
	Pairs    int    // pairs that the broadphase found and that have an awake body
	Contacts int    // contacts that touch at the end of the tick and have an awake body
	Joints   int    // joints that are valid and not broken
	Impacts  int    // impacts that were applied at their exact time
	Parked   int    // times that a body was past the budget for impacts, and waited for up to 1/240 s

	// The remaining fields are totals over the dynamic bodies.

	KineticEnergy   float64
	PotentialEnergy float64 // in the tick's gravity; zero at the origin
	Energy          float64 // kinetic plus potential energy
	Momentum        physics.Vec2
	AngularMomentum float64 // about the origin
}

// Stats returns the figures for the last tick. It has to look at every body to add up the totals.
func Stats(world donburi.World) TickStats { return bridge.Of(world).Stats() }
