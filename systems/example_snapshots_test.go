package systems_test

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

// Two peers play one game. The guest hears the host's input three ticks late:
// it guesses, and when a guess was wrong it goes back and plays those ticks again.
func Example_rollback() {
	const ticks, delay = 120, 3
	type peer struct {
		*ecs.ECS
		hero *donburi.Entry // it is never removed, so it outlasts every Restore
	}
	start := func() peer {
		game := ecs.NewECS(donburi.NewWorld())
		systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 1800}})
		archetypes.Ground(physics.Box(2000, 20)).Spawn(game.World, 0, 10)
		archetypes.Rigid(physics.Box(16, 16)).Spawn(game.World, 60, -8)
		return peer{game, archetypes.Player(physics.Box(12, 24)).Spawn(game.World, 0, -12)}
	}
	step := func(p peer, move float64) {
		components.Character.Get(p.hero).Move = move
		p.Update()
	}
	host, guest := start(), start()

	var moves, guesses [ticks]float64
	for tick := 20; tick < 80; tick++ {
		moves[tick] = 1
	}
	var saves [delay + 1][]byte // a ring, whose buffers are used again
	advance := func(tick int, move float64) {
		var err error
		slot := &saves[tick%len(saves)]
		if *slot, err = systems.Save(guest.World, (*slot)[:0]); err != nil {
			log.Fatal(err)
		}
		guesses[tick] = move
		step(guest, move)
	}

	latest := 0.0
	for tick := range ticks {
		step(host, moves[tick])
		if heard := tick - delay; heard >= 0 && moves[heard] != guesses[heard] {
			fmt.Println("tick", tick, "goes back to", heard)
			latest = moves[heard]
			if _, err := systems.Restore(guest.World, saves[heard%len(saves)]); err != nil {
				log.Fatal(err)
			}
			for again := heard; again < tick; again++ {
				advance(again, latest)
			}
		}
		advance(tick, latest)
		if systems.Hash(host.World) != systems.Hash(guest.World) {
			fmt.Println("tick", tick, "differs")
		}
	}
	// Output:
	// tick 20 differs
	// tick 21 differs
	// tick 22 differs
	// tick 23 goes back to 20
	// tick 80 differs
	// tick 81 differs
	// tick 82 differs
	// tick 83 goes back to 80
}

// A game's own components go along by name, and the entities in them are mapped.
func ExampleKeep() {
	type homing struct {
		Target donburi.Entity
		Fuel   float64
	}
	missile := donburi.NewComponentType[homing]()
	kept := systems.Keep("missile", missile)

	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	ship := archetypes.Body(physics.Circle(20)).Spawn(world, 300, 0).Entity()
	rocket := archetypes.Particle(archetypes.Set(missile, homing{ship, 5})).Spawn(world, 0, 0)

	data, err := systems.Save(world, nil, kept)
	if err != nil {
		log.Fatal(err)
	}
	world.Remove(ship)
	restored, err := systems.Restore(world, data, kept)
	if err != nil {
		log.Fatal(err)
	}
	ship = restored.Entity(ship)

	fmt.Println(missile.Get(rocket).Target == ship, components.Position.Get(world.Entry(ship)).X)
	// Output: true 300
}
