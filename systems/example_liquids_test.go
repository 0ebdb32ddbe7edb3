package systems_test

// Examples of liquids.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func Example_liquid() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	tank, _ := physics.Chain(physics.V(0, -300), physics.V(0, 0), physics.V(200, 0), physics.V(200, -300))
	archetypes.Ground(tank).Spawn(game.World, 0, 0)
	water := archetypes.Liquid(physics.Box(200, 96)).Spawn(game.World, 100, -48)
	crate := archetypes.Rigid(physics.Box(60, 30)).Spawn(game.World, 100, -120) // half as dense as the water

	for range 900 {
		game.Update()
	}
	drops := systems.Drops(game.World, water.Entity(), nil)
	fmt.Println(len(drops), components.Position.Get(crate).Y < -90, systems.Asleep(game.World, water.Entity()))
	// Output: 300 true true
}

func ExamplePour() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	cup, _ := physics.Chain(physics.V(-40, -100), physics.V(-40, 0), physics.V(40, 0), physics.V(40, -100))
	archetypes.Ground(cup).Spawn(game.World, 0, 0)

	syrup := components.LiquidData{Density: 3, Viscosity: 2000}
	liquid := archetypes.Liquid(physics.Shape{}, archetypes.Set(components.Liquid, syrup)).Spawn(game.World, 0, 0).Entity()

	tap, inside, below := physics.Box(16, 8), physics.Box(80, 100), physics.Box(10000, 1000)
	for systems.CountDrops(game.World, liquid, inside, physics.At(0, -50)) < 80 {
		systems.Pour(game.World, liquid, tap, physics.At(0, -150), physics.V(0, 200))
		systems.Drain(game.World, liquid, below, physics.At(0, 600)) // what has spilled
		game.Update()
	}
	fmt.Println("the cup is full")
	// Output: the cup is full
}
