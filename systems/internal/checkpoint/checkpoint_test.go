package checkpoint_test

// A checkpoint does what a snapshot does. The soak also compares the two, through random edits of every kind.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/internal/invariants"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type hunterData struct {
	Number int
	Target donburi.Entity
	Trail  []donburi.Entity
}

var (
	hunter  = donburi.NewComponentType[hunterData]()
	picture = donburi.NewComponentType[string]()
	kept    = systems.Keep("hunter", hunter)
	crate   = archetypes.Rigid(physics.Box(20, 20))
)

type game struct {
	*ecs.ECS
	t       *testing.T
	grid    *components.TileGrid
	hunters *donburi.Query
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newGame has many static tiles and sleeping crates, so that most of it is not copied again.
func newGame(t *testing.T, crates int) *game {
	g := &game{ECS: ecs.NewECS(donburi.NewWorld()), t: t, hunters: donburi.NewQuery(filter.Contains(hunter))}
	systems.Install(g.ECS, systems.Config{Gravity: physics.Vec2{Y: 980}, Workers: 1, OnError: func(err error) { t.Error(err) }})
	for i := range 3 * crates {
		archetypes.Ground(physics.Box(16, 16)).Spawn(g.World, float64(16*i), 8)
	}
	g.grid = must(components.ParseTileGrid(16, 16, nil, strings.Repeat("#", 3*crates)))
	archetypes.Tiles(g.grid).Spawn(g.World, 0, -200)
	for i := range crates {
		g.spawn(i, float64(48*i+20), float64(-10-200*(i%2)))
	}
	return g
}

func (g *game) spawn(number int, x, y float64) *donburi.Entry {
	return crate.With(archetypes.Set(hunter, hunterData{Number: number})).Spawn(g.World, x, y)
}

// play runs a tick whose edits follow from the seed and the world, and describes what it left.
func (g *game) play(seed uint64) string {
	dice, all := rand.New(rand.NewPCG(seed, 0)), systems.Ordered(g.World, g.hunters, nil)
	one, other := g.World.Entry(all[dice.IntN(len(all))]), g.World.Entry(all[dice.IntN(len(all))])
	at := components.Position.GetValue(one)
	switch dice.IntN(24) {
	case 0:
		one.Remove()
	case 1:
		g.spawn(int(seed), at.X, at.Y-40)
	case 2:
		components.Velocity.SetValue(one, physics.Vec2{X: 100, Y: -150})
	case 3:
		hunter.Get(one).Target = other.Entity()
		hunter.Get(one).Trail = append(hunter.Get(one).Trail, other.Entity())
	case 4:
		cell, _ := g.grid.CellAt(physics.Vec2{X: at.X})
		_ = g.grid.Set(cell, components.Tile{Form: components.TileSolid, Kind: int32(dice.IntN(3))})
	case 5:
		archetypes.Hinge(one.Entity(), donburi.Null, at).Spawn(g.World)
	case 6:
		donburi.Add(one, components.GravityScale, new(float64))
	case 7:
		donburi.Add(one, picture, new(string))
	case 8:
		archetypes.Collider(physics.Circle(4)).Attach(g.World, one.Entity(), 0, -12)
	case 9:
		systems.ApplyForce(one, physics.Vec2{Y: -1e6})
	}
	g.Update()
	return g.describe()
}

func (g *game) describe() string {
	text := fmt.Sprint(must(systems.HashKept(g.World, kept)))
	for _, e := range systems.Events(g.World) {
		text += fmt.Sprint(" ", e.Kind, g.World.Valid(e.A), g.World.Valid(e.B), e.Time, e.Point)
	}
	return text
}

func TestARingOfCheckpointsPlaysOnAsAWorldThatWasNeverRolledBack(t *testing.T) {
	const ticks, depth = 220, 8
	straight, rolled := newGame(t, 70), newGame(t, 70)
	invariants.Watch(rolled.World, func(err error) { t.Fatal(err) })
	want := []string{straight.describe()}
	for tick := range uint64(ticks) {
		want = append(want, straight.play(tick))
	}
	var ring [depth + 1]systems.Checkpoint
	advance := func(tick int) {
		if err := ring[tick%len(ring)].Save(rolled.World, kept); err != nil {
			t.Fatal(err)
		}
		if got := rolled.play(uint64(tick)); got != want[tick+1] {
			t.Fatalf("tick %d gives %s, want %s", tick, got, want[tick+1])
		}
	}
	for tick := range ticks {
		advance(tick)
		if from := tick - tick%depth; tick%5 == 4 {
			rolled.play(uint64(1000 + tick)) // a wrong guess
			rolled.play(uint64(2000 + tick))
			must(ring[from%len(ring)].Restore(rolled.World, kept))
			if got := rolled.describe(); got != want[from] {
				t.Fatalf("back at tick %d it is %s, want %s", from, got, want[from])
			}
			for again := from; again <= tick; again++ {
				advance(again)
			}
		}
	}
}

func TestRestoreListsWhatItMadeAndRemovedAndReferencesFollow(t *testing.T) {
	for _, inMemory := range []bool{true, false} {
		g := newGame(t, 4)
		prey, chaser := g.spawn(10, 0, -500), g.spawn(11, 50, -500)
		saved := prey.Entity()
		hunter.SetValue(chaser, hunterData{Target: saved, Trail: []donburi.Entity{saved}})
		donburi.Add(chaser, picture, new(string))
		order := systems.Ordered(g.World, g.hunters, nil)
		var checkpoint systems.Checkpoint
		data := must(systems.Save(g.World, nil, kept))
		must(0, checkpoint.Save(g.World, kept))
		prey.Remove()
		extra := g.spawn(12, 100, -500).Entity()
		g.Update()

		restore := func() (systems.Restored, error) { return systems.Restore(g.World, data, kept) }
		if inMemory {
			restore = func() (systems.Restored, error) { return checkpoint.Restore(g.World, kept) }
		}
		restored := must(restore())
		now := restored.Entity(saved)
		if !slices.Equal(restored.Created(), []systems.Recreated{{Saved: saved, Now: now}}) || !slices.Equal(restored.Removed(), []donburi.Entity{extra}) {
			t.Errorf("it made %v and removed %v", restored.Created(), restored.Removed())
		}
		if again := must(restore()); again.Entity(saved) != now || len(again.Created())+len(again.Removed()) > 0 {
			t.Errorf("a second restore gives %v for %v, and made %v", again.Entity(saved), now, again.Created())
		}
		order[4] = now
		if got := hunter.GetValue(chaser); got.Target != now || got.Trail[0] != now || !chaser.HasComponent(picture) ||
			!slices.Equal(systems.Ordered(g.World, g.hunters, nil), order) {
			t.Errorf("the chaser has %+v, want %v, or the order has changed", got, now)
		}
	}
}

func TestAnEntityThatHasLostAllItsSavedComponentsGetsThemBack(t *testing.T) {
	g := newGame(t, 2)
	entry := g.World.Entry(g.World.Create(hunter, picture))
	hunter.Get(entry).Number = 7
	var checkpoint systems.Checkpoint
	must(0, checkpoint.Save(g.World, kept))
	entry.RemoveComponent(hunter)
	if restored := must(checkpoint.Restore(g.World, kept)); len(restored.Created()) > 0 || !entry.HasComponent(hunter) || hunter.Get(entry).Number != 7 {
		t.Errorf("it is %v, and %v were made", entry, restored.Created())
	}
}

func TestACheckpointOutlivesTheMemoryThatItsWorldGivesBack(t *testing.T) {
	g := newGame(t, 2)
	var sparks []*donburi.Entry
	for i := range 5000 {
		sparks = append(sparks, archetypes.Particle().Spawn(g.World, float64(i), -900))
	}
	g.Update()
	var checkpoint systems.Checkpoint
	must(0, checkpoint.Save(g.World, kept))
	want := g.play(1)
	for _, spark := range sparks {
		spark.Remove()
	}
	for range 700 {
		g.Update()
	}
	must(checkpoint.Restore(g.World, kept))
	if got := g.play(1); got != want {
		t.Errorf("the next tick gives %s, want %s", got, want)
	}
}

func TestACheckpointThatCannotBeRestoredSaysWhyAndChangesNothing(t *testing.T) {
	g, other := newGame(t, 3), newGame(t, 3)
	var empty, foreign, own systems.Checkpoint
	must(0, foreign.Save(other.World, kept))
	must(0, own.Save(g.World, kept))
	g.play(2)
	before := g.describe()
	for want, restore := range map[string]func() (systems.Restored, error){
		"is empty":            func() (systems.Restored, error) { return empty.Restore(g.World, kept) },
		"of another world":    func() (systems.Restored, error) { return foreign.Restore(g.World, kept) },
		`"hunter", which is`:  func() (systems.Restored, error) { return own.Restore(g.World) },
		"world is not set up": func() (systems.Restored, error) { return own.Restore(donburi.NewWorld(), kept) },
	} {
		if _, err := restore(); !strings.Contains(fmt.Sprint(err), want) || g.describe() != before {
			t.Errorf("the error is %v, want %q and no change", err, want)
		}
	}
}

func TestRollingBackAllocatesNothingOnceWarm(t *testing.T) {
	g := newGame(t, 40)
	thrown := g.spawn(99, 300, -400)
	for range 60 {
		g.Update()
	}
	var ring [4]systems.Checkpoint
	all := []systems.Kept{kept}
	rollBack := func() {
		for i := range ring {
			must(0, ring[i].Save(g.World, all...))
			components.Velocity.Get(thrown).Y = -100
			hunter.Get(g.World.Entry(thrown.Entity())).Trail = nil
			_ = g.grid.Set(components.Cell{Column: 3}, components.Tile{Form: components.TileSolid, Kind: int32(i % 2)})
			g.Update()
		}
		must(ring[0].Restore(g.World, all...))
	}
	rollBack()
	rollBack()
	if allocations := testing.AllocsPerRun(3, rollBack); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
