package render

// Soft bodies and cords.

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestASoftBodyAtRestLooksLikeARigidOne(t *testing.T) {
	art := ebiten.NewImage(100, 100).SubImage(image.Rect(20, 10, 100, 50)).(*ebiten.Image)
	shape, turned := physics.Box(60, 30).Offset(8, 3), archetypes.Set(components.Rotation, 0.4)
	sprite := archetypes.Set(Sprite, SpriteData{Image: art, Clip: true, FlipX: true, Offset: physics.V(-5, 2)})
	game := installed(systems.Config{})
	archetypes.Soft(shape, turned, sprite).Spawn(game.World, 100, 100)
	archetypes.Rigid(shape, turned, sprite).Spawn(game.World, 300, 100)
	game.Update()
	drawn := drawOn640(&Renderer{}, game.World, Camera{}, 1)
	for _, at := range []physics.Vec2{{X: 1}, {X: 25, Y: 20}, {X: -12, Y: -10}} {
		drawn.shows(t, 100+at.X, 100+at.Y, art, drawn.at(300+at.X, 100+at.Y).texel)
	}
	if got := drawn.covered(); math.Abs(got-2*shape.Area()) > 0.1 {
		t.Errorf("the two cover %g, want %g", got, 2*shape.Area())
	}
}

func TestTheImageStretchesWithASoftBody(t *testing.T) {
	art, game := ebiten.NewImage(100, 20), installed(systems.Config{})
	bar := archetypes.Soft(physics.Box(100, 20), archetypes.Set(Sprite, SpriteData{Image: art})).Spawn(game.World, 200, 100)
	archetypes.Pin(bar.Entity(), donburi.Null, physics.V(160, 100)).Spawn(game.World)
	pulled := archetypes.Pin(bar.Entity(), donburi.Null, physics.V(240, 100)).Spawn(game.World)
	game.Update()
	components.Pin.Get(pulled).Anchor.X = 270
	for range 60 {
		game.Update()
	}
	drawn := drawOn640(&Renderer{}, game.World, Camera{}, 1)
	drawn.shows(t, 160, 100, art, physics.V(10, 10))
	drawn.shows(t, 270, 100, art, physics.V(90, 10))
}

func TestACordRepeatsItsImageAndShowsItsCut(t *testing.T) {
	art, game := ebiten.NewImage(30, 20), installed(systems.Config{})
	archetypes.Cord(donburi.Null, donburi.Null, physics.V(100, 50), physics.V(300, 50)).WithThickness(10).Spawn(game.World, archetypes.Set(Sprite, SpriteData{Image: art}))
	game.Update()
	drawn := drawOn640(&Renderer{}, game.World, Camera{}, 1)
	drawn.shows(t, 295, 52, art, physics.V(20, 14))
	drawn.shows(t, 200, 46, art, physics.V(-170, 2))
	if got := drawn.covered(); math.Abs(got-2000) > 0.1 {
		t.Errorf("it covers %g, want 2000", got)
	}

	systems.CutCords(game.World, physics.V(205, 0), physics.V(205, 100), systems.Filter{}, nil)
	systems.Configure(game.World, systems.Config{Gravity: physics.V(0, 980)})
	for range 20 {
		game.Update()
	}
	if got := drawOn640(&Renderer{}, game.World, Camera{}, 1).covered(); math.Abs(got-2000) > 100 {
		t.Errorf("its two pieces cover %g, want 2000", got)
	}
}

func TestSoftBodiesAndCordsAreCulledAndInterpolated(t *testing.T) {
	game, plain := installed(systems.Config{}), archetypes.Set(Sprite, SpriteData{})
	archetypes.Soft(physics.Box(20, 20), plain, archetypes.Set(components.Velocity, physics.V(6000, 0))).Spawn(game.World, 100, 100)
	archetypes.Cord(donburi.Null, donburi.Null, physics.V(0, 900), physics.V(100, 900)).Spawn(game.World, plain)
	game.Update()
	r := &Renderer{}
	if drawn := drawOn640(r, game.World, Camera{}, 0.5); drawn.at(151, 102).image != white() || math.Abs(drawn.covered()-400) > 0.1 {
		t.Errorf("half way through the tick, pixel (151, 102) shows %v and %g is covered", drawn.at(151, 102), drawn.covered())
	}
}
