package components

// How a body's mass is spread, and the limits on its motion.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// CenterOfMass puts an entity's Mass at a point in its local coordinates, in place
	// of its shape's centroid. The mass of any parts is added afterwards.
	CenterOfMass = donburi.NewComponentType[physics.Vec2]().SetName("CenterOfMass")
	// Inertia is the moment of inertia of an entity's Mass about its centre of mass, in
	// mass × units². 0 means that of its shape about the shape's centroid.
	Inertia = donburi.NewComponentType[float64]().SetName("Inertia")
	// Density is the mass of one square unit of the shape. It counts only where the
	// entity has a Mass of 0. A Density of 0 means 1.
	Density = donburi.NewComponentType[float64]().SetName("Density")

	// Lock keeps a body's centre of mass from moving along the world's x or y axis.
	// Writing Position still teleports it. To stop rotation, leave out AngularVelocity.
	Lock = donburi.NewComponentType[LockData]().SetName("Lock")
	// SpeedLimit is the top speed of a body's centre of mass, in units per second. 0 means no limit.
	SpeedLimit = donburi.NewComponentType[float64]().SetName("SpeedLimit")
	// Disabled takes a body, a part or a joint out of the simulation, together with all
	// that is attached to it. Its components are left alone, its contacts end, and its
	// joints wait for it. Remove the tag to bring it back.
	Disabled = donburi.NewTag("Disabled")
)

// LockData says which axes are locked.
type LockData struct{ X, Y bool }
