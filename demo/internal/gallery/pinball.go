package gallery

// Pinball's rules. The flippers are hinges with motors, and the plunger is a slider on a spring.

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type pinballData struct {
	Score, Best int
	Balls       int     // left to play, with the one on the table
	Bonus       int     // how often all the lanes have been lit
	Lit         [3]bool // the lanes
}

// kickerData is a part of the table that scores, and throws the ball back.
type kickerData struct {
	Points int
	Kick   float64 // the speed that it adds
	Color  paint.Color
}

var (
	pinballGame = donburi.NewComponentType[pinballData](pinballData{Balls: 3}).SetName("Pinball")
	kicker      = donburi.NewComponentType[kickerData]().SetName("Kicker")
)

type pinball struct {
	*scene.Stage
	pinballTable
	ball *donburi.Entry
}

func pinballScene() scene.Scene {
	return scene.Scene{
		Name: "pinball", About: "Flippers, bumpers and a ball that never leaves the table",
		Keys: []scene.Key{{Name: "Space", Does: "pull the plunger"}, {Name: "Left, Right", Does: "flippers"}},
		View: scene.Area(-10, -10, 430, 730), Config: systems.Config{Gravity: xy(0, 780)}, OwnsClick: true,
		Keep:  []systems.Kept{systems.Keep("pinball", pinballGame), systems.Keep("burst", burst)},
		Build: func(s *scene.Stage) { newPinball(s) },
	}
}

func newPinball(s *scene.Stage) *pinball {
	p := &pinball{Stage: s, pinballTable: newPinballTable(s.World)}
	p.ball = archetypes.Rigid(physics.Circle(pinballRadius), archetypes.Set(components.Mass, 1), material(0.1, 0),
		archetypes.Tag(pinballGame), scene.Named("ball"), scene.Hidden()).Spawn(s.World, serveX, serveY)
	s.Control, s.React, s.DrawBack, s.DrawFront = p.control, p.react, p.drawPlayfield, p.drawParts
	s.Status = func() string { return fmt.Sprintf("best %d", pinballGame.Get(p.ball).Best) }
	s.Autoplay = p.autoplay
	return p
}

func (p *pinball) autoplay() scene.Input {
	at := position(p.ball).AddScaled(velocity(p.ball), 0.015)
	inReach := at.Y > 625 && at.X > tableMiddle-48 && at.X < tableMiddle+48
	return scene.Input{Buttons: when(at.X > 387 && p.Ticks%100 < 45+p.Ticks/100%10, scene.Space) |
		when(inReach && at.X < tableMiddle, scene.Left) | when(inReach && at.X >= tableMiddle, scene.Right)}
}

func (p *pinball) control() {
	game := pinballGame.Get(p.ball)
	if game.Balls == 0 && p.Pressed(scene.Space) {
		*game = pinballData{Best: game.Best, Balls: 3}
	}
	for i, flipper := range []struct {
		button scene.Buttons
		up     float64
	}{{scene.Left, -1}, {scene.Right, 1}} {
		speed := -10 * flipper.up
		if p.Held(flipper.button) {
			speed = 26 * flipper.up
		}
		components.Joint.Get(p.hinges[i]).Motor.Speed = speed
	}
	var pull components.Motor // let go, the spring fires the plunger
	if p.Held(scene.Space) {
		pull = components.Motor{Speed: 60, MaxForce: 1e6}
	}
	components.Joint.Get(p.slider).Motor = pull
}

func (p *pinball) react() {
	ageBursts(p.Stage)
	game := pinballGame.Get(p.ball)
	for _, event := range systems.Events(p.World) {
		other, ok := event.Other(p.ball.Entity())
		switch {
		case !ok:
		case event.Kind == systems.ContactBegan && p.Has(other, kicker):
			p.kick(kicker.GetValue(p.World.Entry(other)), event)
		case event.Kind != systems.SensorEntered:
		case other == p.drain.Entity():
			spark(p.Stage, position(p.ball), 60, paint.Coral, 0)
			game.Balls, game.Bonus = max(game.Balls-1, 0), 0
			place(p.ball, xy(serveX, serveY-60))
		default:
			p.light(slices.Index(p.lanes[:], other))
		}
	}
}

