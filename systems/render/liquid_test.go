package render

// The outline that a liquid is drawn with.

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestALiquidCoversItsAreaOnceAtAnyZoom(t *testing.T) {
	world := installed(systems.Config{}).World
	archetypes.Liquid(physics.Circle(100), archetypes.Set(Sprite, SpriteData{})).Spawn(world, 5e6, -3e6)
	for _, zoom := range []float64{0.15, 0.5, 1, 2.2} {
		drawn := drawOn640(&Renderer{}, world, Camera{Screen: physics.V(640, 480), Center: physics.V(5e6, -3e6), Zoom: zoom}, 1)
		if got, want := drawn.covered(), math.Pi*100*100*zoom*zoom; math.Abs(got/want-1) > 0.05 || drawn.calls != 1 {
			t.Errorf("at a zoom of %g, %d calls cover %g, want %g", zoom, drawn.calls, got, want)
		}
	}
	for _, zoom := range []float64{1e-9, 1e9} {
		if drawn := drawOn640(&Renderer{}, world, Camera{Screen: physics.V(640, 480), Center: physics.V(5e6, -3e6), Zoom: zoom}, 1); (drawn.at(300, 200).image != nil) != (zoom > 1) {
			t.Errorf("at a zoom of %g it draws %d triangles", zoom, len(drawn.triangles))
		}
	}
	if drawn := drawOn640(&Renderer{}, world, Camera{}, 1); drawn.calls != 0 {
		t.Error("it is drawn out of view")
	}
}

func TestALiquidAtRestIsDrawnLevelAndWithNoHoles(t *testing.T) {
	game := installed(systems.Config{Gravity: physics.V(0, 980)})
	tank, _ := physics.Chain(physics.V(100, 0), physics.V(100, 400), physics.V(260, 400), physics.V(260, 0))
	archetypes.Ground(tank).Spawn(game.World, 0, 0)
	art := ebiten.NewImage(16, 16)
	archetypes.Liquid(physics.Box(80, 160), archetypes.Set(Sprite, SpriteData{Image: art, Smooth: true})).Spawn(game.World, 140, 320)
	for range 400 {
		game.Update()
	}
	var r Renderer
	drawn := drawOn640(&r, game.World, Camera{}, 1)
	for x := 105.5; x < 255; x += 3 {
		for y := 300.5; y < 396; y += 2 {
			if wet := drawn.at(x, y).image != nil; math.Abs(y-320) > 5 && wet != (y > 320) {
				t.Fatalf("at (%g, %g), drawn is %v", x, y, wet)
			}
		}
	}
	drawn.shows(t, 150, 350, art, physics.V(18, 38))
	screen := &canvas{area: image.Rect(0, 0, 640, 480)}
	if n := testing.AllocsPerRun(5, func() {
		screen.triangles = screen.triangles[:0]
		r.draw(screen, game.World, Camera{}, 1)
	}); n > 0 {
		t.Errorf("a frame allocates %g times", n)
	}
}

func TestASingleDropIsDrawnRoundAndBetweenTwoTicks(t *testing.T) {
	game := installed(systems.Config{})
	archetypes.Liquid(physics.Circle(1), archetypes.Set(Sprite, SpriteData{}), archetypes.Set(components.Velocity, physics.V(1200, 0))).Spawn(game.World, 10, 20)
	game.Update()
	for _, fraction := range []float64{0, 0.3, 1} {
		drawn := drawOn640(&Renderer{}, game.World, Camera{Screen: physics.V(640, 480), Center: physics.V(32, 24), Zoom: 10}, fraction)
		for angle := range 12 {
			for _, radius := range []float64{30, 45} {
				at := physics.V(100+200*fraction, 200).Add(physics.V(radius, 0).Rotate(float64(angle)))
				if wet := drawn.at(at.X, at.Y).image != nil; wet != (radius < 40) {
					t.Errorf("at the fraction %g, %g from its centre, drawn is %v", fraction, radius, wet)
				}
			}
		}
	}
}
