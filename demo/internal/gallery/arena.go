package gallery

// A fight against a horde, seen from above.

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
	arenaCell    = 30
	hordeSize    = 300
	swingSeconds = 0.22
	swordReach   = 46
	beltKind     = 1
	beltSpeed    = 90
)

var (
	ghoul = donburi.NewComponentType[bool]().SetName("Ghoul")
	duel  = donburi.NewComponentType[duelData]().SetName("Duel")
)

type duelData struct {
	Facing        float64 // an angle
	Swing         float64 // the seconds left of one
	Slain, Raised int
}

type arena struct {
	*scene.Stage
	hero, sword *donburi.Entry
	grid        *components.TileGrid
}

func arenaScene() scene.Scene {
	return scene.Scene{
		Name: "arena", About: "Hold off the horde with a sword, and block the doors with crates",
		Keys:  []scene.Key{{Name: "Arrows", Does: "walk"}, {Name: "Space", Does: "swing"}},
		Keep:  []systems.Kept{systems.Keep("ghoul", ghoul), systems.Keep("duel", duel), systems.Keep("burst", burst)},
		Build: func(s *scene.Stage) { newArena(s) },
	}
}

func newArena(s *scene.Stage) *arena {
	a := &arena{Stage: s}
	a.grid = scene.Must(components.ParseTileGrid(arenaCell, arenaCell, map[rune]components.Tile{'>': {Form: components.TileSolid, Sensor: true, Kind: beltKind}},
		"################################",
		"#     #                  #     #",
		"#     #                  #     #",
		"#                              #",
		"#     #    ##      ##    #     #",
		"#     #                  #     #",
		"### ###                  ### ###",
		"#                              #",
		"#  #######            #######  #",
		"#        # ##      ## #        #",
		"#                              #",
		"#      >>>>>>>>>>>>>>>>>>      #",
		"#                              #",
		"################################",
	))
	archetypes.Tiles(a.grid, scene.Hidden(),
		archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: xy(beltSpeed, 0), TileKind: beltKind})).Spawn(s.World, 0, 52)

	a.hero = archetypes.Walker(physics.Circle(10), scene.Named("player"), scene.Colored(paint.Gold), archetypes.Tag(duel),
		archetypes.Set(components.Walker, components.WalkerData{Strength: 6})).Spawn(s.World, 480, 262)
	a.sword = archetypes.Trigger(polygon(xy(10, -3), xy(swordReach-6, -3), xy(swordReach, 0), xy(swordReach-6, 3), xy(10, 3)),
		archetypes.Tag(components.Rotation), scene.Colored(paint.Cream)).Attach(s.World, a.hero.Entity(), 0, 0)
	crate := archetypes.Rigid(physics.Box(26, 26), scene.Named("crate"), scene.Colored(paint.Amber), archetypes.Set(components.FloorFriction, 700))
	for _, at := range []physics.Vec2{xy(290, 160), xy(670, 160), xy(160, 345), xy(800, 345), xy(250, 397), xy(480, 150)} {
		crate.Spawn(s.World, at.X, at.Y)
	}

	s.Control, s.React, s.DrawBack = a.control, a.react, a.drawFloor
	s.DrawFront = func(c *paint.Canvas) { drawBursts(s, c) }
	s.Status = func() string { return fmt.Sprintf("slain %d", duel.Get(a.hero).Slain) }
	s.Autoplay = func() scene.Input {
		way := [...]scene.Buttons{scene.Left, 0, scene.Right, scene.Right, 0, scene.Left}[s.Ticks/40%6]
		return scene.Input{Buttons: way | when(s.Ticks > 240 && s.Ticks%45 == 0, scene.Space)}
	}
	return a
}

func (a *arena) control() {
	d, stick := duel.Get(a.hero), xy(a.Move(), axis(a.Stage, scene.Up, scene.Down))
	components.Walker.Get(a.hero).Move = stick
	if d.Swing = max(d.Swing-systems.TickDuration(a.World), 0); d.Swing == 0 && stick != (physics.Vec2{}) {
		d.Facing = stick.Angle()
	}
	if a.Pressed(scene.Space) && d.Swing == 0 {
		d.Swing = swingSeconds
	}
	// The blade sweeps from one side of the hero to the other, and then rests.
	sweep := 0.6
	if d.Swing > 0 {
		sweep = 2 - 4*d.Swing/swingSeconds
	}
	components.Attached.Get(a.sword).Angle = d.Facing + sweep

	alive := 0
	for entry := range a.All(ghoul) {
		components.Goal.Get(entry).Point = position(a.hero)
		alive++
	}
	if alive < hordeSize && a.Ticks%2 == 0 {
		d.Raised++
		at := xy(float64(60+750*(d.Raised%2)+d.Raised*7%90), float64(100+d.Raised*13%110))
		archetypes.Walker(physics.Circle(6), archetypes.Set(ghoul, true), scene.Colored(paint.Mint.Mix(paint.Violet, float64(d.Raised%5)/8)),
			archetypes.Set(components.Walker, components.WalkerData{Speed: 70}),
			archetypes.Set(components.Goal, components.GoalData{Point: position(a.hero)})).Spawn(a.World, at.X, at.Y)
	}
	systems.Navigate(a.ECS)
}

func (a *arena) react() {
	ageBursts(a.Stage)
	d := duel.Get(a.hero)
	if d.Swing == 0 {
		return
	}
	hit := systems.Touching(a.World, a.sword.Entity(), nil)
	for _, contact := range slices.DeleteFunc(hit, func(c systems.Contact) bool { return !a.Has(c.B, ghoul) }) {
		spark(a.Stage, position(a.World.Entry(contact.B)), 14, paint.Mint, 0)
		a.World.Remove(contact.B)
		d.Slain++
	}
}

func (a *arena) drawFloor(c *paint.Canvas) {
	columns, rows := a.grid.Size()
	for i := range columns * rows {
		at := components.Cell{Column: i % columns, Row: i / columns}
		middle := a.grid.Center(at).Add(xy(0, 52))
		box := physics.BoundsFromCenter(middle, xy(arenaCell, arenaCell))
		switch tile := a.grid.At(at); {
		case tile.Kind == beltKind:
			c.Rect(box, 0, paint.Dusk)
			tip := middle.Add(xy(float64(int(beltSpeed*a.Time)%arenaCell-arenaCell/2), 0))
			c.Path(2, paint.Steel, tip.Add(xy(-5, -8)), tip, tip.Add(xy(-5, 8)))
		case tile.Form == components.TileSolid:
			c.Rect(box, 0, paint.Slate)
		}
	}
}
