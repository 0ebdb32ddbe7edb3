package archetypes

// The ready-made joints.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Joint describes a joint that is ready to spawn. Make one with a constructor such
// as [Hinge], adjust it with the With methods, which return modified copies, and
// then call [Joint.Spawn].
//
// The constructors, except [Motor], take points and directions in world coordinates,
// so place the bodies where they belong first. Pass donburi.Null in place of either
// body to attach the other to the world.
//
// A joint's travel is the angle or distance that its limit, motor and spring act on.
type Joint components.JointData

func joint(kind components.JointKind, a, b donburi.Entity, onA, onB physics.Vec2) Joint {
	return Joint{Kind: kind, A: a, B: b, AnchorA: onA, AnchorB: onB, InWorld: true}
}

// Hinge lets b rotate relative to a about pivot. Its travel is the angle turned.
func Hinge(a, b donburi.Entity, pivot physics.Vec2) Joint {
	return joint(components.HingeJoint, a, b, pivot, pivot)
}

// Slider lets b slide relative to a, without rotating, on the line that runs along
// axis through anchor. Its travel is the distance moved.
func Slider(a, b donburi.Entity, anchor, axis physics.Vec2) Joint {
	j := joint(components.SliderJoint, a, b, anchor, anchor)
	j.Axis = axis
	return j
}

// Rod keeps a point on a and a point on b at their current distance.
func Rod(a, b donburi.Entity, onA, onB physics.Vec2) Joint {
	return joint(components.DistanceJoint, a, b, onA, onB)
}

// Rope keeps a point on a and a point on b at most length apart. A length of 0
// means their current distance. To winch it, write the joint's Length in any later tick.
func Rope(a, b donburi.Entity, onA, onB physics.Vec2, length float64) Joint {
	if length == 0 {
		length = onA.Distance(onB)
	}
	return Rod(a, b, onA, onB).WithLimit(0, length)
}

// Spring connects a point on a and a point on b with a spring whose rest length is
// their current distance. The frequency is in hertz.
func Spring(a, b donburi.Entity, onA, onB physics.Vec2, frequency, dampingRatio float64) Joint {
	return Rod(a, b, onA, onB).WithSpring(frequency, dampingRatio)
}

// Weld fixes b to a at anchor.
func Weld(a, b donburi.Entity, anchor physics.Vec2) Joint {
	return joint(components.WeldJoint, a, b, anchor, anchor)
}

// Wheel lets wheel spin about hub and slide along axis, which is fixed to the
// chassis. Its suspension is a spring of 4 Hz with a damping ratio of 0.7. That is
// the frequency of the wheel, so under a heavier chassis use [Joint.WithStiffness].
// A motor on this joint spins the wheel.
func Wheel(chassis, wheel donburi.Entity, hub, axis physics.Vec2) Joint {
	j := joint(components.WheelJoint, chassis, wheel, hub, hub)
	j.Axis = axis
	return j.WithSpring(4, 0.7)
}

// Target drags body by the point grip, as with a mouse, using a spring of 5 Hz
// with a damping ratio of 1. Write the destination to the joint's AnchorA. A
// maxForce of 0 means that the force is unlimited.
func Target(body donburi.Entity, grip physics.Vec2, maxForce float64) Joint {
	return joint(components.TargetJoint, donburi.Null, body, grip, grip).WithSpring(5, 1).WithMotor(0, maxForce)
}

// Gear makes b rotate ratio times as far as a. Use a negative ratio for meshed
// gears, which turn in opposite directions.
func Gear(a, b donburi.Entity, ratio float64) Joint {
	return Joint{Kind: components.GearJoint, A: a, B: b, Ratio: ratio, InWorld: true}
}

// Pulley hangs a and b from one taut rope. The rope runs from onA, over the fixed
// points overA and overB, to onB. When b moves by 1, a moves by ratio.
func Pulley(a, b donburi.Entity, onA, overA, overB, onB physics.Vec2, ratio float64) Joint {
	j := joint(components.PulleyJoint, a, b, onA, onB)
	j.PulleyA, j.PulleyB, j.Ratio = overA, overB, ratio
	return j
}

