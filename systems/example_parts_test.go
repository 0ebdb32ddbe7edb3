package systems_test

// Examples of parts, and of mass and motion.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func ExampleOwner() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	world, rubber := game.World, physics.Material{Friction: 0.9, Restitution: 0.8}
	archetypes.Ground(physics.Box(10, 100)).Spawn(world, 40, 0)

	cart := archetypes.Rigid(physics.Box(40, 16), archetypes.Set(components.Velocity, physics.V(600, 0))).Spawn(world, 0, 0)
	bumper := archetypes.Collider(physics.Circle(6), archetypes.Set(components.Material, rubber)).Attach(world, cart.Entity(), 20, 0)

	game.Update()
	for _, event := range systems.Events(world) {
		if event.Kind == systems.ContactBegan && event.B == bumper.Entity() {
			body := world.Entry(systems.Owner(world, event.B)) // the cart
			fmt.Printf("the cart bounces back at %.0f\n", components.Velocity.Get(body).X)
		}
	}
	// Output: the cart bounces back at -480
}

func Example_carrying() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	hero := archetypes.Body(physics.Box(12, 24), archetypes.Set(components.Velocity, physics.V(60, 0))).Spawn(game.World, 0, 0)
	crate := archetypes.Rigid(physics.Box(16, 16)).Spawn(game.World, 30, 0)

	donburi.Add(crate, components.Attached, &components.AttachedData{To: hero.Entity(), Offset: physics.V(0, -21)})
	game.Update()

	crate.RemoveComponent(components.Attached)
	components.Velocity.Get(crate).X += 300
	game.Update()
	fmt.Printf("%.0f\n", components.Position.GetValue(crate))
	// Output: {7 -21}
}

func Example_weightedToy() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 30)

	toy := archetypes.Rigid(physics.Circle(20),
		archetypes.Set(components.CenterOfMass, physics.V(0, 8)),
		archetypes.Set(components.Damping, components.DampingData{Angular: 5}),
		archetypes.Set(components.Rotation, 1.5),
	).Spawn(game.World, 0, 0)

	for range 600 {
		game.Update()
	}
	angle := components.Rotation.GetValue(toy)
	fmt.Println("upright:", angle > -0.01 && angle < 0.01)
	// Output: upright: true
}

func ExampleExplode() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	crate := archetypes.Rigid(physics.Box(32, 32)).Spawn(game.World, 76, 0)
	game.Update()

	systems.Explode(game.World, systems.Explosion{Center: physics.V(0, 0), Radius: 120, Impulse: 30_000})
	fmt.Printf("%.0f\n", components.Velocity.Get(crate).X)
	// Output: 463
}

func Example_winch() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	load := archetypes.Rigid(physics.Box(16, 16)).Spawn(game.World, 0, 100)
	rope := archetypes.Rope(donburi.Null, load.Entity(), physics.V(0, 0), physics.V(0, 100), 0).Spawn(game.World)
	game.Update()

	game.AddSystem(func(game *ecs.ECS) {
		joint := components.Joint.Get(rope)
		joint.Length = max(joint.Length-50*systems.TickDuration(game.World), 20)
	})
	for range 180 {
		game.Update()
	}
	fmt.Printf("%.0f\n", components.Position.Get(load).Y)
	// Output: 20
}

func Example_suspension() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 20)
	chassis, wheel := archetypes.Body(physics.Box(60, 20)).Spawn(game.World, 0, -30), archetypes.Rigid(physics.Circle(10)).Spawn(game.World, 0, 0)

	load := systems.BodyOf(chassis).Mass // divide it by the number of wheels
	stiffness, damping := load*980/2, load*30
	joint := archetypes.Wheel(chassis.Entity(), wheel.Entity(), physics.V(0, 0), physics.V(0, 1)).WithStiffness(stiffness, damping).Spawn(game.World)

	for range 120 {
		game.Update()
	}
	fmt.Printf("%.1f\n", components.Joint.Get(joint).Travel)
	// Output: -2.0
}
