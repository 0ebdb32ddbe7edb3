package bridge

// Checking a Joint component, and reading it for the engine.

import (
	"cmp"
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// unlimited stands in for an infinite force or limit. It makes no difference to a body within the limits.
const unlimited = 1e60

// maxStiffness limits Stiffness and Damping.
const maxStiffness = 1e30

// jointFault notes a bad field of a joint.
func jointFault[T any](r *reader, field string, value T, reason string) {
	if r.fails(field) {
		r.explain(fmt.Sprintf("%s %+v", field, value), reason)
	}
}

func (r *reader) jointNumber(field string, x, low, high float64) {
	if !(x >= low && x <= high) && r.fails(field) {
		r.explain(fmt.Sprint(field, " ", x), mustBeFrom("it", low, high))
	}
}

func (r *reader) jointPoint(field string, v physics.Vec2) {
	// A point within the limits may be twice as far from a body, and turned.
	const limit = 4 * MaxCoordinate
	if !within(v, limit) && r.fails(field) {
		r.explain(fmt.Sprint(field, " ", v), beyond(limit))
	}
}

func (r *reader) checkJoint(j *components.JointData) {
	if j.Kind > components.MotorJoint {
		jointFault(r, "Kind", j.Kind, "it is no kind of joint")
	}
	if j.A == j.B && j.A == donburi.Null {
		jointFault(r, "B", j.B, "A is the world too, and one of them must be a body")
	} else if j.A == j.B {
		jointFault(r, "B", j.B, "it is A too, and a body cannot be joined to itself")
	}
	r.jointPoint("AnchorA", j.AnchorA)
	r.jointPoint("AnchorB", j.AnchorB)
	r.jointPoint("PulleyA", j.PulleyA)
	r.jointPoint("PulleyB", j.PulleyB)
	if !within(j.Axis, math.MaxFloat64) || j.Axis == (physics.Vec2{}) && (j.Kind == components.SliderJoint || j.Kind == components.WheelJoint) {
		jointFault(r, "Axis", j.Axis, "it must be finite, and for a slider or wheel not zero")
	}
	r.jointNumber("Angle", j.Angle, -2*MaxAngle, 2*MaxAngle)
	r.jointNumber("Length", j.Length, 0, 4*MaxCoordinate)
	ratio, pitch := math.Abs(j.Ratio), math.Abs(j.Pitch)
	if j.Ratio != 0 && j.Kind == components.PulleyJoint {
		r.jointNumber("Ratio", j.Ratio, 1/maxFactor, maxFactor)
	} else if ratio != 0 && !(ratio >= 1/maxFactor && ratio <= maxFactor) {
		jointFault(r, "Ratio", j.Ratio, "its size must be from 1e-6 to 1e6, or 0 for 1")
	}
	if !(pitch <= MaxAngle) || pitch < 1/maxFactor && j.Kind == components.RatchetJoint {
		jointFault(r, "Pitch", j.Pitch, "it must be finite, and a ratchet's size from 1e-6 to 1e12")
	}
	l := j.Limit
	if math.IsNaN(l.Min) || math.IsNaN(l.Max) || l.Enabled && (l.Min > l.Max || l.Min > MaxAngle || l.Max < -MaxAngle) {
		jointFault(r, "Limit", l, "Min must be at most Max and at most 1e12, and Max at least -1e12")
	} else if l.Enabled && l.Max < 0 && (j.Kind == components.DistanceJoint || j.Kind == components.PulleyJoint) {
		jointFault(r, "Limit", l, "a length cannot be negative")
	}
	r.jointNumber("Motor.Speed", j.Motor.Speed, -MaxSpeed, MaxSpeed)
	r.jointNumber("Motor.MaxForce", j.Motor.MaxForce, 0, math.Inf(1))
	r.jointNumber("Spring.Frequency", j.Spring.Frequency, 0, maxFactor)
	r.jointNumber("Spring.DampingRatio", j.Spring.DampingRatio, 0, maxFactor)
	r.jointNumber("Spring.Rest", j.Spring.Rest, -MaxCoordinate, MaxCoordinate)
	r.jointNumber("LinearSpring.Frequency", j.LinearSpring.Frequency, 0, maxFactor)
	r.jointNumber("LinearSpring.DampingRatio", j.LinearSpring.DampingRatio, 0, maxFactor)
	r.jointNumber("LinearSpring.Rest", j.LinearSpring.Rest, -MaxCoordinate, MaxCoordinate)
	r.jointNumber("Stiffness", j.Stiffness, 0, maxStiffness)
	r.jointNumber("Damping", j.Damping, 0, maxStiffness)
	if j.Damping != 0 && j.Stiffness == 0 {
		jointFault(r, "Damping", j.Damping, "it needs a Stiffness; a spring that is given by its Frequency has a DampingRatio")
	}
	r.jointNumber("MaxTorque", j.MaxTorque, 0, math.Inf(1))
	r.jointNumber("BreakForce", j.BreakForce, 0, math.Inf(1))
	r.jointNumber("BreakTorque", j.BreakTorque, 0, math.Inf(1))
}

func jointDef(j *components.JointData) joint.Def {
	return joint.Def{
		Options: joint.Options{
			Collide: j.Collide, BreakForce: min(j.BreakForce, unlimited), BreakTorque: min(j.BreakTorque, unlimited), Stiffness: j.Stiffness, Damping: j.Damping,
		},
		Settings: jointsolver.Settings{
			Kind: jointsolver.Kind(j.Kind), AnchorA: j.AnchorA, AnchorB: j.AnchorB, Axis: j.Axis.Unit(),
			Angle: j.Angle, Length: j.Length, Ratio: cmp.Or(j.Ratio, 1), Pitch: j.Pitch, PulleyA: j.PulleyA, PulleyB: j.PulleyB,
			Limited: j.Limit.Enabled, Min: min(max(j.Limit.Min, -unlimited), unlimited), Max: min(max(j.Limit.Max, -unlimited), unlimited),
			Speed: j.Motor.Speed, MaxForce: min(j.Motor.MaxForce, unlimited),
			Frequency: j.Spring.Frequency, DampingRatio: j.Spring.DampingRatio, Rest: j.Spring.Rest,
			LinearFrequency: j.LinearSpring.Frequency, LinearDampingRatio: j.LinearSpring.DampingRatio, MaxTorque: min(j.MaxTorque, unlimited),
		},
	}
}

// isRope reports whether a joint only keeps its anchors within some distance, so that its Length would have no effect.
func isRope(j *components.JointData) bool {
	return j.Kind == components.DistanceJoint && j.Limit.Enabled && j.Limit.Min <= 0 && j.Limit.Max <= 4*MaxCoordinate &&
		j.Spring.Frequency == 0 && j.Stiffness == 0
}

// winch copies a change of a rope's Limit.Max to its Length, or else one of its Length to Limit.Max.
func winch(j *components.JointData, old *jointsolver.Settings) {
	switch {
	case !isRope(j) || old.Kind != jointsolver.Distance:
	case j.Limit.Max != old.Max || !old.Limited:
		j.Length = j.Limit.Max
	case j.Length != old.Length:
		j.Limit.Max = j.Length
	}
}
