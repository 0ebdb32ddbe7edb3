package components

// What a body is and how it moves.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Position is where the shape's origin is. Writing it is a teleport: nothing on the way is hit.
	Position = donburi.NewComponentType[physics.Vec2]().SetName("Position")
	// Velocity is that of the centre of mass, in units per second.
	Velocity = donburi.NewComponentType[physics.Vec2]().SetName("Velocity")
	// Rotation is the body's angle, in radians. Without AngularVelocity it stays fixed.
	Rotation = donburi.NewComponentType[float64]().SetName("Rotation")
	// AngularVelocity is in radians per second, and needs Rotation. A dynamic
	// body turns about its centre of mass, a kinematic one about its Position.
	AngularVelocity = donburi.NewComponentType[float64]().SetName("AngularVelocity")
	// Mass makes a body answer to gravity, forces and collisions. 0 means the
	// shape's area, or 1 if there is none. Inertia follows from mass and shape.
	Mass = donburi.NewComponentType[float64]().SetName("Mass")
	// Shape makes a body collide.
	Shape = donburi.NewComponentType[physics.Shape]().SetName("Shape")
	// Static makes a body immovable, whatever else it has.
	Static = donburi.NewTag("Static")

	// Acceleration is the body's own, in units per second², added to gravity. It needs no Mass.
	Acceleration = donburi.NewComponentType[physics.Vec2]().SetName("Acceleration")
	// Force is in mass × units/s², and acts on the centre of mass on every tick until it
	// is changed. It needs Mass.
	Force = donburi.NewComponentType[physics.Vec2]().SetName("Force")
	// Torque is in force × units, and acts on every tick until it is changed.
	// It needs a body that can turn.
	Torque = donburi.NewComponentType[float64]().SetName("Torque")
	// GravityScale multiplies gravity for this body. It starts at 1.
	GravityScale = donburi.NewComponentType[float64](1.0).SetName("GravityScale")
	// Damping slows a body as thick air would.
	Damping = donburi.NewComponentType[DampingData]().SetName("Damping")
)

// DampingData gives rates per second: left alone, a speed falls as e^(-rate·t)
// at any tick rate.
type DampingData struct{ Linear, Angular float64 }
