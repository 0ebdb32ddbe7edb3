package gallery

// A crane whose cord wraps round pegs, with a hammock and a hoist to cut.

import (
	"fmt"
	"math"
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
	yardFloor, craneRail = 490, 80
	trolleySpeed         = 260
	winchSpeed           = 160
	// The winch stops paying out at longestCord, and lets the cord slip above winchPull times the ball's weight.
	shortestCord, longestCord = 50, 700
	winchPull                 = 60
)

// lastPointer holds where the pointer was in the last tick.
var lastPointer = donburi.NewComponentType[physics.Vec2]().SetName("LastPointer")

// strands is the texture of a twisted rope.
var strands = sync.OnceValue(func() *ebiten.Image {
	return pattern(12, 6, func(x, y int) bool { return (x+y)%12 < 5 })
})

func twisted(color paint.Color) archetypes.Option {
	return archetypes.Set(render.Sprite, render.SpriteData{Image: strands(), Color: color, Smooth: true})
}

type crane struct {
	*scene.Stage
	trolley, ball, cord *donburi.Entry
	cut                 []donburi.Entity
}

func craneScene() scene.Scene {
	return scene.Scene{
		Name: "crane", About: "Cords collide: wrap one round a peg, reel it in, or cut it",
		Keys: []scene.Key{
			{Name: "Left, Right", Does: "move the trolley"}, {Name: "Up, Down", Does: "reel in and out"}, {Name: "Drag", Does: "cut cords"},
		},
		Config:    systems.Config{Gravity: xy(0, 980)},
		OwnsClick: true,
		Keep:      []systems.Kept{systems.Keep("pointer", lastPointer), systems.Keep("burst", burst)},
		Build:     func(s *scene.Stage) { newCrane(s) },
	}
}

func newCrane(s *scene.Stage) *crane {
	c := &crane{Stage: s}
	archetypes.Ground(scene.Must(physics.Outline(
		xy(-60, -300), xy(0, -300), xy(0, yardFloor), xy(960, yardFloor), xy(960, -300), xy(1020, -300), xy(1020, 600), xy(-60, 600),
	))).Spawn(s.World, 0, 0)
	for _, peg := range []physics.Vec2{{X: 300, Y: 270}, {X: 470, Y: 200}} {
		archetypes.Ground(physics.Circle(10), scene.Colored(paint.Steel)).Spawn(s.World, peg.X, peg.Y)
	}
	for i := range 4 {
		archetypes.Rigid(physics.Box(34, 34), density(0.5), scene.Named("crate")).Spawn(s.World, 440, yardFloor-17-34*float64(i))
	}

	c.trolley = archetypes.Platform(physics.RoundedBox(50, 20, 4), archetypes.Tag(lastPointer), scene.Named("trolley")).Spawn(s.World, 290, craneRail)
	c.ball = archetypes.Rigid(physics.Circle(18), density(8), scene.Named("ball"), scene.Colored(paint.Coral)).Spawn(s.World, 30, 110)
	c.cord = archetypes.Cord(c.trolley.Entity(), c.ball.Entity(), xy(290, craneRail+10), xy(48, 110)).WithLength(260).
		Spawn(s.World, density(0.25), twisted(paint.Cream), scene.Named("cable"))

	// Two weights hang over a drum. Friction holds them, although one is twice as heavy.
	const drumX, drumY, drum = 790, 160, 30
	archetypes.Ground(physics.Circle(drum), scene.Colored(paint.Steel)).Spawn(s.World, drumX, drumY)
	light := archetypes.Rigid(physics.Box(30, 30), density(2), scene.Named("weight"), scene.Colored(paint.Gold)).Spawn(s.World, drumX-drum-2, 290)
	heavy := archetypes.Rigid(physics.Box(30, 60), density(2), scene.Named("weight"), scene.Colored(paint.Gold)).Spawn(s.World, drumX+drum+2, 280)
	var route []physics.Vec2
	for i := range 9 {
		route = append(route, xy(drumX, drumY).AddScaled(heading(math.Pi*float64(i)/8), -drum-3))
	}
	archetypes.Cord(light.Entity(), heavy.Entity(), position(light).Add(xy(0, -15)), position(heavy).Add(xy(0, -30))).WithRoute(route...).
		Spawn(s.World, twisted(paint.Amber), scene.Named("hoist"))

	for _, x := range []float64{634, 936} {
		archetypes.Ground(physics.Box(12, 120)).Spawn(s.World, x, yardFloor-60)
	}
	archetypes.Cord(donburi.Null, donburi.Null, xy(644, 378), xy(926, 378)).WithLength(310).WithThickness(6).Spawn(s.World, twisted(paint.Mint), scene.Named("hammock"))
	archetypes.Rigid(physics.Circle(16), scene.Named("marble"), scene.Colored(paint.Sky)).Spawn(s.World, 690, 300)
	systems.Refresh(s.World) // lays the cords, for the first frame

	s.Control, s.React, s.DrawBack, s.Status = c.control, func() { ageBursts(s) }, c.drawBack, c.status
	s.DrawFront = func(canvas *paint.Canvas) { drawBursts(s, canvas) }
	s.Autoplay = func() scene.Input { // unwind the cord, pull it over the second peg, and then cut the hoist
		t := s.Ticks
		buttons := when(t > 200 && t < 270, scene.Right) | when(t > 270 && t < 320, scene.Up) | when(t > 360 && t < 380, scene.Click)
		return scene.Input{Buttons: buttons, Pointer: xy(700+6*float64(t-360), 220)}
	}
	return c
}

func (c *crane) control() {
	seconds, x := systems.TickDuration(c.World), position(c.trolley).X
	cord := components.Cord.Get(c.cord)
	most := winchPull * 980 * systems.BodyOf(c.ball).Mass
	speed := clamp(trolleySpeed*c.Move(), (40-x)/seconds, (920-x)/seconds)
	reeling := winchSpeed * axis(c.Stage, scene.Up, scene.Down)
	if cord.A.Force.Length() > most { // the ball is stuck, and the cord would only stretch
		reeling = winchSpeed + trolleySpeed
	}
	components.Velocity.Get(c.trolley).X = speed
	cord.Length = clamp(cord.Length+reeling*seconds, shortestCord, longestCord)

	from := lastPointer.Get(c.trolley)
	if c.Held(scene.Click) && !c.Pressed(scene.Click) {
		c.cut = systems.CutCords(c.World, *from, c.Input.Pointer, systems.Filter{}, c.cut[:0])
		if len(c.cut) > 0 {
			spark(c.Stage, c.Input.Pointer, 24, paint.Cream, 0)
		}
	}
	*from = c.Input.Pointer
}

func (c *crane) status() string {
	cord := components.Cord.Get(c.cord)
	return fmt.Sprintf("length %.0f   pull %.1f × the ball's weight", cord.Length, cord.A.Force.Length()/(980*systems.BodyOf(c.ball).Mass))
}

func (c *crane) drawBack(canvas *paint.Canvas) {
	drawHills(canvas)
	canvas.Line(xy(0, craneRail), xy(960, craneRail), 6, paint.Slate)
}
