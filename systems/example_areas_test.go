package systems_test

// Examples of water, fields and attractors.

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

func Example_water() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	archetypes.Trigger(physics.Box(400, 200), archetypes.Tag(components.Water)).Spawn(game.World, 0, 100) // its surface is at y = 0
	cork := archetypes.Rigid(physics.Box(40, 20), archetypes.Set(components.Density, 0.5)).Spawn(game.World, 0, -50)

	for range 600 {
		game.Update()
	}
	fmt.Printf("%.0f of its 20 are under water; asleep: %v\n", components.Position.Get(cork).Y+10, systems.Asleep(game.World, cork.Entity()))
	// Output: 5 of its 20 are under water; asleep: true
}

func Example_wind() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})

	updraft := components.FieldData{Acceleration: physics.V(0, -1180)}
	archetypes.Trigger(physics.Box(60, 300), archetypes.Set(components.Field, updraft)).Spawn(game.World, 0, 0)

	leaf := archetypes.Particle().Spawn(game.World, 0, 0)
	for range 60 {
		game.Update()
	}
	fmt.Printf("%.0f\n", components.Position.Get(leaf).Y)
	// Output: -100
}

func Example_planet() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})

	pull := components.AttractorData{Strength: 980 * 100 * 100} // a gravity of 980 at a radius of 100
	planet := archetypes.Ground(physics.Circle(100)).Spawn(game.World, 0, 0)
	archetypes.Trigger(physics.Circle(600), archetypes.Set(components.Attractor, pull)).Attach(game.World, planet.Entity(), 0, 0)
	moon := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Velocity, physics.V(0, math.Sqrt(pull.Strength/200)))).Spawn(game.World, 200, 0)

	for range 3600 {
		game.Update()
	}
	fmt.Printf("%.0f\n", components.Position.Get(moon).Length())
	// Output: 200
}
