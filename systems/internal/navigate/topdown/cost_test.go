package topdown_test

// Areas and tiles that cost more.

import (
	"math"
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
