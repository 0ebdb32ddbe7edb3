package topdown_test

// One walker on its way.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAWalkerWalksTheRouteThatIsFoundAndStopsAtItsEnd(t *testing.T) {
	shapes := []physics.Shape{physics.Circle(6), physics.Box(12, 12), physics.Circle(7.9), physics.Capsule(8, 14), physics.Circle(3).Offset(2, -3)}
	worst := 0.0
	for seed := range 15 * *seeds {
		random, g := newRandom(seed), newGame(t, systems.Config{TickRate: [...]float64{60, 30, 144}[seed%3]})
		rows := clutter(random, 40, [...]float64{0.05, 0.25}[seed%2])
		g.tiles(rows...)
		from, to := emptyCell(random, rows), emptyCell(random, rows)
		w := g.walker(shapes[seed%5], from, to)
		route, reached := systems.FindRoute(w, from, to, nil)
		walked := g.walk(w, 0.5+1.5*length(route)/180)
		g.run(10)
		if goal(w).Arrived != reached || goal(w).Unreachable == reached || position(w).Distance(route[len(route)-1].Point) > 1.5 {
			t.Errorf("seed %d: it is at %v with %+v, and the route ends at %v", seed, position(w), *goal(w), route[len(route)-1].Point)
		}
		// It swings a little wide at each corner, and more if its steps are as long as its radius.
		most := 1.025
		if systems.Settings(g.World).TickRate < 60 {
			most = 1.045
		}
		if walked > most*length(route)+2 || components.Velocity.Get(w).Length() > 1e-6 {
			t.Errorf("seed %d: it walked %g for a route of %g, and has the velocity %v", seed, walked, length(route), components.Velocity.GetValue(w))
		}
		worst = max(worst, (walked-2)/length(route))
	}
	t.Logf("at worst it walked %.3f times the route", worst)
}

func TestAGapAdmitsOnlyThoseThatFit(t *testing.T) {
	g := newGame(t, systems.Config{})
	g.tiles(
		"##################################################",
		"#   ###########################################  #",
		"#                                                #",
		"#   ###########################################  #",
		"##################################################",
	)
	for shape, fits := range map[physics.Shape]bool{
		physics.Circle(2): true, physics.Circle(8): true, physics.Circle(8.1): false,
		physics.Box(24, 14): true, physics.Box(14, 17): false, physics.Capsule(30, 15): true,
	} {
		if got := systems.CanReach(g.probe(shape), xy(40, 28), xy(768, 52)); got != fits {
			t.Errorf("%v: CanReach is %v", shape, got)
		}
	}
}

func TestAWalkerFollowsALongWindingTubeAndRoundsASmoothHill(t *testing.T) {
	g := newGame(t, systems.Config{})
	wave := func(y float64) physics.Shape {
		var points []physics.Vec2
		for x := 0.0; x <= 1000; x += 5 {
			points = append(points, xy(x, y+60*math.Sin(x/150)))
		}
		return must(physics.Chain(points...))
	}
	g.wall(wave(-9), xy(0, 0))
	g.wall(wave(9), xy(0, 0))
	g.wall(physics.Box(4, 30), xy(-2, 0))
	inside := g.walker(physics.Circle(6), xy(20, 8), xy(1100, 0))
	g.within(9, "the tube", []*donburi.Entry{inside}, arrived)

	g.wall(physics.Circle(1000), xy(0, 2000))
	route, _ := systems.FindRoute(inside, xy(-1006, 2000), xy(1006, 2000), nil)
	if got, want := length(route), math.Pi*1006; got < want*0.9999 || got > want*1.01 {
		t.Errorf("half way round is %g, want %g", got, want)
	}
}

func TestARouteMayStartAndEndFarOutsideTheLevel(t *testing.T) {
	g := newGame(t, systems.Config{})
	probe := g.probe(physics.Circle(1))
	if route, reached := systems.FindRoute(probe, xy(0, 0), xy(3e8, 4e8), nil); !reached || length(route) != 5e8 {
		t.Errorf("in an empty world the route is %v", route)
	}
	g.wall(physics.Segment(xy(0, -300), xy(0, 400)), xy(0, 0))
	route, reached := systems.FindRoute(probe, xy(-400, 0), xy(4e4, 0), nil)
	if want := 500 + math.Hypot(4e4, 300); !reached || math.Abs(length(route)-want) > 10 {
		t.Errorf("the route is %g long, want %g", length(route), want)
	}
}

// twoRooms has a door at column 6 and row 2.
func twoRooms(g game) *components.TileGrid {
	return components.TileMap.Get(g.tiles(
		"#############",
		"#     #     #",
		"#     #     #",
		"#     #     #",
		"#     #     #",
		"#############",
	)).TileGrid
}

