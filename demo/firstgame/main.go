package main

import (
	"embed"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

//go:embed assets
var assets embed.FS

func main() {
	game := ecs.NewECS(donburi.NewWorld())
	player := func(o *tiled.Object, _ archetypes.Archetype) archetypes.Archetype { return archetypes.Player(o.Shape) }
	level, err := tiled.Load(game.World, assets, "assets/level.tmx", tiled.Options{Archetypes: map[string]tiled.Maker{"player": player}})
	if err != nil {
		log.Fatal(err)
	}
	hero := level.Entity(level.Find("player"))
	game.AddSystem(render.Steer(hero))
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	camera := render.Camera{Target: hero, Zoom: 3, Lag: 0.15, Bounds: level.Bounds}
	art := render.Renderer{Levels: []*tiled.Level{level}, Files: assets}
	if err := render.Run(&render.Game{ECS: game, Camera: camera, Renderer: art}); err != nil {
		log.Fatal(err)
	}
}
