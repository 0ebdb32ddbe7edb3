package systems

// Moving bodies with impulses, forces and target poses.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// ApplyImpulse changes a dynamic body's Velocity at once, by the impulse divided
// by its mass.
//
// Like the other functions that apply an impulse or a force, it does nothing to
// a body that is not dynamic, and given a part it acts on the [Owner]. An argument whose effect would be beyond a limit is
// reported to OnError and changes nothing.
func ApplyImpulse(entry *donburi.Entry, impulse physics.Vec2) {
	bridge.ApplyImpulse(entry, "ApplyImpulse", BodyOf(entry), impulse, 0)
}

// ApplyImpulseAt is like [ApplyImpulse], but acts at a point in world
// coordinates, so it also spins the body.
func ApplyImpulseAt(entry *donburi.Entry, impulse, point physics.Vec2) {
	body := BodyOf(entry)
	bridge.ApplyImpulse(entry, "ApplyImpulseAt", body, impulse, point.Sub(body.Center).Cross(impulse))
}

// ApplyAngularImpulse changes a rigid body's AngularVelocity at once, by the
// impulse divided by its inertia.
func ApplyAngularImpulse(entry *donburi.Entry, impulse float64) {
	bridge.ApplyImpulse(entry, "ApplyAngularImpulse", BodyOf(entry), physics.Vec2{}, impulse)
}

// ApplyForce applies a force to a dynamic body's centre of mass throughout the
// next tick, in addition to its Force component. The forces of several calls add
// up. They are dropped if the next Update is paused.
func ApplyForce(entry *donburi.Entry, force physics.Vec2) {
	bridge.ApplyForce(entry, "ApplyForce", BodyOf(entry), force, 0)
}

// ApplyForceAt is like [ApplyForce], but acts at a point in world coordinates, so
// it also turns the body.
func ApplyForceAt(entry *donburi.Entry, force, point physics.Vec2) {
	body := BodyOf(entry)
	bridge.ApplyForce(entry, "ApplyForceAt", body, force, point.Sub(body.Center).Cross(force))
}

// ApplyRadialImpulse pushes each dynamic body within radius away from center, as
// an explosion does, or pulls it in if impulse is negative. The impulse acts at
// the body's nearest point. It falls off linearly, from its full value at center
// to zero at radius. Walls do not block it, and a light body gets as much as a heavy
// one. [Explode] has neither fault.
//
// A body that covers center is pushed through its centre of mass, and is not
// pushed at all if that is center itself. The bodies are found by a query, so see
// [Filter] for which state of the world it sees.
func ApplyRadialImpulse(world donburi.World, center physics.Vec2, radius, impulse float64, filter Filter) {
	bridge.Of(world).ApplyRadialImpulse(center, radius, impulse, filter)
}

// Explosion describes a blast for [Explode].
type Explosion struct {
	Center physics.Vec2
	// Radius is the distance at which the blast has faded to nothing.
	Radius float64
	// Impulse is what a body at Center gets for each unit of the width that it shows
	// to the blast, in mass × speed per unit. A negative one pulls.
	Impulse float64
	// ThroughWalls makes static and kinematic shapes give no shelter.
	ThroughWalls bool
	// Filter says which bodies it pushes, and which walls block it.
	Filter Filter
}

// Explode pushes the dynamic bodies within the radius away from the centre, each
// in proportion to the width that it shows to the blast. The push falls off linearly with
// distance. A body that a wall half hides gets half of it, and spins. Dynamic bodies do
// not shelter each other, and one with no shape is not pushed.
//
// The bodies are found by a query, so see [Filter] for which state of the world it sees.
func Explode(world donburi.World, explosion Explosion) {
	bridge.Of(world).Explode(explosion.Center, explosion.Radius, explosion.Impulse, explosion.ThroughWalls, explosion.Filter)
}

// MoveTo gives a kinematic body the Velocity and AngularVelocity that take it to
// a pose in the next tick. Unlike a write to Position, this pushes the bodies that
// are in the way and carries those that ride on it. The body keeps that velocity,
// so call MoveTo before every tick, even to stand still.
//
// The body turns the shorter way round, and angle is ignored if it cannot turn.
// Acceleration and Damping still apply. A body that is not kinematic, or a pose
// that is too far away for [MaxSpeed] or [MaxAngularVelocity], is reported to OnError.
func MoveTo(entry *donburi.Entry, position physics.Vec2, angle float64) {
	bridge.MoveTo(entry, position, angle)
}
