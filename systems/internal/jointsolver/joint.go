// Package jointsolver solves the joints between bodies.
//
// A joint becomes a constraint of up to three axes. An axis is one row of the Jacobian, and has a law:
// the limits, motor and spring that tie its impulse to its velocity. Joints that share bodies form a
// group, which is solved exactly by factoring its sparse matrix (layout.go, direct.go), so that
// chains, trees, loops and bridges hold at any ratio of masses. Joints that are too densely connected
// for that are solved one at a time by Gauss-Seidel iteration, and are softer (iterative.go). Results
// depend only on the joints' settings, states and order.
//
// # Adding a kind of joint
//
// Give it a [Kind] and any new [Settings] here, and a case in updateAxes in kinds.go, which builds its
// axes. Give each axis one of the roles in axis.go, and see whether the tests of kinds in law.go apply. A new role also needs its law in
// setLaws and setRelaxLaws in law.go, and in [ImpactConstraint.Set] in impact.go. A kind that slides
// along an axis of body A, as Slider does, is also named in curvatureBias in law.go and in
// estimateInertia in inertia.go.
//
// Outside this package, components.JointKind names the kind, bridge/joints_read.go checks and copies its
// settings and knows the last kind, island/sleep.go needs to know if it is anchored to the world as
// a pulley is, joint.Store.Localize fills in those that follow from the bodies' poses, and
// enginestate/joints.go stores them and knows the last kind.
package jointsolver

// A joint's settings, state and outputs, and what the solver knows of a body.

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
	// Driving says that its motor was trying to change the travel then, and no limit stopped it.
	Driving bool

	State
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
	c := constraint{joint: &Joint{Settings: *s}}
	poseA, poseB := poseAt(a), poseAt(b)
	c.updateAxes(&poseA, &poseB, &motion{}, &motion{})
	return c.travel
}

// driven reports whether a limit, motor or spring acts on the joint's travel.
func (s *Settings) driven() bool { return s.Limited || s.MaxForce > 0 || s.Frequency > 0 }

// motion is a body's velocity and inverse mass, in float64.
type motion struct {
	velocity            physics.Vec2
	spin                float64
	invMass, invInertia float64
}

// pose is a Frame with its rotation worked out.
type pose struct {
	Frame
	rotation physics.Rotation
}

func poseAt(f Frame) pose { return pose{f, physics.Turn(f.Angle)} }

// arm returns the world vector from the centre of mass to an anchor, which is in the body's own frame.
func (p *pose) arm(anchor physics.Vec2) physics.Vec2 { return p.rotation.Apply(anchor.Sub(p.Centroid)) }
