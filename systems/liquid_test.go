package systems_test

// A liquid gives the same bits everywhere. Its other tests are in internal/liquid.

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// splashHash runs enough liquid for the workers to share, among all that acts on one.
func splashHash(t *testing.T, workers int) string {
	game := ecs.NewECS(donburi.NewWorld())
	world := game.World
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980), Workers: workers, OnError: func(err error) { t.Error(err) }})
	tank, _ := physics.Chain(physics.V(0, -400), physics.V(0, 0), physics.V(600, 0), physics.V(700, -400))
	archetypes.Ground(tank).Spawn(world, 0, 0)
	water := archetypes.Liquid(physics.Box(600, 120)).Spawn(world, 300, -60).Entity()
	archetypes.Rigid(physics.Box(40, 20), archetypes.Set(components.Rotation, 0.3)).Spawn(world, 100, -140)
	archetypes.Player(physics.Box(12, 24), archetypes.Set(components.Velocity, physics.V(0, 300))).Spawn(world, 200, -135)
	archetypes.Platform(physics.Box(80, 1), archetypes.Set(components.AngularVelocity, 8)).Spawn(world, 300, -125)
	archetypes.Trigger(physics.Circle(50), archetypes.Set(components.Attractor, components.AttractorData{Strength: 1e5})).Spawn(world, 500, -150)
	for tick := range 45 {
		systems.Pour(world, water, physics.Circle(10), physics.At(400, -160), physics.V(50, 300))
		systems.Drain(world, donburi.Null, physics.Circle(8), physics.At(30, -10))
		if tick == 15 { // Until now the particles are alike, which has a kernel of its own.
			oil := components.LiquidData{Density: 1, Viscosity: 900, ParticleSize: 10}
			archetypes.Liquid(physics.Circle(30), archetypes.Set(components.Liquid, oil)).Spawn(world, 560, -160)
			systems.Explode(world, systems.Explosion{Center: physics.V(450, -60), Radius: 50, Impulse: 5000})
		}
		game.Update()
	}
	return fmt.Sprintf("%016x", systems.Hash(world))
}

func TestALiquidGivesTheSameBitsOnEveryMachineAndWorkerCount(t *testing.T) {
	const path = "testdata/liquid_hash.txt"
	if *update {
		if err := os.WriteFile(path, []byte(splashHash(t, 1)+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, workers := range []int{1, 3} {
		if got := splashHash(t, workers); got != strings.TrimSpace(string(want)) {
			t.Errorf("with %d workers the hash is %s, but %s was recorded. If the simulation was meant to change: go test ./systems -run SameBits -update", workers, got, want)
		}
	}
}
