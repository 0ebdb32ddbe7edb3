// Package render draws a world with Ebitengine, and runs it in a window or a browser.
//
//	hero := archetypes.Player(physics.Box(16, 32), archetypes.Set(render.Sprite, render.SpriteData{Image: art})).Spawn(game.World, 60, 0)
//	err := render.Run(&render.Game{ECS: game, Camera: render.Camera{Target: hero.Entity(), Zoom: 2}})
//
// [Run] puts the pieces together, and each also works alone:
//
//   - Give an entity an image or a colour: [Sprite].
//   - Follow, zoom, and convert between the screen and the world: [Camera].
//   - Draw sprites, and Tiled or LDtk levels, from your own Draw: [Renderer].
//   - Control a hero with the usual keys: [Steer].
//   - Look into a running game, pause it and time its systems: [Inspector].
//   - Open a window for a loop of your own: [Window].
//
// Nothing here changes the simulation. As on the screen, y points down.
package render
