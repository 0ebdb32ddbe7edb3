package render

// Where sprites are drawn, in what order and at what cost.

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func spawnSprite(world donburi.World, x, y float64, sprite SpriteData, options ...archetypes.Option) *donburi.Entry {
	return archetypes.Archetype{}.With(archetypes.Set(Sprite, sprite)).With(options...).Spawn(world, x, y)
}

func TestASpriteShowsTheRightPointOfItsImage(t *testing.T) {
	art := ebiten.NewImage(100, 100).SubImage(image.Rect(40, 10, 80, 30)).(*ebiten.Image) // its middle is (60, 20)
	for name, c := range map[string]struct {
		sprite SpriteData
		angle  float64
		want   physics.Vec2 // at 8 to the right of the entity and 4 below it
		area   float64
	}{
		"plain":       {SpriteData{}, 0, physics.V(68, 24), 800},
		"turned":      {SpriteData{}, math.Pi / 2, physics.V(64, 12), 800},
		"stretched":   {SpriteData{Size: physics.V(80, 10)}, 0, physics.V(64, 28), 800},
		"only width":  {SpriteData{Size: physics.V(80, 0)}, 0, physics.V(64, 22), 3200},
		"only height": {SpriteData{Size: physics.V(0, 10)}, 0, physics.V(76, 28), 200},
		"offset":      {SpriteData{Offset: physics.V(5, 1)}, 0, physics.V(63, 23), 800},
		"mirrored":    {SpriteData{Offset: physics.V(5, 1), FlipX: true}, 0, physics.V(47, 23), 800},
		"upside down": {SpriteData{Offset: physics.V(5, 1), FlipY: true}, 0, physics.V(63, 15), 800},
	} {
		t.Run(name, func(t *testing.T) {
			world := donburi.NewWorld() // a world with no physics can be drawn too
			c.sprite.Image = art
			spawnSprite(world, 100, 200, c.sprite, archetypes.Set(components.Rotation, c.angle))
			drawn := drawOn640(&Renderer{}, world, Camera{}, 1)
			drawn.shows(t, 108, 204, art, c.want)
			if got := drawn.covered(); math.Abs(got-c.area) > 0.01 {
				t.Errorf("it covers %g, want %g", got, c.area)
			}
		})
	}
}

func TestASpriteWithNoImageOrWithClipCoversItsShape(t *testing.T) {
	art := ebiten.NewImage(200, 200)
	bent, err := physics.Compound(physics.Box(40, 10), physics.Box(10, 30).Offset(15, 20))
	if err != nil {
		t.Fatal(err)
	}
	for _, shape := range []physics.Shape{physics.Circle(30), physics.Box(40, 20), physics.Capsule(60, 20), physics.RoundedBox(50, 40, 8), bent} {
		for _, sprite := range []SpriteData{{}, {Image: art, Clip: true}, {Image: art, Repeat: true}} {
			world := donburi.NewWorld()
			spawnSprite(world, 100, 100, sprite, archetypes.Set(components.Shape, shape))
			drawn := drawOn640(&Renderer{}, world, Camera{Zoom: 2}, 1)
			if got, want := drawn.covered(), 4*shape.Area(); math.Abs(got/want-1) > 0.01 {
				t.Errorf("%v covers %g, want %g", shape, got, want)
			}
			if sprite.Image != nil {
				drawn.shows(t, 206, 202, art, physics.V(103, 101))
			}
		}
	}
}

func TestASpriteIsDrawnBetweenTwoTicks(t *testing.T) {
	game, art := installed(systems.Config{}), ebiten.NewImage(10, 10)
	spawnSprite(game.World, 100, 100, SpriteData{Image: art}, archetypes.Set(components.Velocity, physics.V(6000, 0)))
	game.Update()
	for _, fraction := range []float64{0, 0.25, 1} {
		drawOn640(&Renderer{}, game.World, Camera{}, fraction).shows(t, 100+100*fraction, 101, art, physics.V(5, 6))
	}
}

func TestSpritesAreOrderedByZWhateverHappensToTheirEntities(t *testing.T) {
	world, size := donburi.NewWorld(), physics.V(10, 10)
	red, halfBlue := color.RGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 51}
	first := spawnSprite(world, 50, 50, SpriteData{Size: size, Color: red})
	spawnSprite(world, 50, 50, SpriteData{Size: size, Color: halfBlue})
	expect := func(when string, want tint) {
		if got := drawOn640(&Renderer{}, world, Camera{}, 1).at(51, 50).color; got != want {
			t.Errorf("%s: the top colour is %v, want %v", when, got, want)
		}
	}
	expect("at first", tint{0, 0, 0.2, 0.2})
	first.AddComponent(components.Rotation)
	expect("after the first gains a component", tint{0, 0, 0.2, 0.2})
	Sprite.Get(first).Z = 1
	expect("with a higher Z", tint{1, 0, 0, 1})
	Sprite.Get(first).Hidden = true
	expect("hidden", tint{0, 0, 0.2, 0.2})
}

func TestThePictureIsScaledToThePartOfAnImageThatItIsDrawnOn(t *testing.T) {
	world, art := donburi.NewWorld(), ebiten.NewImage(10, 10)
	spawnSprite(world, 1010, 500, SpriteData{Image: art})
	drawn := &canvas{area: image.Rect(400, 100, 800, 300)}
	(&Renderer{}).draw(drawn, world, Camera{Center: physics.V(1000, 500), Zoom: 3, Screen: physics.V(200, 100)}, 1)
	drawn.shows(t, 600+6*10, 200+6, art, physics.V(5, 6))
}

func TestSpritesAreCulledAndBatchedWithNoAllocation(t *testing.T) {
	world, art, r := donburi.NewWorld(), ebiten.NewImage(10, 10), &Renderer{}
	for i := range 1000 {
		spawnSprite(world, float64(20*i+10), 100, SpriteData{Image: art})
	}
	drawn := drawOn640(r, world, Camera{}, 1)
	if len(drawn.triangles) != 2*32 || drawn.calls != 1 {
		t.Errorf("%d triangles in %d calls, want 64 in 1", len(drawn.triangles), drawn.calls)
	}
	if got := testing.AllocsPerRun(5, func() {
		drawn.triangles = drawn.triangles[:0]
		r.draw(drawn, world, Camera{}, 1)
	}); got > 0 {
		t.Errorf("a frame allocates %g times", got)
	}
}

func TestASpriteWithABadValueIsLeftOutAndTheRestAreDrawn(t *testing.T) {
	world, art := donburi.NewWorld(), ebiten.NewImage(10, 10)
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		spawnSprite(world, bad, 50, SpriteData{Image: art})
		spawnSprite(world, 50, 50, SpriteData{Image: art}, archetypes.Set(components.Rotation, bad))
		spawnSprite(world, 50, 50, SpriteData{Image: art, Size: physics.V(bad, 1)})
		spawnSprite(world, 50, 50, SpriteData{Image: art, Offset: physics.V(0, bad)})
		spawnSprite(world, 50, 50, SpriteData{}, archetypes.Set(components.Shape, physics.Circle(bad)))
	}
	world.Create(Sprite) // it has no Position
	Sprite.Set(spawnSprite(world, 50, 50, SpriteData{}), nil)
	spawnSprite(world, 50, 50, SpriteData{Image: art})
	if got := drawOn640(&Renderer{}, world, Camera{}, 1).covered(); got != 100 {
		t.Errorf("the sprites cover %g, want the good one's 100", got)
	}
}
