package gallery

// A buggy on two sprung, driven wheels.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const wheelRadius = 16

type buggy struct {
	chassis       *donburi.Entry
	wheels, axles [2]*donburi.Entry
}

// hub returns where a wheel sits on the chassis with its spring at rest.
func hub(wheel int) physics.Vec2 { return xy(float64(76*wheel-38), 20) }

func newBuggy(world donburi.World, at physics.Vec2) (b buggy) {
	body := polygon(xy(-50, -10), xy(28, -10), xy(52, -2), xy(52, 8), xy(-50, 8))
	cabin := polygon(xy(-30, -10), xy(-22, -28), xy(6, -28), xy(22, -10))
	b.chassis = archetypes.Rigid(scene.Must(physics.Compound(body, cabin)), archetypes.Set(components.Mass, 1200),
		scene.Named("chassis"), scene.Colored(paint.Coral)).Spawn(world, at.X, at.Y)
	for i := range b.wheels {
		center := at.Add(hub(i))
		b.wheels[i] = archetypes.Rigid(physics.Circle(wheelRadius), archetypes.Set(components.Mass, 300), material(2, 0),
			scene.Named("wheel"), scene.Hidden()).Spawn(world, center.X, center.Y)
		b.axles[i] = archetypes.Wheel(b.chassis.Entity(), b.wheels[i].Entity(), center, xy(0, 1)).
			WithSpring(4, 0.6).WithLimit(-14, 6).Spawn(world, scene.Hidden())
	}
	return b
}

// drive turns the wheels toward a speed over the ground. At 0 they brake gently.
func (b buggy) drive(speed float64) {
	motor := components.Motor{Speed: speed / wheelRadius, MaxForce: 1.05e7}
	if speed == 0 {
		motor.MaxForce = 3e6
	}
	for _, axle := range b.axles {
		components.Joint.Get(axle).Motor = motor
	}
}

// moveTo sets the buggy down upright.
func (b buggy) moveTo(at physics.Vec2) {
	place(b.chassis, at)
	components.Rotation.SetValue(b.chassis, 0)
	for i, wheel := range b.wheels {
		place(wheel, at.Add(hub(i)))
	}
}

// lean spins the chassis by an angular acceleration for one tick.
func (b buggy) lean(world donburi.World, acceleration float64) {
	if acceleration != 0 {
		systems.ApplyAngularImpulse(b.chassis, acceleration*systems.BodyOf(b.chassis).Inertia*systems.TickDuration(world))
	}
}

func (b buggy) draw(s *scene.Stage, c *paint.Canvas) {
	pose := s.Pose(b.chassis)
	c.Shape(polygon(xy(-23, -11), xy(-18, -24), xy(4, -24), xy(15, -11)), pose, paint.Sky.Mix(paint.Night, 0.3))
	c.Circle(pose.ToWorld(xy(-4, -17)), 5, paint.Cream)
	c.Circle(pose.ToWorld(xy(48, 1)), 3.5, paint.Gold)
	for i, entry := range b.wheels {
		wheel := s.Pose(entry)
		c.Line(pose.ToWorld(xy(0.6*hub(i).X, 2)), wheel.Position, 4, paint.Steel)
		c.Circle(wheel.Position, wheelRadius, paint.Night)
		c.Ring(wheel.Position, wheelRadius-1, 2, paint.Steel)
		for spoke := range 5 {
			c.Line(wheel.Position, wheel.ToWorld(heading(2*math.Pi*float64(spoke)/5).Scale(9)), 3, paint.Mist)
		}
		c.Ring(wheel.Position, 9, 2, paint.Mist)
	}
}
