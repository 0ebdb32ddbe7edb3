package sideview_test

// Ground that acts on a character, and goals and characters that are out of the ordinary.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestJumpsAllowForConveyorsAndIce(t *testing.T) {
	for name, c := range map[string]struct {
		ground archetypes.Option
		gap    float64
	}{
		"a belt that helps":   {archetypes.Set(components.SurfaceSpeed, 100.0), 180},
		"a belt that hinders": {archetypes.Set(components.SurfaceSpeed, -100.0), 50},
		"ice":                 {archetypes.Set(components.Material, physics.Material{Friction: 0.05}), 100},
	} {
		for _, rate := range []float64{30, 60, 144} {
			w := newWorld(t, usual(rate))
			for _, x := range []float64{-100, c.gap + 100} {
				archetypes.Ground(physics.Box(200, 16), c.ground).Spawn(w.World, x, 20)
			}
			entry := w.spawn(hero{physics.Box(12, 24), components.CharacterData{FeelFriction: true}}, physics.V(-150, 0), goal(physics.V(c.gap+150, 0)))
			_, err := w.follow(entry)
			w.run(1)
			if err != nil || !goalOf(entry).Arrived || position(entry).Distance(goalOf(entry).Point) > 1 {
				t.Errorf("%s at %g Hz: it ends at %.2f, with error %v", name, rate, position(entry), err)
			}
		}
	}
}

func TestAJourneySurvivesChangesOfTickRateAndTuning(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, terraces)
	for i, rate := range []float64{30, 144, 15, 240, 60} {
		w.run(0.45)
		config := systems.Settings(w.World)
		config.TickRate, w.rate = rate, rate
		systems.Configure(w.World, config)
		components.Character.Get(entry).JumpHeight = 60 + 4*float64(i)
	}
	w.untilArrived(entry, 8)
}

func TestAGoalInsideAWallOrFarAwayIsUnreachable(t *testing.T) {
	for _, point := range []physics.Vec2{{X: 8, Y: 40}, {X: 1e9, Y: -1e9}, {X: 200, Y: 5000}} {
		w, entry := begin(t, 60, components.CharacterData{}, terraces)
		goalOf(entry).Point = point
		w.until("it says so", 1, func() bool { return goalOf(entry).Unreachable })
		w.run(6)
		if !components.Character.Get(entry).Grounded || goalOf(entry).Arrived || len(systems.RouteOf(entry, nil)) > 0 {
			t.Errorf("for %v it is at %.2f, with %+v", point, position(entry), *goalOf(entry))
		}
	}
}

func TestASearchOfAVastFloorEnds(t *testing.T) {
	w := newWorld(t, usual(60))
	archetypes.Ground(physics.Box(1e8, 16)).Spawn(w.World, 0, 20)
	entry := w.spawn(usualHero(), physics.Vec2{})
	if !systems.CanReach(entry, physics.Vec2{}, physics.V(1e5, 0)) || systems.CanReach(entry, physics.Vec2{}, physics.V(0, -500)) {
		t.Error("it should reach all of the floor, and nothing over it")
	}
}

func TestACharacterWithNoWeightOrNoLevelHasNoRoute(t *testing.T) {
	for _, gravity := range []float64{0, 980} {
		w := newWorld(t, systems.Config{Gravity: physics.V(0, gravity)})
		entry := w.spawn(usualHero(), physics.Vec2{}, goal(physics.V(100, 0)))
		w.run(1)
		if goalOf(entry).Arrived || position(entry).X != 0 || systems.CanReach(entry, physics.Vec2{}, physics.V(100, 0)) {
			t.Errorf("under a gravity of %g it is at %v, with %+v", gravity, position(entry), *goalOf(entry))
		}
	}
}

func TestACharacterSwimsOutOfWaterAndGoesOn(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, "               G\n###~~~~~~~#######\n###~~~~~~~#######\n###~~~~~~~#######\n#################")
	components.Position.SetValue(entry, standing(7, 3))
	w.untilArrived(entry, 8)
}

func TestARouteKeepsOutOfDeepWater(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, " S                          G\n###~~~~~~~~~~~~~~~~~~~~~~~####\n###~~~~~~~~~~~~~~~~~~~~~~~####\n###~~~~~~~~~~~~~~~~~~~~~~~####\n##############################")
	w.run(2)
	if !goalOf(entry).Unreachable || !components.Character.Get(entry).Grounded || position(entry).X > 54 {
		t.Errorf("it is at %.2f, with %+v", position(entry), *goalOf(entry))
	}
}
