package systems

// Moving a kinematic body along a path of the game's.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// MoveTo gives a kinematic body the Velocity and AngularVelocity that take it
// to a pose in the next tick. Unlike a write to Position, that pushes what is in
// the way and carries what rides on it. The body keeps that velocity, so call
// MoveTo before every tick, also to stand still.
//
// It turns the shorter way round, and ignores angle if it cannot turn.
// Acceleration and Damping act on top. A body that is not kinematic, or a pose
// too far for [MaxSpeed] or [MaxAngularVelocity], is reported to OnError.
func MoveTo(entry *donburi.Entry, position physics.Vec2, angle float64) {
	if entry == nil || !entry.Valid() {
		return
	}
	s := stateOf(entry.World)
	check, dt := arguments{s, "MoveTo", entry.Entity()}, s.tickDuration()
	from, velocity := lookUp(entry, components.Position), lookUp(entry, components.Velocity)
	if from == nil || velocity == nil || entry.HasComponent(components.Static) || BodyOf(entry).Mass != 0 {
		check.refuse("body", "it must be kinematic: with Position and Velocity, and without Mass or Static")
		return
	}
	if !check.vector("the position", position, MaxCoordinate) || !check.number("the angle", angle, -MaxAngle, MaxAngle) || dt == 0 {
		return
	}
	rotation, spin := lookUp(entry, components.Rotation), lookUp(entry, components.AngularVelocity)
	turns, linear, angular := rotation != nil && spin != nil, position.Sub(*from).Scale(1/dt), 0.0
	if turns {
		angular = math.Remainder(angle-*rotation, 2*math.Pi) / dt
	}
	if !check.vector("the velocity that it takes", linear, MaxSpeed) || !check.number("the spin that it takes", angular, -MaxAngularVelocity, MaxAngularVelocity) {
		return
	}
	if *velocity = linear; turns {
		*spin = angular
	}
}
