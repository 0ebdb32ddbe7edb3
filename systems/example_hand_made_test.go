package systems_test

import (
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Ways of moving that a game builds for itself, from the fields of a Character.

// A dash is a few ticks of other tuning, and no gravity.
func Example_handMadeDash() {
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
func Example_handMadeLadder() {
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

// Seen from above there is no gravity. Move steers along x, and the game writes the speed along y.
func Example_characterSeenFromAbove() {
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
