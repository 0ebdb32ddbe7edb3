package archetypes_test

// What the joint makers write.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
)

func TestEachJointSpawnsWithItsSettings(t *testing.T) {
	type data = components.JointData
	world := donburi.NewWorld()
	a, b := archetypes.Particle().Spawn(world, 0, 0).Entity(), archetypes.Particle().Spawn(world, 0, 0).Entity()
	p, q, r, s := vec(1, 1), vec(4, 5), vec(1, -9), vec(4, -9)
	hinge := archetypes.Hinge(a, b, p)
	for _, c := range []struct {
		joint archetypes.Joint
		want  data
	}{
		{hinge.WithLimit(-1, 2).WithMotor(3, 4).WithSpring(5, 6).WithBreak(7, 8).WithCollision(), data{
			AnchorA: p, AnchorB: p, Limit: components.Limit{Enabled: true, Min: -1, Max: 2}, Motor: components.Motor{Speed: 3, MaxForce: 4},
			Spring: components.Spring{Frequency: 5, DampingRatio: 6}, BreakForce: 7, BreakTorque: 8, Collide: true,
		}},
		{hinge, data{Kind: components.HingeJoint, AnchorA: p, AnchorB: p}},
		{archetypes.Slider(a, b, p, q), data{Kind: components.SliderJoint, AnchorA: p, AnchorB: p, Axis: q}},
		{archetypes.Rod(a, b, p, q), data{Kind: components.DistanceJoint, AnchorA: p, AnchorB: q}},
		{archetypes.Rope(a, b, p, q, 0), data{Kind: components.DistanceJoint, AnchorA: p, AnchorB: q, Limit: components.Limit{Enabled: true, Max: 5}}},
		{archetypes.Rope(a, b, p, q, 9), data{Kind: components.DistanceJoint, AnchorA: p, AnchorB: q, Limit: components.Limit{Enabled: true, Max: 9}}},
		{archetypes.Spring(a, b, p, q, 2, 3), data{Kind: components.DistanceJoint, AnchorA: p, AnchorB: q, Spring: components.Spring{Frequency: 2, DampingRatio: 3}}},
		{archetypes.Weld(a, b, p), data{Kind: components.WeldJoint, AnchorA: p, AnchorB: p}},
		{archetypes.Wheel(a, b, p, q), data{Kind: components.WheelJoint, AnchorA: p, AnchorB: p, Axis: q, Spring: components.Spring{Frequency: 4, DampingRatio: 0.7}}},
		{archetypes.Target(b, p, 9), data{
			Kind: components.TargetJoint, AnchorA: p, AnchorB: p, Spring: components.Spring{Frequency: 5, DampingRatio: 1}, Motor: components.Motor{MaxForce: 9},
		}},
		{archetypes.Gear(a, b, -2), data{Kind: components.GearJoint, Ratio: -2}},
		{archetypes.Pulley(a, b, p, r, s, q, 2), data{Kind: components.PulleyJoint, AnchorA: p, AnchorB: q, PulleyA: r, PulleyB: s, Ratio: 2}},
		{archetypes.Ratchet(a, b, 0.5), data{Kind: components.RatchetJoint, Pitch: 0.5}},
		{archetypes.Weld(a, b, p).WithLinearSpring(2, 3), data{
			Kind: components.WeldJoint, AnchorA: p, AnchorB: p, LinearSpring: components.Spring{Frequency: 2, DampingRatio: 3},
		}},
		{archetypes.Motor(a, b, p, 2).WithStrength(3, 4), data{
			Kind: components.MotorJoint, AnchorA: p, Angle: 2, Motor: components.Motor{MaxForce: 3}, MaxTorque: 4,
			Spring: components.Spring{Frequency: 5, DampingRatio: 1}, LinearSpring: components.Spring{Frequency: 5, DampingRatio: 1},
		}},
		{archetypes.Friction(a, b, 3, 4), data{Kind: components.MotorJoint, Motor: components.Motor{MaxForce: 3}, MaxTorque: 4}},
	} {
		c.want.B, c.want.InWorld = b, c.want.Kind != components.MotorJoint
		if c.want.Kind != components.TargetJoint {
			c.want.A = a
		}
		entry := c.joint.Spawn(world, archetypes.Tag(enemy))
		if wantLayout(t, entry, "Enemy Joint"); components.Joint.GetValue(entry) != c.want {
			t.Errorf("the joint is\n%+v, want\n%+v", components.Joint.GetValue(entry), c.want)
		}
	}
}
