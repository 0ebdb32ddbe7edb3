package gallery

// Small planets to run round and jump between.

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

const (
	planetGravity = 1100
	skyHeight     = 42 // it is only drawn
)

var star = donburi.NewComponentType[bool]().SetName("Star")

type planet struct {
	center physics.Vec2
	radius float64
	color  paint.Color
}

func allPlanets() []planet {
	return []planet{
		{xy(170, 300), 78, paint.Mint}, {xy(390, 190), 52, paint.Coral}, {xy(570, 340), 66, paint.Sky}, {xy(790, 215), 72, paint.Violet},
	}
}

type planets struct {
	*scene.Stage
	hero *donburi.Entry
}

func planetsScene() scene.Scene {
	return scene.Scene{
		Name: "planets", About: "Run round the planets, and jump between them for the stars", Trail: 2,
		Keys:  []scene.Key{{Name: "Left, Right", Does: "run"}, {Name: "Space", Does: "jump"}, {Name: "Up", Does: "dash"}},
		Keep:  []systems.Kept{systems.Keep("star", star), systems.Keep("burst", burst)},
		Build: func(s *scene.Stage) { newPlanets(s) },
	}
}

func newPlanets(s *scene.Stage) *planets {
	g := &planets{Stage: s}
	for i, p := range allPlanets() {
		x, y, strength := p.center.X, p.center.Y, planetGravity*p.radius*p.radius
		archetypes.Ground(physics.Circle(p.radius), scene.Colored(p.color.Mix(paint.Night, 0.35))).Spawn(s.World, x, y)
		// Each pulls everywhere, so that nothing is lost in space.
		archetypes.Trigger(physics.Circle(1e5), scene.Hidden(), archetypes.Set(components.Attractor, components.AttractorData{Strength: strength})).Spawn(s.World, x, y)
		for k := range 3 {
			at := p.center.AddScaled(heading(float64(i)+2.1*float64(k)), p.radius+20)
			archetypes.Trigger(physics.Circle(6), archetypes.Set(star, true), scene.Colored(paint.Gold)).Spawn(s.World, at.X, at.Y)
		}
		archetypes.Rigid(physics.Box(16, 16), scene.Named("crate"), scene.Colored(paint.Amber), archetypes.Set(components.Mass, 60)).Spawn(s.World, x, y+p.radius+9)
	}
	home := allPlanets()[0]
	g.hero = archetypes.Player(physics.Capsule(14, 26), scene.Named("player"), scene.Colored(paint.Cream), scene.Trailed(), archetypes.Tag(components.Rotation),
		archetypes.Set(components.Character, components.CharacterData{Speed: 150, JumpHeight: 60, TurnSpeed: 12, DashSpeed: 380, FadeRate: 900}),
	).Spawn(s.World, home.center.X, home.center.Y-home.radius-13)

	s.Control, s.React, s.DrawBack, s.DrawFront = g.control, g.react, drawSkies, g.drawFace
	s.Status = func() string { return fmt.Sprintf("stars left %d", len(slices.Collect(s.All(star)))) }
	s.Autoplay = g.autoplay
	return g
}

func (g *planets) control() {
	character := components.Character.Get(g.hero)
	character.Move, character.Jump, character.Dash = g.Move(), g.Held(scene.Space), g.Held(scene.Up)
}

func (g *planets) react() {
	ageBursts(g.Stage)
	for _, event := range systems.Events(g.World) {
		if event.Kind == systems.SensorEntered && event.B == g.hero.Entity() && g.Has(event.A, star) {
			spark(g.Stage, position(g.World.Entry(event.A)), 24, paint.Gold, 0)
			g.World.Remove(event.A)
		}
	}
}

// autoplay runs round its planet until the next one is overhead, and jumps.
func (g *planets) autoplay() scene.Input {
	all, character := allPlanets(), components.Character.Get(g.hero)
	if !character.Grounded {
		return scene.Input{Buttons: when(character.Jump, scene.Space)}
	}
	here := g.nearest()
	next := all[min(here+1, len(all)-1)].center
	if here < len(all)-1 && next.Sub(all[here].center).Unit().Dot(character.CurrentUp) > 0.985 {
		return scene.Input{Buttons: when(velocity(g.hero).Length() < 1 && !character.Jump, scene.Space)}
	}
	return scene.Input{Buttons: scene.Right}
}

// nearest returns the index of the planet whose surface is nearest to the hero.
func (g *planets) nearest() (best int) {
	all := allPlanets()
	height := func(p planet) float64 { return position(g.hero).Distance(p.center) - p.radius }
	for i, p := range all {
		if height(p) < height(all[best]) {
			best = i
		}
	}
	return best
}

func drawSkies(c *paint.Canvas) {
	for i := range 70 {
		c.Circle(xy(float64(i*i*37%960), float64(45+i*i*i%440)), 0.6+0.3*float64(i%3), paint.Cream.Fade(0.4))
	}
	for _, p := range allPlanets() {
		c.Circle(p.center, p.radius+skyHeight, p.color.Fade(0.08))
	}
}

// drawFace gives the hero a visor, which shows its up.
func (g *planets) drawFace(c *paint.Canvas) {
	pose := g.Pose(g.hero)
	c.Line(pose.ToWorld(xy(-3, -6)), pose.ToWorld(xy(3, -6)), 4, paint.Night)
	drawBursts(g.Stage, c)
}
