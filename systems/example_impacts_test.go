package systems_test

// Examples of things that break, of the contact rule, of damage and of hit boxes.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func Example_breakable() {
	world := donburi.NewWorld()
	game := ecs.NewECS(world)
	systems.Install(game, systems.Config{})

	glass := components.BreakableData{Impulse: 600}
	pane := archetypes.Ground(physics.Box(2, 100), archetypes.Set(components.Breakable, glass)).Spawn(world, 10, 0)
	ball := archetypes.Body(physics.Circle(4), archetypes.Set(components.Mass, 2), archetypes.Set(components.Velocity, physics.V(1200, 0))).Spawn(world, 0, 0)

	game.Update()
	for _, event := range systems.Events(world) {
		if event.Kind == systems.Broke && event.A == pane.Entity() {
			world.Remove(event.A)
			fmt.Printf("the ball flies on at %.0f\n", components.Velocity.Get(ball).X)
		}
	}
	// Output: the ball flies on at 900
}

func ExampleSetContactRule() {
	world := donburi.NewWorld()
	game := ecs.NewECS(world)
	systems.Install(game, systems.Config{})
	pierces, enemy, bumper := donburi.NewComponentType[int](), donburi.NewTag(), donburi.NewTag()

	systems.SetContactRule(world, func(c *systems.Collision) {
		if bullet, _, ok := c.Match(world, pierces, enemy); ok && *pierces.Get(bullet) > 0 {
			*pierces.Get(bullet)--
			c.Skip = true
		}
		if _, _, ok := c.Match(world, bumper, nil); ok {
			c.Restitution = 1.5
		}
	})

	for _, x := range []float64{100, 200, 300, 400} {
		archetypes.Ground(physics.Box(20, 20), archetypes.Tag(enemy)).Spawn(world, x, 0)
	}
	bullet := archetypes.Body(physics.Circle(1), archetypes.Set(components.Velocity, physics.V(60000, 0)), archetypes.Set(pierces, 3)).Spawn(world, 0, 0)
	game.Update()
	fmt.Printf("it stops at x = %.0f\n", components.Position.Get(bullet).X)
	// Output: it stops at x = 389
}

func Example_damage() {
	world := donburi.NewWorld()
	game := ecs.NewECS(world)
	systems.Install(game, systems.Config{})
	archetypes.Ground(physics.Box(200, 20)).Spawn(world, 0, 10)
	archetypes.Rigid(physics.Box(20, 20), archetypes.Tag(components.ImpulseTaken)).Spawn(world, 0, -10)
	archetypes.Rigid(physics.Box(60, 4)).Spawn(world, 0, -22) // a plank on top of it
	archetypes.Rigid(physics.Circle(10), archetypes.Set(components.Mass, 1000), archetypes.Set(components.Velocity, physics.V(0, 1200))).Spawn(world, 0, -40)

	game.Update()
	for entry := range components.ImpulseTaken.Iter(world) {
		if taken := components.ImpulseTaken.Get(entry); taken.Largest > 1e5 {
			fmt.Printf("a blow of %.2g\n", taken.Largest)
		}
	}
	// Output: a blow of 1.2e+06
}

func Example_hitBox() {
	world := donburi.NewWorld()
	game := ecs.NewECS(world)
	systems.Install(game, systems.Config{})
	hero := archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.V(600, 0))).Spawn(world, 0, 0)
	goblin := archetypes.Body(physics.Circle(4)).Spawn(world, 40, 0)

	hurtBox := archetypes.Trigger(physics.Box(10, 20)).Attach(world, goblin.Entity(), 0, 0)
	sword := archetypes.Trigger(physics.Box(24, 4), archetypes.Tag(components.SeesSensors)).Attach(world, hero.Entity(), 16, 0)

	game.Update()
	for _, event := range systems.Events(world) {
		if event.Kind == systems.SensorEntered && event.A == sword.Entity() && event.B == hurtBox.Entity() {
			fmt.Println("it is the goblin:", systems.Owner(world, event.B) == goblin.Entity())
		}
	}
	// Output: it is the goblin: true
}
