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

func ExampleNavigate() {
	game := ecs.NewECS(donburi.NewWorld())
	game.AddSystem(systems.Navigate) // before Install
	systems.Install(game, systems.Config{})

	archetypes.Collider(physics.Box(20, 200)).Spawn(game.World, 100, 0)
	guard := archetypes.Walker(physics.Circle(8),
		archetypes.Set(components.Goal, components.GoalData{Point: physics.V(200, 0)}),
	).Spawn(game.World, 0, 0)

	for !components.Goal.Get(guard).Arrived {
		game.Update()
	}
	fmt.Println(components.Position.Get(guard).Distance(physics.V(200, 0)) < 1)
	// Output: true
}

func ExampleNavigate_chase() {
	game := ecs.NewECS(donburi.NewWorld())
	player := archetypes.Walker(physics.Circle(8)).Spawn(game.World, 0, 0)
	components.Walker.SetValue(player, components.WalkerData{Move: physics.V(1, 0), Speed: 60})
	wolf := archetypes.Walker(physics.Circle(6), archetypes.Set(components.Goal, components.GoalData{Radius: 20})).Spawn(game.World, 0, 200)

	game.AddSystem(func(game *ecs.ECS) {
		for chaser := range components.Goal.Iter(game.World) {
			components.Goal.Get(chaser).Point = components.Position.GetValue(player)
		}
	})
	game.AddSystem(systems.Navigate) // after the systems that set goals
	systems.Install(game, systems.Config{})

	for !components.Goal.Get(wolf).Arrived {
		game.Update()
	}
	fmt.Println(components.Position.Get(wolf).Distance(components.Position.GetValue(player)) < 22)
	// Output: true
}

func ExampleFindRoute() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	grid, err := components.ParseTileGrid(16, 16, nil,
		"#########",
		"#   #   #",
		"# # # # #",
		"# #   # #",
		"#########",
	)
	if err != nil {
		panic(err)
	}
	archetypes.Tiles(grid).Spawn(game.World, 0, 0)
	hero := archetypes.Walker(physics.Circle(6)).Spawn(game.World, 24, 56)

	start, exit := physics.V(24, 56), physics.V(120, 56)
	fmt.Println(systems.CanReach(hero, start, exit))

	route, reached := systems.FindRoute(hero, start, exit, nil)
	fmt.Println(reached, route[0].Point, route[len(route)-1].Point)
	// Output:
	// true
	// true {24 56} {120 56}
}

func ExampleFindRoute_travelCost() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	const mud, lava = 1, 2
	legend := map[rune]components.Tile{'~': {Form: components.TileSolid, Sensor: true, Kind: mud}}
	grid, err := components.ParseTileGrid(16, 16, legend, "  ~~~  ", "  ~~~  ", "       ")
	if err != nil {
		panic(err)
	}

	pond := archetypes.Trigger(physics.Circle(40), archetypes.Set(components.TravelCost, components.TravelCostData{Factor: 3}))
	ground := archetypes.Tiles(grid, archetypes.Set(components.TravelCost, components.TravelCostData{
		Tiles: [components.MaxTileCosts]components.TileCost{{Kind: mud, Factor: 2}, {Kind: lava, Factor: 1000}},
	}))

	pond.Spawn(game.World, 56, -30)
	ground.Spawn(game.World, 0, 0)
	hero := archetypes.Walker(physics.Circle(6)).Spawn(game.World, 8, 24)
	route, _ := systems.FindRoute(hero, physics.V(8, 24), physics.V(104, 24), nil)
	for _, waypoint := range route {
		fmt.Printf("%.0f\n", waypoint.Point)
	}
	// Output:
	// {8 24}
	// {32 32}
	// {80 32}
	// {104 24}
}
