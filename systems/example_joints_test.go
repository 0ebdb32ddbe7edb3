package systems_test

// One example for each joint. The manual quotes them.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// workshop returns a world with gravity, and a function that runs it for some ticks.
func workshop() (world donburi.World, run func(ticks int)) {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	return game.World, func(ticks int) {
		for range ticks {
			game.Update()
		}
	}
}

// weight spawns a ball of radius 10.
func weight(world donburi.World, mass, x, y float64) *donburi.Entry {
	return archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Mass, mass)).Spawn(world, x, y)
}

// A pinball flipper is a hinge with a limit and a motor.
func Example_hinge() {
	world, run := workshop()
	flipper := archetypes.Rigid(physics.Capsule(80, 12)).Spawn(world, 140, 400)
	hinge := archetypes.Hinge(donburi.Null, flipper.Entity(), physics.Vec2{X: 100, Y: 400}).
		WithLimit(-0.5, 0.5).
		Spawn(world)
	run(60)
	fmt.Printf("at rest: %.2f\n", components.Joint.Get(hinge).Travel)

	components.Joint.Get(hinge).Motor = components.Motor{Speed: -20, MaxForce: 1e9}
	run(10)
	fmt.Printf("flipped: %.2f\n", components.Joint.Get(hinge).Travel)
	// Output:
	// at rest: 0.50
	// flipped: -0.50
}

// A lift rises at 60 units a second until it reaches its limit.
func Example_slider() {
	world, run := workshop()
	lift := archetypes.Rigid(physics.Box(60, 10)).Spawn(world, 0, 300)
	archetypes.Slider(donburi.Null, lift.Entity(), physics.Vec2{Y: 300}, physics.Vec2{Y: -1}).
		WithMotor(60, 1e8).WithLimit(0, 100).Spawn(world)
	for range 2 {
		run(60)
		fmt.Printf("%.0f\n", components.Position.Get(lift).Y)
	}
	// Output:
	// 240
	// 200
}

// A pendulum stays at its length.
func Example_rod() {
	world, run := workshop()
	bob := weight(world, 1, 200, 0)
	archetypes.Rod(donburi.Null, bob.Entity(), physics.Vec2{}, physics.Vec2{X: 200}).Spawn(world)
	run(100)
	fmt.Printf("%.1f\n", components.Position.Get(bob).Length())
	// Output: 200.0
}

// A lamp falls until its rope is taut, and the rope then carries its weight.
func Example_rope() {
	world, run := workshop()
	lamp := weight(world, 2, 0, 20)
	rope := archetypes.Rope(donburi.Null, lamp.Entity(), physics.Vec2{}, physics.Vec2{Y: 20}, 150).Spawn(world)
	run(60)
	joint := components.Joint.Get(rope)
	fmt.Printf("length %.0f, force %.0f\n", joint.Travel, joint.Force.Length())
	// Output: length 150, force 1960
}

// A spring of 1 Hz sags by 980/(2π)², whatever hangs from it.
func Example_spring() {
	world, run := workshop()
	load := weight(world, 5, 0, 100)
	archetypes.Spring(donburi.Null, load.Entity(), physics.Vec2{}, physics.Vec2{Y: 100}, 1, 0.7).Spawn(world)
	run(300)
	fmt.Printf("%.1f\n", components.Position.Get(load).Y)
	// Output: 124.8
}

// A shelf welded to the wall breaks off when a weight lands on it.
func Example_weld() {
	world, run := workshop()
	shelf := archetypes.Rigid(physics.Box(100, 8), archetypes.Set(components.Mass, 1.0)).Spawn(world, 50, 100)
	weight(world, 10, 80, 0)
	archetypes.Weld(donburi.Null, shelf.Entity(), physics.Vec2{Y: 100}).WithBreak(5000, 0).Spawn(world)
	for range 60 {
		run(1)
		for _, event := range systems.Events(world) {
			if event.Kind == systems.JointBroke {
				fmt.Println("crack")
				world.Remove(event.A)
			}
		}
	}
	// Output: crack
}

// Wheels of radius 10 that turn at 20 radians a second drive a car at 200.
func Example_wheel() {
	world, run := workshop()
	archetypes.Ground(physics.Box(4000, 20)).Spawn(world, 0, 10)
	chassis := archetypes.Rigid(physics.Box(80, 12)).Spawn(world, 0, -30)
	for _, hub := range []physics.Vec2{{X: -30, Y: -10}, {X: 30, Y: -10}} {
		wheel := archetypes.Rigid(physics.Circle(10)).Spawn(world, hub.X, hub.Y)
		archetypes.Wheel(chassis.Entity(), wheel.Entity(), hub, physics.Vec2{Y: 1}).
			WithMotor(20, 2e6).
			Spawn(world)
	}
	run(240)
	fmt.Printf("%.0f\n", components.Velocity.Get(chassis).X)
	// Output: 200
}

