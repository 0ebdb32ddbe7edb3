package topdown_test

// Walkers among other walkers.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// within runs until something holds for every walker, and fails the test if that takes more than some seconds.
func (g game) within(seconds int, what string, walkers []*donburi.Entry, holds func(*donburi.Entry) bool) {
	g.t.Helper()
	for second := range seconds {
		g.run(int(systems.Settings(g.World).TickRate))
		if !slices.ContainsFunc(walkers, func(w *donburi.Entry) bool { return !holds(w) }) {
			g.t.Logf("%s: %d s", what, second+1)
			return
		}
	}
	g.t.Errorf("%s: not done after %d s", what, seconds)
}

func arrived(w *donburi.Entry) bool { return goal(w).Arrived }

// beyond returns a test of whether a walker is on its goal's side of x = 0, by some distance.
func beyond(distance float64) func(*donburi.Entry) bool {
	return func(w *donburi.Entry) bool { return position(w).X*math.Copysign(1, goal(w).Point.X) > distance }
}

// corridor spawns two walls along the x axis.
func (g game) corridor(length, width float64) {
	g.wall(physics.Box(length, 2000), xy(0, -width/2-1000))
	g.wall(physics.Box(length, 2000), xy(0, width/2+1000))
}

// lines spawns 50 walkers on each side of x = 0. They stray from the axis by up to some distance.
func (g game) lines(seed uint64, stray float64, goalFor func(at physics.Vec2) physics.Vec2) (walkers []*donburi.Entry) {
	random := newRandom(seed)
	for i := range 100 {
		at := xy(float64((1-i%2*2)*(40+i/2*18)), stray*(2*random.Float64()-1))
		walkers = append(walkers, g.walker(physics.Circle(6), at, goalFor(at)))
	}
	return walkers
}

func TestTwoLinesOfFiftyPassInACorridor(t *testing.T) {
	for seed := range 3 * *seeds / 2 {
		width, rate := [...]float64{48, 26, 32, 96}[seed%4], [...]float64{60, 60, 30, 144, 30}[seed%5]
		g := newGame(t, systems.Config{TickRate: rate})
		g.corridor(6000, width)
		// The first two lines are exactly in line. Alone, the last of a line would need 10.3 s.
		walkers := g.lines(seed, float64(min(seed, 1))*(width/2-6), func(at physics.Vec2) physics.Vec2 { return xy(math.Copysign(2500, -at.X), 0) })
		g.within(20, fmt.Sprintf("%g wide at %g Hz", width, rate), walkers, beyond(930))
	}
}

func TestThoseThatHaveArrivedMakeRoomForTheRest(t *testing.T) {
	g := newGame(t, systems.Config{})
	g.corridor(6000, 48)
	g.within(20, "changing places", g.lines(0, 0, physics.Vec2.Neg), func(w *donburi.Entry) bool {
		return arrived(w) && position(w).Distance(goal(w).Point) <= 6
	})
}

func TestTwoCrowdsChangeRoomsThroughAPassage(t *testing.T) {
	g := newGame(t, systems.Config{})
	g.corridor(200, 32)
	var walkers []*donburi.Entry
	for i := range 60 {
		side := float64(1 - i%2*2)
		walkers = append(walkers, g.walker(physics.Circle(6), xy(side*float64(140+i/2%6*20), float64(i/12*20-40)), xy(-side*500, 0)))
	}
	g.within(20, "changing rooms", walkers, beyond(100))
}

func TestACrowdGathersRoundOneGoalAndStops(t *testing.T) {
	g := newGame(t, systems.Config{})
	var walkers []*donburi.Entry
	for i := range 50 {
		walkers = append(walkers, g.walker(physics.Circle(6), xy(float64(150+i%10*15), float64(i/10*15)), xy(0, 0)))
	}
	// Tightly packed, they would fill a circle of radius 45. The crowd is longer on the side that it came from, by up to 55 over many starts.
	g.within(15, "gathering", walkers, func(w *donburi.Entry) bool { return arrived(w) && position(w).Length() < 115 })
}

