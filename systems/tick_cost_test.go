package systems_test

// A tick costs what its job calls for, in work and in memory.

import (
	"runtime"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func installedGame() *ecs.ECS {
	game := newGame()
	systems.Install(game, earth)
	return game
}

func advanceGame(game *ecs.ECS, ticks int) {
	for range ticks {
		game.Update()
	}
}

func restoredCopy(game *ecs.ECS) *ecs.ECS {
	twin := installedGame()
	must(systems.Restore(twin.World, must(systems.Save(game.World, nil))))
	return twin
}

func requireSameFuture(t *testing.T, game, twin *ecs.ECS, ticks int) {
	t.Helper()
	for tick := range ticks {
		game.Update()
		twin.Update()
		if systems.Hash(game.World) != systems.Hash(twin.World) {
			t.Fatalf("the worlds differ after %d ticks", tick+1)
		}
	}
}

// cratesOnTiles has a crate asleep on every second tile of row 4, from column 0 to 198.
func cratesOnTiles() (*ecs.ECS, *components.TileGrid) {
	game, grid := installedGame(), must(components.ParseTileGrid(16, 16, nil, "", "", "", "", strings.Repeat("#", 400)))
	archetypes.Tiles(grid).Spawn(game.World, 0, 0)
	for i := range 100 {
		archetypes.Rigid(physics.Box(12, 12)).Spawn(game.World, float64(8+32*i), 58)
	}
	advanceGame(game, 60)
	return game, grid
}

func TestAChangedTileConcernsOnlyTheSleepersNearIt(t *testing.T) {
	for name, c := range map[string]struct {
		cell         components.Cell
		form         components.TileForm
		pairs, awake int
	}{
		"far away":    {components.Cell{Column: 300, Row: 4}, components.TileEmpty, 0, 0},
		"under one":   {components.Cell{Column: 10, Row: 4}, components.TileEmpty, 1, 1},
		"lower":       {components.Cell{Column: 10, Row: 4}, components.TileLowerHalf, 1, 1},
		"round one":   {components.Cell{Column: 10, Row: 3}, components.TileSolid, 1, 1},
		"between two": {components.Cell{Column: 11, Row: 4}, components.TileEmpty, 2, 0},
	} {
		game, grid := cratesOnTiles()
		must(0, grid.Set(c.cell, components.Tile{Form: c.form}))
		twin := restoredCopy(game)
		requireSameFuture(t, game, twin, 1)
		if stats := systems.Stats(game.World); stats.Pairs != c.pairs || stats.Awake != c.awake {
			t.Errorf("%s: %d pairs and %d awake, want %d and %d", name, stats.Pairs, stats.Awake, c.pairs, c.awake)
		}
		requireSameFuture(t, game, twin, 20)
	}
}

func TestMoreChangedTilesThanAGridRemembersAreAllTakenIn(t *testing.T) {
	game, grid := cratesOnTiles()
	for column := range components.MaxTileChanges + 1 {
		must(0, grid.Set(components.Cell{Column: column, Row: 4}, components.Tile{}))
	}
	requireSameFuture(t, game, restoredCopy(game), 2)
	if awake := systems.Stats(game.World).Awake; awake != 100 {
		t.Errorf("%d of 100 crates woke when their floor went", awake)
	}
}

func TestAFastBodyMeetsATileThatChangedFarAheadOfIt(t *testing.T) {
	game, grid := installedGame(), must(components.ParseTileGrid(16, 16, nil, "....................#"))
	archetypes.Tiles(grid).Spawn(game.World, 0, 0)
	ball := archetypes.Body(physics.Circle(1), moving(30000, 0), archetypes.Set(components.GravityScale, 0), surface(0, 1)).Spawn(game.World, 0, 4)
	game.Update() // it has bounced, and keeps its contact with the tile
	must(0, grid.Set(components.Cell{Column: 20}, components.Tile{Form: components.TileLowerHalf}))
	components.Velocity.SetValue(ball, vec(30000, 0))
	game.Update()
	if x := components.Position.Get(ball).X; x < 400 {
		t.Errorf("the ball is at %g, so the half of the tile that has gone stopped it", x)
	}
}

func spawnDebris(world donburi.World, count int) (all []donburi.Entity) {
	for i := range count {
		all = append(all, archetypes.Rigid(physics.Circle(4)).Spawn(world, float64(1000+9*(i/4)), float64(-4-8*(i%4))).Entity())
	}
	return all
}

func removeEach(world donburi.World, all []donburi.Entity) {
	for _, entity := range all {
		world.Remove(entity)
	}
}

func TestMemoryIsGivenBackAfterAMassRemovalAndNoResultChanges(t *testing.T) {
	empty := liveHeap()
	game := installedGame()
	world := game.World
	archetypes.Ground(physics.Box(1e5, 100)).Spawn(world, 0, 50)
	debris := spawnDebris(world, 8000)

	// What stays is spawned last, so that it has the highest ids.
	grid := must(components.ParseTileGrid(16, 16, nil, "####"))
	archetypes.Tiles(grid).Spawn(world, -400, -60)
	archetypes.Rigid(physics.Box(12, 12)).Spawn(world, -392, -70)
	post := archetypes.Ground(physics.Circle(2)).Spawn(world, -100, -200)
	bob := archetypes.Rigid(physics.Circle(5)).Spawn(world, -50, -200)
	archetypes.Hinge(post.Entity(), bob.Entity(), vec(-100, -200)).Spawn(world)
	archetypes.Trigger(physics.Circle(20)).Spawn(world, -100, -150)
	components.Character.Get(archetypes.Player(physics.Box(12, 24)).Spawn(world, -600, -12)).Move = -1
	advanceGame(game, 5)
	full := liveHeap() - empty

	removeEach(world, debris)
	advanceGame(game, 50)
	twin := restoredCopy(game) // it never was large, so it keeps its engine
	for tick := range 30 {
		for _, each := range []*ecs.ECS{game, twin} { // an edit waits whenever memory is given back
			entry, _ := components.TileMap.First(each.World)
			must(0, components.TileMap.Get(entry).Set(components.Cell{Column: 1}, components.Tile{Form: components.TileForm(tick % 2)}))
		}
		requireSameFuture(t, game, twin, 1)
	}
	requireSameFuture(t, game, twin, 60)
	if kept := liveHeap() - empty; kept > full/5 {
		t.Errorf("%.0f of %.0f bytes are still held", kept, full)
	}
	advanceGame(game, 120)
	if count := allocations(60, game.Update); count != 0 {
		t.Errorf("%g allocations in a warm tick afterwards", count)
	}
}

func TestRegularWavesSoonKeepTheirMemory(t *testing.T) {
	game := installedGame()
	archetypes.Ground(physics.Box(1e5, 100)).Spawn(game.World, 0, 50)
	for wave := range 4 {
		debris := spawnDebris(game.World, 1500)
		advanceGame(game, 3)
		removeEach(game.World, debris)
		advanceGame(game, 3)
		if count := allocations(120, game.Update); wave > 0 && count != 0 {
			t.Errorf("%g allocations a tick after wave %d", count, wave)
		}
	}
}

func TestAWorldOfTwoBodiesIsSmall(t *testing.T) {
	const count = 50
	each := func(build func() *ecs.ECS) float64 {
		games, before := make([]*ecs.ECS, count), liveHeap()
		for i := range games {
			games[i] = build()
			archetypes.Ground(physics.Box(200, 20)).Spawn(games[i].World, 0, 10)
			archetypes.Rigid(physics.Box(16, 16)).Spawn(games[i].World, 0, -20)
			advanceGame(games[i], 30)
		}
		after := liveHeap()
		runtime.KeepAlive(games)
		return (after - before) / count
	}
	// donburi takes most of a world: 6 kB for each type of component, of which Install adds one.
	if added := each(installedGame) - each(newGame); added > 44_000 {
		t.Errorf("Tendon adds %.0f bytes to a world", added)
	}
}
