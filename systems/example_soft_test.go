package systems_test

// Examples of soft bodies and cords.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func ExampleReadMesh() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	archetypes.Ground(physics.Box(600, 20)).Spawn(game.World, 0, 10)

	jelly := archetypes.Soft(physics.Box(60, 60), archetypes.Elasticity(4, 0.3)).Spawn(game.World, 0, -100)

	for range 240 {
		game.Update()
	}
	var mesh systems.Mesh
	systems.ReadMesh(game.World, jelly.Entity(), 1, &mesh)
	eye := mesh.ToWorld(physics.V(10, -20)) // where that point of the Shape is now
	fmt.Printf("area %.0f%%, sagging: %v\n", mesh.Area()/36, eye.Y > -50)
	// Output: area 100%, sagging: true
}

func Example_pin() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	strap := archetypes.Soft(physics.Box(30, 80), archetypes.Tear(0.5)).Spawn(game.World, 0, 40)
	weight := archetypes.Rigid(physics.Circle(20), archetypes.Set(components.Density, 30.0)).Spawn(game.World, 0, 100)
	archetypes.Pin(strap.Entity(), donburi.Null, physics.V(0, 0)).Spawn(game.World)
	archetypes.Pin(strap.Entity(), weight.Entity(), physics.V(0, 80)).Spawn(game.World)

	for range 60 {
		game.Update()
	}
	var mesh systems.Mesh
	systems.ReadMesh(game.World, strap.Entity(), 1, &mesh)
	fmt.Println("torn:", mesh.Pieces > 1)
	// Output: torn: true
}

func ExampleCutCords() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	crate := archetypes.Rigid(physics.Box(40, 40)).Spawn(game.World, 0, 220)
	rope := archetypes.Cord(donburi.Null, crate.Entity(), physics.V(0, 0), physics.V(0, 200)).Spawn(game.World)

	game.Update() // measures the cord's Length
	for range 60 {
		components.Cord.Get(rope).Length -= 60 * systems.TickDuration(game.World) // reel in at 60 a second
		game.Update()
	}
	for range 60 {
		game.Update()
	}
	fmt.Printf("the crate hangs at %.0f\n", components.Position.Get(crate).Y)

	cut := systems.CutCords(game.World, physics.V(-10, 50), physics.V(10, 50), systems.Filter{}, nil)
	fmt.Println("cords cut:", len(cut))
	// Output:
	// the crate hangs at 160
	// cords cut: 1
}

func Example_cordOverPost() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	archetypes.Ground(physics.Circle(20)).Spawn(game.World, 0, 0)
	left := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, -22, 110)
	right := archetypes.Rigid(physics.Box(20, 40)).Spawn(game.World, 22, 120)
	archetypes.Cord(left.Entity(), right.Entity(), physics.V(-22, 100), physics.V(22, 100)).
		WithRoute(physics.V(-22, -12), physics.V(0, -26), physics.V(22, -12)).Spawn(game.World)

	for range 120 {
		game.Update()
	}
	fmt.Println("friction holds the heavier one:", components.Position.Get(right).Y < 135)
	// Output: friction holds the heavier one: true
}
