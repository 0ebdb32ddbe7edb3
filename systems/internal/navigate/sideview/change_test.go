package sideview_test

// Knocks, obstacles that move, and levels that change.

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const terraces = `
#                            #
#                            #
#                            #
#                            #
#                          G #
#                      #######
#                            #
#                            #
#              ####          #
#                            #
#                            #
#       ####                 #
#                            #
# S                          #
##############################`

func TestACharacterThatIsKnockedAboutStillArrives(t *testing.T) {
	for seed := range uint64(24) {
		random := rand.New(rand.NewPCG(seed, 1))
		w, entry := begin(t, []float64{30, 60, 144}[seed%3], components.CharacterData{}, terraces)
		for range 3 {
			w.run(2 * random.Float64())
			components.Velocity.SetValue(entry, physics.V(1000*random.Float64()-500, -300*random.Float64()))
		}
		w.untilArrived(entry, 8)
	}
}

func TestACharacterThatIsTeleportedPlansAgain(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, terraces)
	w.untilArrived(entry, 6)
	components.Position.SetValue(entry, standing(27, 13))
	w.Update()
	if goalOf(entry).Arrived {
		t.Error("it still says that it has arrived")
	}
	w.untilArrived(entry, 8)
}

func TestACharacterThatIsThrownOverAPitSteersToAFloor(t *testing.T) {
	for _, rate := range []float64{30, 60, 144} {
		w, entry := begin(t, rate, components.CharacterData{}, "  S G\n######")
		w.untilArrived(entry, 1)
		components.Velocity.SetValue(entry, physics.V(500, -500))
		w.run(0.1)
		w.untilArrived(entry, 4)
	}
}

func TestACharacterUsesAThrowToReachItsGoal(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, ledgeOf96)
	w.run(2)
	components.Velocity.SetValue(entry, physics.V(0, -600))
	w.untilArrived(entry, 3)
}

func TestACharacterThatStartsInTheAirSteersToAFloor(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S\n\n\n\n\n\n\n       G\n    ######")
	w.untilArrived(entry, 3)
}

func TestOpeningADoorOpensTheRoute(t *testing.T) {
	corridor := roofed("\n\n S        G\n############")
	for name, build := range map[string]func(w *world) (open func()){
		"a door that is removed": func(w *world) func() { return archetypes.Ground(physics.Box(8, 48)).Spawn(w.World, 100, 40).Remove },
		"a door that is disabled": func(w *world) func() {
			door := archetypes.Ground(physics.Box(8, 48)).Spawn(w.World, 100, 40)
			return func() { door.AddComponent(components.Disabled) }
		},
		"a door that slides": func(w *world) func() {
			door := archetypes.Platform(physics.Box(8, 48)).Spawn(w.World, 100, 40)
			return func() { components.Velocity.SetValue(door, physics.V(0, -100)) }
		},
		"tiles": func(w *world) func() {
			w.fill(6, 1, 3, components.TileSolid)
			return func() { w.fill(6, 2, 3, components.TileEmpty) }
		},
		"terrain that is carved": func(w *world) func() {
			archetypes.Ground(physics.Box(30, 48), archetypes.Tag(components.Destructible)).Spawn(w.World, 100, 40)
			return func() {
				systems.Carve(w.World, physics.Circle(26), physics.Pose{Position: physics.V(100, 42)}, systems.Filter{}, nil)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, entry := begin(t, 60, components.CharacterData{}, corridor)
			open := build(w)
			w.run(1.5)
			if !goalOf(entry).Unreachable {
				t.Fatalf("with the way shut it is at %.2f, with %+v", position(entry), *goalOf(entry))
			}
			open()
			w.untilArrived(entry, 3)
		})
	}
}

// fill sets the tiles of a column, from one row to another.
func (w *world) fill(column, top, bottom int, form components.TileForm) {
	for row := top; row <= bottom; row++ {
		if err := w.grid.Set(components.Cell{Column: column, Row: row}, components.Tile{Form: form}); err != nil {
			w.t.Fatal(err)
		}
	}
}

func TestADoorThatShutsFarAheadIsNoticedAtOnce(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, roofed("\n\n S"+strings.Repeat(" ", 77)+"G\n"+strings.Repeat("#", 80)))
	w.run(0.5)
	w.fill(70, 1, 3, components.TileSolid)
	w.until("it says that there is no way", 0.5, func() bool { return goalOf(entry).Unreachable })
}

func TestAHoleThatOpensAheadIsJumped(t *testing.T) {
	// The hole opens at 160, at any time from the start until the character has just room to stop.
	for ticks := 2; ticks < 42; ticks += 3 {
		w, entry := begin(t, 60, components.CharacterData{}, " S                G\n####################")
		w.run(float64(ticks) / 60)
		for column := 10; column < 13; column++ {
			w.fill(column, 1, 1, components.TileEmpty)
		}
		w.untilArrived(entry, 4)
	}
}

