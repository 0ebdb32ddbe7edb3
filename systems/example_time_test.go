package systems_test

// Examples of time: clocks, pauses, tweens and sleep.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func ExampleClock() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{TickRate: 50})
	ship := archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.Vec2{X: 1000})).Spawn(game.World, 0, 0)

	var clock systems.Clock
	for _, seconds := range []float64{0.025, 0.010, 0.010, 0.045} { // the length of each frame
		ticks := clock.Advance(game, seconds)
		pose := systems.DrawPose(ship, clock.Fraction())
		fmt.Printf("%d ticks, drawn at %.0f\n", ticks, pose.Position.X)
	}
	// Output:
	// 1 ticks, drawn at 5
	// 0 ticks, drawn at 15
	// 1 ticks, drawn at 25
	// 2 ticks, drawn at 70
}

func ExampleDrawPose() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	ship := archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.Vec2{X: 600})).Spawn(game.World, 0, 0)

	game.Update()
	fmt.Printf("halfway through the tick: %.0f\n", systems.DrawPose(ship, 0.5).Position.X)
	components.Position.Get(ship).X = 500
	fmt.Printf("after a teleport: %.0f\n", systems.DrawPose(ship, 0.5).Position.X)
	// Output:
	// halfway through the tick: 5
	// after a teleport: 500
}

func ExampleSetTimeScale() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	ship := archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.Vec2{X: 600})).Spawn(game.World, 0, 0)
	tick := func() {
		game.Update()
		fmt.Printf("%.1f\n", components.Position.Get(ship).X)
	}

	tick()
	game.Pause() // no motion and no events
	tick()
	game.Resume()
	systems.SetTimeScale(game.World, 0.25) // slow motion
	tick()
	// Output:
	// 10.0
	// 10.0
	// 12.5
}

func ExampleMoveTo() {
	game := ecs.NewECS(donburi.NewWorld())
	lift := archetypes.Platform(physics.Box(100, 10)).Spawn(game.World, 0, 0)
	crate := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, 0, -15)

	elapsed := 0.0
	game.AddSystem(func(game *ecs.ECS) {
		elapsed += systems.TickDuration(game.World)
		t := min(elapsed/2, 1)
		eased := t * t * (3 - 2*t)
		systems.MoveTo(lift, physics.Vec2{X: 200 * eased}, 0)
	})
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	for range 150 {
		game.Update()
	}
	fmt.Printf("the lift is at %.0f, the crate at %.0f\n", components.Position.GetValue(lift), components.Position.GetValue(crate))
	// Output: the lift is at {200 0}, the crate at {200 -15}
}

func ExampleSyncTransforms() {
	game := ecs.NewECS(donburi.NewWorld())

	systems.Install(game, systems.Config{})
	game.AddSystem(systems.SyncTransforms)
	ship := archetypes.Rigid(physics.Circle(8), archetypes.Tag(transform.Transform)).Spawn(game.World, 100, 50)

	components.Velocity.Get(ship).X = 600
	game.Update()
	fmt.Printf("%.0f\n", transform.WorldPosition(ship).X)
	// Output: 110
}

// A body at rest sleeps, and any edit nearby wakes it.
func ExampleAsleep() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	ledge := archetypes.Ground(physics.Box(100, 20)).Spawn(game.World, 0, 20)
	crate := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, 0, 0)

	for range 60 {
		game.Update()
	}
	fmt.Println("asleep:", systems.Asleep(game.World, crate.Entity()))
	ledge.Remove()
	game.Update()
	fmt.Println("falling:", components.Velocity.Get(crate).Y > 0)
	// Output:
	// asleep: true
	// falling: true
}

// With only these two systems, bodies fly on exact parabolas and hit nothing.
func Example_onlyTheJumpArc() {
	game := ecs.NewECS(donburi.NewWorld())
	gravity := physics.Vec2{Y: 800}
	systems.Configure(game.World, systems.Config{Gravity: gravity})
	game.AddSystem(systems.Gravity).AddSystem(systems.Integrate)

	hero := archetypes.Particle(archetypes.Set(components.Velocity, physics.LaunchToHeight(100, gravity))).Spawn(game.World, 0, 0)
	for range 30 {
		game.Update()
	}
	fmt.Printf("%.6f\n", components.Position.Get(hero).Y)
	// Output: -100.000000
}
