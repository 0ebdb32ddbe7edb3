package gallery

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

// start runs a scene, and fails the test if the engine refuses any of its values.
func start(t *testing.T, sc scene.Scene) *scene.Stage {
	sc.Config.OnError = func(err error) { t.Errorf("%s: %v", sc.Name, err) }
	return sc.Start()
}

// startWith is start for a test that needs what the scene's builder returns.
func startWith[T any](t *testing.T, sc scene.Scene, build func(*scene.Stage) T) (built T) {
	sc.Build = func(s *scene.Stage) { built = build(s) }
	start(t, sc)
	return built
}

func hold(s *scene.Stage, buttons scene.Buttons, ticks int) {
	for range ticks {
		s.Step(scene.Input{Buttons: buttons, Pointer: s.Input.Pointer})
	}
}

func count(s *scene.Stage, component donburi.IComponentType) int {
	return len(slices.Collect(s.All(component)))
}

func TestEverySceneSurvivesRandomInputAndDraws(t *testing.T) {
	for _, sc := range Scenes() {
		s, random := start(t, sc), rand.New(rand.NewPCG(5, 6))
		var canvas paint.Canvas
		for range 40 {
			s.Input.Pointer = s.Camera.ToWorld(xy(paint.Width*random.Float64(), paint.Height*random.Float64()))
			hold(s, scene.Buttons(random.Uint32())&^scene.Drop, 1+random.IntN(30))
			canvas.Reset(1)
			s.Draw(&canvas)
			if len(canvas.Indices) == 0 {
				t.Fatalf("%s drew nothing", sc.Name)
			}
			for _, vertex := range canvas.Vertices {
				if !(math.Abs(float64(vertex.X))+math.Abs(float64(vertex.Y)) < 1e7) {
					t.Fatalf("%s, tick %d: a vertex at (%g, %g)", sc.Name, s.Ticks, vertex.X, vertex.Y)
				}
			}
		}
	}
}
