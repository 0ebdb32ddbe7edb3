package gallery

// Soft bodies to jump on, drag, flatten, dent and tear.

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

const (
	kitchenFloor          = 480
	pressX                = 800
	pressRest, pressDepth = 230, kitchenFloor - 46 // of its centre
	mostJellies           = 5
)

// face tags a soft body that has eyes.
var face = donburi.NewTag("Face")

// checks is a chequered texture, which shows how a body is stretched.
var checks = sync.OnceValue(func() *ebiten.Image {
	return pattern(32, 32, func(x, y int) bool { return (x/16+y/16)%2 == 0 })
})

// pattern returns a white image that is grey where a function says so. A sprite's Color tints it.
func pattern(width, height int, dark func(x, y int) bool) *ebiten.Image {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		color := paint.Color(0xffffffff)
		if dark(i%width, i/width) {
			color = 0xc0c0c0ff
		}
		pixels.Set(i%width, i/width, color)
	}
	return ebiten.NewImageFromImage(pixels)
}

func chequered(color paint.Color) archetypes.Option {
	return archetypes.Set(render.Sprite, render.SpriteData{Image: checks(), Color: color, Size: xy(24, 24), Repeat: true, Smooth: true})
}

type kitchen struct {
	*scene.Stage
	hero, press, ball, clay, strap *donburi.Entry
	mesh                           systems.Mesh
}

func jellyScene() scene.Scene {
	return scene.Scene{
		Name: "jelly", About: "Soft bodies squash and spring back, clay keeps its dents, and a strap tears",
		Keys: []scene.Key{
			{Name: "Left, Right, Space", Does: "run and jump"}, {Name: "Down", Does: "lower the press"}, {Name: "Up", Does: "drop a jelly"},
		},
		Config: systems.Config{Gravity: xy(0, 980)},
		Keep:   []systems.Kept{systems.Keep("face", face)},
		Build:  func(s *scene.Stage) { newKitchen(s) },
	}
}

func newKitchen(s *scene.Stage) *kitchen {
	k := &kitchen{Stage: s}
	archetypes.Ground(scene.Must(physics.Outline(
		xy(-60, -300), xy(0, -300), xy(0, kitchenFloor), xy(960, kitchenFloor), xy(960, -300), xy(1020, -300), xy(1020, 600), xy(-60, 600),
	))).Spawn(s.World, 0, 0)
	archetypes.Soft(physics.RoundedBox(280, 70, 12), archetypes.Elasticity(4, 0), chequered(paint.Coral), scene.Named("mattress")).Spawn(s.World, 170, kitchenFloor-35)
	k.hero = archetypes.Player(physics.Capsule(22, 40), density(4), scene.Named("player"), scene.Colored(paint.Cream)).Spawn(s.World, 110, 240)

	k.press = archetypes.Platform(physics.Box(310, 40), scene.Named("press")).Spawn(s.World, pressX, pressRest)
	k.ball = archetypes.Soft(physics.Circle(36), archetypes.Elasticity(5, 0), archetypes.Tag(face), chequered(paint.Mint), scene.Named("ball")).Spawn(s.World, pressX, 330)
	k.clay = archetypes.Soft(physics.Box(60, 60), archetypes.Yield(0.15), chequered(paint.Amber), scene.Named("clay")).Spawn(s.World, 540, kitchenFloor-30)

	// The strap bears its weight at rest, and tears when that is pulled.
	archetypes.Ground(physics.Box(90, 14)).Spawn(s.World, 540, 103)
	k.strap = archetypes.Soft(physics.Box(36, 100), archetypes.Tear(0.8), chequered(paint.Violet), scene.Named("strap")).Spawn(s.World, 540, 160)
	weight := archetypes.Rigid(physics.Box(50, 36), density(2), scene.Named("weight"), scene.Colored(paint.Steel)).Spawn(s.World, 540, 228)
	for _, x := range []float64{522, 534, 546, 558} {
		archetypes.Pin(k.strap.Entity(), donburi.Null, xy(x, 110)).Spawn(s.World)
		archetypes.Pin(k.strap.Entity(), weight.Entity(), xy(x, 210)).Spawn(s.World)
	}
	systems.Refresh(s.World) // gives the soft bodies their meshes, for the first frame

	s.Control, s.DrawBack, s.DrawFront, s.Status = k.control, k.drawBack, k.drawFaces, k.status
	s.Autoplay = func() scene.Input {
		beat := s.Ticks % 360
		return scene.Input{Buttons: when(beat > 60 && beat < 170, scene.Down) | when(beat%120 == 20, scene.Up) | when(beat%60 > 30, scene.Space)}
	}
	return k
}

func (k *kitchen) control() {
	hero := components.Character.Get(k.hero)
	hero.Move, hero.Jump = k.Move(), k.Held(scene.Space)

	goal := float64(pressRest)
	if k.Held(scene.Down) {
		goal = pressDepth
	}
	components.Velocity.Get(k.press).Y = clamp((goal-position(k.press).Y)/systems.TickDuration(k.World), -300, 200)

	if count := len(slices.Collect(k.All(face))); k.Pressed(scene.Up) && count <= mostJellies {
		k.dropJelly(count)
	}
}

func (k *kitchen) dropJelly(number int) {
	var star []physics.Vec2
	for i := range 10 {
		star = append(star, heading(math.Pi*float64(i)/5).Scale(44-18*float64(i%2)))
	}
	shapes := [...]physics.Shape{physics.Circle(28), scene.Must(physics.Outline(star...)), physics.RoundedBox(64, 48, 10)}
	archetypes.Soft(shapes[number%len(shapes)], archetypes.Elasticity(6, 0), archetypes.Tag(face), chequered(paint.Bright(number+1)), scene.Named("jelly")).
		Spawn(k.World, 220+float64(number*67%200), 60)
}

func (k *kitchen) status() string {
	systems.ReadMesh(k.World, k.ball.Entity(), 1, &k.mesh)
	return fmt.Sprintf("the green ball has %.0f%% of its area", 100*k.mesh.Area()/components.Soft.Get(k.ball).Shape.Area())
}

func (k *kitchen) drawBack(c *paint.Canvas) {
	drawHills(c)
	c.Line(xy(pressX, 0), k.Pose(k.press).Position, 24, paint.Slate)
}

func (k *kitchen) drawFaces(c *paint.Canvas) {
	for entry := range k.All(face) {
		if !systems.ReadMesh(k.World, entry.Entity(), k.Fraction, &k.mesh) {
			continue
		}
		for _, eye := range [...]physics.Vec2{{X: -9, Y: -6}, {X: 9, Y: -6}} {
			c.Circle(k.mesh.ToWorld(eye), 5.5, paint.Cream)
			c.Circle(k.mesh.ToWorld(eye), 2.8, paint.Night)
		}
		c.Path(2, paint.Night, k.mesh.ToWorld(xy(-7, 7)), k.mesh.ToWorld(xy(-3, 10)), k.mesh.ToWorld(xy(3, 10)), k.mesh.ToWorld(xy(7, 7)))
	}
}
