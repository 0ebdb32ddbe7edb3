package platformer

// What the tick's events mean in this game.

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func (g *game) applyRules() {
	hurt := false
	for _, event := range systems.Events(g.World) {
		other, isHero := event.Other(g.hero)
		switch {
		case event.Kind == systems.SensorEntered && g.roleOf(event.A) == spring && g.World.Valid(event.B):
			fired.SetValue(g.World.Entry(event.A), g.Time)
			g.toss(g.World.Entry(event.B), 8*cell)
		case event.Kind == systems.Crushed && event.A == g.hero:
			hurt = true
		case event.Kind == systems.SensorEntered && isHero:
			hurt = hurt || event.TileKind == spikes
			g.reach(other)
		case event.Kind == systems.ContactBegan && isHero && g.roleOf(other) == enemy:
			hurt = !g.stomp(event, other) || hurt
		}
	}
	if hurt {
		g.respawn()
	}
	for _, entry := range slices.Collect(g.All(expires)) {
		if g.Time > expires.GetValue(entry) {
			entry.Remove()
		}
	}
}

// reach is what happens when the hero enters a sensor.
func (g *game) reach(sensor donburi.Entity) {
	p := g.progress()
	switch kind := g.roleOf(sensor); {
	case kind == coin:
		p.Coins++
		g.burst(sensor, paint.Gold, 6)
		g.World.Remove(sensor)
	case kind == checkpoint && g.positionOf(sensor).X > p.Checkpoint.X:
		p.Checkpoint = g.positionOf(sensor)
		g.burst(sensor, paint.Mint, 10)
	case kind == goal && p.Finished == 0:
		p.Finished = g.Time
		g.burst(sensor, paint.Gold, 24)
	}
}

// stomp beats an enemy if the hero came down on it, and reports whether it did.
func (g *game) stomp(contact systems.Event, foe donburi.Entity) bool {
	toFoe := contact.Normal
	if contact.A == foe {
		toFoe = toFoe.Neg()
	}
	if toFoe.Y < 0.7 {
		return false
	}
	g.burst(foe, paint.Violet, 12)
	g.World.Remove(foe)
	g.toss(g.heroEntry(), 2*cell)
	return true
}

// respawn teleports the hero, which takes only a write to its components.
func (g *game) respawn() {
	g.burst(g.hero, paint.Coral, 14)
	g.progress().Falls++
	components.Position.SetValue(g.heroEntry(), g.progress().Checkpoint)
	components.Velocity.SetValue(g.heroEntry(), physics.Vec2{})
}

// toss throws a body up by exactly height.
func (g *game) toss(body *donburi.Entry, height float64) {
	components.Velocity.Get(body).Y = physics.LaunchToHeight(height, systems.Settings(g.World).Gravity).Y
}

// burst throws sparks: particles, which fall and collide with nothing.
func (g *game) burst(from donburi.Entity, color paint.Color, count int) {
	at := g.positionOf(from)
	for i := range count {
		velocity := scene.XY(float64(110+50*(i%3)), 0).Rotate(2 * math.Pi * float64(i) / float64(count)).Add(scene.XY(0, -220))
		archetypes.Particle(scene.Named("spark"), scene.Colored(color), is(spark),
			archetypes.Set(components.Velocity, velocity), archetypes.Set(expires, g.Time+sparkSeconds),
		).Spawn(g.World, at.X, at.Y)
	}
}

const sparkSeconds = 0.45

func (g *game) positionOf(entity donburi.Entity) physics.Vec2 {
	return components.Position.GetValue(g.World.Entry(entity))
}
