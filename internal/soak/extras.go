package main

// What the game does with destructible things, liquids, soft bodies, cords and goals. They
// cost many ordinary ticks, so they appear only in part of every fourth spell, and are then removed.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	mostExtras = 12
	mostDrops  = 200
)

func isExtraSpell(tick int) bool { return tick/spell%4 == 1 && tick%spell < 700 }

func (g *game) useExtras(tick int) {
	if !isExtraSpell(tick) {
		for _, entity := range g.extras {
			g.World.Remove(entity)
		}
		return
	}
	if tick%spell >= 600 || g.IntN(3) != 0 {
		return
	}
	entry := g.pick(g.extras)
	switch roll := g.IntN(10); {
	case len(g.extras) > mostExtras || entry != nil && roll == 0:
		entry.Remove()
	case entry == nil || roll < 3:
		g.spawnExtra()
	case entry.HasComponent(components.Destructible):
		g.cut(entry)
	case entry.HasComponent(components.Liquid):
		g.stir(entry.Entity())
	case entry.HasComponent(components.Cord):
		g.reelOrCut(entry)
	case entry.HasComponent(components.Goal):
		components.Goal.Get(entry).Point = g.place()
	case entry.HasComponent(components.Soft):
		systems.ApplyImpulse(entry, g.vector(600*systems.BodyOf(entry).Mass))
	}
}

func (g *game) spawnExtra() {
	at, destructible := g.place(), archetypes.Tag(components.Destructible)
	goal := archetypes.Set(components.Goal, components.GoalData{Point: g.place()})
	var kind archetypes.Archetype
	switch g.IntN(8) {
	case 0:
		kind = archetypes.Ground(physics.Box(60, 30), destructible, archetypes.Set(components.Debris, components.DebrisData{Fall: g.IntN(2) == 0}))
	case 1:
		kind = archetypes.Rigid(g.shape(), destructible)
	case 2:
		kind = archetypes.Liquid(physics.Box(40, 40), archetypes.Set(components.Liquid, components.LiquidData{Density: g.between(0.5, 3)}))
	case 3:
		kind = archetypes.Soft(g.shape(), archetypes.Yield(0.3*float64(g.IntN(2))), archetypes.Tear(float64(g.IntN(2))))
	case 4:
		kind = archetypes.Player(physics.Box(12, 24), goal)
	case 5:
		kind = archetypes.Walker(physics.Circle(8), goal)
	case 6:
		archetypes.Cord(donburi.Null, donburi.Null, at, at.Add(g.vector(40))).WithLooseEnd().Spawn(g.World, g.named(extra))
		return
	default:
		g.tie(at)
		return
	}
	kind.With(g.named(extra)).Spawn(g.World, at.X, at.Y)
}

// tie hangs an extra from a point on a cord, or pins it where it is. Both break, as a joint of this game does.
func (g *game) tie(at physics.Vec2) {
	entry := g.pick(g.extras)
	if entry == nil || !entry.HasComponent(components.Mass) || entry.HasComponent(components.Cord) {
		return
	}
	on := systems.BodyOf(entry).Center
	if entry.HasComponent(components.Soft) && g.IntN(2) == 0 {
		archetypes.Pin(entry.Entity(), donburi.Null, on).WithBreak(1e7).Spawn(g.World, g.named(extra))
	} else {
		archetypes.Cord(donburi.Null, entry.Entity(), on.Lerp(at, 0.3), on).WithBreak(1e7).Spawn(g.World, g.named(extra))
	}
}

func (g *game) cut(entry *donburi.Entry) {
	at := systems.BodyOf(entry).Center.Add(g.vector(8))
	switch g.IntN(4) {
	case 0:
		systems.Carve(g.World, g.shape(), physics.Pose{Position: at}, systems.Filter{}, nil)
	case 1:
		systems.Fill(g.World, physics.Circle(4), physics.Pose{Position: at}, systems.Filter{}, nil)
	case 2:
		along := g.vector(40)
		systems.Slice(g.World, at.Sub(along), at.Add(along), systems.Filter{}, nil)
	default:
		systems.Shatter(g.World, entry.Entity(), at, 3, g.Uint64(), nil)
	}
}

func (g *game) stir(liquid donburi.Entity) {
	at := physics.Pose{Position: g.place()}
	switch {
	case systems.CountDrops(g.World, donburi.Null, physics.Shape{}, at) > mostDrops:
		systems.Drain(g.World, donburi.Null, physics.Circle(250), at)
	case g.IntN(2) == 0:
		systems.Pour(g.World, liquid, g.shape(), at, g.vector(2000))
	default:
		systems.PushDrops(g.World, liquid, physics.Circle(150), at, g.vector(1000))
	}
}

func (g *game) reelOrCut(entry *donburi.Entry) {
	cord, at := components.Cord.Get(entry), components.Position.GetValue(entry)
	if g.IntN(3) == 0 {
		systems.CutCords(g.World, at.Add(g.vector(30)), at.Add(g.vector(30)), systems.Filter{}, nil)
	} else if cord.Length > 10 {
		cord.Length += g.between(-3, 3)
	}
}

// pointsOf returns places that the room must hold: an extra's particles, or else its centre.
func (g *game) pointsOf(entry *donburi.Entry) (points []physics.Vec2) {
	var mesh systems.Mesh
	if systems.ReadMesh(g.World, entry.Entity(), 1, &mesh) {
		return mesh.Points
	}
	for _, drop := range systems.Drops(g.World, entry.Entity(), nil) {
		points = append(points, drop.Position)
	}
	if entry.HasComponent(components.Shape) && entry.HasComponent(components.Mass) {
		points = append(points, systems.BodyOf(entry).Center)
	}
	return points
}