// Ratchet lets b rotate relative to a only in the direction of pitch's sign, with
// a tooth every pitch radians.
func Ratchet(a, b donburi.Entity, pitch float64) Joint {
	return Joint{Kind: components.RatchetJoint, A: a, B: b, Pitch: pitch, InWorld: true}
}

// Motor drives b to a position and an angle in a's local coordinates, which for
// donburi.Null are the world's. To move b, write a new pose to the joint's AnchorA
// and Angle. It pulls with springs of 5 Hz and a damping ratio of 1, as hard as they
// ask unless you use [Joint.WithStrength].
func Motor(a, b donburi.Entity, position physics.Vec2, angle float64) Joint {
	return Joint{Kind: components.MotorJoint, A: a, B: b, AnchorA: position, Angle: angle}.WithSpring(5, 1).WithLinearSpring(5, 1)
}

// Friction resists the sliding and turning of body over floor, in a game that is
// seen from above. The floor is usually donburi.Null. It is a motor joint with no
// springs, which acts at the body's Position. A force or torque of 0 means no cap,
// so the body cannot slide or cannot turn.
func Friction(floor, body donburi.Entity, force, torque float64) Joint {
	return Joint{Kind: components.MotorJoint, A: floor, B: body}.WithStrength(force, torque)
}

// WithLimit keeps the joint's travel between low and high.
func (j Joint) WithLimit(low, high float64) Joint {
	j.Limit = components.Limit{Enabled: true, Min: low, Max: high}
	return j
}

// WithMotor drives the joint at speed, using a force or torque of at most maxForce.
func (j Joint) WithMotor(speed, maxForce float64) Joint {
	j.Motor = components.Motor{Speed: speed, MaxForce: maxForce}
	return j
}

// WithSpring adds a spring that pulls the joint back to its current position. The
// frequency is in hertz.
func (j Joint) WithSpring(frequency, dampingRatio float64) Joint {
	j.Spring.Frequency, j.Spring.DampingRatio = frequency, dampingRatio
	j.Stiffness, j.Damping = 0, 0
	return j
}

// WithStiffness is like [Joint.WithSpring], but gives the spring as a force for each
// unit of stretch and for each unit of speed. A load then sinks by its weight divided
// by the stiffness, whatever the bodies' own masses.
func (j Joint) WithStiffness(stiffness, damping float64) Joint {
	j = j.WithSpring(0, 0)
	j.Stiffness, j.Damping = stiffness, damping
	return j
}

// WithLinearSpring lets the anchors of a hinge, weld or motor joint part, and pulls
// them back together with a spring. The frequency is in hertz.
func (j Joint) WithLinearSpring(frequency, dampingRatio float64) Joint {
	j.LinearSpring.Frequency, j.LinearSpring.DampingRatio = frequency, dampingRatio
	return j
}

// WithStrength caps the force and the torque of a joint made by [Motor]. Pass 0 for
// a cap that should not apply.
func (j Joint) WithStrength(maxForce, maxTorque float64) Joint {
	j.Motor.MaxForce, j.MaxTorque = maxForce, maxTorque
	return j
}

// WithBreak makes the joint break when its load exceeds force or torque. Pass 0
// for a limit that should not apply.
func (j Joint) WithBreak(force, torque float64) Joint {
	j.BreakForce, j.BreakTorque = force, torque
	return j
}

// WithCollision lets the joint's two bodies collide with each other.
func (j Joint) WithCollision() Joint {
	j.Collide = true
	return j
}

// Spawn creates the joint's entity. The options add further components to it.
func (j Joint) Spawn(world donburi.World, options ...Option) *donburi.Entry {
	return Archetype{}.With(Set(components.Joint, components.JointData(j))).With(options...).create(world)
}
