package systems_test

// A player, and four ways of moving that are built on it. The manual quotes them.

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// playground returns a game with gravity, and a floor whose top is at y = 200.
func playground() *ecs.ECS {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 1800}})
	archetypes.Ground(physics.Box(2000, 20)).Spawn(game.World, 0, 210)
	return game
}

func printPosition(label string, entry *donburi.Entry) {
	at := components.Position.Get(entry)
	fmt.Printf("%s (%.0f, %.0f)\n", label, at.X, at.Y)
}

// A player runs to the right, and jumps on to a ledge.
func ExampleCharacters() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 1800}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 320, 210)
	archetypes.Ground(physics.Box(200, 8), archetypes.Tag(components.OneWay)).Spawn(game.World, 200, 164)

	hero := archetypes.Player(physics.Box(12, 24),
		archetypes.Set(components.Character, components.CharacterData{Speed: 200, JumpHeight: 72}),
	).Spawn(game.World, 20, 188)

	for tick := range 60 {
		character := components.Character.Get(hero)
		character.Move = 1          // from the stick or the arrow keys
		character.Jump = tick >= 20 // true while the button is held
		game.Update()

		for _, event := range systems.Events(game.World) {
			if event.Kind == systems.Jumped || event.Kind == systems.Landed {
				fmt.Printf("%v at y = %.0f\n", event.Kind, event.Point.Y)
			}
		}
	}
	fmt.Println("grounded:", components.Character.Get(hero).Grounded)
	// Output:
	// Jumped at y = 200
	// Landed at y = 160
	// grounded: true
}

// A dash is a few ticks of other tuning, and no gravity.
func ExampleCharacters_dash() {
	game := playground()
	hero := archetypes.Player(physics.Box(12, 24), archetypes.Tag(components.GravityScale)).Spawn(game.World, 0, 100)

	dash := func(dashing bool, facing float64) {
		character := components.Character.Get(hero)
		character.Move = facing
		if dashing {
			character.Speed, character.RunUpTime = 600, components.Off
			components.GravityScale.SetValue(hero, 0)
		} else {
			character.Speed, character.RunUpTime = 0, 0 // the defaults again
			components.GravityScale.SetValue(hero, 1)
		}
		components.Velocity.SetValue(hero, physics.Vec2{X: 180 * facing})
	}

	dash(true, 1)
	for range 10 {
		game.Update()
	}
	printPosition("dashed to", hero)
	dash(false, 1)
	for range 30 {
		game.Update()
	}
	printPosition("ran on to", hero)
	// Output:
	// dashed to (100, 100)
	// ran on to (190, 188)
}

// A ladder is a sensor in which the player has no weight. Its top is a one-way surface.
func ExampleCharacters_ladder() {
	game := playground()
	ladder := archetypes.Trigger(physics.Box(16, 100)).Spawn(game.World, 50, 150).Entity()
	archetypes.Ground(physics.Box(16, 4), archetypes.Tag(components.OneWay)).Spawn(game.World, 50, 102)
	hero := archetypes.Player(physics.Box(12, 24), archetypes.Tag(components.GravityScale)).Spawn(game.World, 50, 188)

	var contacts []systems.Contact
	climbing := false
	climb := func(vertical float64) { // -1 is up, and 1 down
		contacts = systems.Touching(game.World, hero.Entity(), contacts[:0])
		onLadder := slices.ContainsFunc(contacts, func(c systems.Contact) bool { return c.B == ladder })
		if climbing = onLadder && (climbing || vertical != 0); climbing {
			components.GravityScale.SetValue(hero, 0)
			components.Velocity.Get(hero).Y = 90 * vertical
		} else {
			components.GravityScale.SetValue(hero, 1)
		}
		components.Character.Get(hero).Drop = vertical > 0
	}

	hold := func(label string, vertical float64, ticks int) {
		for range ticks {
			climb(vertical)
			game.Update()
		}
		printPosition(label, hero)
	}
	hold("stands at", 0, 1)
	hold("climbs to", -1, 40)
	hold("hangs at", 0, 40)
	hold("climbs to", -1, 27)
	hold("stands at", 0, 40)
	hold("climbs down to", 1, 80)
	// Output:
	// stands at (50, 188)
	// climbs to (50, 128)
	// hangs at (50, 128)
	// climbs to (50, 88)
	// stands at (50, 88)
	// climbs down to (50, 188)
}

// Crouching swaps two shapes whose origin is at the feet, and standing up needs headroom.
func ExampleCharacters_crouch() {
	game := playground()
	archetypes.Ground(physics.Box(100, 20)).Spawn(game.World, 100, 174) // a roof 16 above the floor

	tall, short := physics.Box(12, 24).Offset(0, -12), physics.Box(12, 14).Offset(0, -7)
	hero := archetypes.Player(tall, archetypes.Set(components.Mass, 288.0)).Spawn(game.World, 0, 200)

	crouch := func(held bool) {
		if held {
			components.Shape.SetValue(hero, short)
		} else if components.Shape.GetValue(hero) == short {
			filter := systems.Filter{Skip: hero.Entity(), SkipOneWay: true}
			if _, blocked := systems.ShapeCast(game.World, short, systems.PoseOf(hero), physics.Vec2{Y: -10}, filter); !blocked {
				components.Shape.SetValue(hero, tall)
			}
		}
	}

	components.Character.Get(hero).Move = 1
	for tick := 1; tick <= 60; tick++ {
		crouch(tick < 25)
		if game.Update(); tick%30 == 0 {
			fmt.Printf("x = %.0f, crouching: %v\n", components.Position.Get(hero).X, components.Shape.GetValue(hero) == short)
		}
	}
	// Output:
	// x = 81, crouching: true
	// x = 171, crouching: false
}

// Seen from above there is no gravity. Move steers along x, and the game writes the speed along y.
func ExampleCharacters_topDown() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	archetypes.Ground(physics.Box(20, 400)).Spawn(game.World, 110, 100)

	const speed = 120
	hero := archetypes.Player(physics.Circle(8),
		archetypes.Set(components.Character, components.CharacterData{Speed: speed, RunUpTime: components.Off}),
	).Spawn(game.World, 0, 0)

	walk := func(stick physics.Vec2) {
		if stick.Length() > 1 {
			stick = stick.Unit()
		}
		components.Character.Get(hero).Move = stick.X
		components.Velocity.Get(hero).Y = speed * stick.Y
	}

	for range 120 {
		walk(physics.Vec2{X: 1, Y: 1})
		game.Update()
	}
	printPosition("slid along the wall to", hero)
	// Output:
	// slid along the wall to (92, 170)
}
