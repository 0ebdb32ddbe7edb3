package systems

// Pushing a body. None of these does anything to one that is not dynamic. An
// argument that would take it past a limit is reported to OnError instead.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// push is a force and a torque for the next tick.
type push struct {
	entity donburi.Entity
	force  physics.Vec2
	torque float64
}

// ApplyImpulse changes a dynamic body's Velocity at once, by impulse over its mass.
// Like its siblings, it does nothing to a body of any other kind.
func ApplyImpulse(entry *donburi.Entry, impulse physics.Vec2) {
	kick(entry, "ApplyImpulse", BodyOf(entry), impulse, 0)
}

// ApplyImpulseAt is [ApplyImpulse] at a point of the world, so it also spins the body.
func ApplyImpulseAt(entry *donburi.Entry, impulse, point physics.Vec2) {
	body := BodyOf(entry)
	kick(entry, "ApplyImpulseAt", body, impulse, point.Sub(body.Center).Cross(impulse))
}

// ApplyAngularImpulse changes a rigid body's AngularVelocity at once, by impulse over its inertia.
func ApplyAngularImpulse(entry *donburi.Entry, impulse float64) {
	kick(entry, "ApplyAngularImpulse", BodyOf(entry), physics.Vec2{}, impulse)
}

// ApplyForce pushes a dynamic body's centre of mass through the next tick, on
// top of its Force component. Calls add up, and a paused Update drops them.
func ApplyForce(entry *donburi.Entry, force physics.Vec2) {
	press(entry, "ApplyForce", BodyOf(entry), force, 0)
}

// ApplyForceAt is [ApplyForce] at a point of the world, so it also turns the body.
func ApplyForceAt(entry *donburi.Entry, force, point physics.Vec2) {
	body := BodyOf(entry)
	press(entry, "ApplyForceAt", body, force, point.Sub(body.Center).Cross(force))
}

func kick(entry *donburi.Entry, function string, body physics.Body, impulse physics.Vec2, angular float64) {
	if !acceptable(entry, function, body, impulse, angular, MaxSpeed, MaxAngularVelocity) {
		return
	}
	components.Velocity.SetValue(entry, body.Velocity.AddScaled(impulse, 1/body.Mass))
	if body.Inertia > 0 {
		components.AngularVelocity.SetValue(entry, body.AngularVelocity+angular/body.Inertia)
	}
}

func press(entry *donburi.Entry, function string, body physics.Body, force physics.Vec2, torque float64) {
	if acceptable(entry, function, body, force, torque, MaxAcceleration, MaxAcceleration) {
		s := stateOf(entry.World)
		s.pushes = append(s.pushes, push{entry.Entity(), force, torque})
	}
}

// acceptable reports whether body can be pushed so, where the limits are on the effect.
func acceptable(entry *donburi.Entry, function string, body physics.Body, linear physics.Vec2, angular, limit, angularLimit float64) bool {
	if !(body.Mass >= MinMass && body.Mass <= MaxMass) {
		return false
	}
	if body.Inertia > 0 {
		angularLimit *= body.Inertia
	} else {
		angularLimit = math.MaxFloat64
	}
	switch {
	case !within(linear, limit*body.Mass):
		stateOf(entry.World).refuse(entry.Entity(), function, linear, beyond(limit*body.Mass)+" for this mass")
	case !(math.Abs(angular) <= angularLimit):
		stateOf(entry.World).refuse(entry.Entity(), function, angular, "this turning effect is not a number, or too large for the body's inertia")
	default:
		return true
	}
	return false
}

func (s *state) applyPushes() {
	for _, p := range s.pushes {
		if b := s.bodyOf(p.entity); b != nil {
			s.engine.Push(b, p.force, p.torque)
		}
	}
}