// The mouse drags a body.
func Example_target() {
	world, run := workshop()
	crate, cursor := weight(world, 1, 0, 0), physics.Vec2{X: 300, Y: 100}
	grip := archetypes.Target(crate.Entity(), *components.Position.Get(crate), 50_000).Spawn(world)
	components.Joint.Get(grip).AnchorA = cursor
	run(60)
	fmt.Printf("%.0f\n", *components.Position.Get(crate))
	// Output: {300 101}
}

// A small wheel turns three times as fast as the one that it is meshed with.
func Example_gear() {
	world, run := workshop()
	large := archetypes.Rigid(physics.Circle(30)).Spawn(world, 0, 0)
	small := archetypes.Rigid(physics.Circle(10)).Spawn(world, 40, 0)
	archetypes.Hinge(donburi.Null, large.Entity(), physics.Vec2{}).WithMotor(1, 1e8).Spawn(world)
	archetypes.Hinge(donburi.Null, small.Entity(), physics.Vec2{X: 40}).Spawn(world)
	archetypes.Gear(large.Entity(), small.Entity(), -3).Spawn(world)
	run(60)
	fmt.Printf("%.2f\n", *components.AngularVelocity.Get(small))
	// Output: -3.00
}

// Masses of 3 and 2 over a pulley accelerate at a fifth of gravity.
func Example_pulley() {
	world, run := workshop()
	heavy, light := weight(world, 3, 0, 200), weight(world, 2, 100, 200)
	archetypes.Pulley(heavy.Entity(), light.Entity(),
		physics.Vec2{Y: 200}, physics.Vec2{}, physics.Vec2{X: 100}, physics.Vec2{X: 100, Y: 200}, 1).Spawn(world)
	run(60)
	fmt.Printf("%.0f %.0f\n", components.Velocity.Get(heavy).Y, components.Velocity.Get(light).Y)
	// Output: 196 -196
}

// A lever that is thrown upward falls back only to the last tooth that it passed.
func Example_ratchet() {
	world, run := workshop()
	lever := archetypes.Rigid(physics.Box(100, 8)).Spawn(world, 50, 0)
	archetypes.Hinge(donburi.Null, lever.Entity(), physics.Vec2{}).Spawn(world)
	archetypes.Ratchet(donburi.Null, lever.Entity(), -0.25).Spawn(world)
	components.Velocity.SetValue(lever, physics.Vec2{Y: -280})
	run(120)
	fmt.Printf("%.2f\n", *components.Rotation.Get(lever))
	// Output: -0.50
}

// A seat on a weld with a linear spring of 2 Hz sags by 980/(4π)², and stays level.
func Example_linearSpring() {
	world, run := workshop()
	seat := archetypes.Rigid(physics.Box(40, 8)).Spawn(world, 20, 100)
	archetypes.Weld(donburi.Null, seat.Entity(), physics.Vec2{Y: 100}).WithLinearSpring(2, 0.7).Spawn(world)
	run(120)
	fmt.Printf("%.1f, level: %v\n", *components.Position.Get(seat), math.Abs(*components.Rotation.Get(seat)) < 1e-4)
	// Output: {20.0 106.2}, level: true
}

// A door follows the pose that the game gives it, with a limited strength.
func Example_motor() {
	world, run := workshop()
	door := archetypes.Rigid(physics.Box(10, 60), archetypes.Set(components.Mass, 1.0)).Spawn(world, 100, 200)
	drive := archetypes.Motor(donburi.Null, door.Entity(), physics.Vec2{X: 100, Y: 200}, 0).
		WithStrength(20_000, 500_000).
		Spawn(world)

	joint := components.Joint.Get(drive)
	joint.AnchorA, joint.Angle = physics.Vec2{X: 130, Y: 160}, 1.5
	run(60)
	fmt.Printf("%.0f %.2f\n", *components.Position.Get(door), *components.Rotation.Get(door))
	// Output: {130 161} 1.50
}

// Seen from above, a puck that slides at 200 and slows by 400 in a second stops after 200²/800.
func Example_friction() {
	world, run := workshop()
	systems.SetGravity(world, physics.Vec2{})
	puck := weight(world, 2, 0, 0)
	archetypes.Friction(donburi.Null, puck.Entity(), 2*400, 5000).Spawn(world)
	components.Velocity.SetValue(puck, physics.Vec2{X: 120, Y: 160})
	run(90)
	fmt.Printf("%.0f\n", *components.Position.Get(puck))
	// Output: {30 40}
}
