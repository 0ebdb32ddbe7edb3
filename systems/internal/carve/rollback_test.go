package carve_test

// Cuts give the same bits after a rollback, and in a replay that has none of the game's code.

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// buildMatch spawns traced hills, a tile map above them, and crates with parts and joints on both.
func (s *scene) buildMatch() {
	archetypes.Ground(hills(s.t), destructible, falls).Spawn(s.World, 0, 0)
	grid, _ := components.ParseTileGrid(16, 16, nil, "############", "############")
	archetypes.Tiles(grid, destructible, falls).Spawn(s.World, 200, -20)
	for x := 15.0; x < 600; x += 40 {
		crate := archetypes.Rigid(physics.Box(14, 14), destructible, archetypes.Set(health, int(x))).Spawn(s.World, x, 24).Entity()
		if x < 200 {
			archetypes.Collider(physics.Box(18, 4), destructible).Attach(s.World, crate, 0, -9)
			archetypes.Hinge(crate, donburi.Null, physics.V(x+5, 24)).Spawn(s.World)
		}
	}
}

// cutAt makes cuts that depend on a number alone, and returns how many pieces came loose.
func (s *scene) cutAt(number int) (pieces int) {
	between := seeded(uint64(number))
	x, y := between(0, 600), between(-20, 100)
	var cuts []systems.Cut
	switch number % 6 {
	case 0:
		cuts = systems.Fill(s.World, physics.Circle(12), physics.At(x, y), systems.Filter{}, nil)
	case 1:
		cuts = s.slice(x, y, x+between(-90, 90), y-60)
	default:
		cuts = s.carve(physics.Capsule(between(8, 90), 10).Rotate(between(0, math.Pi)), x, y)
	}
	if number%5 == 0 {
		systems.Refresh(s.World)
		cuts = append(cuts, s.carve(physics.Circle(5), x+9, y)...)
	}
	for _, cut := range cuts {
		if pieces += len(cut.Pieces); len(cut.Pieces) > 0 {
			systems.Shatter(s.World, cut.Pieces[0], physics.V(x, y), 3, 1, nil)
		}
	}
	return pieces
}

// play cuts before each tick, and returns the hash after each cut.
func (s *scene) play(from, to int, kept ...systems.Kept) (hashes []uint64) {
	for tick := from; tick < to; tick++ {
		s.cutAt(tick)
		hash, err := systems.HashKept(s.World, kept...)
		s.check(err)
		hashes = append(hashes, hash)
		s.run(1)
	}
	return hashes
}

func (s *scene) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func TestCarvingGivesTheSameBitsAfterARollback(t *testing.T) {
	s, kept := newScene(t, gravity), systems.Keep("health", health)
	s.buildMatch()
	s.run(90)
	s.play(0, 20, kept)
	s.carve(physics.Circle(20), 300, 40) // the engine has yet to see this one
	var checkpoint systems.Checkpoint
	s.check(checkpoint.Save(s.World, kept))
	saved, err := systems.Save(s.World, nil, kept)
	s.check(err)
	want := s.play(20, 60, kept)

	fresh := newScene(t, gravity)
	for _, way := range []struct {
		name    string
		into    *scene
		restore func() (systems.Restored, error)
	}{
		{"a checkpoint", s, func() (systems.Restored, error) { return checkpoint.Restore(s.World, kept) }},
		{"a snapshot", s, func() (systems.Restored, error) { return systems.Restore(s.World, saved, kept) }},
		{"a snapshot in a new world", fresh, func() (systems.Restored, error) { return systems.Restore(fresh.World, saved, kept) }},
		{"a checkpoint after a snapshot", s, func() (systems.Restored, error) { return checkpoint.Restore(s.World, kept) }},
	} {
		_, err := way.restore()
		s.check(err)
		if !slices.Equal(way.into.play(20, 60, kept), want) {
			t.Errorf("the hashes differ after restoring %s", way.name)
		}
	}
}

func TestCutsBetweenTicksAndBetweenSystemsPlayBack(t *testing.T) {
	s := &scene{World: donburi.NewWorld(), t: t}
	s.game = ecs.NewECS(s.World)
	systems.Configure(s.World, systems.Config{Gravity: gravity, Workers: 1, OnError: s.check})
	tick, pieces := 0, 0
	stages := []ecs.System{systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, systems.Rewind, systems.Resolve}
	for i, stage := range stages {
		s.game.AddSystem(stage).AddSystem(func(*ecs.ECS) {
			if tick%(len(stages)+1) == i {
				pieces += s.cutAt(tick)
			}
		})
	}
	s.buildMatch()
	var recording bytes.Buffer
	recorder, err := systems.Record(s.World, &recording)
	s.check(err)
	var want []uint64
	for ; tick < 84; tick++ {
		if tick%(len(stages)+1) == len(stages) {
			pieces += s.cutAt(tick)
		}
		s.run(1)
		want = append(want, systems.Hash(s.World))
	}
	s.check(recorder.Close())

	replay, err := systems.OpenReplay(recording.Bytes())
	s.check(err)
	for tick, hash := range want {
		if s.check(replay.Step()); systems.Hash(replay.World()) != hash {
			t.Fatalf("the hash differs after tick %d", tick)
		}
	}
	s.check(replay.Seek(30))
	if _, diverged := replay.Diverged(); diverged || systems.Hash(replay.World()) != want[29] || pieces < 10 {
		t.Errorf("the replay has diverged (%t) or seeks wrongly, or %d pieces are too few", diverged, pieces)
	}
}
