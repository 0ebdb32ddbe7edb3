package character_test

// Characters in the thick of a crowd, through the public API.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const crowdColumns, crowdRows = 15, 8

func newCrowdGame() *ecs.ECS {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}, NoSleep: true})
	return game
}

// dropCrowd drops characters into a pit, and returns them row by row from the lowest.
func dropCrowd(game *ecs.ECS, shape physics.Shape) (all []*donburi.Entry) {
	const width = 22 * crowdColumns
	archetypes.Ground(physics.Box(2*width, 100)).Spawn(game.World, width/2, 50)
	archetypes.Ground(physics.Box(100, 2000)).Spawn(game.World, -50, -1000)
	archetypes.Ground(physics.Box(100, 2000)).Spawn(game.World, width+50, -1000)
	for i := range crowdColumns * crowdRows {
		x, y := 9+22*(i%crowdColumns)+i*i%5, -18-36*(i/crowdColumns)
		all = append(all, archetypes.Body(shape, archetypes.Tag(components.Character)).Spawn(game.World, float64(x), float64(y)))
	}
	for range 90 {
		game.Update()
	}
	return all
}

func TestEachCharacterOfACrowdStandsOnTheOneBelowAndTheTopOneJumps(t *testing.T) {
	game := newCrowdGame()
	all := dropCrowd(game, physics.Box(16, 32))
	for i, entry := range all[crowdColumns:] {
		if own := components.Character.Get(entry); !own.Grounded || own.Ground != all[i].Entity() || own.GroundNormal.Y > -0.999 {
			t.Fatalf("character %d stands on %v with the normal %v, want %v", crowdColumns+i, own.Ground, own.GroundNormal, all[i].Entity())
		}
	}
	top := all[len(all)-crowdColumns/2]
	start, highest := components.Position.Get(top).Y, 0.0
	components.Character.Get(top).Jump = true
	for range 30 {
		game.Update()
		highest = max(highest, start-components.Position.Get(top).Y)
	}
	if math.Abs(highest-64) > 0.5 {
		t.Errorf("the top character jumped %g, want 64", highest)
	}
}

func TestARunningCrowdStaysSolidAndRestoresToTheSameBits(t *testing.T) {
	for name, shape := range map[string]physics.Shape{"capsules": physics.Capsule(16, 32), "circles": physics.Circle(9)} {
		game, restored := newCrowdGame(), newCrowdGame()
		all := dropCrowd(game, shape)
		for i, entry := range all {
			components.Character.Get(entry).Move = float64(i%3 - 1)
		}
		game.Update()
		data, err := systems.Save(game.World, nil)
		if err == nil {
			_, err = systems.Restore(restored.World, data)
		}
		if err != nil {
			t.Fatal(err)
		}
		for tick := range 40 {
			game.Update()
			restored.Update()
			if systems.Hash(game.World) != systems.Hash(restored.World) {
				t.Fatalf("%s: the restored crowd differs after %d ticks", name, tick+1)
			}
		}
		deepest := 0.0
		for i, a := range all {
			for _, b := range all[:i] {
				m, _ := physics.Collide(shape, physics.Pose{Position: *components.Position.Get(a)}, shape, physics.Pose{Position: *components.Position.Get(b)})
				deepest = max(deepest, m.Depth)
			}
		}
		if deepest > 2 {
			t.Errorf("%s: two characters overlap by %g", name, deepest)
		}
	}
}

// queueUp stands a hundred characters shoulder to shoulder on a floor, from x = 0 leftward.
func queueUp(game *ecs.ECS) (all []*donburi.Entry) {
	archetypes.Ground(physics.Box(8000, 100)).Spawn(game.World, 0, 50)
	for i := range 100 {
		all = append(all, archetypes.Body(physics.Box(16, 32), archetypes.Tag(components.Character)).Spawn(game.World, float64(-8-16*i), -16))
	}
	return all
}

func TestACrowdInLineClimbsAStep(t *testing.T) {
	game := newCrowdGame()
	all := queueUp(game)
	archetypes.Ground(physics.Box(2000, 4)).Spawn(game.World, 1010, -2)
	for i, entry := range all {
		components.Character.Get(entry).Move = min(0.5+0.1*float64(i), 1) // so that each pushes the one ahead
	}
	for range 120 {
		game.Update()
	}
	for i, entry := range all[:5] {
		if at := components.Position.Get(entry); at.X < 18 || math.Abs(at.Y+20) > 0.25 {
			t.Errorf("character %d is at %v, want it on the step", i, *at)
		}
	}
}

func TestAPressCrushesACharacterThroughItsNeighboursInACrowd(t *testing.T) {
	game := newCrowdGame()
	all := queueUp(game)
	for _, entry := range all[3:] {
		components.Position.Get(entry).X -= 200
	}
	archetypes.Ground(physics.Box(20, 100)).Spawn(game.World, -58, -50)
	archetypes.Platform(physics.Box(20, 100), archetypes.Set(components.Velocity, physics.V(-30, 0))).Spawn(game.World, 12, -51)
	for range 40 {
		game.Update()
	}
	if !components.Character.Get(all[1]).Crushed {
		t.Error("the middle one of three between a press and a wall is not crushed")
	}
}
