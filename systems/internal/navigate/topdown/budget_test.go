package topdown_test

// The budget is a count of work, so the ticks that planning takes tell how much work it was.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// ticksToPlan spawns walkers along one side of a large map after its first tick, and returns the number of ticks until all have a route.
func ticksToPlan(t *testing.T, count int, shape func(i int) physics.Shape, goalFor func(i int) physics.Vec2) (ticks int) {
	const side = 64
	g := newGame(t, systems.Config{})
	g.tiles(clutter(newRandom(4), side, 0.06)[1 : side-1]...) // it is open at the top and the bottom
	g.run(1)
	waiting := map[*donburi.Entry]bool{}
	for i := range count {
		waiting[g.walker(shape(i), xy(float64(i*side*cell/count), -20), goalFor(i))] = true
	}
	for ; len(waiting) > 0 && ticks < 1000; ticks++ {
		g.Update()
		for w := range waiting {
			if len(systems.RouteOf(w, nil)) > 0 {
				delete(waiting, w)
			}
		}
	}
	return ticks
}

func oneSize(int) physics.Shape { return physics.Circle(6) }
func oneGoal(int) physics.Vec2  { return middle(32, 64) }

func TestWalkersWithOneGoalShareASearchThatIsSpreadOverTicks(t *testing.T) {
	few, many := ticksToPlan(t, 3, oneSize, oneGoal), ticksToPlan(t, 60, oneSize, oneGoal)
	apart := ticksToPlan(t, 60, oneSize, func(i int) physics.Vec2 { return middle(i*37%64, 64-i*23%40) })
	if few < 5 || many > few*3/2 || apart < 2*many {
		t.Errorf("3 walkers took %d ticks and 60 took %d, or %d with a goal each", few, many, apart)
	}
}

func TestWalkersOfManySizesShareSearches(t *testing.T) {
	alike := ticksToPlan(t, 60, oneSize, oneGoal)
	// These are rounded up to two sizes.
	varied := ticksToPlan(t, 60, func(i int) physics.Shape { return physics.Circle(6 - float64(i)/61) }, oneGoal)
	if varied > 3*alike {
		t.Errorf("one size took %d ticks, and 60 sizes took %d", alike, varied)
	}
}
