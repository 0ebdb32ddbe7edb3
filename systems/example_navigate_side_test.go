package systems_test

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func ExampleNavigate_character() {
	game := ecs.NewECS(donburi.NewWorld())
	game.AddSystem(systems.Navigate) // before Install
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	archetypes.Ground(physics.Box(200, 20)).Spawn(game.World, 0, 22)
	archetypes.Ground(physics.Box(100, 20)).Spawn(game.World, 220, -18) // across a pit, and 40 higher
	dog := archetypes.Player(physics.Box(12, 24),
		archetypes.Set(components.Goal, components.GoalData{Point: physics.V(240, -40)}),
	).Spawn(game.World, 0, 0)

	for range 180 {
		game.Update()
	}
	fmt.Printf("%v %.0f\n", components.Goal.Get(dog).Arrived, components.Position.GetValue(dog))
	// Output: true {240 -40}
}

func ExampleCanReach() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	archetypes.Ground(physics.Box(200, 20)).Spawn(game.World, 0, 22)
	archetypes.Ground(physics.Box(100, 20)).Spawn(game.World, 100, -78) // 100 higher
	start, treasure := physics.V(0, 0), physics.V(100, -100)

	hero := archetypes.Player(physics.Box(12, 24)).Spawn(game.World, start.X, start.Y)
	fmt.Println(systems.CanReach(hero, start, treasure)) // false: a jump is 64 high
	components.Character.Get(hero).AirJumps = 1
	fmt.Println(systems.CanReach(hero, start, treasure)) // true
	// Output:
	// false
	// true
}
