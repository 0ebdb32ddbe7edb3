package debugdraw

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func goalAt(x, y float64) archetypes.Option {
	return archetypes.Set(components.Goal, components.GoalData{Point: xy(x, y)})
}

func TestARouteIsDrawnRoundAWallAndAGoalInsideItIsMarked(t *testing.T) {
	game := newGame()
	archetypes.Collider(physics.Box(100, 200)).Spawn(game.World, 300, 250)
	archetypes.Walker(physics.Circle(6), goalAt(500, 200)).Spawn(game.World, 100, 200)
	archetypes.Walker(physics.Circle(6), goalAt(290, 300)).Spawn(game.World, 100, 300)
	systems.Navigate(game)

	m := drawn(&Renderer{}, game)
	expect(t, m, "the route along the wall", xy(300, 144), walkInk, true)
	expect(t, m, "a route through the wall", xy(300, 200), walkInk, false)
	expect(t, m, "the goal", xy(502, 202), goalInk, true)
	expect(t, m, "the goal in the wall", xy(292, 302), unreachableInk, true)
	expect(t, drawn(&Renderer{Show: Shapes}, game), "a route that is not shown", xy(300, 144), walkInk, false)
}

func TestTheArcOfAJumpIsDrawn(t *testing.T) {
	game := newGame()
	game.AddSystem(systems.Navigate)
	archetypes.Collider(physics.Box(280, 20)).Spawn(game.World, 140, 310)
	archetypes.Collider(physics.Box(280, 20)).Spawn(game.World, 480, 310)
	hero := archetypes.Player(physics.Box(12, 24), goalAt(500, 288)).Spawn(game.World, 20, 288)
	for range 30 {
		game.Update()
	}
	top := xy(0, 288)
	for _, waypoint := range systems.RouteOf(hero, nil) {
		if waypoint.Point.Y < top.Y {
			top = waypoint.Point
		}
	}
	expect(t, drawn(&Renderer{}, game), "the top of the arc", top.Add(xy(0.3, 0.1)), jumpInk, true)
}
