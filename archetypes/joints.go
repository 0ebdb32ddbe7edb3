package archetypes

// The ready-made joints.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Joint is a joint to be spawned. Its makers take points and directions in
// world coordinates, with the bodies standing as they should, and donburi.Null
// for the world in place of either body. Its methods return changed copies.
type Joint components.JointData

func joint(kind components.JointKind, a, b donburi.Entity, onA, onB physics.Vec2) Joint {
	return Joint{Kind: kind, A: a, B: b, AnchorA: onA, AnchorB: onB, InWorld: true}
}

// Hinge lets b turn against a about pivot. Its travel is the angle turned.
func Hinge(a, b donburi.Entity, pivot physics.Vec2) Joint {
	return joint(components.HingeJoint, a, b, pivot, pivot)
}

// Slider lets b move along a line of a, through anchor along axis, without
// turning. Its travel is the distance moved.
func Slider(a, b donburi.Entity, anchor, axis physics.Vec2) Joint {
	j := joint(components.SliderJoint, a, b, anchor, anchor)
	j.Axis = axis
	return j
}

// Rod keeps a point of a and a point of b at their present distance.
func Rod(a, b donburi.Entity, onA, onB physics.Vec2) Joint {
	return joint(components.DistanceJoint, a, b, onA, onB)
}

// Rope keeps a point of a within length of a point of b. A length of 0 means
// their present distance.
func Rope(a, b donburi.Entity, onA, onB physics.Vec2, length float64) Joint {
	if length == 0 {
		length = onA.Distance(onB)
	}
	return Rod(a, b, onA, onB).WithLimit(0, length)
}

// Spring pulls a point of a and a point of b toward their present distance.
// The frequency is in hertz.
func Spring(a, b donburi.Entity, onA, onB physics.Vec2, frequency, dampingRatio float64) Joint {
	return Rod(a, b, onA, onB).WithSpring(frequency, dampingRatio)
}

// Weld fixes b to a at anchor.
func Weld(a, b donburi.Entity, anchor physics.Vec2) Joint {
	return joint(components.WeldJoint, a, b, anchor, anchor)
}

// Wheel lets wheel turn about hub and ride along axis of the chassis, on a
// spring of 4 Hz with a damping ratio of 0.7. A motor turns the wheel.
func Wheel(chassis, wheel donburi.Entity, hub, axis physics.Vec2) Joint {
	j := joint(components.WheelJoint, chassis, wheel, hub, hub)
	j.Axis = axis
	return j.WithSpring(4, 0.7)
}

// Target drags body by the point grip, on a spring of 5 Hz with a damping
// ratio of 1. Write the joint's AnchorA to say where to. A maxForce of 0 means no cap.
func Target(body donburi.Entity, grip physics.Vec2, maxForce float64) Joint {
	return joint(components.TargetJoint, donburi.Null, body, grip, grip).WithSpring(5, 1).WithMotor(0, maxForce)
}

// Gear makes b turn ratio times as far as a. Meshed wheels have a negative ratio.
func Gear(a, b donburi.Entity, ratio float64) Joint {
	return Joint{Kind: components.GearJoint, A: a, B: b, Ratio: ratio, InWorld: true}
}

// Pulley hangs a and b from one taut rope that runs from onA over the fixed
// points overA and overB to onB. When b moves by 1, a moves by ratio.
func Pulley(a, b donburi.Entity, onA, overA, overB, onB physics.Vec2, ratio float64) Joint {
	j := joint(components.PulleyJoint, a, b, onA, onB)
	j.PulleyA, j.PulleyB, j.Ratio = overA, overB, ratio
	return j
}

// Ratchet lets b turn against a only in the direction of pitch's sign, with a
// tooth every pitch radians.
func Ratchet(a, b donburi.Entity, pitch float64) Joint {
	return Joint{Kind: components.RatchetJoint, A: a, B: b, Pitch: pitch, InWorld: true}
}

// WithLimit keeps the joint's travel between low and high.
func (j Joint) WithLimit(low, high float64) Joint {
	j.Limit = components.Limit{Enabled: true, Min: low, Max: high}
	return j
}

// WithMotor drives the joint at speed, with up to maxForce of force or torque.
func (j Joint) WithMotor(speed, maxForce float64) Joint {
	j.Motor = components.Motor{Speed: speed, MaxForce: maxForce}
	return j
}

// WithSpring pulls the joint back to where it is now. The frequency is in hertz.
func (j Joint) WithSpring(frequency, dampingRatio float64) Joint {
	j.Spring.Frequency, j.Spring.DampingRatio = frequency, dampingRatio
	return j
}

// WithBreak makes the joint break beyond a force or a torque. 0 means never.
func (j Joint) WithBreak(force, torque float64) Joint {
	j.BreakForce, j.BreakTorque = force, torque
	return j
}

// WithCollision lets the joint's two bodies collide with each other.
func (j Joint) WithCollision() Joint {
	j.Collide = true
	return j
}

// Spawn creates the joint's entity, with any further components.
func (j Joint) Spawn(world donburi.World, options ...Option) *donburi.Entry {
	return Archetype{}.With(Set(components.Joint, components.JointData(j))).With(options...).create(world)
}
