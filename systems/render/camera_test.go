package render

// Converting, following, zooming and keeping within bounds.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func expectPoint(t *testing.T, what string, got, want physics.Vec2) {
	t.Helper()
	if !(got.Distance(want) < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTheCameraConvertsFitsAndZoomsAboutAPixel(t *testing.T) {
	expectPoint(t, "a pixel of the zero camera", Camera{}.ToWorld(physics.V(3, 4)), physics.V(3, 4))
	camera := Camera{Screen: physics.V(640, 480)}
	camera.Fit(physics.Bounds{Min: physics.V(100, 100), Max: physics.V(420, 200)})
	expectPoint(t, "the area's corner", camera.ToScreen(physics.V(100, 100)), physics.V(0, 140))
	expectPoint(t, "the view's corner", camera.View().Max, physics.V(420, 270))
	camera.ZoomAt(physics.V(0, 140), 2)
	for _, bad := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		camera.ZoomAt(physics.V(9, 9), bad)
	}
	expectPoint(t, "the point 40 pixels on", camera.ToWorld(physics.V(40, 140)), physics.V(110, 100))
}

func TestTheCameraLagsAlikeAtAnyFrameRate(t *testing.T) {
	world := donburi.NewWorld()
	target := spawnSprite(world, 90, 0, SpriteData{}).Entity()
	for _, frames := range []int{1, 30, 144} {
		camera := Camera{Target: target, Lead: physics.V(10, 0), Lag: 0.5}
		for range frames {
			camera.Follow(world, 1, 1/float64(frames))
		}
		expectPoint(t, "the centre after two lags", camera.Center, physics.V(100-100/(math.E*math.E), 0))
	}
}

func TestTheCameraKeepsWithinItsBoundsAndCentresOnesTooSmall(t *testing.T) {
	world := donburi.NewWorld()
	target := spawnSprite(world, 0, 0, SpriteData{})
	camera := Camera{Screen: physics.V(400, 400), Zoom: 2, Target: target.Entity(), Bounds: physics.Bounds{Max: physics.V(1000, 150)}}
	for x, want := range map[float64]float64{-500: 100, 400: 400, 950: 900} {
		components.Position.SetValue(target, physics.V(x, 999))
		camera.Follow(world, 1, 0)
		expectPoint(t, "the centre", camera.Center, physics.V(want, 75))
	}
}

func TestTheCameraStaysPutWithoutAGoodTarget(t *testing.T) {
	world, other := donburi.NewWorld(), donburi.NewWorld()
	removed := spawnSprite(world, 1, 1, SpriteData{}).Entity()
	world.Remove(removed)
	lost := spawnSprite(world, math.NaN(), 0, SpriteData{}).Entity()
	unplaced := world.Create(Sprite)
	foreign := other.CreateMany(1000, Sprite)[999]
	for _, target := range []donburi.Entity{donburi.Null, removed, lost, unplaced, foreign} {
		camera := Camera{Center: physics.V(5, 6), Target: target}
		camera.Follow(world, 1, 1)
		expectPoint(t, "the centre", camera.Center, physics.V(5, 6))
	}
}
