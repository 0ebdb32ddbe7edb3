package components

// Bodies that deform: soft bodies, cords, and the pins that hold soft bodies.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

var (
	// Soft makes an entity a soft body. It needs Position, Velocity and Mass, and must have
	// no Shape. Create one with archetypes.Soft.
	//
	// The first tick places the shape as it would a rigid one. From then on Position and Velocity
	// are those of the centre of mass, and Rotation and AngularVelocity those of the body as a whole.
	// Writing one of them moves or turns all of the body alike.
	Soft = donburi.NewComponentType[SoftData]().SetName("Soft")
	// Cord makes an entity a rope that collides. It needs Position, Velocity and Mass, and must have
	// no Shape. Position and Velocity are those of its centre of mass. Create one with archetypes.Cord.
	Cord = donburi.NewComponentType[CordData]().SetName("Cord")
	// Pin holds a point of a soft body to another body, or to the world. A pin is an entity of
	// its own. Create one with archetypes.Pin.
	Pin = donburi.NewComponentType[PinData]().SetName("Pin")
)

// SoftData says what a soft body is made of. Only Shape is required. You can edit it at any
// time. A new Shape or Spacing builds the body afresh, without its dents and tears.
type SoftData struct {
	// Shape is its outline at rest. It may be concave, a compound, or have holes.
	Shape physics.Shape
	// Frequency is its stiffness: how often a disc of the same area wobbles in a second,
	// from 0.5 to 60. The default is 10.
	Frequency float64
	// DampingRatio says how soon that wobble fades, up to 2. The default is 0.2. It may be [Off].
	DampingRatio float64
	// Yield is the strain past which it dents for good. With 0.2, any part that is stretched
	// or squashed by more than 20% keeps the excess. 0 means never.
	Yield float64
	// Tear is the strain past which it tears. With 1, it tears where it is stretched to twice
	// its length. 0 means never.
	Tear float64
	// Spacing is the distance between its particles. The default gives about 40 of them.
	Spacing float64
}

// CordData describes a cord. You can edit it at any time. A new Thickness lays the cord out afresh.
type CordData struct {
	// A and B are its ends.
	A, B CordEnd
	// InWorld means that both anchors are in world coordinates. The next tick converts the
	// anchors of tied ends to local coordinates, and then clears InWorld.
	InWorld bool
	// Route, if set, is a physics.Chain or Segment in world coordinates. A new cord is laid from A,
	// through its points, to B. The default is a straight line.
	Route physics.Shape

	// Length is the cord's length. If it is 0, the first tick sets it to that of the route.
	// Write it to reel the cord in or out at A.
	Length float64
	// Thickness is the cord's width. The default is 4 pixels.
	Thickness float64
	// BreakForce is the tension at which it snaps, in mass × units/s². 0 means never.
	BreakForce float64
}

// CordEnd is one end of a cord.
type CordEnd struct {
	// To is the rigid or soft body that it is tied to, or donburi.Null for the world.
	To donburi.Entity
	// Anchor is where it is tied, in the local coordinates of To.
	Anchor physics.Vec2
	// Loose means that it is tied to nothing. Tendon sets it if To is removed.
	Loose bool
	// Force is an output: the cord's pull on To, averaged over the last tick.
	Force physics.Vec2
}

// PinData holds a pin's settings and output. You can edit it at any time.
type PinData struct {
	// Soft is the soft body, and To is the rigid or soft body that it is pinned to, or donburi.Null for the world.
	Soft, To donburi.Entity
	// OnSoft is the pinned point, in the coordinates of the soft body's Shape. Anchor is
	// where it is held, in the local coordinates of To.
	OnSoft, Anchor physics.Vec2
	// InWorld means that both points are in world coordinates. The next tick converts
	// them, and then clears InWorld.
	InWorld bool
	// BreakForce is the force at which the pin breaks, in mass × units/s². 0 means never.
	BreakForce float64
	// Collide says whether the soft body collides with To.
	Collide bool

	// Force is an output: the pin's pull on To, averaged over the last tick.
	Force physics.Vec2
	// Broken is set, with a JointBroke event, when the pin breaks or one of its bodies is removed.
	// A broken pin has no effect.
	Broken bool
}
