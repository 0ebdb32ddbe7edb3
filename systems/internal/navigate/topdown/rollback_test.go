package topdown_test

// The same inputs on the same ticks, whatever the caches hold.

import (
	"bytes"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	number     = donburi.NewComponentType[int]()
	keptNumber = systems.Keep("number", number)
	numbered   = donburi.NewQuery(filter.Contains(number))
)

const busySide = 36

// buildBusy numbers the map 0, a door 1, a swamp 2, a rock 3, and the walkers from there on.
func buildBusy(g game, seed uint64) {
	random := newRandom(seed)
	rows := clutter(random, busySide, 0.2)
	entries := []*donburi.Entry{g.tiles(rows...), g.wall(physics.Box(200, 8), xy(300, 300)), g.swamp(physics.Circle(80).Offset(400, 400), 2)}
	entries = append(entries, archetypes.Collider(physics.Circle(60), archetypes.Tag(components.Destructible)).Spawn(g.World, 200, 400))
	belt := archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: xy(40, 0)})
	archetypes.Trigger(physics.Box(400, 100), belt).Spawn(g.World, 300, 150)
	for i := range 24 {
		entries = append(entries, g.walker([...]physics.Shape{physics.Circle(6), physics.Circle(6), physics.Box(9, 9)}[i%3], emptyCell(random, rows), emptyCell(random, rows)))
	}
	for i, entry := range entries {
		donburi.Add(entry, number, &i)
	}
}

// playBusy runs one tick, whose edits follow from the seed and the tick alone.
func playBusy(g game, seed uint64, tick int) {
	random := newRandom(seed<<20 + uint64(tick))
	entries := slices.SortedFunc(numbered.Iter(g.World), func(a, b *donburi.Entry) int { return *number.Get(a) - *number.Get(b) })
	anywhere := xy(random.Float64(), random.Float64()).Scale(busySide * cell)
	walker := entries[4+random.IntN(len(entries)-4)]
	action := random.IntN(40)
	if action < 2 || tick/20%3 == 1 { // at times in every tick, so that searches are repaired
		grid := components.TileMap.Get(entries[0])
		at, _ := grid.CellAt(anywhere)
		_ = grid.Set(at, components.Tile{Form: components.TileForm(random.IntN(4))})
	}
	switch action {
	case 2:
		components.Position.SetValue(entries[1], anywhere)
	case 3:
		components.TravelCost.Get(entries[2]).Factor = 1 + 3*random.Float64()
	case 4:
		rim := xy(200, 400).Add(xy(60, 0).Rotate(7 * random.Float64()))
		systems.Carve(g.World, physics.Box(9, 9), physics.Pose{Position: rim}, systems.Filter{}, nil)
	case 5:
		walker.Remove()
		entries = slices.DeleteFunc(entries, func(entry *donburi.Entry) bool { return entry == walker })
		next := 100 + tick
		donburi.Add(g.walker(physics.Circle(6), anywhere, anywhere.Neg()), number, &next)
	case 6, 7, 8:
		goal(walker).Point = anywhere
	}
	for _, chaser := range entries[5:16] {
		goal(chaser).Point = position(entries[4])
	}
	g.Update()
}

func TestARestoredWorldSteersExactlyAsTheSavedOne(t *testing.T) {
	const ticks, stretch = 90, 30
	for seed := range *seeds / 2 {
		g := newGame(t, systems.Config{})
		buildBusy(g, seed)
		var hashes []uint64
		var saves [][]byte
		for tick := range ticks {
			if tick%stretch == 2 {
				saves = append(saves, must(systems.Save(g.World, nil, keptNumber)))
			}
			playBusy(g, seed, tick)
			hashes = append(hashes, systems.Hash(g.World))
		}
		// The first world's caches are those of a later tick, and a fresh world has none.
		for i, save := range slices.Backward(saves) {
			for name, other := range map[string]game{"the same world": g, "a fresh world": newGame(t, systems.Config{})} {
				must(systems.Restore(other.World, save, keptNumber))
				if asker, ok := donburi.NewQuery(filter.Contains(components.Goal)).First(other.World); ok && i%2 == 0 {
					systems.CanReach(asker, middle(3, 3), middle(30, 20))
				}
				for tick := i*stretch + 2; tick < min((i+1)*stretch+2, ticks); tick++ {
					playBusy(other, seed, tick)
					if systems.Hash(other.World) != hashes[tick] {
						t.Fatalf("seed %d: %s differs in tick %d", seed, name, tick)
					}
				}
			}
		}
	}
}

func TestRollbackAndAReplayGiveTheSameTicks(t *testing.T) {
	const ticks, back = 48, 6
	for seed := range *seeds / 2 {
		g := newGame(t, systems.Config{Workers: 2})
		buildBusy(g, seed+100)
		var recording bytes.Buffer
		var checkpoint systems.Checkpoint
		recorder := must(systems.Record(g.World, &recording))
		for start := 0; start < ticks; start += back {
			if err := checkpoint.Save(g.World, keptNumber); err != nil {
				t.Fatal(err)
			}
			play := func(inputs uint64) (hashes [back]uint64) {
				must(checkpoint.Restore(g.World, keptNumber))
				for i := range hashes {
					playBusy(g, inputs, start+i)
					hashes[i] = systems.Hash(g.World)
				}
				return hashes
			}
			first := play(seed)
			play(seed + 1) // a wrong guess, which leaves other things in the caches
			if play(seed) != first {
				t.Fatalf("seed %d: the ticks from %d on differ after a rollback", seed, start)
			}
		}
		if err := recorder.Close(); err != nil {
			t.Fatal(err)
		}
		replay := must(systems.OpenReplay(recording.Bytes()))
		for replay.Tick() < replay.Len() {
			if err := replay.Step(); err != nil {
				t.Fatal(err)
			}
		}
		if tick, diverged := replay.Diverged(); diverged || systems.Hash(replay.World()) != systems.Hash(g.World) {
			t.Errorf("seed %d: the replay differs, from tick %d on", seed, tick)
		}
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	random, g := newRandom(0), newGame(t, systems.Config{})
	rows := clutter(random, 24, 0.1)
	g.tiles(rows...)
	var walkers []*donburi.Entry
	for range 20 {
		walkers = append(walkers, g.walker(physics.Circle(6), emptyCell(random, rows), xy(60, 200)))
	}
	save := must(systems.Save(g.World, nil))
	play := func(ticks int) {
		for range ticks {
			for _, w := range walkers {
				goal(w).Point.X += 2
			}
			g.Update()
			systems.Hash(g.World)
		}
	}
	play(101)
	must(systems.Restore(g.World, save))
	play(1)
	if count := testing.AllocsPerRun(1, func() { play(50) }); count != 0 {
		t.Errorf("%g allocations", count)
	}
}