func TestAWalkerStepsRoundOneWithNoGoal(t *testing.T) {
	g := newGame(t, systems.Config{})
	archetypes.Walker(physics.Box(12, 12)).Spawn(g.World, 50, 0)
	g.within(4, "passing", []*donburi.Entry{g.walker(physics.Circle(6), xy(0, 0), xy(100, 0))}, arrived)
}

func TestOneSideBacksOutOfAPassageThatIsTooNarrowForTwo(t *testing.T) {
	for _, count := range []int{2, 10} {
		g := newGame(t, systems.Config{})
		g.corridor(200, 16)
		var walkers []*donburi.Entry
		for i := range count {
			side := float64(1 - i%2*2)
			walkers = append(walkers, g.walker(physics.Circle(6), xy(side*140, float64(i/2*20-40)), xy(-side*300, 0)))
		}
		g.within(20, fmt.Sprint(count, " in single file"), walkers, beyond(110))
	}
}

func TestAWalkerBacksRoundTheBendsOfAPassage(t *testing.T) {
	for seed := range 6 * *seeds {
		random, g := newRandom(seed), newGame(t, systems.Config{TickRate: [...]float64{60, 30, 144}[seed%3]})
		g.tiles(
			"###############",
			"#   #   ###   #",
			"#     # ###   #",
			"#   ### ###   #",
			"#   ###       #",
			"###############",
		)
		shape := [...]physics.Shape{physics.Circle(6), physics.Circle(7), physics.Box(12, 12), physics.Circle(5)}[seed%4]
		g.within(20, fmt.Sprint("seed ", seed), []*donburi.Entry{
			g.walker(shape, middle(1+random.IntN(3), 1+random.IntN(4)), middle(13, 1)),
			g.walker(shape, middle(11+random.IntN(3), 1+random.IntN(4)), middle(1, 4)),
		}, arrived)
	}
}

func TestAChaserDoesNotDriveItsQuarryFromItsGoal(t *testing.T) {
	g := newGame(t, systems.Config{})
	quarry, chaser := g.walker(physics.Circle(6), xy(0, 0), xy(0, 0)), g.walker(physics.Circle(6), xy(30, 0), xy(0, 0))
	for range 300 {
		goal(chaser).Point = position(quarry).Add(xy(0.5, 0))
		if g.Update(); position(quarry).Length() > 8 {
			t.Fatalf("the quarry has been driven to %v", position(quarry))
		}
	}
}

func TestWalkersThatPassThroughEachOtherDoNotSwerve(t *testing.T) {
	g := newGame(t, systems.Config{})
	pair := []*donburi.Entry{g.walker(physics.Circle(6), xy(-100, 0), xy(100, 0)), g.walker(physics.Circle(6), xy(100, 0), xy(-100, 0))}
	for _, w := range pair {
		donburi.Add(w, components.Layers, &components.LayersData{Group: 1})
	}
	if walked := g.walk(pair[0], 2); !arrived(pair[0]) || walked > 200.5 {
		t.Errorf("it walked %g to %v", walked, position(pair[0]))
	}
}

// A few may fail, as one that stops in the mouth of a dead end can shut another out.
func TestWalkersWithGoalsOfTheirOwnGetThroughNarrowGaps(t *testing.T) {
	const count = 30
	left := 0
	for seed := range *seeds {
		random, g := newRandom(seed), newGame(t, systems.Config{})
		rows := clutter(random, 24, 0.22)
		g.tiles(rows...)
		var walkers []*donburi.Entry
		for taken := map[physics.Vec2]bool{}; len(walkers) < count; {
			if from, to := emptyCell(random, rows), emptyCell(random, rows); !taken[from] && !taken[to] {
				taken[from], taken[to] = true, true
				walkers = append(walkers, g.walker(physics.Circle(6), from, to))
			}
		}
		done := map[*donburi.Entry]bool{}
		for tick := 0; tick < 3600 && len(done) < len(walkers); tick++ {
			g.Update()
			for _, w := range walkers {
				if arrived(w) || goal(w).Unreachable {
					done[w] = true
				}
			}
		}
		left += len(walkers) - len(done)
	}
	if all := count * int(*seeds); left > all/50 {
		t.Errorf("%d of %d have not arrived", left, all)
	}
}
