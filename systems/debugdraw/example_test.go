package debugdraw_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/debugdraw"
)

type window struct{ game *ecs.ECS }

func (w window) Update() error              { w.game.Update(); return nil }
func (w window) Draw(screen *ebiten.Image)  { w.game.Draw(screen) }
func (w window) Layout(int, int) (int, int) { return 640, 480 }

// A whole game with no art: the overlay draws it. It opens a window.
func Example() {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: physics.Vec2{Y: 980}})
	archetypes.Ground(physics.Box(640, 20)).Spawn(game.World, 320, 470)
	for i := range 10 {
		archetypes.Rigid(physics.Box(32, 32)).Spawn(game.World, float64(280+7*i), float64(400-40*i))
	}

	overlay := &debugdraw.Renderer{Show: debugdraw.Default | debugdraw.Velocities}
	game.AddRenderer(ecs.LayerDefault, overlay.Draw)

	if err := ebiten.RunGame(window{game}); err != nil {
		log.Fatal(err)
	}
}

// Keep a point in the middle of a 640×480 screen, and find what the mouse is over.
func ExampleCamera() {
	hero := physics.Vec2{X: 1000, Y: 300}
	camera := debugdraw.Camera{Zoom: 2}
	camera.Position = hero.Sub(camera.ToWorld(physics.Vec2{X: 320, Y: 240}))

	fmt.Println(camera.ToScreen(hero))
	fmt.Println(camera.ToWorld(physics.Vec2{X: 0, Y: 480}))
	// Output:
	// {320 240}
	// {840 420}
}
