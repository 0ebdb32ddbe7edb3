package debugdraw

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestALiquidIsADotForEachParticleInTheColorOfItsState(t *testing.T) {
	game := newGame()
	archetypes.Ground(must(physics.Chain(xy(100, 0), xy(100, 200), xy(140, 200), xy(140, 0)))).Spawn(game.World, 0, 0)
	water := archetypes.Liquid(physics.Box(40, 24), archetypes.Set(components.Velocity, xy(0, 600))).Spawn(game.World, 120, 100)
	shows := func(what string, offset physics.Vec2, color ink) {
		t.Helper()
		m, drops := drawn(&Renderer{Show: All &^ Stats}, game), systems.Drops(game.World, water.Entity(), nil)
		if len(drops) != 15 {
			t.Fatalf("there are %d drops", len(drops))
		}
		for _, d := range drops {
			expect(t, m, what, d.Position.Add(offset), color, true)
		}
	}
	shows("a drop", xy(1, 0.5), waterInk)
	shows("its velocity", xy(0.1, 9), velocityInk)
	expect(t, drawn(&Renderer{Show: Bounds}, game), "the bounds", xy(120, 88.5), boundsInk, true)
	for range 600 {
		game.Update()
	}
	shows("a sleeping drop", xy(1, 0.5), asleepInk)
	water.AddComponent(components.Disabled)
	shows("a disabled drop", xy(1, 0.5), absentInk)
}
