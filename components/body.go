package components

// What a body is and how it moves.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Position is where the shape's origin is in the world. Writing it teleports the
	// body, so it hits nothing on the way.
	Position = donburi.NewComponentType[physics.Vec2]().SetName("Position")
	// Velocity is the velocity of the centre of mass, in units per second.
	Velocity = donburi.NewComponentType[physics.Vec2]().SetName("Velocity")
	// Rotation is the body's angle, in radians. If the body has no AngularVelocity, it
	// stays at this angle.
	Rotation = donburi.NewComponentType[float64]().SetName("Rotation")
	// AngularVelocity is in radians per second. The body also needs a Rotation. A
	// dynamic body rotates about its centre of mass, and a kinematic body about its
	// Position.
	AngularVelocity = donburi.NewComponentType[float64]().SetName("AngularVelocity")
	// Mass makes a body respond to gravity, forces and collisions. A Mass of 0 means
	// the shape's area times its [Density], or 1 if the body has no area and no parts
	// that weigh anything. The moment of inertia is computed from the mass and the shape.
	Mass = donburi.NewComponentType[float64]().SetName("Mass")
	// Shape is the body's collision shape.
	Shape = donburi.NewComponentType[physics.Shape]().SetName("Shape")
	// Static makes a body immovable, whatever other components it has.
	Static = donburi.NewTag("Static")

	// Acceleration is added to gravity for this body, in units per second². It also
	// works on a body without Mass.
	Acceleration = donburi.NewComponentType[physics.Vec2]().SetName("Acceleration")
	// Force pushes on the centre of mass in every tick until you change it. Its unit
	// is mass × units/s². The body needs a Mass.
	Force = donburi.NewComponentType[physics.Vec2]().SetName("Force")
	// Torque turns the body in every tick until you change it. Its unit is force ×
	// units. The body must be able to rotate.
	Torque = donburi.NewComponentType[float64]().SetName("Torque")
	// GravityScale multiplies gravity for this body. Its default value is 1.
	GravityScale = donburi.NewComponentType[float64](1.0).SetName("GravityScale")
	// Damping slows a body down, like air drag.
	Damping = donburi.NewComponentType[DampingData]().SetName("Damping")

	// StartAsleep makes a dynamic body that is spawned at rest begin asleep, even in
	// mid-air. It wakes as any sleeper does, together with the bodies that it touches
	// or is jointed to. The tag has no effect after that, or if you add it later.
	StartAsleep = donburi.NewTag("StartAsleep")
	// NeverSleep keeps a dynamic body awake, and with it the bodies that it touches or
	// is jointed to. It overrides StartAsleep.
	NeverSleep = donburi.NewTag("NeverSleep")
)

// DampingData holds the damping rates, per second. With no other forces, a speed
// decays as e^(-rate·t) at any tick rate.
type DampingData struct{ Linear, Angular float64 }