func TestNoneOfACrowdRunsIntoAHoleWhileItWaitsForARoute(t *testing.T) {
	w := newWorld(t, usual(60)).addTiles("", "####################")
	var crowd []*donburi.Entry
	for i := range 100 { // each kind needs a graph of its own, so the wait is long
		kind := hero{physics.Box(12, 24), components.CharacterData{JumpHeight: 64 + float64(i)/10}}
		crowd = append(crowd, w.spawn(kind, standing(3, 0), goal(standing(18, 0)), archetypes.Set(components.Layers, components.LayersData{Group: 1})))
	}
	w.run(0.4)
	for column := 10; column < 13; column++ {
		w.fill(column, 1, 1, components.TileEmpty)
	}
	w.until("all have arrived", 10, func() bool {
		return !slices.ContainsFunc(crowd, func(entry *donburi.Entry) bool { return !goalOf(entry).Arrived })
	})
}

func TestAJumpWhoseLandingHasGoneIsNotMade(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, gapOf128)
	w.run(0.2)
	for column := 14; column < 17; column++ {
		w.fill(column, 1, 1, components.TileEmpty)
	}
	w.run(3)
	if !goalOf(entry).Unreachable || !components.Character.Get(entry).Grounded {
		t.Errorf("it is at %.2f, with %+v", position(entry), *goalOf(entry))
	}
}

func TestAHeavyCrateInTheWayIsJumped(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S                G\n####################")
	archetypes.Rigid(physics.Box(30, 30), archetypes.Set(components.Mass, 1e6)).Spawn(w.World, 150, 1)
	w.untilArrived(entry, 5)
}

func TestACharacterClimbsOntoACrateThatStandsOnItsGoal(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S       G\n####################")
	archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.Mass, 1e6)).Spawn(w.World, goalOf(entry).Point.X, 6)
	w.run(4)
	if want := goalOf(entry).Point.Sub(physics.V(0, 20)); !goalOf(entry).Arrived || position(entry).Distance(want) > 1 {
		t.Errorf("it is at %.2f, with %+v", position(entry), *goalOf(entry))
	}
}

func TestAJumpThatKeepsFailingIsGivenUpForAnotherWay(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, `
#                              #
#                              #
#                              #
#                              #
#        G                     #
#   ######################     #
#                              #
#S                             #
################################`)
	// A lid that is no part of the level, since it is dynamic, shuts the short way up.
	archetypes.Body(physics.Box(46, 8), archetypes.Set(components.Lock, components.LockData{X: true, Y: true})).Spawn(w.World, 40, 84)
	w.untilArrived(entry, 20)
}

func TestTwoCharactersThatMeetHeadOnPass(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S                G\n####################")
	other := w.spawn(usualHero(), goalOf(entry).Point, goal(position(entry)))
	w.until("both have arrived", 6, func() bool { return goalOf(entry).Arrived && goalOf(other).Arrived })
}

func TestACharacterThatIsNudgedGoesBack(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S   G\n##########")
	w.untilArrived(entry, 1)
	components.Velocity.SetValue(entry, physics.V(200, 0))
	w.run(0.1)
	w.untilArrived(entry, 1)
}

func TestACrowdWithOneGoalComesToRestInLine(t *testing.T) {
	w, first := begin(t, 60, components.CharacterData{}, " S                   G\n"+strings.Repeat("#", 44))
	crowd := []*donburi.Entry{first}
	for _, column := range []int{3, 6, 8, 12, 13, 30, 33, 37, 42} {
		crowd = append(crowd, w.spawn(usualHero(), standing(column, 0), goal(goalOf(first).Point)))
	}
	w.run(6)
	arrived := 0
	for i, entry := range crowd {
		if goalOf(entry).Arrived {
			arrived++
		}
		if !systems.Asleep(w.World, entry.Entity()) || position(entry).Distance(goalOf(entry).Point) > 12*10 {
			t.Errorf("character %d is at %.2f, with a velocity of %.2f", i, position(entry), *components.Velocity.Get(entry))
		}
	}
	if arrived == 0 || arrived > 5 {
		t.Errorf("%d have arrived", arrived)
	}
}

func TestAChaserCatchesAGoalThatKeepsMoving(t *testing.T) {
	w, prey := begin(t, 60, components.CharacterData{Speed: 150}, terraces)
	apart := archetypes.Set(components.Layers, components.LayersData{In: 2, Ignore: 1 << 1})
	donburi.Add(prey, components.Layers, &components.LayersData{In: 2})
	chaser := w.spawn(usualHero(), standing(25, 13), apart, archetypes.Set(components.Goal, components.GoalData{Radius: 20}))
	w.until("it has caught up", 10, func() bool {
		goalOf(chaser).Point = position(prey)
		return goalOf(prey).Arrived && goalOf(chaser).Arrived && position(chaser).Distance(position(prey)) <= 20
	})
}

func TestACharacterRidesAFerryAndStepsOff(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S                             G\n####                         #####")
	end := goalOf(entry).Point
	ferry := archetypes.Platform(physics.Box(48, 8)).Spawn(w.World, 100, 20)
	goalOf(entry).Point = physics.V(100, 4)
	w.untilArrived(entry, 2)
	components.Velocity.SetValue(ferry, physics.V(80, 0))
	goalOf(entry).Point = end
	w.untilArrived(entry, 7)
}
