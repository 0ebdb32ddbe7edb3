package systems

// Predicting where a body will fly, and what it will hit first.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Launch describes a body that is about to fly. Each field has the same meaning
// as the component of the same name.
type Launch struct {
	Shape                     physics.Shape // the zero Shape is a point
	Position, Velocity        physics.Vec2
	Rotation, AngularVelocity float64
	Acceleration              physics.Vec2
	AngularAcceleration       float64 // Torque divided by inertia
	GravityScale              float64 // 0 means 1; set NoGravity for none
	NoGravity                 bool
	Damping                   components.DampingData
	Layers                    components.LayersData

	// Filter further limits what the body can hit.
	Filter Filter

	Lock       components.LockData
	SpeedLimit float64
	// CenterOfMass replaces the shape's centroid if HasCenterOfMass is set.
	CenterOfMass    physics.Vec2
	HasCenterOfMass bool
	// Mass and Inertia matter only in Water. A Mass of 0 means the shape's area, and with an Inertia of 0 water does not turn the body.
	Mass, Inertia float64
}

// LaunchOf returns the Launch of a dynamic body, from the present values of its
// components, including Force and Torque. Its Filter skips the body itself, and its
// Shape includes any solid parts. For a part, it is the flight that follows if you let go.
func LaunchOf(entry *donburi.Entry) Launch { return bridge.LaunchOf[Filter](entry) }

// Predict follows a launch under Config.Gravity and through any areas until its first hit, for the given
// number of seconds, which may be up to 100. If nothing else moves in that time, a
// dynamic body with the same components flies the same arc and has the same hit,
// to within rounding. That includes damping, layers, one-way surfaces and seams.
// Only a graze may turn out differently: a pass within 0.01 pixels of a shape, or
// within half a pixel of a one-way surface. See [Filter] for which state of the
// world it sees.
//
// If the body starts against or inside something, that is a hit only if it moves
// deeper. An invalid argument is reported to OnError, and gives the zero Arc.
func Predict(world donburi.World, launch Launch, seconds float64) Arc {
	flight, duration, hit := bridge.Predict[Filter](bridge.Of(world), (*bridge.Launch[Filter])(&launch), seconds)
	return Arc{duration, hit, flight}
}

// Arc is a flight that [Predict] has computed.
type Arc struct {
	// Duration is the number of seconds until the first hit. If there is no hit, it
	// is the number of seconds that were asked for.
	Duration float64
	// Hit is the first hit. Its Fraction is Duration divided by the seconds that were
	// asked for. Its Entity is donburi.Null if there is no hit.
	Hit Hit

	flight bridge.Flight
}

// At returns the body's Position t seconds after the launch. It clamps t between 0 and Duration.
func (a Arc) At(t float64) physics.Vec2 { return a.PoseAt(t).Position }

// PoseAt is like [Arc.At], but also returns the rotation.
func (a Arc) PoseAt(t float64) physics.Pose { return a.motionAt(t).Pose() }

// VelocityAt is like [Arc.At], but returns the Velocity.
func (a Arc) VelocityAt(t float64) physics.Vec2 { return a.motionAt(t).Velocity }

func (a *Arc) motionAt(t float64) physics.Motion {
	if !(t > 0) {
		return a.flight.Start
	}
	return a.flight.At(min(t, a.Duration))
}
