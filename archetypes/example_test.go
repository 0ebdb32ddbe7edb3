package archetypes_test

// Runnable examples.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// The game's own components go in the same way as Tendon's.
func ExampleSet() {
	lives := donburi.NewComponentType[int]()
	rubber := archetypes.Rigid(physics.Circle(8),
		archetypes.Set(components.Material, physics.Material{Friction: 0.4, Restitution: 0.8}),
		archetypes.Set(lives, 3),
	)
	ball := rubber.Spawn(donburi.NewWorld(), 320, 100)
	fmt.Println(components.Shape.Get(ball), *components.Position.Get(ball), *lives.Get(ball))
	// Output: circle of radius 8 {320 100} 3
}

func ExampleArchetype_With() {
	crate := archetypes.Rigid(physics.Box(32, 32))
	bolted := crate.With(archetypes.Tag(components.Static))

	world := donburi.NewWorld()
	fmt.Println(crate.Spawn(world, 0, 0).HasComponent(components.Static))
	fmt.Println(bolted.Spawn(world, 40, 0).HasComponent(components.Static))
	// Output:
	// false
	// true
}

func ExampleArchetype_SpawnOn() {
	const background, foreground ecs.LayerID = 0, 1
	game := ecs.NewECS(donburi.NewWorld())
	archetypes.Ground(physics.Box(640, 20)).SpawnOn(game, background, 320, 470)
	archetypes.Player(physics.Capsule(16, 32)).SpawnOn(game, foreground, 100, 400)
	for entry := range ecs.NewQuery(foreground, filter.Contains(components.Shape)).Iter(game.World) {
		fmt.Println(*components.Position.Get(entry))
	}
	// Output: {100 400}
}

// A door hinged to the world, which opens a quarter turn and swings shut.
func ExampleHinge() {
	world := donburi.NewWorld()
	door := archetypes.Rigid(physics.Box(60, 6)).Spawn(world, 130, 100)
	hinge := archetypes.Hinge(donburi.Null, door.Entity(), physics.Vec2{X: 100, Y: 100}).
		WithLimit(0, 1.57).WithSpring(1, 0.8).Spawn(world)
	fmt.Printf("%+v\n", components.Joint.Get(hinge).Limit)
	// Output: {Enabled:true Min:0 Max:1.57}
}
