package render_test

import (
	"image/color"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

func Example_liquid() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.V(0, 980)})
	basin, _ := physics.Chain(physics.V(100, 100), physics.V(150, 400), physics.V(490, 400), physics.V(540, 100))
	archetypes.Ground(basin, archetypes.Tag(render.Sprite)).Spawn(game.World, 0, 0)

	look := render.SpriteData{Color: color.NRGBA{R: 90, G: 190, B: 240, A: 160}, Smooth: true}
	archetypes.Liquid(physics.Box(200, 100), archetypes.Set(render.Sprite, look)).Spawn(game.World, 320, 240)

	if err := render.Run(&render.Game{ECS: game}); err != nil {
		log.Fatal(err)
	}
}
