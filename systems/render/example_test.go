package render_test

import (
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

// A crate falls on green ground. It opens a window.
func Example() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	wood, _, err := ebitenutil.NewImageFromFile("crate.png")
	if err != nil {
		log.Fatal(err)
	}
	crate := render.SpriteData{Image: wood, Size: physics.V(32, 32)}
	grass := render.SpriteData{Color: color.RGBA{G: 160, A: 255}}
	archetypes.Rigid(physics.Box(32, 32), archetypes.Set(render.Sprite, crate)).Spawn(game.World, 480, 100)
	archetypes.Ground(physics.Box(960, 40), archetypes.Set(render.Sprite, grass)).Spawn(game.World, 480, 520)

	if err := render.Run(&render.Game{ECS: game}); err != nil {
		log.Fatal(err)
	}
}

// An LDtk project with its art, and a line of text over it. It opens a window.
func Example_level() {
	game, assets := ecs.NewECS(donburi.NewWorld()), os.DirFS("assets")
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})

	level, err := ldtk.Load(game.World, assets, "world.ldtk", ldtk.Options{})
	if err != nil {
		log.Fatal(err)
	}
	view := &render.Game{ECS: game}
	view.Renderer = render.Renderer{Levels: []*ldtk.Level{level}, Files: assets, Foreground: []string{"Roofs"}}

	game.AddRenderer(ecs.LayerDefault, func(_ *ecs.ECS, screen *ebiten.Image) {
		ebitenutil.DebugPrint(screen, fmt.Sprint("the mouse is over ", view.Cursor()))
	})
	if err := render.Run(view); err != nil {
		log.Fatal(err)
	}
}

// The camera follows the hero, but stops at the left edge of the level.
func ExampleCamera() {
	world := donburi.NewWorld()
	hero := archetypes.Player(physics.Box(16, 32)).Spawn(world, 50, 400)

	camera := render.Camera{
		Screen: physics.V(960, 540), Zoom: 2,
		Target: hero.Entity(), Bounds: physics.Bounds{Max: physics.V(2000, 1000)},
	}
	camera.Follow(world, 1, 1.0/60)
	fmt.Println(camera.ToScreen(physics.V(50, 400)), camera.ToWorld(physics.V(960, 0)))
	// Output: {100 270} {480 265}
}

// ownGame is an ebiten.Game that uses the pieces without Run.
type ownGame struct {
	ecs       *ecs.ECS
	camera    render.Camera
	renderer  render.Renderer
	inspector render.Inspector
}

func (g *ownGame) Update() error {
	x, y := ebiten.CursorPosition()
	if g.inspector.Update(g.ecs.World, g.camera, physics.V(float64(x), float64(y))) {
		g.ecs.Update()
	}
	g.camera.Follow(g.ecs.World, 1, 1.0/60)
	return nil
}

func (g *ownGame) Draw(screen *ebiten.Image) {
	g.renderer.Draw(screen, g.ecs.World, g.camera, 1)
	g.inspector.Draw(screen, g.ecs, g.camera, 1)
}

func (g *ownGame) Layout(int, int) (int, int) { return 640, 480 }

// A game with its own loop. It opens a window.
func Example_ownLoop() {
	game := &ownGame{ecs: ecs.NewECS(donburi.NewWorld()), camera: render.Camera{Screen: physics.V(640, 480)}}
	systems.Install(game.ecs, systems.Config{})
	archetypes.Rigid(physics.Circle(20), archetypes.Tag(render.Sprite)).Spawn(game.ecs.World, 0, 0)
	if err := ebiten.RunGame(game); err != nil {
		log.Fatal(err)
	}
}

// A crate cannot sleep while the one beneath it has the NeverSleep tag.
func Example_whyAwake() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(200, 20)).Spawn(game.World, 0, 10)
	lower := archetypes.Rigid(physics.Box(20, 20), archetypes.Tag(components.NeverSleep)).Spawn(game.World, 0, -10)
	upper := archetypes.Rigid(physics.Box(20, 20)).Spawn(game.World, 0, -30)
	for range 120 {
		game.Update()
	}
	why := systems.WhyAwake(game.World, upper.Entity())
	fmt.Println(why.Reason, why.Cause == lower.Entity(), why.Island)
	// Output: tagged NeverSleep true 2
}
