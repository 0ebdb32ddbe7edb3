package components

// One entity as a part of another's body.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Attached makes an entity a part of another's body, such as a hit box, a bumper or
// a carried crate. Create one with archetypes.Archetype.Attach.
//
// A part has its own Shape, Material, Layers, Sensor and other surface components, and
// events and queries name it. With a Mass it adds to the body's mass, and without one it
// weighs nothing. It never collides with the rest of its body.
//
// The tick writes the part's Position and Rotation, and its Velocity and AngularVelocity
// if it has them. Remove Attached to let go: the entity is then whatever its other
// components make it, and moves on as it was moving. If the parent is removed, the
// part is left out of the simulation until you remove it or attach it elsewhere.
var Attached = donburi.NewComponentType[AttachedData]().SetName("Attached")

// AttachedData says where a part is. Changing it teleports the part on its body.
type AttachedData struct {
	// To is the parent: any entity with a Position. It may itself be a part, up to 64 deep.
	To donburi.Entity
	// Offset is the part's Position, in the parent's local coordinates.
	Offset physics.Vec2
	// Angle is the part's Rotation minus the parent's, in radians.
	Angle float64
}
