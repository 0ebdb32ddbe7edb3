package render

// What is left after a cut shows its own part of the image.

import (
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestEachPieceOfACutEntityShowsItsOwnPartOfTheImage(t *testing.T) {
	art := ebiten.NewImage(80, 20)
	grid, _ := components.ParseTileGrid(20, 20, nil, "####")
	for name, kind := range map[string]archetypes.Archetype{"a shape": archetypes.Ground(physics.Box(80, 20).Offset(40, 10)), "tiles": archetypes.Tiles(grid)} {
		t.Run(name, func(t *testing.T) {
			world := installed(systems.Config{}).World
			kind.With(archetypes.Set(Sprite, SpriteData{Image: art, Offset: physics.V(40, 10)}),
				archetypes.Tag(components.Destructible), archetypes.Set(components.Debris, components.DebrisData{Fall: true})).Spawn(world, 100, 100)
			cuts := systems.Carve(world, physics.Box(10, 40), physics.At(155, 110), systems.Filter{}, nil)
			components.Position.SetValue(world.Entry(cuts[0].Pieces[0]), physics.V(100, 200))
			drawn := drawOn640(&Renderer{}, world, Camera{}, 1)
			drawn.shows(t, 145, 104, art, physics.V(45, 4))
			drawn.shows(t, 170, 204, art, physics.V(70, 4))
			if got := drawn.covered(); math.Abs(got-1400) > 0.01 {
				t.Errorf("it covers %g, want 1400", got)
			}
		})
	}
}
