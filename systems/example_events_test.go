package systems_test

// Examples of events and contacts.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/events"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func ExampleEvents() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 1000}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 0, 100)
	vase := archetypes.Rigid(physics.Circle(10)).Spawn(game.World, 0, 0).Entity()

	game.AddSystem(func(game *ecs.ECS) {
		for _, event := range systems.Events(game.World) {
			if _, ok := event.Other(vase); ok && event.Kind == systems.ContactBegan && event.Speed > 300 {
				fmt.Printf("it breaks at y = %.0f, at a speed of %.0f\n", event.Point.Y, event.Speed)
				game.World.Remove(vase)
			}
		}
	})

	for range 60 {
		game.Update()
	}
	// Output: it breaks at y = 90, at a speed of 400
}

func ExampleEvent_Match() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	bullet, health := donburi.NewTag("Bullet"), donburi.NewComponentType[int]()
	archetypes.Body(physics.Circle(10), archetypes.Set(health, 3)).Spawn(game.World, 40, 0)
	archetypes.Body(physics.Circle(1), archetypes.Tag(bullet), archetypes.Set(components.Velocity, physics.Vec2{X: 3000})).Spawn(game.World, 0, 0)
	game.Update()

	for _, event := range systems.Events(game.World) {
		if shot, victim, ok := event.Match(game.World, bullet, health); ok && event.Kind == systems.ContactBegan {
			shot.Remove()
			*health.Get(victim)--
			fmt.Println("health:", *health.Get(victim))
		}
	}
	// Output: health: 2
}

func ExampleTouching() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 1000}})
	scales := archetypes.Ground(physics.Box(100, 20)).Spawn(game.World, 0, 20)
	crate := archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.Mass, 3))
	crate.Spawn(game.World, -20, 0)
	crate.Spawn(game.World, 20, 0)
	for range 60 {
		game.Update()
	}

	var contacts []systems.Contact // kept from tick to tick
	contacts = systems.Touching(game.World, scales.Entity(), contacts[:0])
	load := 0.0
	for _, contact := range contacts {
		load += contact.Force
	}
	fmt.Printf("%d crates, of mass %.1f in all\n", len(contacts), load/1000)
	// Output: 2 crates, of mass 6.0 in all
}

// A sensor is tested along the true path, so no body is too fast for it.
func Example_sensors() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	archetypes.Body(physics.Circle(2), archetypes.Set(components.Velocity, physics.Vec2{X: 6000})).Spawn(game.World, 0, 0)

	finish := archetypes.Trigger(physics.Box(2, 100)).Spawn(game.World, 63, 0)
	game.Update()
	for _, event := range systems.Events(game.World) {
		if event.A == finish.Entity() {
			fmt.Printf("%v at %.3f s\n", event.Kind, event.Time)
		}
	}
	// Output:
	// SensorEntered at 0.010 s
	// SensorExited at 0.011 s
}

// A shot passes through its own side, and hits the other.
func Example_layers() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})

	const friends, enemies, shots = 2, 4, 8 // a body without Layers is in 1
	friend := archetypes.Body(physics.Circle(10), archetypes.Set(components.Layers, components.LayersData{In: friends}))
	enemy := archetypes.Body(physics.Circle(10), archetypes.Set(components.Layers, components.LayersData{In: enemies}))
	shot := archetypes.Body(physics.Circle(1), archetypes.Set(components.Layers, components.LayersData{In: shots, Ignore: friends | shots}))

	friend.Spawn(game.World, 30, 0)
	target := enemy.Spawn(game.World, 60, 0)
	shot.With(archetypes.Set(components.Velocity, physics.Vec2{X: 6000})).Spawn(game.World, 0, 0)
	game.Update()
	fmt.Println("the first hit is on the enemy:", systems.Events(game.World)[0].A == target.Entity())
	// Output: the first hit is on the enemy: true
}

// A door lets through whoever holds a key.
func ExampleDisableContact() {
	game := ecs.NewECS(donburi.NewWorld())
	key := donburi.NewTag("Key")
	door := archetypes.Ground(physics.Box(10, 200)).Spawn(game.World, 50, 0).Entity()
	walker := archetypes.Body(physics.Box(10, 10), archetypes.Set(components.Velocity, physics.Vec2{X: 100}))
	guest, stranger := walker.With(archetypes.Tag(key)).Spawn(game.World, 0, -20), walker.Spawn(game.World, 0, 20)

	unlock := func(game *ecs.ECS) {
		for holder := range key.Iter(game.World) {
			systems.DisableContact(game.World, door, holder.Entity())
		}
	}
	systems.Configure(game.World, systems.Config{})
	for _, system := range []ecs.System{
		systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, unlock, systems.Rewind, systems.Resolve,
	} {
		game.AddSystem(system)
	}

	for range 60 {
		game.Update()
	}
	fmt.Printf("the guest is at %.0f, the stranger at %.0f\n", components.Position.Get(guest).X, components.Position.Get(stranger).X)
	// Output: the guest is at 100, the stranger at 40
}

func ExamplePublishEvents() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	archetypes.Trigger(physics.Circle(8)).Spawn(game.World, 0, 0)
	archetypes.Body(physics.Circle(8)).Spawn(game.World, 5, 0)

	happened := events.NewEventType[systems.Event]()
	happened.Subscribe(game.World, func(_ donburi.World, event systems.Event) {
		fmt.Println(event.Kind)
	})
	game.AddSystem(systems.PublishEvents(happened))

	game.Update()
	// Output: SensorEntered
}
