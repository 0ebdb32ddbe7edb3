package topdown_test

// Areas and tiles that cost more.

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// costOf adds up a route's cost in small steps.
func costOf(route []systems.Waypoint, factor func(physics.Vec2) float64) (cost float64) {
	const steps = 2000
	for i := 1; i < len(route); i++ {
		from, to := route[i-1].Point, route[i].Point
		for step := range steps {
			cost += factor(from.Lerp(to, (float64(step)+0.5)/steps)) * from.Distance(to) / steps
		}
	}
	return cost
}

func (g game) swamp(shape physics.Shape, factor float64) *donburi.Entry {
	return archetypes.Trigger(shape, archetypes.Set(components.TravelCost, components.TravelCostData{Factor: factor})).Spawn(g.World, 0, 0)
}

func TestARouteCrossesACostlyStripBySnellsLaw(t *testing.T) {
	for _, factor := range []float64{1.2, 2, 5} {
		for _, rise := range []float64{0, 130, 700} {
			g := newGame(t, systems.Config{})
			g.swamp(physics.Box(100, 6000), factor)
			route, _ := systems.FindRoute(g.probe(physics.Circle(6)), xy(-200, 0), xy(200, rise), nil)
			want := math.Inf(1)
			for inside := 0.0; inside <= rise; inside += 0.1 {
				want = min(want, math.Hypot(300, rise-inside)+factor*math.Hypot(100, inside))
			}
			got := costOf(route, func(p physics.Vec2) float64 {
				if math.Abs(p.X) < 50 {
					return factor
				}
				return 1
			})
			if got > 1.02*want || got < 0.999*want {
				t.Errorf("factor %g, rise %g: the route costs %g, want %g", factor, rise, got, want)
			}
		}
	}
}

func TestAWalkerGoesRoundAPondOnlyWhileThatIsCheaper(t *testing.T) {
	g := newGame(t, systems.Config{})
	pond, w := g.swamp(physics.Circle(100), 3), g.walker(physics.Circle(6), xy(-200, 0), xy(200, 0))
	// Two tangents and a sixth of the circle.
	if got, want := g.walk(w, 4), 2*math.Sqrt(200*200-100*100)+100*math.Pi/3; math.Abs(got-want) > 0.02*want {
		t.Errorf("it walked %g round the pond, want %g", got, want)
	}
	components.TravelCost.Get(pond).Factor = 1.05
	goal(w).Point = xy(-200, 0)
	if got := g.walk(w, 4); math.Abs(got-400) > 6 {
		t.Errorf("it walked %g through the pond, want 400", got)
	}
}

func TestEachKindOfTileHasItsOwnCost(t *testing.T) {
	g := newGame(t, systems.Config{})
	level := g.tiles(
		"#########",
		"#  ~~~  #",
		"# ##### #",
		"#  ^^^  #",
		"#########",
	)
	level.AddComponent(components.TravelCost)
	probe := g.probe(physics.Circle(6))
	for _, c := range []struct {
		cost components.TravelCostData
		row  int
	}{
		{components.TravelCostData{Tiles: [8]components.TileCost{{Kind: 1, Factor: 2}}}, 3},
		{components.TravelCostData{Tiles: [8]components.TileCost{{Kind: 1, Factor: 2}, {Kind: 2, Factor: 3}}}, 1},
		{components.TravelCostData{Factor: 9, Tiles: [8]components.TileCost{{Kind: 2, Factor: 3}}}, 3},
	} {
		components.TravelCost.SetValue(level, c.cost)
		route, reached := systems.FindRoute(probe, middle(1, 2), middle(7, 2), nil)
		if !reached || int(route[len(route)/2].Point.Y/cell) != c.row {
			t.Errorf("%+v: the route is %v, want it along row %d", c.cost, route, c.row)
		}
	}
}

func TestAWalkerKeepsItsWholeShapeOutOfAHazard(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(6), physics.Box(12, 12)} {
		g := newGame(t, systems.Config{})
		lava := g.tiles(
			"############",
			"#   ^^^    #",
			"#   ^^^ ^^ #",
			"#       ^^ #",
			"############",
		)
		donburi.Add(lava, components.TravelCost, &components.TravelCostData{Factor: 1000})
		w := g.walker(shape, middle(1, 1), middle(10, 3))
		for range 180 {
			g.Update()
			for _, pool := range []physics.Bounds{{Min: xy(64, 16), Max: xy(112, 48)}, {Min: xy(128, 32), Max: xy(160, 64)}} {
				if physics.Nearest(shape, physics.Pose{Position: position(w)}, physics.Box(pool.Size().X, pool.Size().Y), physics.Pose{Position: pool.Center()}, 1).Depth > 0 {
					t.Fatalf("%v is in the lava at %v", shape, position(w))
				}
			}
		}
		if !arrived(w) {
			t.Errorf("%v is still at %v", shape, position(w))
		}
	}
}

// cheapest returns the least cost between two corners of cells, over paths that bend only at points spaced closely along the cells' edges.
func cheapest(cells int, factor func(physics.Vec2) float64, from, to physics.Vec2) float64 {
	const steps = 8
	var rim []physics.Vec2
	for i := range steps {
		at := float64(i) * cell / steps
		rim = append(rim, xy(at, 0), xy(cell, at), xy(cell-at, cell), xy(0, cell-at))
	}
	across := (cells+2)*steps + 1
	costs := slices.Repeat([]float64{math.Inf(1)}, across*across)
	costAt := func(p physics.Vec2) *float64 {
		return &costs[int(p.Y*steps/cell+steps)*across+int(p.X*steps/cell+steps)]
	}
	*costAt(from) = 0
	for improved := true; improved; {
		improved = false
		for i := range (cells + 2) * (cells + 2) {
			corner := xy(float64(i%(cells+2)-1), float64(i/(cells+2)-1)).Scale(cell)
			inside := factor(corner.Add(middle(0, 0)))
			for _, a := range rim {
				for _, b := range rim {
					if cost, known := *costAt(corner.Add(a))+inside*a.Distance(b), costAt(corner.Add(b)); cost < *known-1e-9 {
						*known, improved = cost, true
					}
				}
			}
		}
	}
	return *costAt(to)
}

func TestARouteThroughScatteredMudIsWithinTwoPercentOfTheCheapest(t *testing.T) {
	const cells = 16
	for seed := range *seeds {
		g, mud := newGame(t, systems.Config{}), [...]float64{3, 10, 1.5}[seed%3]
		rows := clutter(newRandom(seed), cells, 0.4)
		for i := range rows {
			rows[i] = strings.ReplaceAll(rows[i], "#", "~")
		}
		donburi.Add(g.tiles(rows...), components.TravelCost, &components.TravelCostData{Factor: mud})
		factor := func(p physics.Vec2) float64 {
			if min(p.X, p.Y) >= 0 && max(p.X, p.Y) < cells*cell && rows[int(p.Y/cell)][int(p.X/cell)] == '~' {
				return mud
			}
			return 1
		}
		from, to := xy(2, 3).Scale(cell), xy(14, 12).Scale(cell)
		route, _ := systems.FindRoute(g.probe(physics.Circle(6)), from, to, nil)
		if got, want := costOf(route, factor), cheapest(cells, factor, from, to); math.Abs(got/want-1) > 0.02 {
			t.Errorf("seed %d: the route costs %g, want %g", seed, got, want)
		}
	}
}
