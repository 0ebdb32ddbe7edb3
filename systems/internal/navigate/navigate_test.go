package navigate_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

type game struct {
	*ecs.ECS
	walker *donburi.Entry
	faults []string // the component or function of each
}

// newGame has a walker with a wall between it and its goal.
func newGame(listed bool) *game {
	g := &game{ECS: ecs.NewECS(donburi.NewWorld())}
	if listed {
		g.AddSystem(systems.Navigate)
	}
	systems.Install(g.ECS, systems.Config{OnError: func(err error) {
		var bad *systems.BadValue
		if errors.As(err, &bad) {
			g.faults = append(g.faults, bad.Component)
		}
	}})
	archetypes.Collider(physics.Box(10, 100)).Spawn(g.World, 100, 0)
	g.walker = archetypes.Walker(physics.Circle(6), archetypes.Set(components.Goal, components.GoalData{Point: physics.V(200, 0)})).Spawn(g.World, 0, 0)
	return g
}

func (g *game) run(ticks int) {
	for range ticks {
		g.Update()
	}
}

func (g *game) move() physics.Vec2 { return components.Walker.Get(g.walker).Move }

func TestAGameThatDoesNotListNavigateKeepsNothingForIt(t *testing.T) {
	g := newGame(false)
	g.run(3)
	if bridge.Of(g.World).Extended(bridge.Navigation) != nil || g.move() != (physics.Vec2{}) {
		t.Errorf("navigation has been set up, or the walker has the Move %v", g.move())
	}
}

func TestNavigateWritesOnlyInputs(t *testing.T) {
	steered, played := newGame(true), newGame(false)
	for range 100 {
		steered.Update()
		components.Walker.Get(played.walker).Move = steered.move()
		played.Update()
	}
	if a, b := components.Position.GetValue(steered.walker), components.Position.GetValue(played.walker); a != b || !components.Goal.Get(steered.walker).Arrived {
		t.Errorf("the walker is at %v, and one with the same inputs at %v", a, b)
	}
}

func TestTheInputsAreLetGoOnceWhenTheGoalIsRemoved(t *testing.T) {
	g := newGame(true)
	g.run(5)
	g.walker.RemoveComponent(components.Goal)
	g.run(1)
	stopped := g.move()
	components.Walker.Get(g.walker).Move.Y = 1
	g.run(1)
	if stopped != (physics.Vec2{}) || g.move().Y != 1 {
		t.Errorf("its Move is %v, and after the game has written one, %v", stopped, g.move())
	}
}

func TestNothingChangesWhilePaused(t *testing.T) {
	g := newGame(true)
	g.run(5)
	g.Pause()
	g.run(1)
	before := systems.Hash(g.World)
	if g.run(20); systems.Hash(g.World) != before {
		t.Error("the hash has changed")
	}
}

func TestABadValueIsReportedOnceAndStopsOnlyItsOwner(t *testing.T) {
	g := newGame(true)
	other := archetypes.Walker(physics.Circle(6), archetypes.Tag(components.Goal)).Spawn(g.World, 200, 40)
	g.run(5)
	goal := components.Goal.Get(g.walker)
	for _, bad := range []components.GoalData{{Point: physics.V(math.NaN(), 0)}, {Point: physics.V(0, 2e9)}, {Radius: -1}, {Radius: math.Inf(1)}} {
		*goal, g.faults = bad, nil
		g.run(3)
		if !slices.Equal(g.faults, []string{"Goal"}) || g.move() != (physics.Vec2{}) || !goal.Unreachable {
			t.Errorf("%+v: the faults are %v, and the Move is %v", *goal, g.faults, g.move())
		}
		*goal = components.GoalData{Point: physics.V(200, 0)}
		g.run(1)
	}
	g.faults = nil
	archetypes.Trigger(physics.Circle(50), archetypes.Set(components.TravelCost, components.TravelCostData{Factor: 0.5})).Spawn(g.World, 0, 0)
	crate := archetypes.Body(physics.Circle(5), archetypes.Tag(components.Goal)).Spawn(g.World, 500, 500)
	g.run(120)
	if systems.CanReach(crate, physics.Vec2{}, physics.Vec2{}) || systems.CanReach(g.walker, physics.V(math.Inf(1), 0), physics.Vec2{}) {
		t.Error("a bad call has found a route")
	}
	if want := []string{"TravelCost", "Goal", "CanReach", "CanReach"}; !slices.Equal(g.faults, want) {
		t.Errorf("the faults are %v, want %v", g.faults, want)
	}
	if !goal.Arrived || !components.Goal.Get(other).Arrived {
		t.Error("a walker with a good goal has not arrived")
	}
}

func TestRouteOfIsWhatIsLeftOfTheRoute(t *testing.T) {
	g := newGame(true)
	g.run(10)
	route := systems.RouteOf(g.walker, nil)
	if len(route) < 4 || route[0].Point != components.Position.GetValue(g.walker) || route[len(route)-1].Point != physics.V(200, 0) {
		t.Errorf("on the way it is %v", route)
	}
	if g.run(100); len(systems.RouteOf(g.walker, nil)) != 0 {
		t.Error("there is a route after it has arrived")
	}
}

func TestAForgedStateIsRefusedOrDoesNoHarm(t *testing.T) {
	g, random := newGame(true), rand.New(rand.NewPCG(1, 1))
	archetypes.Walker(physics.Box(8, 8), archetypes.Set(components.Goal, components.GoalData{Point: physics.V(100, 0)})).Spawn(g.World, 0, 50)
	g.run(3)
	snapshot, err := systems.Save(g.World, nil)
	if err != nil {
		t.Fatal(err)
	}
	var state bridge.ExtensionState
	extension, refused := bridge.Of(g.World).Extension(bridge.Navigation), 0
	extension.Save(&state)
	newer := bridge.ExtensionState{Data: append([]byte{200}, state.Data[1:]...), Entities: state.Entities}
	if err := extension.Check(&newer); err == nil || !strings.Contains(err.Error(), "form 200") {
		t.Errorf("a newer form gives the error %v", err)
	}
	for range 600 {
		forged := bridge.ExtensionState{Data: slices.Clone(state.Data), Entities: state.Entities}
		for range 3 {
			forged.Data[1+random.IntN(len(forged.Data)-1)] = [...]byte{0, 1, 2, 0x7f, 0xff, byte(random.Uint32())}[random.IntN(6)]
		}
		if extension.Check(&forged) != nil {
			refused++
			continue
		}
		if _, err := systems.Restore(g.World, snapshot); err != nil {
			t.Fatal(err)
		}
		extension.Restore(&forged)
		if g.run(12); len(g.faults) > 0 {
			t.Fatalf("a forged state has made a bad %v", g.faults)
		}
	}
	if refused == 0 || refused == 600 {
		t.Errorf("%d of 600 were refused", refused)
	}
}
