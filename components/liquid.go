package components

// A liquid that is made of particles.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Liquid makes an entity hold the particles of one liquid, which flow, splash and push bodies. Create one
	// with archetypes.Liquid, and read its particles with systems.Drops. The entity must have no Shape.
	// Layers, GravityScale, NeverSleep and Disabled apply to it.
	//
	// For water that never changes its shape, [Water] costs far less.
	Liquid = donburi.NewComponentType[LiquidData]().SetName("Liquid")
	// LiquidShape is filled with particles once, as a Liquid joins the simulation. The entity's Position and Rotation
	// place it, and its Velocity is the particles' first. Without a shape, the liquid starts empty.
	LiquidShape = donburi.NewComponentType[physics.Shape]().SetName("LiquidShape")
)

// LiquidData describes a liquid. Leave a field at zero to get its default. You can edit it at any time.
type LiquidData struct {
	// Density is the mass of one square unit. The default is the entity's [Density] if it
	// has one, and otherwise 2, in which a body with the default mass floats half under.
	Density float64
	// Viscosity is the kinematic viscosity, in units² per second. The default flows like water,
	// and is 64 for particles of 8 pixels. At that size, 500 is like oil and 5,000 like syrup.
	Viscosity float64
	// ParticleSize is the distance between particles, and each has the square of it as its
	// area. The default is 8 pixels. Half the size costs about six times as much.
	ParticleSize float64
}
