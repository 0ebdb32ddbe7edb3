package sideview_test

// The same inputs on the same ticks, whatever the caches hold.

import (
	"bytes"
	"math/rand/v2"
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
)

const busyColumns, busyRows = 60, 24

// newBusy numbers the map 0, a door 1, a rock 2, and the characters from there on.
func newBusy(t *testing.T, seed uint64) *world {
	random := rand.New(rand.NewPCG(seed, 2))
	w := newWorld(t, usual(60)).addTiles(randomTiles(random, busyColumns, busyRows)...)
	tiles, _ := donburi.NewQuery(filter.Contains(components.TileMap)).First(w.World)
	entries := []*donburi.Entry{
		tiles, archetypes.Ground(physics.Box(8, 100)).Spawn(w.World, 300, 300),
		archetypes.Ground(physics.Circle(50), archetypes.Tag(components.Destructible)).Spawn(w.World, 600, 360),
	}
	for i := range 8 {
		entries = append(entries, w.spawn(randomHero(random), standing(2+4*i, busyRows-2), goal(anywhere(random))))
	}
	for i, entry := range entries {
		donburi.Add(entry, number, &i)
	}
	return w
}

func anywhere(random *rand.Rand) physics.Vec2 {
	return physics.V(random.Float64()*busyColumns*tile, random.Float64()*busyRows*tile)
}

// playBusy runs one tick, whose edits follow from the seed and the tick alone, and returns the hash.
func (w *world) playBusy(seed uint64, tick int) uint64 {
	random := rand.New(rand.NewPCG(seed, uint64(tick)))
	all := donburi.NewQuery(filter.Contains(number)).Iter(w.World)
	entries := slices.SortedFunc(all, func(a, b *donburi.Entry) int { return *number.Get(a) - *number.Get(b) })
	at, chosen := anywhere(random), entries[3+random.IntN(len(entries)-3)]
	switch random.IntN(50) {
	case 0, 1:
		grid := components.TileMap.Get(entries[0])
		cell, _ := grid.CellAt(at)
		_ = grid.Set(cell, components.Tile{Form: components.TileForm(random.IntN(4))})
	case 2:
		components.Position.SetValue(entries[1], at)
	case 3:
		rim := physics.V(600, 360).Add(physics.V(50, 0).Rotate(7 * random.Float64()))
		systems.Carve(w.World, physics.Box(9, 9), physics.Pose{Position: rim}, systems.Filter{}, nil)
	case 4:
		components.Velocity.SetValue(chosen, physics.V(200, -300))
	case 5, 6:
		goalOf(chosen).Point = at
	}
	goalOf(entries[4]).Point = position(entries[3])
	w.Update()
	return systems.Hash(w.World)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestARestoredWorldSteersExactlyAsTheSavedOne(t *testing.T) {
	const ticks, stretch = 200, 50
	for _, seed := range seeds(1) {
		w := newBusy(t, seed)
		var hashes []uint64
		var saves [][]byte
		for tick := range ticks {
			if tick%stretch == 0 {
				saves = append(saves, must(systems.Save(w.World, nil, keptNumber)))
			}
			hashes = append(hashes, w.playBusy(seed, tick))
		}
		// The first world's caches are those of a later tick, and a fresh world has none.
		for i, save := range slices.Backward(saves) {
			for name, other := range map[string]*world{"the same world": w, "a fresh world": newWorld(t, usual(60))} {
				must(systems.Restore(other.World, save, keptNumber))
				for tick := i * stretch; tick < (i+1)*stretch; tick++ {
					if other.playBusy(seed, tick) != hashes[tick] {
						t.Fatalf("seed %d: %s differs in tick %d", seed, name, tick)
					}
					if tick%stretch == 7 { // a query fills the caches, and must change nothing else
						asker, _ := donburi.NewQuery(filter.Contains(components.Goal)).First(other.World)
						systems.CanReach(asker, standing(2, busyRows-2), standing(40, busyRows-2))
					}
				}
			}
		}
	}
}

func TestARollbackSteersExactlyAsTheFirstTime(t *testing.T) {
	const ticks, back = 160, 8
	for _, seed := range seeds(1) {
		w, straight := newBusy(t, seed), newBusy(t, seed)
		var checkpoint systems.Checkpoint
		for start := 0; start < ticks; start += back {
			if err := checkpoint.Save(w.World, keptNumber); err != nil {
				t.Fatal(err)
			}
			for tick := range back { // a wrong guess, with other edits to the level
				w.playBusy(seed+100, start+tick)
			}
			must(checkpoint.Restore(w.World, keptNumber))
			for tick := start; tick < start+back; tick++ {
				if w.playBusy(seed, tick) != straight.playBusy(seed, tick) {
					t.Fatalf("seed %d: the worlds differ in tick %d", seed, tick)
				}
			}
		}
	}
}

func TestARecordingPlaysBackWithTheSameHashes(t *testing.T) {
	w := newBusy(t, 3)
	var file bytes.Buffer
	recorder := must(systems.Record(w.World, &file))
	var hashes []uint64
	for tick := range 150 {
		hashes = append(hashes, w.playBusy(3, tick))
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	replay := must(systems.OpenReplay(file.Bytes()))
	for _, tick := range []int{100, 20, 150} {
		if err := replay.Seek(tick); err != nil {
			t.Fatal(err)
		}
		if at, diverged := replay.Diverged(); diverged || systems.Hash(replay.World()) != hashes[tick-1] {
			t.Fatalf("at tick %d the hash differs, and it has diverged since tick %d: %v", tick, at, diverged)
		}
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, terraces)
	ends := [2]physics.Vec2{position(entry), goalOf(entry).Point}
	thereAndBack := func() {
		for _, end := range ends {
			goalOf(entry).Point = end
			w.run(6)
		}
	}
	thereAndBack()
	if count := testing.AllocsPerRun(2, thereAndBack); count != 0 || !goalOf(entry).Arrived {
		t.Errorf("%g allocations, with %+v", count, *goalOf(entry))
	}
}
