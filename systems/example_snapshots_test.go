package systems_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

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
	var saves [delay + 1]systems.Checkpoint // a ring, whose memory is used again
	advance := func(tick int, move float64) {
		if err := saves[tick%len(saves)].Save(guest.World); err != nil {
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
			if _, err := saves[heard%len(saves)].Restore(guest.World); err != nil {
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

// A map has no encoding of its own, so the game gives one. JSON sorts the keys, so equal maps give equal bytes.
func ExampleKeepWith() {
	type inventory map[string]int
	bag := donburi.NewComponentType[inventory]()
	kept := systems.KeepWith("bag", bag,
		func(dst []byte, value *inventory) ([]byte, error) {
			data, err := json.Marshal(value)
			return append(dst, data...), err
		},
		func(data []byte, value *inventory) error { return json.Unmarshal(data, value) })

	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	hero := archetypes.Particle(archetypes.Set(bag, inventory{"arrows": 3})).Spawn(world, 0, 0)
	var checkpoint systems.Checkpoint
	if err := checkpoint.Save(world, kept); err != nil {
		log.Fatal(err)
	}
	bag.GetValue(hero)["arrows"]--
	if _, err := checkpoint.Restore(world, kept); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bag.GetValue(hero))
	// Output: map[arrows:3]
}

// An entity that a restore makes anew has only its saved components, so the game gives it its look again.
func ExampleRestored_Created() {
	sprite := donburi.NewComponentType[string]()
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	coin := archetypes.Trigger(physics.Circle(4), archetypes.Set(sprite, "coin.png")).Spawn(world, 0, 0)
	var checkpoint systems.Checkpoint
	if err := checkpoint.Save(world); err != nil {
		log.Fatal(err)
	}
	sprites := map[donburi.Entity]string{coin.Entity(): sprite.GetValue(coin)}
	coin.Remove()

	restored, err := checkpoint.Restore(world)
	if err != nil {
		log.Fatal(err)
	}
	for _, entity := range restored.Created() {
		look := sprites[entity.Saved]
		donburi.Add(world.Entry(entity.Now), sprite, &look)
		fmt.Println(look)
	}
	// Output: coin.png
}

// A removal changes donburi's order, and leaves this one alone.
func ExampleOrdered() {
	world := donburi.NewWorld()
	systems.Configure(world, systems.Config{})
	first := archetypes.Particle().Spawn(world, 1, 0)
	for x := 2.0; x <= 4; x++ {
		archetypes.Particle().Spawn(world, x, 0)
	}
	first.Remove()

	moving := donburi.NewQuery(filter.Contains(components.Velocity))
	for _, entity := range systems.Ordered(world, moving, nil) {
		fmt.Println(components.Position.Get(world.Entry(entity)).X)
	}
	// Output:
	// 2
	// 3
	// 4
}

// Two peers whose hashes differ exchange their snapshots of that tick.
func ExampleCompare() {
	snapshot := func(speed float64) []byte {
		world := donburi.NewWorld()
		systems.Configure(world, systems.Config{})
		archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.Vec2{X: speed})).Spawn(world, 0, 0)
		data, err := systems.Save(world, nil)
		if err != nil {
			log.Fatal(err)
		}
		return data
	}
	ours, theirs := snapshot(30), snapshot(30.000001)

	difference, err := systems.Compare(ours, theirs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(difference.Component, difference.Field, difference.ValueA, difference.ValueB)
	// Output: Velocity X 30 30.000001
}

// A recording plays with none of the game's code: here, not even the kick.
func ExampleRecord() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(2000, 20)).Spawn(game.World, 0, 10)
	crate := archetypes.Rigid(physics.Box(16, 16)).Spawn(game.World, 0, -8)

	var file bytes.Buffer
	recorder, err := systems.Record(game.World, &file)
	if err != nil {
		log.Fatal(err)
	}
	for tick := range 120 {
		if tick == 30 {
			systems.ApplyImpulse(crate, physics.Vec2{X: 40000, Y: -90000})
		}
		game.Update()
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	replay, err := systems.OpenReplay(file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	if err := replay.Seek(replay.Len()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(replay.Tick(), systems.Hash(replay.World()) == systems.Hash(game.World))
	// Output: 120 true
}
