package systems_test

// Examples of queries and prediction.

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

func ExampleRaycast() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})

	guard := archetypes.Body(physics.Box(12, 24)).Spawn(world, 0, 0)
	hero := archetypes.Body(physics.Circle(10)).Spawn(world, 200, 0)
	systems.Refresh(world) // no tick has run since they were spawned

	eye, target := components.Position.GetValue(guard), components.Position.GetValue(hero)
	hit, ok := systems.Raycast(world, eye, target, systems.Filter{Skip: guard.Entity()})
	if ok && hit.Entity == hero.Entity() {
		fmt.Printf("the hero is in sight, %.0f away\n", hit.Point.Distance(eye))
	}
	// Output: the hero is in sight, 190 away
}

func ExampleRaycastAll() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	const glass = 1
	grid, err := components.ParseTileGrid(16, 16, map[rune]components.Tile{'g': {Form: components.TileSolid, Kind: glass}}, "..gg.#")
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Tiles(grid).Spawn(world, 0, 0)
	systems.Refresh(world)

	var hits []systems.Hit // kept from tick to tick
	hits = systems.RaycastAll(world, physics.Vec2{Y: 8}, physics.Vec2{X: 100, Y: 8}, systems.Filter{}, hits[:0])
	for _, hit := range hits {
		fmt.Printf("%.2f: column %d, glass: %v\n", hit.Fraction, hit.Cell.Column, hit.TileKind == glass)
	}
	// Output:
	// 0.32: column 2, glass: true
	// 0.48: column 3, glass: true
	// 0.80: column 5, glass: false
}

func ExampleShapeCast() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	archetypes.Ground(physics.Box(640, 20)).Spawn(world, 320, 470)
	systems.Refresh(world)

	// Find where a crate would land.
	from, drop := physics.At(100, 0), physics.Vec2{Y: 1000}
	if hit, ok := systems.ShapeCast(world, physics.Box(32, 32), from, drop, systems.Filter{}); ok {
		fmt.Printf("%.0f\n", from.Position.AddScaled(drop, hit.Fraction))
	}
	// Output: {100 444}
}

func ExampleOverlapPoint() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	button := archetypes.Trigger(physics.Circle(20)).Spawn(world, 50, 50)
	systems.Refresh(world)

	cursor := physics.Vec2{X: 60, Y: 45}
	for _, hit := range systems.OverlapPoint(world, cursor, systems.Filter{Sensors: true}, nil) {
		fmt.Println("the button:", hit.Entity == button.Entity())
	}
	// Output: the button: true
}

func ExampleOverlapBounds() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	const units = 1 << 1
	unit := archetypes.Body(physics.Circle(8), archetypes.Set(components.Layers, components.LayersData{In: units}))
	for i := range 5 {
		unit.Spawn(world, 40*float64(i), 0)
	}
	archetypes.Ground(physics.Box(10, 10)).Spawn(world, 60, 0)
	systems.Refresh(world)

	selection := physics.BoundsFromCorners(physics.Vec2{X: 30, Y: -20}, physics.Vec2{X: 130, Y: 20})
	selected := systems.OverlapBounds(world, selection, systems.Filter{Ignore: ^uint64(units)}, nil)
	fmt.Println(len(selected), "units")
	// Output: 3 units
}

func ExampleOverlapShape() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	archetypes.Ground(physics.Box(100, 20)).Spawn(world, 0, -30) // a ceiling at y = -20
	systems.Refresh(world)

	standing := physics.Box(12, 24).Offset(0, -12) // its origin is at its feet
	for _, hit := range systems.OverlapShape(world, standing, physics.At(0, 0), systems.Filter{}, nil) {
		fmt.Printf("no room to stand up, by %.0f\n", hit.Depth)
	}
	// Output: no room to stand up, by 4
}

func ExamplePredict() {
	game := ecs.NewECS(donburi.NewWorld())
	gravity := physics.Vec2{Y: 1000}
	systems.Install(game, systems.Config{Gravity: gravity})
	archetypes.Ground(physics.Box(2000, 20)).Spawn(game.World, 0, 15)
	systems.Refresh(game.World)

	// Aim a grenade to rise by 100 and land 300 away.
	start, grenade := physics.Vec2{}, physics.Circle(5)
	velocity, _ := physics.LaunchOverApex(start, physics.Vec2{X: 300}, 100, gravity)
	arc := systems.Predict(game.World, systems.Launch{Shape: grenade, Position: start, Velocity: velocity}, 3)
	fmt.Printf("through %.0f, and down at x = %.0f after %.6f s\n", arc.At(arc.Duration/2), arc.Hit.Point.X, arc.Duration)

	archetypes.Rigid(grenade, archetypes.Set(components.Velocity, velocity)).Spawn(game.World, start.X, start.Y)
	for tick := range 60 {
		game.Update()
		for _, event := range systems.Events(game.World) {
			fmt.Printf("thrown, it lands at x = %.0f after %.6f s\n", event.Point.X, float64(tick)/60+event.Time)
		}
	}
	// Output:
	// through {150 -100}, and down at x = 300 after 0.894427 s
	// thrown, it lands at x = 300 after 0.894427 s
}

func ExampleMoveAndSlide() {
	game := ecs.NewECS(donburi.NewWorld())
	grid, err := components.ParseTileGrid(16, 16, nil,
		`         #`,
		`         #`,
		`    /#####`,
		`##########`,
	)
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Tiles(grid).Spawn(game.World, 0, 0)
	shape := physics.Box(12, 24)
	hero := archetypes.Platform(shape).Spawn(game.World, 16, 0)

	var velocity physics.Vec2
	var hits []systems.Hit
	var grounded bool
	game.AddSystem(func(game *ecs.ECS) {
		dt := systems.TickDuration(game.World)
		velocity = physics.Vec2{X: 120, Y: velocity.Y + 1800*dt}

		var end physics.Vec2
		filter := systems.Filter{Skip: hero.Entity()}
		end, hits = systems.MoveAndSlide(game.World, shape, systems.PoseOf(hero), velocity.Scale(dt), filter, hits[:0])
		systems.MoveTo(hero, end, 0)

		grounded = false
		for _, hit := range hits {
			if hit.Normal.Y < -0.7 {
				grounded, velocity.Y = true, 0
			}
		}
	})
	systems.Install(game, systems.Config{})

	for range 120 {
		game.Update()
	}
	fmt.Printf("up the ramp and against the wall at %.2f; grounded: %v\n", components.Position.GetValue(hero), grounded)
	// Output: up the ramp and against the wall at {138.00 20.00}; grounded: true
}
