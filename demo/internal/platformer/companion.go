package platformer

// The companion, which finds its own way to wherever the player clicks.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// ClickCaption says what a click does in a scene that has a Companion.
const ClickCaption = "send, drag"

// A loaded map is unlikely to use these layers.
const (
	companionLayer = 1 << 61
	passableLayer  = 1 << 62 // what the companion passes through
)

func passable() archetypes.Option {
	return archetypes.Set(components.Layers, components.LayersData{In: passableLayer})
}

// Companion is a character with a Goal. Its air jumps take it where the hero needs a spring or a lift.
type Companion struct {
	stage  *scene.Stage
	entity donburi.Entity
	scale  float64
}

// AddCompanion spawns a companion for a hero of the given scale, and gives it the stage's clicks.
// The scene must run systems.Navigate.
func AddCompanion(s *scene.Stage, at physics.Vec2, scale float64) Companion {
	c := Companion{stage: s, scale: scale}
	c.entity = archetypes.Player(physics.Box(18*scale, 18*scale), scene.Named("companion"), scene.Hidden(),
		archetypes.Set(components.Character, components.CharacterData{Speed: 260 * scale, JumpHeight: 112 * scale, AirJumps: 2}),
		archetypes.Set(components.Layers, components.LayersData{In: companionLayer, Ignore: passableLayer}),
		archetypes.Set(components.Goal, components.GoalData{Point: at}),
	).Spawn(s.World, at.X, at.Y).Entity()
	s.Clicked = c.send
	return c
}

// Entry returns the companion's entry.
func (c Companion) Entry() *donburi.Entry { return c.stage.World.Entry(c.entity) }

// send makes a point the goal. One in the open air stands for the floor below it, however far down that is, unless it is on a ladder.
func (c Companion) send(to physics.Vec2) {
	filter := systems.Filter{Ignore: companionLayer | passableLayer}
	floor, found := systems.Raycast(c.stage.World, to, to.Add(scene.XY(0, paint.Height*c.scale)), filter)
	filter.Sensors = true
	if found && len(systems.OverlapPoint(c.stage.World, to, filter, nil)) == 0 {
		to = floor.Point.Add(scene.XY(0, -9*c.scale))
	}
	components.Goal.Get(c.Entry()).Point = to
}

// Draw paints the companion, its route and its goal.
func (c Companion) Draw(canvas *paint.Canvas) {
	entry := c.Entry()
	route, color := systems.RouteOf(entry, nil), paint.Mint
	goal := components.Goal.Get(entry)
	if goal.Unreachable {
		color = paint.Coral
	}
	for i := 1; i < len(route); i++ {
		canvas.Line(route[i-1].Point, route[i].Point, 2*c.scale, color.Fade(0.45))
	}
	if !goal.Arrived {
		canvas.Ring(goal.Point, 7*c.scale, 2*c.scale, color)
	}
	p, move := pen{canvas, c.stage.Pose(entry), c.scale}, components.Character.Get(entry).Move
	p.box(-9, -9, 9, 9, 6, paint.Mint)
	p.eyes(1.5*move, -2, move)
}
