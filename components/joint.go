package components

// A connection between two bodies.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Joint connects two bodies, or one body and the world. A joint is an entity of
// its own. Create one with archetypes.Hinge or another joint constructor.
var Joint = donburi.NewComponentType[JointData]().SetName("Joint")

// JointKind is the type of a joint. Each kind has one coordinate, called its
// travel, that its Limit, Motor and Spring act on.
type JointKind uint8

// The kinds of joint.
const (
	// HingeJoint pins the two anchors together. Its travel is B's angle minus A's
	// angle, minus Angle.
	HingeJoint JointKind = iota
	// SliderJoint keeps B's anchor on the line that runs along Axis through A's
	// anchor, and stops the bodies from rotating relative to each other. Its travel is
	// the distance along that line.
	SliderJoint
	// DistanceJoint is a rigid rod of the given Length between the anchors. If it has
	// a Limit, a Motor or a Spring, its length can change. Its travel is that length.
	// With a Limit whose Min is 0 and no Spring it is a rope, and a change to either its
	// Length or its Limit.Max is copied to the other.
	DistanceJoint
	// WeldJoint holds the anchors together and stops the bodies from rotating relative
	// to each other. If it has a Limit, a Motor or a Spring, it can bend. Its travel
	// is the angle of the bend.
	WeldJoint
	// WheelJoint is a slider that lets B rotate. Limit and Spring act along Axis, and
	// Motor spins the wheel.
	WheelJoint
	// TargetJoint pulls the anchors together with a Spring. If Motor.MaxForce is set,
	// it caps the pull. Move the anchor on the world's side to drag a body. Limit is
	// ignored.
	TargetJoint
	// GearJoint makes B rotate Ratio times as far as A. If it has a Limit, a Motor or
	// a Spring, the two can differ. Its travel is that difference.
	GearJoint
	// PulleyJoint is a rope that runs from A's anchor, over PulleyA and PulleyB, to
	// B's anchor. The length of A's side plus Ratio times the length of B's side is at
	// most Length.
	PulleyJoint
	// RatchetJoint lets B rotate relative to A only in the direction of Pitch's sign.
	// It has a tooth at every multiple of Pitch.
	RatchetJoint
	// MotorJoint drives B's pose relative to A. LinearSpring pulls AnchorB to AnchorA,
	// and Spring pulls B's angle minus A's to Angle. Motor.MaxForce caps the force and
	// MaxTorque the torque. Without LinearSpring it resists any sliding of B, and without
	// Spring it turns B at Motor.Speed, so with caps and no springs it acts as friction.
	// Its travel is that of a hinge. Limit is ignored.
	MotorJoint
)

// JointData holds a joint's settings and output. You can edit it at any time.
type JointData struct {
	// Kind is the type of joint. The default is a hinge.
	Kind JointKind
	// A and B are the bodies. One of them may be donburi.Null, for the world.
	A, B donburi.Entity
	// AnchorA and AnchorB are the attachment points, each in its body's local coordinates.
	AnchorA, AnchorB physics.Vec2
	// Axis is the direction of a slider or wheel, in A's local coordinates. It does
	// not have to be a unit vector.
	Axis physics.Vec2
	// InWorld means that the anchors and Axis are in world coordinates, and that the
	// bodies are already in their intended positions. The next tick converts the
	// anchors and Axis to local coordinates, measures Angle, measures Length if it is
	// 0, and then clears InWorld.
	InWorld bool

	Angle            float64      // B's angle minus A's (times Ratio, for a gear) at which the travel is 0, in radians
	Length           float64      // the length of a rod, a rope or a pulley's rope, or the rest length of a spring
	Ratio            float64      // the ratio of a gear or pulley; 0 means 1
	Pitch            float64      // the angle between a ratchet's teeth, in radians
	PulleyA, PulleyB physics.Vec2 // the points that a pulley's rope runs over, in world coordinates

	Limit  Limit
	Motor  Motor
	Spring Spring

	BreakForce  float64 // the joint breaks under a larger force, in mass × units/s²; 0 means never
	BreakTorque float64 // the joint breaks under a larger torque; 0 means never
	Collide     bool    // whether A and B collide with each other

	// Output, which Tendon writes in every tick.
	Force  physics.Vec2 // the force on B, averaged over the last tick
	Torque float64      // the torque on B about its anchor, averaged over the last tick
	Travel float64      // the joint's current angle or distance; see [JointKind]
	// Broken is set when the joint breaks or one of its bodies is removed. A broken
	// joint has no effect. Remove its entity, or clear Broken to reconnect it.
	Broken bool

	// LinearSpring lets the anchors of a hinge, weld or motor joint part in any
	// direction, and pulls them back together. Its Rest is ignored, and other kinds
	// ignore all of it.
	LinearSpring Spring
	// MaxTorque is the largest torque that a motor joint applies; 0 means no cap.
	// Other kinds ignore it.
	MaxTorque float64

	// Stiffness gives Spring as a force for each unit of stretch, or a torque for each
	// radian. If it is not 0, it replaces Spring's Frequency and DampingRatio.
	Stiffness float64
	// Damping is the force of that spring for each unit of speed. It needs a Stiffness.
	Damping float64
}

// Limit keeps a joint's travel between Min and Max.
type Limit struct {
	Enabled  bool    // whether the limit applies
	Min, Max float64 // in units or radians; either may be infinite
}

// Motor drives a joint's travel at a given speed. A motor with Speed 0 acts as friction.
type Motor struct {
	Speed    float64 // in units or radians per second
	MaxForce float64 // the largest force or torque that it applies; 0 means no motor, or for a target or motor joint no cap
}

// Spring pulls a joint's travel toward Rest. Its frequency is that of the joint's two
// bodies alone, whose masses count as a·b/(a+b). That is close to the lighter one, so a
// light wheel has a soft spring. To carry a given load, use [JointData.Stiffness].
type Spring struct {
	Frequency    float64 // the undamped frequency, in hertz; 0 means no spring
	DampingRatio float64 // 0 oscillates for ever; 1 just avoids overshooting
	Rest         float64 // the travel at rest, in units or radians; for a distance joint, added to Length
}
