// Package jointsolver solves the joints between bodies.
//
// Every kind of joint is up to three axes, each a direction of relative motion
// (kinds.go) with a law that ties its impulse to its speed (axis.go, aim.go).
// Joints that share bodies are solved together and exactly, by factoring their
// sparse matrix (direct.go), so that chains, trees, loops and bridges hold at
// any ratio of masses. A mesh too dense for that is swept a joint at a time
// instead, and is softer (mesh.go).
//
// Results depend only on the joints' settings, states and order.
package jointsolver

import "github.com/tendon2d/tendon/physics"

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
)

// Joint is one joint. The caller owns it and lends it to a [Set] for a tick.
type Joint struct {
	// Force and Torque are on B, about its anchor, averaged over a tick. The caller
	// clears them as the tick begins.
	Force  physics.Vec2
	Torque float64
	// Travel is the joint's free coordinate at the end of the last tick.
	Travel float64
	// Driving says that its motor was trying to move it then, and no limit stopped that.
	Driving bool

	State
	Settings
}

// Settings are as in components.JointData, already checked: Axis has length 1,
// and Ratio is not 0.
type Settings struct {
	// A plain hinge reads only these, so they share as few cache lines as may be.
	Kind                       Kind
	Limited                    bool
	MaxForce, Frequency, Angle float64
	AnchorA, AnchorB           physics.Vec2

	Speed, DampingRatio, Rest float64
	Min, Max                  float64
	Length, Ratio, Pitch      float64
	Axis                      physics.Vec2
	PulleyA, PulleyB          physics.Vec2
}

// State is all that a joint carries from tick to tick. The zero value is a new joint.
type State struct {
	Load   [3]float64 // the force along each axis in the last sub-step
	Tooth  float64    // the travel at which a ratchet catches, if Seated
	Regime [3]uint8   // which part of its law each axis was on
	Seated bool
}

// Frame is where a body stands.
type Frame struct {
	Center   physics.Vec2 // of mass, in the world
	Centroid physics.Vec2 // the same point in the body's own frame
	Angle    float64
}

// Measure returns the travel of a joint between bodies that stand at a and b.
func (s *Settings) Measure(a, b Frame) float64 {
	l := link{joint: &Joint{Settings: *s}}
	placeA, placeB := placeAt(a), placeAt(b)
	l.measure(&placeA, &placeB, &motion{}, &motion{})
	return l.travel
}

// driven reports whether anything acts on the joint's travel.
func (s *Settings) driven() bool { return s.Limited || s.MaxForce > 0 || s.Frequency > 0 }

// motion is how a body moves and how hard that is to change.
type motion struct {
	velocity            physics.Vec2
	spin                float64
	invMass, invInertia float64
}

// place is where a body stands now.
type place struct {
	Frame
	turn physics.Rotation
}

func placeAt(f Frame) place { return place{f, physics.Turn(f.Angle)} }

// arm returns the way from the centre of mass to a point of the body's own frame.
func (p *place) arm(anchor physics.Vec2) physics.Vec2 { return p.turn.Apply(anchor.Sub(p.Centroid)) }
