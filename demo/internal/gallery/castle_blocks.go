package gallery

// How the castle's blocks are stacked.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

var crown = donburi.NewComponentType[bool]().SetName("Crown")

// stuff is what a block is made of.
type stuff struct {
	name              string
	color             paint.Color
	density, strength float64
}

func buildCastle(world donburi.World) {
	stone, wood := stuff{"stone", paint.Mist, 1.5, 1.6e6}, stuff{"wood", paint.Amber, 0.7, 5e5}
	glass, gold := stuff{"glass", paint.Sky, 0.7, 1.5e5}, stuff{"crown", paint.Gold, 1, 1.2e5}
	// stand puts a shape with its foot on the level y, and returns the level of its top.
	stand := func(s stuff, shape physics.Shape, x, y float64, options ...archetypes.Option) float64 {
		bounds := shape.Bounds(physics.Pose{})
		archetypes.Rigid(shape, archetypes.Set(components.Density, s.density),
			archetypes.Set(components.Breakable, components.BreakableData{Impulse: s.strength}),
			scene.Named(s.name), scene.Colored(s.color)).With(options...).Spawn(world, x, y-bounds.Max.Y)
		return y - bounds.Size().Y
	}
	storey := func(posts, beam stuff, x, y, width float64) float64 {
		stand(posts, physics.Box(16, 64), x-width/2+12, y)
		return stand(beam, physics.Box(width, 14), x, stand(posts, physics.Box(16, 64), x+width/2-12, y))
	}
	points := scene.Must(physics.Outline(xy(-14, 0), xy(-16, -24), xy(-7, -13), xy(0, -26), xy(7, -13), xy(16, -24), xy(14, 0)))
	treasure := archetypes.Set(crown, true)

	for i, x := range []float64{750, 1050} {
		first := storey(stone, stone, x, castleGround, 96)
		top := storey(wood, stone, x, storey(wood, wood, x, first, 88), 96)
		for _, along := range []float64{-38, 0, 38} {
			stand(stone, physics.Box(20, 20), x+along, top)
		}
		stand(gold, points, x, []float64{first, castleGround}[i], treasure)
	}
	hall := storey(stone, wood, 900, castleGround, 180)
	stand(wood, physics.Box(16, 64), 900, castleGround)
	keep := storey(glass, wood, 900, storey(wood, wood, 900, hall, 140), 116)
	stand(gold, points, 900, keep, treasure)
	stand(stuff{"roof", paint.Violet, 0.4, 5e5}, polygon(xy(-54, 0), xy(0, -56), xy(54, 0)), 900, storey(glass, wood, 900, keep, 92))
	for y, row := float64(castleGround), 0; row < 4; row++ {
		y = stand(stone, physics.Box(36-4*float64(row), 28), 640, y)
	}
}
