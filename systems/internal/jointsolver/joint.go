// Package jointsolver knows each kind of joint. It turns a joint into a constraint of up to three
// axes, each of which is a row of the Jacobian with a law: the limits, motor and spring that tie its
// impulse to its velocity. Package direct solves most of those. Joints that are too densely
// connected for that make a [Mesh], which is solved here by iteration and is softer.
//
// # Adding a kind of joint
//
// Give it a [Kind] and any new [Settings] here, and a case in Update in kinds.go, which builds its
// axes. Give each axis one of the roles in constraint.go. A new role also needs its law in law.go and
// in impact.go. A kind that slides along an axis of body A is also named in the method slides.
//
// Outside this package, components.JointKind names the kind, bridge/joints_read.go checks and copies its
// settings and knows the last kind, island/sleep.go needs to know if it is anchored to the world as
// a pulley is, joint.Store.Localize fills in those that follow from the bodies' poses, and
// enginestate/joints.go stores them and knows the last kind.
package jointsolver

// A joint's settings, state and outputs.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
)

// Kind says what a joint leaves free. The values are those of components.JointKind.
type Kind uint8

// The kinds of joint.
const (
	Hinge Kind = iota
	Slider
	Distance
	Weld
	Wheel
	Target
	Gear
	Pulley
	Ratchet
	Motor
)

// Joint is one joint. The caller owns it and lends it to a [Constraint] for a tick.
type Joint struct {
	// Force and Torque are on B, about its anchor, averaged over a tick. The caller
	// clears them as the tick begins.
	Force  physics.Vec2
	Torque float64
	// Travel is the joint's free coordinate at the end of the last tick.
	Travel float64

	State
	// Driving says that its motor was changing the travel as the last tick ended, however slowly.
	Driving bool

	Settings
}

// Settings are as in components.JointData, already checked: Axis has length 1,
// and Ratio is not 0.
type Settings struct {
	// A hinge with no limit, motor or spring reads only these, so they come first and share cache lines.
	Kind                       Kind
	Limited                    bool
	MaxForce, Frequency, Angle float64
	AnchorA, AnchorB           physics.Vec2

	Speed, DampingRatio, Rest                      float64
	Min, Max                                       float64
	LinearFrequency, LinearDampingRatio, MaxTorque float64
	Length, Ratio, Pitch                           float64
	Axis                                           physics.Vec2
	PulleyA, PulleyB                               physics.Vec2
}

// State is all that a joint carries from tick to tick. The zero value is a new joint.
type State struct {
	Load   [3]float64       // the force along each axis in the last sub-step
	Tooth  float64          // the travel at which a ratchet catches, if Seated
	Regime [3]direct.Regime // which part of its law each axis was on
	Seated bool
	// Strained says that iteration has failed to hold it, so that its mesh is solved directly from then on, or its articulation until its load has gone.
	Strained bool
	// Heaped says that its articulation has so many contacts that it is iterated.
	Heaped bool
	// Credit is energy that its group has lately lost, and that errors of integration may give back.
	Credit float64
}

// Frame is where a body stands.
type Frame struct {
	Center   physics.Vec2 // of mass, in the world
	Centroid physics.Vec2 // the same point in the body's own frame
	Angle    float64
}

// Measure returns the travel of a joint between bodies that stand at a and b.
func (s *Settings) Measure(a, b Frame) float64 {
	var first, second Body
	first.Place(a)
	second.Place(b)
	c := Constraint{Joint: &Joint{Settings: *s}}
	c.Update(&first, &second)
	return c.travel
}

// driven reports whether a limit, motor or spring acts on the joint's travel.
func (s *Settings) driven() bool { return s.Limited || s.MaxForce > 0 || s.Frequency > 0 }

// slides reports whether B's anchor runs along a line that is fixed to A.
func (s *Settings) slides() bool { return s.Kind == Slider || s.Kind == Wheel }

// Pins reports whether the joint rigidly holds its anchors together.
func (s *Settings) Pins() bool { return (s.Kind == Hinge || s.Kind == Weld) && s.LinearFrequency == 0 }

// PlainHinge reports whether the joint is a hinge with no limit, motor or spring.
func (s *Settings) PlainHinge() bool { return s.Kind == Hinge && !s.driven() && s.Pins() }

// PassiveHinge reports whether the joint is a hinge whose motor, if it has one, is only friction.
func (s *Settings) PassiveHinge() bool {
	return s.Kind == Hinge && s.Pins() && (s.MaxForce == 0 || s.Speed == 0)
}
