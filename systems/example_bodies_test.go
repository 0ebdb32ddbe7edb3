package systems_test

// Examples of shapes, surfaces and pushes.

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// A table is one body of three parts, with its origin at its feet.
func Example_compound() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 110)

	leg := physics.Box(6, 30)
	shape, err := physics.Compound(physics.RoundedBox(80, 8, 2).Offset(0, -34), leg.Offset(-30, -15), leg.Offset(30, -15))
	if err != nil {
		log.Fatal(err)
	}
	table := archetypes.Rigid(shape).Spawn(game.World, 0, 0)

	for range 90 {
		game.Update()
	}
	fmt.Printf("it stands at y = %.0f\n", components.Position.Get(table).Y)
	// Output: it stands at y = 100
}

// A concave outline is split into convex parts, so a cup holds a ball.
func Example_outline() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	cup, err := physics.Outline([]physics.Vec2{
		{X: 0, Y: 0}, {X: 10, Y: 0}, {X: 10, Y: 50}, {X: 50, Y: 50}, {X: 50, Y: 0}, {X: 60, Y: 0}, {X: 60, Y: 60}, {X: 0, Y: 60},
	}...)
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Ground(cup).Spawn(game.World, 0, 0)
	ball := archetypes.Rigid(physics.Circle(5)).Spawn(game.World, 30, -50)

	for range 90 {
		game.Update()
	}
	fmt.Printf("%.0f\n", components.Position.GetValue(ball))
	// Output: {30 45}
}

// A chain is terrain, and nothing catches on its joins.
func Example_chain() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	ice, err := physics.Chain([]physics.Vec2{{X: -50}, {X: 50}, {X: 100}, {X: 150}, {X: 400, Y: 0}, {X: 500, Y: -80}}...)
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Ground(ice, archetypes.Set(components.Material, physics.Material{})).Spawn(game.World, 0, 0)
	sled := archetypes.Rigid(physics.Box(20, 10), archetypes.Set(components.Velocity, physics.Vec2{X: 300})).Spawn(game.World, 0, -5)

	for range 60 {
		game.Update()
	}
	fmt.Printf("at x = %.0f it still goes %.0f\n", components.Position.Get(sled).X, components.Velocity.Get(sled).X)
	// Output: at x = 300 it still goes 300
}

func Example_conveyor() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	archetypes.Ground(physics.Box(640, 20), archetypes.Set(components.SurfaceSpeed, 80)).Spawn(game.World, 0, 20)
	parcel := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, 0, 0)

	for range 60 {
		game.Update()
	}
	fmt.Printf("%.0f\n", components.Velocity.Get(parcel).X)
	// Output: 80
}

func Example_rollingResistance() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(4000, 20)).Spawn(game.World, 0, 20)

	ball := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Velocity, physics.Vec2{X: 90}))
	marble := ball.Spawn(game.World, 0, 0)
	beanbag := ball.With(archetypes.Set(components.RollingResistance, 0.1)).Spawn(game.World, -500, 0)

	for range 180 {
		game.Update()
	}
	fmt.Printf("the marble rolls on at %.0f; the beanbag rests: %v\n", components.Velocity.Get(marble).X, systems.Asleep(game.World, beanbag.Entity()))
	// Output: the marble rolls on at 60; the beanbag rests: true
}

func ExampleSetGravity() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 20)
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, -120)
	crate := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, 0, 0)
	for range 60 {
		game.Update()
	}

	systems.SetGravity(game.World, physics.Vec2{Y: -980}) // wakes the crate
	for range 60 {
		game.Update()
	}
	fmt.Printf("it rests on the ceiling at y = %.0f\n", components.Position.Get(crate).Y)
	// Output: it rests on the ceiling at y = -100
}

func ExampleApplyForce() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	rocket := archetypes.Rigid(physics.Box(20, 10), archetypes.Set(components.Mass, 2)).Spawn(game.World, 0, 0)

	for range 60 {
		systems.ApplyForce(rocket, physics.Vec2{X: 200}) // for one tick; the Force component lasts
		game.Update()
	}
	fmt.Printf("at %.0f, going %.0f\n", components.Position.Get(rocket).X, components.Velocity.Get(rocket).X)
	// Output: at 50, going 100
}

func ExampleApplyImpulseAt() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	ball := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Mass, 2)).Spawn(world, 0, 0)

	systems.ApplyImpulseAt(ball, physics.Vec2{X: 200}, physics.Vec2{Y: -5}) // above its centre, for top spin
	fmt.Printf("speed %.0f, spin %.0f\n", components.Velocity.Get(ball).X, components.AngularVelocity.GetValue(ball))
	// Output: speed 100, spin 10
}

func ExampleApplyRadialImpulse() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	barrel := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Mass, 2))
	near, far := barrel.Spawn(world, 30, 0), barrel.Spawn(world, -90, 0)
	systems.Refresh(world)

	systems.ApplyRadialImpulse(world, physics.Vec2{}, 100, 1000, systems.Filter{})
	fmt.Printf("%.0f and %.0f\n", components.Velocity.Get(near).X, components.Velocity.Get(far).X)
	// Output: 400 and -100
}

// A ball jumps up through a one-sided hill, and lands on it.
func Example_oneSidedChain() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	hill, err := physics.Chain(physics.Vec2{X: 0, Y: 100}, physics.Vec2{X: 100, Y: 40}, physics.Vec2{X: 300, Y: 40}, physics.Vec2{X: 400, Y: 100})
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Ground(hill, archetypes.Tag(components.OneSided)).Spawn(game.World, 0, 0)

	ball := archetypes.Rigid(physics.Circle(8), archetypes.Set(components.Velocity, physics.Vec2{Y: -500})).Spawn(game.World, 200, 100)
	for range 90 {
		game.Update()
	}
	fmt.Printf("the ball lies at y = %.0f\n", components.Position.Get(ball).Y)
	// Output: the ball lies at y = 32
}

// One crate hangs asleep in mid-air, and another rests on the ground but stays awake.
func Example_sleep() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 26)

	hanging := archetypes.Rigid(physics.Box(32, 32), archetypes.Tag(components.StartAsleep)).Spawn(game.World, 0, -200)
	watchful := archetypes.Rigid(physics.Box(32, 32), archetypes.Tag(components.NeverSleep)).Spawn(game.World, 100, 0)

	for range 120 {
		game.Update()
	}
	fmt.Println(components.Position.Get(hanging).Y, systems.Asleep(game.World, hanging.Entity()), systems.Asleep(game.World, watchful.Entity()))
	// Output: -200 true false
}
