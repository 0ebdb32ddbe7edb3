package systems_test

// Examples of cutting entities.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// A crater parts a ledge, and its smaller end falls.
func ExampleCarve() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	world := game.World

	archetypes.Ground(physics.Box(400, 20), archetypes.Tag(components.Destructible),
		archetypes.Set(components.Debris, components.DebrisData{Fall: true})).Spawn(world, 0, 0)

	cuts := systems.Carve(world, physics.Circle(30), physics.At(120, 0), systems.Filter{}, nil)

	for range 60 {
		game.Update()
	}
	end := systems.BodyOf(world.Entry(cuts[0].Pieces[0]))
	fmt.Printf("%d piece, at (%.0f, %.0f)\n", len(cuts[0].Pieces), end.Center.X, end.Center.Y)
	// Output: 1 piece, at (175, 490)
}

func ExampleSlice() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	world := game.World
	archetypes.Rigid(physics.Box(40, 40), archetypes.Tag(components.Destructible), archetypes.Set(components.Mass, 8)).Spawn(world, 100, 100)
	from, to := physics.V(110, 0), physics.V(110, 200)

	for _, cut := range systems.Slice(world, from, to, systems.Filter{}, nil) {
		for _, piece := range cut.Pieces {
			body := systems.BodyOf(world.Entry(piece))
			fmt.Printf("a mass of %.0f at %.0f\n", body.Mass, body.Center)
		}
	}
	// Output: a mass of 2 at {115 100}
}

// A ball breaks a pane, and the pane falls in shards.
func ExampleShatter() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	world := game.World
	archetypes.Ground(physics.Box(10, 100), archetypes.Tag(components.Destructible),
		archetypes.Set(components.Debris, components.DebrisData{Fall: true}),
		archetypes.Set(components.Breakable, components.BreakableData{Impulse: 1e5})).Spawn(world, 100, 0)
	archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.V(3000, 0))).Spawn(world, 60, 0)
	game.Update()

	var cuts []systems.Cut
	for _, event := range systems.Events(world) {
		if event.Kind == systems.Broke {
			cuts = systems.Shatter(world, event.A, event.Point, 8, 1, cuts)
		}
	}

	fmt.Println(len(cuts[0].Pieces), cuts[0].Gone)
	// Output: 8 true
}
