package components

// A connection between two bodies.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Joint connects two bodies, or one and the world. It is an entity of its own:
// make one with archetypes.Hinge and its siblings.
var Joint = donburi.NewComponentType[JointData]().SetName("Joint")

// JointKind says what a joint leaves free. That freedom is its travel, on
// which its Limit, Motor and Spring act.
type JointKind uint8

// The kinds of joint.
const (
	// HingeJoint pins the anchors together. Its travel is B's angle less A's, less Angle.
	HingeJoint JointKind = iota
	// SliderJoint keeps B's anchor on the line through A's along Axis, and stops
	// them turning. Its travel is the distance along that line.
	SliderJoint
	// DistanceJoint is a rod of Length between the anchors. With a Limit, a
	// Motor or a Spring it is free to change its length, which is its travel.
	DistanceJoint
	// WeldJoint holds the anchors together and stops them turning. With a Limit, a
	// Motor or a Spring it is free to bend, and that angle is its travel.
	WeldJoint
	// WheelJoint is a slider whose B may turn. Limit and Spring act along Axis;
	// Motor turns the wheel.
	WheelJoint
	// TargetJoint pulls the anchors together with a Spring, at up to
	// Motor.MaxForce if that is set. Move the world's anchor to drag a body. It ignores Limit.
	TargetJoint
	// GearJoint makes B turn Ratio times as far as A. Limit, Motor and Spring
	// free it and act on the difference, which is its travel.
	GearJoint
	// PulleyJoint is a rope from A's anchor over PulleyA and PulleyB to B's: A's
	// side plus Ratio times B's is at most Length.
	PulleyJoint
	// RatchetJoint lets B turn against A only in the direction of Pitch's sign,
	// and catches it at every multiple of Pitch.
	RatchetJoint
)

// JointData is a joint's settings and output. Any of it may be edited at any time.
type JointData struct {
	// Kind is a hinge by default.
	Kind JointKind
	// A and B are the bodies. One of them may be donburi.Null, for the world.
	A, B donburi.Entity
	// AnchorA and AnchorB are in each body's own frame.
	AnchorA, AnchorB physics.Vec2
	// Axis is a slider's or wheel's direction, in A's frame. Any length will do.
	Axis physics.Vec2
	// InWorld says that the anchors and Axis are in world coordinates and that
	// the bodies stand as they should. The next tick rewrites them for the
	// bodies' frames, measures Angle and (if it is 0) Length, and clears InWorld.
	InWorld bool

	Angle            float64      // radians: B's angle less A's (times Ratio, for a gear) at which the travel is 0
	Length           float64      // of a rod or a pulley's rope; a distance spring's length at rest
	Ratio            float64      // of a gear or pulley; 0 means 1
	Pitch            float64      // radians between a ratchet's teeth
	PulleyA, PulleyB physics.Vec2 // where a pulley's rope turns, in the world

	Limit  Limit
	Motor  Motor
	Spring Spring

	BreakForce  float64 // in mass × units/s²: the joint breaks under a larger force; 0 means never
	BreakTorque float64 // likewise for torque
	Collide     bool    // whether A and B collide with each other

	// Output, written by the engine on every tick.

	Force  physics.Vec2 // on B, averaged over the last tick
	Torque float64      // on B about its anchor, likewise
	Travel float64      // see [JointKind]
	// Broken is set when the joint breaks or loses a body. It then does nothing
	// until the game removes it, or clears Broken.
	Broken bool
}

// Limit keeps a joint's travel between Min and Max.
type Limit struct {
	Enabled  bool    // without it there is no limit
	Min, Max float64 // units or radians; either may be infinite
}

// Motor drives a joint's travel. With Speed 0 it is friction.
type Motor struct {
	Speed    float64 // units or radians per second
	MaxForce float64 // the most force or torque that it uses; 0 means no motor
}

// Spring pulls a joint's travel toward Rest.
type Spring struct {
	Frequency    float64 // undamped, in hertz; 0 means no spring
	DampingRatio float64 // 0 rings for ever; 1 just avoids overshoot
	Rest         float64 // the travel at rest, in units or radians; for a distance joint, added to Length
}
