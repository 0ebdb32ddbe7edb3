// Package platformer is a small, whole game. Read it in this order:
//
//	level.go     the tiles, and an archetype for each thing in them
//	hero.go      input into the Character component; the predicted arc
//	machines.go  lifts, crushers and the enemy's patrol
//	rules.go     what the tick's events mean
//	companion.go a character that goes where you click
//	autoplay.go  the goals by which the hero plays the level
//
// The rest is drawing.
package platformer

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// The game's own components. All that changes is in them, so that a snapshot can take it back.
var (
	role     = donburi.NewComponentType[roleKind]()
	progress = donburi.NewComponentType[progressData]()
	shuttle  = donburi.NewComponentType[shuttleData]()
	patrol   = donburi.NewComponentType[float64]()     // the x that an enemy keeps near
	fired    = donburi.NewComponentType[float64](-1.0) // when a spring last fired
	expires  = donburi.NewComponentType[float64]()     // when a spark goes out
)

type roleKind uint8

const (
	crate roleKind = iota + 1
	ball
	enemy
	coin
	spring
	checkpoint
	goal
	conveyor
	lift
	crusher
	spark
	ladder
)

type progressData struct {
	Checkpoint   physics.Vec2
	Coins, Falls int
	Finished     float64 // when the goal was reached; 0 until then
	Stop         int     // the one of its tour that the hero heads for, when it plays by itself
}

type game struct {
	*scene.Stage
	hero      donburi.Entity
	companion Companion
	grid      *components.TileGrid
	bounds    physics.Bounds
	coins     int // at the start
}

// Scene returns the game.
func Scene() scene.Scene {
	return scene.Scene{
		Name: "platformer", About: "Reach the flag", Keys: Keys(), Config: Config(1), Trail: 1.5, ClickCaption: ClickCaption,
		Keep: []systems.Kept{
			systems.Keep("role", role), systems.Keep("progress", progress), systems.Keep("shuttle", shuttle),
			systems.Keep("patrol", patrol), systems.Keep("fired", fired), systems.Keep("expires", expires),
		},
		Build: func(s *scene.Stage) { start(s) },
	}
}

func start(s *scene.Stage) *game {
	g := &game{Stage: s}
	g.spawnLevel()
	g.companion = AddCompanion(s, g.progress().Checkpoint.Add(scene.XY(-0.9*cell, 7)), 1)
	s.Control = func() {
		Steer(s, g.heroEntry())
		g.moveMachines()
		g.moveEnemies()
		systems.Navigate(s.ECS)
	}
	s.React = g.applyRules
	s.Aim = func(seconds float64) { Follow(s, g.heroEntry(), g.bounds, seconds) }
	s.Autoplay = g.autoplay
	s.DrawBack, s.DrawFront = g.drawBack, g.drawFront
	s.Status = func() string {
		return fmt.Sprintf("coins %d of %d  ·  %s", g.progress().Coins, g.coins, Tuning(s, g.heroEntry()))
	}
	return g
}

func (g *game) heroEntry() *donburi.Entry { return g.World.Entry(g.hero) }

func (g *game) progress() *progressData { return progress.Get(g.heroEntry()) }

// is gives an entity its role.
func is(kind roleKind) archetypes.Option { return archetypes.Set(role, kind) }

// roleOf returns 0 for an entity that has no role, or is gone.
func (g *game) roleOf(entity donburi.Entity) roleKind {
	if !g.Has(entity, role) {
		return 0
	}
	return role.GetValue(g.World.Entry(entity))
}

func (g *game) drawBack(c *paint.Canvas) {
	drawSky(c)
	for entry := range g.All(role) {
		g.drawThing(c, entry)
	}
	drawTiles(c, g.grid, drawTile, drawTurf)
	DrawArc(g.Stage, c, g.heroEntry())
}

func (g *game) drawFront(c *paint.Canvas) {
	g.companion.Draw(c)
	DrawHero(g.Stage, c, g.heroEntry())
	drawTiles(c, g.grid, drawWater)
	if p := g.progress(); p.Finished > 0 {
		c.Camera = paint.Screen()
		c.Rect(scene.Area(300, 110, 660, 220), 14, paint.Night.Fade(0.85))
		c.Text("You made it!", scene.XY(480, 144), 30, paint.Middle, paint.Gold)
		c.Text(fmt.Sprintf("time %.1f s  ·  coins %d of %d  ·  falls %d", p.Finished, p.Coins, g.coins, p.Falls), scene.XY(480, 178), 14, paint.Middle, paint.Cream)
		c.Text("R plays again. M lists the other scenes.", scene.XY(480, 200), 12, paint.Middle, paint.Mist)
	}
}
