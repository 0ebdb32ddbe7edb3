package replay_test

// What a cut adds to a recording.

import (
	"bytes"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestACraterIsRecordedWithoutTheRestOfTheTerrain(t *testing.T) {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{})
	ground := archetypes.Ground(physics.Box(3000, 100).Offset(1500, 0), archetypes.Tag(components.Destructible)).Spawn(game.World, 0, 0)
	crater := func(x, y float64) {
		systems.Carve(game.World, physics.Circle(6), physics.At(x, y), systems.Filter{}, nil)
	}
	for i := range 100 {
		crater(15+30*float64(i), 20)
	}
	var recording bytes.Buffer
	recorder, err := systems.Record(game.World, &recording)
	if err != nil {
		t.Fatal(err)
	}
	start := recording.Len()
	var shapes []physics.Shape
	for i := range 50 {
		crater(15+30*float64(i*37%100), -20)
		if i%20 == 19 { // an earlier version comes back
			components.Shape.SetValue(ground, shapes[i-3])
		}
		game.Update()
		shapes = append(shapes, components.Shape.GetValue(ground))
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	if whole, _ := shapes[0].MarshalBinary(); recording.Len()-start > 3*len(whole) {
		t.Errorf("50 craters take %d bytes, and the terrain %d", recording.Len()-start, len(whole))
	}
	replay, err := systems.OpenReplay(recording.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for tick, want := range shapes {
		err := replay.Step()
		if played, _ := components.Shape.First(replay.World()); err != nil || components.Shape.GetValue(played) != want {
			t.Fatalf("the terrain differs after tick %d, with the error %v", tick, err)
		}
	}
}
