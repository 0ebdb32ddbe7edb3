package systems_test

// A player and a walker. The manual quotes them.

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

// A ladder is a sensor with a Ladder. The player stops at its top, and stands there.
func ExampleCharacters_ladder() {
	game := playground()
	hero := archetypes.Player(physics.Box(12, 24)).Spawn(game.World, 100, 188)
	archetypes.Trigger(physics.Box(16, 96), archetypes.Tag(components.Ladder)).Spawn(game.World, 100, 152)

	components.Character.Get(hero).Climb = 1 // 1 is up, and -1 down
	for range 120 {
		game.Update()
	}
	printPosition("on top", hero)
	// Output: on top (100, 92)
}

// On a planet the player's up points away from the middle, and its shape turns to follow.
func ExampleCharacters_planet() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})

	const radius = 100
	archetypes.Ground(physics.Circle(radius)).Spawn(game.World, 0, 0)
	archetypes.Trigger(physics.Circle(4*radius),
		archetypes.Set(components.Attractor, components.AttractorData{Strength: 1800 * radius * radius}),
	).Spawn(game.World, 0, 0)
	hero := archetypes.Player(physics.Capsule(12, 24), archetypes.Tag(components.Rotation),
		archetypes.Set(components.Character, components.CharacterData{Move: 1, TurnSpeed: 10}),
	).Spawn(game.World, 0, -radius-12)

	for range 120 {
		game.Update()
	}
	character := components.Character.Get(hero)
	fmt.Println("standing underneath:", character.Grounded && character.CurrentUp.Y > 0.99)
	// Output: standing underneath: true
}

// A power-up makes the player a tenth faster than whatever it was.
func ExampleCharacterTuning() {
	game := playground()
	hero := archetypes.Player(physics.Box(12, 24)).Spawn(game.World, 0, 188)

	components.Character.Get(hero).Speed = 1.1 * systems.CharacterTuning(hero).Speed

	fmt.Printf("%.0f\n", components.Character.Get(hero).Speed)
	// Output: 198
}

// Seen from above, a walker pushes a crate, which stops when it lets go.
func ExampleCharacters_walker() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{}) // no gravity

	hero := archetypes.Walker(physics.Circle(8)).Spawn(game.World, 0, 0)
	crate := archetypes.Body(physics.Box(16, 16), archetypes.Set(components.FloorFriction, 600.0)).Spawn(game.World, 40, 0)

	for tick := range 120 {
		stick := physics.Vec2{} // from the gamepad or the arrow keys
		if tick < 60 {
			stick.X = 1
		}
		components.Walker.Get(hero).Move = stick
		game.Update()
	}
	fmt.Println("pushed:", components.Position.Get(crate).X > 150, "stopped:", components.Velocity.GetValue(crate) == physics.Vec2{})
	// Output: pushed: true stopped: true
}

// A car seen from above rolls freely along its x axis, and grips across it.
func Example_topDownCar() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})

	car := archetypes.Rigid(physics.Box(32, 16),
		archetypes.Set(components.FloorFriction, 60.0), archetypes.Set(components.SideFriction, 900.0),
	).Spawn(game.World, 0, 0)
	drive := func(throttle, steering float64) {
		nose := physics.Vec2{X: 1}.Rotate(components.Rotation.GetValue(car))
		systems.ApplyForce(car, nose.Scale(260*throttle*systems.BodyOf(car).Mass))
		components.AngularVelocity.SetValue(car, steering*components.Velocity.Get(car).Dot(nose)/80)
	}

	for range 60 {
		drive(1, 1)
		game.Update()
	}
	skid := components.Velocity.Get(car).Angle() - components.Rotation.GetValue(car)
	fmt.Println("it follows its nose:", math.Abs(skid) < 0.05)
	// Output: it follows its nose: true
}