func TestAWalkerWaitsAtTheNearestPlaceUntilAWayOpens(t *testing.T) {
	door := components.Cell{Column: 6, Row: 2}
	unwalled := func(g game) { _ = twoRooms(g).Set(door, components.Tile{}) }
	for name, build := range map[string]func(g game) (open func()){
		"a tile": func(g game) func() {
			grid := twoRooms(g)
			return func() { _ = grid.Set(door, components.Tile{}) }
		},
		"a removed wall": func(g game) func() {
			unwalled(g)
			return g.wall(physics.Box(cell, cell), middle(6, 2)).Remove
		},
		"a disabled wall": func(g game) func() {
			unwalled(g)
			wall := g.wall(physics.Box(cell, cell), middle(6, 2))
			return func() { wall.AddComponent(components.Disabled) }
		},
		"a sliding door": func(g game) func() {
			unwalled(g)
			wall := archetypes.Platform(physics.Box(cell, cell)).Spawn(g.World, middle(6, 2).X, middle(6, 2).Y)
			return func() { components.Velocity.SetValue(wall, xy(0, -100)) }
		},
		"a layer": func(g game) func() {
			unwalled(g)
			wall := g.wall(physics.Box(cell, cell), middle(6, 2))
			return func() { donburi.Add(wall, components.Layers, &components.LayersData{Ignore: 1}) }
		},
		"a crater": func(g game) func() {
			unwalled(g)
			g.wall(physics.Box(cell, 3*cell), middle(6, 2)).AddComponent(components.Destructible)
			return func() {
				systems.Carve(g.World, physics.Circle(14), physics.Pose{Position: middle(6, 2)}, systems.Filter{}, nil)
			}
		},
	} {
		g := newGame(t, systems.Config{})
		open := build(g)
		w := g.walker(physics.Circle(6), middle(1, 1), middle(10, 4))
		g.run(60)
		if nearest := xy(6*cell-6, middle(10, 4).Y); !goal(w).Unreachable || goal(w).Arrived || position(w).Distance(nearest) > 1.5 {
			t.Errorf("%s: it is at %v with %+v, want it at %v", name, position(w), *goal(w), nearest)
		}
		open()
		g.walk(w, 2)
		if !goal(w).Arrived || goal(w).Unreachable {
			t.Errorf("%s: once that is open it is at %v with %+v", name, position(w), *goal(w))
		}
	}
}

func TestAGoalBesideAWallIsReachedAndOneInsideItIsNot(t *testing.T) {
	for _, c := range []struct {
		goal    components.GoalData
		x       float64
		arrives bool
	}{
		{components.GoalData{Point: xy(95, 40)}, 90, true},
		{components.GoalData{Point: xy(99, 40)}, 90, false},
		{components.GoalData{Point: xy(99, 40), Radius: 12}, 90, true},
		{components.GoalData{Point: xy(80, 40), Radius: 30}, 59, true},
	} {
		g := newGame(t, systems.Config{})
		twoRooms(g)
		w := g.walker(physics.Circle(6), xy(24, 40), xy(0, 0))
		*goal(w) = c.goal
		g.run(60)
		if goal(w).Arrived != c.arrives || goal(w).Unreachable == c.arrives || position(w).Distance(xy(c.x, 40)) > 3 {
			t.Errorf("%+v: it is at %v with %+v", c.goal, position(w), *goal(w))
		}
	}
}

func TestAWalkerPlansAgainWhenItIsMovedOrItsWayIsShut(t *testing.T) {
	random, g := newRandom(1), newGame(t, systems.Config{})
	rows := clutter(random, 40, 0.15)
	grid := components.TileMap.Get(g.tiles(rows...))
	w := g.walker(physics.Circle(6), emptyCell(random, rows), emptyCell(random, rows))
	for range 10 {
		components.Position.SetValue(w, emptyCell(random, rows))
		g.run(20)
		if route := systems.RouteOf(w, nil); len(route) > 8 {
			ahead, _ := grid.CellAt(route[len(route)/2].Point)
			_ = grid.Set(ahead, components.Tile{Form: components.TileSolid})
		}
		route, reached := systems.FindRoute(w, position(w), goal(w).Point, nil)
		if g.walk(w, 1.5+1.3*length(route)/180); goal(w).Arrived != reached {
			t.Errorf("it is at %v with %+v", position(w), *goal(w))
		}
	}
}

func TestAWalkerArrivesWhileTheLevelChangesInEveryTick(t *testing.T) {
	random, g := newRandom(2), newGame(t, systems.Config{})
	g.tiles(clutter(random, 64, 0.15)...)
	restless, w := g.wall(physics.Circle(2), xy(0, 0)), g.walker(physics.Circle(6), middle(2, 2), middle(2, 2))
	g.run(20)
	goal(w).Point = middle(60, 61)
	route, reached := systems.FindRoute(w, position(w), goal(w).Point, nil)
	for tick := range int(length(route) / 180 * 60 * 1.3) {
		components.Position.Get(restless).X = float64(-1 - tick%2)
		g.Update()
	}
	if !reached || !goal(w).Arrived {
		t.Errorf("it is at %v with %+v", position(w), *goal(w))
	}
}