func (p *pinball) kick(k kickerData, event systems.Event) {
	away := event.Normal
	if event.A == p.ball.Entity() {
		away = away.Neg()
	}
	systems.ApplyImpulse(p.ball, away.Scale(k.Kick))
	p.score(k.Points, event.Point, k.Color)
}

func (p *pinball) light(lane int) {
	game := pinballGame.Get(p.ball)
	game.Lit[lane] = true
	p.score(50, position(p.ball), paint.Gold)
	if game.Lit == [3]bool{true, true, true} {
		p.score(1000, xy(tableMiddle, 90), paint.Cream)
		game.Lit, game.Bonus = [3]bool{}, game.Bonus+1
	}
}

func (p *pinball) score(points int, at physics.Vec2, color paint.Color) {
	game := pinballGame.Get(p.ball)
	points *= 1 + game.Bonus
	game.Score += points
	game.Best = max(game.Best, game.Score)
	spark(p.Stage, at, 36, color, points)
}

func (p *pinball) drawPlayfield(c *paint.Canvas) {
	game := pinballGame.Get(p.ball)
	c.Shape(p.field.Inflate(12), physics.Pose{}, paint.Slate)
	c.Shape(p.field, physics.Pose{}, paint.Dusk)
	for i := range 3 {
		c.Ring(xy(tableMiddle, 280), float64(70+38*i), 2, paint.Violet.Fade(0.12))
		y := float64(520 + 24*i)
		glow := 0.25 + 0.2*heading(6*p.Time+float64(i)).Y
		c.Path(5, paint.Sky.Fade(glow), xy(tableMiddle-20, y+14), xy(tableMiddle, y), xy(tableMiddle+20, y+14))
	}
	for i, lane := range p.lanes {
		at := position(p.World.Entry(lane))
		c.Ring(at, 9, 2, paint.Gold.Fade(0.5))
		if game.Lit[i] {
			c.Circle(at, 9, paint.Gold)
		}
	}

	c.Text("SCORE", xy(-230, 250), 14, paint.Middle, paint.Mist)
	c.Text(fmt.Sprint(game.Score), xy(-230, 310), 48, paint.Middle, paint.Cream)
	c.Text(fmt.Sprintf("×%d", 1+game.Bonus), xy(-230, 380), 24, paint.Middle, paint.Gold)
	c.Text("Light all three lanes to raise it", xy(-230, 420), 12, paint.Middle, paint.Mist)
	c.Text("BALLS", xy(650, 250), 14, paint.Middle, paint.Mist)
	for i := range game.Balls {
		drawBall(c, xy(float64(605+45*i), 310), 16, paint.Mist)
	}
	if game.Balls == 0 {
		c.Text("Game over. Space plays again", xy(650, 310), 16, paint.Middle, paint.Coral)
	}
}

func (p *pinball) drawParts(c *paint.Canvas) {
	for entry := range p.All(kicker) {
		if shape := components.Shape.GetValue(entry); shape.NumVertices() == 1 {
			c.Ring(position(entry), 0.68*shape.Radius(), 3, paint.Night.Fade(0.5))
			c.Circle(position(entry), 0.35*shape.Radius(), paint.Cream)
		}
	}
	coil := []physics.Vec2{p.Pose(p.plunger).Position.Add(xy(0, 6))}
	for i := range 10 {
		coil = append(coil, coil[0].Lerp(xy(serveX, tableBottom), float64(i+1)/10).Add(xy(float64(16*(i%2)-8), 0)))
	}
	c.Path(2, paint.Mist, coil...)
	drawBursts(p.Stage, c)
	drawBall(c, p.Pose(p.ball).Position, pinballRadius, paint.Cream)
}
