package topdown_test

// A small game for the tests, which use only the public API.

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var seeds = flag.Uint64("seeds", 2, "how many random levels each sweep tries")

const cell = 16

var xy = physics.V

type game struct {
	*ecs.ECS
	t testing.TB
}

func newGame(t testing.TB, cfg systems.Config) game {
	g := game{ecs.NewECS(donburi.NewWorld()), t}
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { t.Error(err) }
	}
	g.AddSystem(systems.Navigate)
	systems.Install(g.ECS, cfg)
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 21)) }

// middle returns the centre of a cell.
func middle(column, row int) physics.Vec2 {
	return xy(float64(column)+0.5, float64(row)+0.5).Scale(cell)
}

// tiles spawns a map in which ~ and ^ are sensor tiles of the kinds 1 and 2.
func (g game) tiles(rows ...string) *donburi.Entry {
	legend := map[rune]components.Tile{'~': {Form: components.TileSolid, Sensor: true, Kind: 1}, '^': {Form: components.TileSolid, Sensor: true, Kind: 2}}
	return archetypes.Tiles(must(components.ParseTileGrid(cell, cell, legend, rows...))).Spawn(g.World, 0, 0)
}

// clutter returns the rows of a walled map with a share of its cells solid.
func clutter(random *rand.Rand, side int, share float64) (rows []string) {
	for y := range side {
		row := make([]byte, side)
		for x := range row {
			row[x] = ' '
			if random.Float64() < share || min(x, y) == 0 || max(x, y) == side-1 {
				row[x] = '#'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

func emptyCell(random *rand.Rand, rows []string) physics.Vec2 {
	for {
		if x, y := random.IntN(len(rows[0])), random.IntN(len(rows)); rows[y][x] != '#' {
			return middle(x, y)
		}
	}
}

func (g game) wall(shape physics.Shape, at physics.Vec2) *donburi.Entry {
	return archetypes.Collider(shape).Spawn(g.World, at.X, at.Y)
}

func (g game) walker(shape physics.Shape, at, goal physics.Vec2) *donburi.Entry {
	return archetypes.Walker(shape, archetypes.Set(components.Goal, components.GoalData{Point: goal})).Spawn(g.World, at.X, at.Y)
}

// probe spawns a walker far from everything, to ask for routes with.
func (g game) probe(shape physics.Shape) *donburi.Entry {
	return archetypes.Walker(shape).Spawn(g.World, -1e5, -1e5)
}

func (g game) run(ticks int) {
	for range ticks {
		g.Update()
	}
}

// walk runs until a walker has arrived, or for some seconds, and returns how far it went.
func (g game) walk(walker *donburi.Entry, seconds float64) (distance float64) {
	for range int(seconds / systems.TickDuration(g.World)) {
		before := position(walker)
		g.Update()
		distance += position(walker).Distance(before)
		if goal(walker).Arrived {
			break
		}
	}
	return distance
}

func position(entry *donburi.Entry) physics.Vec2     { return components.Position.GetValue(entry) }
func goal(entry *donburi.Entry) *components.GoalData { return components.Goal.Get(entry) }

func length(route []systems.Waypoint) (sum float64) {
	for i := 1; i < len(route); i++ {
		sum += route[i].Point.Distance(route[i-1].Point)
	}
	return sum
}
