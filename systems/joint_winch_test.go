package systems_test

// Changing a rope's length, and giving a spring by its stiffness.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestARopeIsWinchedByItsLengthOrItsLimit(t *testing.T) {
	s := asWritten.scene(t, earth)
	load := s.add(archetypes.Rigid(physics.Box(10, 10)), 0, 80)
	entry := archetypes.Rope(donburi.Null, load.entity(), vec(0, 0), vec(0, 80), 100).Spawn(s.world)
	rope := func() *components.JointData { return components.Joint.Get(entry) }
	s.runUntilAsleep(load)
	s.near("the Length", rope().Length, 100, 0)
	s.runRestored(60, func() { rope().Length -= 60 * dt })
	s.near("the load on the way up", load.position().Y, 40, 0.5)
	s.runUntilAsleep(load)
	s.near("the load", load.position().Y, 40, 0.01)
	rope().Limit.Max = 70
	s.run(60)
	s.near("the lowered load", load.position().Y, 70, 0.01)
	s.near("the Length", rope().Length, 70, 0)
}

func TestASpringOfAStiffnessSagsByItsLoadWhateverTheWheelWeighs(t *testing.T) {
	const chassisMass, omega = 800, 2 * math.Pi * 4
	for _, wheelMass := range []float64{5, 100} {
		s := asWritten.scene(t, earth)
		s.floor()
		chassis := s.add(archetypes.Body(physics.Box(40, 10), weighing(chassisMass)), 0, -50)
		wheel := s.add(archetypes.Rigid(physics.Circle(10), weighing(wheelMass)), 0, -10)
		entry := archetypes.Wheel(chassis.entity(), wheel.entity(), vec(0, -10), vec(0, 1)).WithStiffness(chassisMass*omega*omega, 1.4*chassisMass*omega).Spawn(s.world)
		s.runRestored(3)
		s.runUntilAsleep(chassis)
		s.near("the sag", -components.Joint.Get(entry).Travel, gravity/(omega*omega), 0.02)
		write(chassis, components.Mass, 2*chassisMass)
		s.runRestored(3)
		s.runUntilAsleep(chassis)
		s.near("the sag under twice the load", -components.Joint.Get(entry).Travel, 2*gravity/(omega*omega), 0.04)
	}
}

func TestATorsionSpringOfAStiffnessTurnsByItsTorque(t *testing.T) {
	s := asWritten.scene(t, space)
	door := s.add(archetypes.Rigid(physics.Box(40, 4), weighing(1), archetypes.Set(components.Torque, 3e4)), 20, 0)
	archetypes.Hinge(donburi.Null, door.entity(), vec(0, 0)).WithStiffness(1e5, 1e4).Spawn(s.world)
	s.run(120)
	s.near("the angle", door.angle(), 0.3, 1e-3)
}

func TestABadStiffnessIsReported(t *testing.T) {
	s, faults := faultyScene(t, space)
	rod := archetypes.Rod(donburi.Null, s.add(archetypes.Particle(), 20, 0).entity(), vec(0, 0), vec(20, 0))
	for _, j := range []archetypes.Joint{rod.WithStiffness(-1, 0), rod.WithStiffness(1, math.NaN()), rod.WithStiffness(0, 1)} {
		j.Spawn(s.world)
	}
	s.run(2)
	s.require(len(*faults) == 3, "the faults are %v", *faults)
}