func TestAOneWayGateIsPassedOnlyOneWay(t *testing.T) {
	g := newGame(t, systems.Config{})
	_ = twoRooms(g).Set(components.Cell{Column: 6, Row: 2}, components.Tile{Form: components.TileSolid, OneWay: true, Side: xy(1, 0)})
	w := g.walker(physics.Circle(6), middle(1, 4), middle(10, 4))
	if g.walk(w, 3); !goal(w).Arrived || systems.CanReach(w, middle(10, 4), middle(1, 4)) {
		t.Errorf("it is at %v with %+v, or could go back", position(w), *goal(w))
	}
}

func TestChasersCatchAGoalThatKeepsMoving(t *testing.T) {
	random, g := newRandom(3), newGame(t, systems.Config{})
	rows := clutter(random, 64, 0.12)
	g.tiles(rows...)
	// They pass through each other, so that only their routes are tested.
	ghost := archetypes.Walker(physics.Circle(6), archetypes.Tag(components.Goal), archetypes.Set(components.Layers, components.LayersData{Group: 1}))
	var walkers []*donburi.Entry
	for len(walkers) < 300 {
		at := emptyCell(random, rows)
		walkers = append(walkers, ghost.Spawn(g.World, at.X, at.Y))
	}
	player, caught := walkers[0], map[*donburi.Entry]bool{}
	components.Walker.Get(player).Speed = 70
	for tick := range 720 {
		if tick%240 == 0 {
			goal(player).Point = emptyCell(random, rows)
		}
		for _, w := range walkers[1:] {
			*goal(w) = components.GoalData{Point: position(player), Radius: 20}
			caught[w] = caught[w] || position(w).Distance(position(player)) < 100
		}
		g.Update()
	}
	for _, w := range walkers[1:] {
		if !caught[w] && systems.CanReach(w, position(w), position(player)) {
			t.Errorf("one is still at %v, and the player at %v", position(w), position(player))
		}
	}
}

func TestAWalkerThatStartsInsideAWallSetsOutOnceItIsFree(t *testing.T) {
	g := newGame(t, systems.Config{})
	g.wall(physics.Box(100, 100), xy(0, 0))
	g.within(6, "going round", []*donburi.Entry{g.walker(physics.Circle(6), xy(-40, 0), xy(200, 0))}, arrived)
}

func TestAWalkerAllowsForConveyorsCurrentsAndWind(t *testing.T) {
	for name, area := range map[string]archetypes.Option{
		"a conveyor": archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: xy(-40, 90)}),
		"a current":  archetypes.Set(components.Water, components.WaterData{Density: 1, Drag: 1, Flow: xy(30, -90)}),
		"wind":       archetypes.Set(components.Field, components.FieldData{Acceleration: xy(0, 400)}),
	} {
		g := newGame(t, systems.Config{})
		archetypes.Trigger(physics.Box(1000, 1000), area).Spawn(g.World, 0, 0)
		w := g.walker(physics.Circle(6), xy(0, 0), xy(200, 0))
		walked := g.walk(w, 3)
		g.run(60)
		if !arrived(w) || walked > 202 || position(w).Distance(xy(200, 0)) > 1 {
			t.Errorf("%s: it walked %g, and is at %v with %+v", name, walked, position(w), *goal(w))
		}
	}
}

func TestALevelMayBeInMetresTurnedOrFarFromTheOrigin(t *testing.T) {
	random := newRandom(1)
	rows := clutter(random, 24, 0.2)
	from, to := emptyCell(random, rows), emptyCell(random, rows)
	var lengths []float64
	for _, c := range []struct{ scale, angle, shift float64 }{{1, 0, 0}, {0.01, 0, 0}, {1, 0.5, 0}, {1, 0, 5e6}} {
		g := newGame(t, systems.Config{UnitsPerMeter: 100 * c.scale})
		grid := must(components.ParseTileGrid(cell*c.scale, cell*c.scale, nil, rows...))
		archetypes.Tiles(grid, archetypes.Set(components.Rotation, c.angle)).Spawn(g.World, c.shift, -c.shift)
		place := func(p physics.Vec2) physics.Vec2 { return p.Scale(c.scale).Rotate(c.angle).Add(xy(c.shift, -c.shift)) }
		w := g.walker(physics.Circle(6*c.scale), place(from), place(to))
		lengths = append(lengths, g.walk(w, 10)/c.scale)
		if !arrived(w) || math.Abs(lengths[len(lengths)-1]/lengths[0]-1) > 0.01 {
			t.Errorf("%+v: it has %+v, and the distances are %v", c, *goal(w), lengths)
		}
	}
}
