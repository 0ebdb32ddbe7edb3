package main

// A closed room in which things are spawned, edited and removed at random.
// What happens follows from the seed, the tick and the world alone, so a
// restored world plays the same game.

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/internal/invariants"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	halfWidth, halfHeight = 320.0, 200.0 // of the inside of the room
	wallThickness         = 8.0
	largest               = 24.0 // the farthest that a thing reaches from its origin
	columns, rows         = 20, 4
	cellSize              = 16.0
	partitionX            = 200.0
)

// partition is a thin inner wall from the floor to the ceiling, with things on both sides.
var partition = physics.Box(2, 2*(halfHeight+wallThickness))

type role uint8

const (
	thing role = iota
	link
	ledges
	part
	extra
)

// actorData names an entity that the game plays with.
type actorData struct {
	Number int
	Role   role
	// Featured says that it gets the edits of features.go, and not those of game.change.
	Featured bool
}

var (
	actor = donburi.NewComponentType[actorData]().SetName("Actor")
	kept  = systems.Keep("actor", actor)
)

type game struct {
	*ecs.ECS
	seed   uint64
	source *rand.PCG
	*rand.Rand
	actors *donburi.Query

	things, links, parts []donburi.Entity
	extras               []donburi.Entity // in order of creation, as the pieces of one share its number
	ledges               *components.TileGrid
	featured             bool // what is spawned now
	number               int
	faults               []*systems.BadValue
	broken               error // the first of the engine's invariants that has failed
}

func newGame(seed uint64) *game {
	g := &game{ECS: ecs.NewECS(donburi.NewWorld()), seed: seed, source: rand.NewPCG(0, 0), actors: donburi.NewQuery(filter.Contains(actor))}
	g.Rand = rand.New(g.source)
	g.AddSystem(systems.Navigate)
	systems.Install(g.ECS, systems.Config{Gravity: physics.Vec2{Y: 980}, OnError: func(err error) {
		if bad, ok := err.(*systems.BadValue); ok { //nolint:errorlint // OnError is given nothing else
			g.faults = append(g.faults, bad)
		}
	}})
	invariants.Watch(g.World, func(err error) { g.broken = cmp.Or(g.broken, err) })
	return g
}

func (g *game) build() {
	for _, side := range []float64{-1, 1} {
		archetypes.Ground(physics.Box(2*(halfWidth+wallThickness), wallThickness)).Spawn(g.World, 0, side*(halfHeight+wallThickness/2))
		archetypes.Ground(physics.Box(wallThickness, 2*(halfHeight+wallThickness))).Spawn(g.World, side*(halfWidth+wallThickness/2), 0)
	}
	archetypes.Ground(partition).Spawn(g.World, partitionX, 0)
	grid := must(components.NewTileGrid(columns, rows, cellSize, cellSize))
	archetypes.Tiles(grid, archetypes.Set(actor, actorData{Role: ledges})).Spawn(g.World, -columns*cellSize/2, 40)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// begin seeds the dice for one phase of a tick, and lists the actors in order.
func (g *game) begin(tick, phase int) {
	g.source.Seed(g.seed, uint64(2*tick+phase)*0x9E3779B97F4A7C15)
	g.things, g.links, g.parts, g.number = g.things[:0], g.links[:0], g.parts[:0], 16*(2*tick+phase)
	g.featured = isFeatureSpell(tick) && tick%4 != 0
	for entry := range g.actors.Iter(g.World) {
		switch actor.Get(entry).Role {
		case thing:
			g.things = append(g.things, entry.Entity())
		case link:
			g.links = append(g.links, entry.Entity())
		case part:
			g.parts = append(g.parts, entry.Entity())
		case ledges:
			g.ledges = components.TileMap.Get(entry).TileGrid
		}
	}
	g.extras = slices.DeleteFunc(systems.Ordered(g.World, g.actors, g.extras[:0]), func(e donburi.Entity) bool { return actor.Get(g.World.Entry(e)).Role != extra })
	byNumber := func(a, b donburi.Entity) int { return cmp.Compare(g.numberOf(a), g.numberOf(b)) }
	slices.SortFunc(g.things, byNumber)
	slices.SortFunc(g.links, byNumber)
	slices.SortFunc(g.parts, byNumber)
}

// numberOf returns an actor's number, or -1.
func (g *game) numberOf(entity donburi.Entity) int {
	if !g.World.Valid(entity) || !g.World.Entry(entity).HasComponent(actor) {
		return -1
	}
	return actor.Get(g.World.Entry(entity)).Number
}

// edit is the first of a tick's two rounds of edits. Calm spells let things fall asleep.
func (g *game) edit(tick int) {
	g.begin(tick, 0)
	g.faults = g.faults[:0]
	g.sweepUp(tick)
	g.useExtras(tick)
	if calm := tick%spell >= 600; calm && g.IntN(60) != 0 {
		return
	}
	for range g.IntN(4) {
		g.act()
	}
	if isFeatureSpell(tick) {
		g.useFeature()
		g.useFeature()
	}
	if g.IntN(4) == 0 {
		systems.Refresh(g.World)
	}
}

func (g *game) editAgain(tick int) {
	if g.begin(tick, 1); tick%spell < 600 && g.IntN(4) == 0 {
		g.act()
	}
}

func (g *game) update(tick int) {
	if tick/spell%3 == 1 {
		systems.SetContactRule(g.World, g.decide)
	} else {
		systems.SetContactRule(g.World, nil)
	}
	g.Update()
}

func (g *game) between(low, high float64) float64 { return low + float64((high-low)*g.Float64()) }

func (g *game) vector(most float64) physics.Vec2 {
	return physics.Vec2{X: g.between(-most, most), Y: g.between(-most, most)}
}

// place returns a point at which any thing is clear of the outer walls.
func (g *game) place() physics.Vec2 {
	const margin = 2 * largest
	return physics.Vec2{X: g.between(margin-halfWidth, halfWidth-margin), Y: g.between(margin-halfHeight, halfHeight-margin)}
}

// pick returns one of these entities, or nil if there is none or it has just been removed.
func (g *game) pick(entities []donburi.Entity) *donburi.Entry {
	if len(entities) == 0 {
		return nil
	}
	if entity := entities[g.IntN(len(entities))]; g.World.Valid(entity) {
		return g.World.Entry(entity)
	}
	return nil
}

func (g *game) named(r role) archetypes.Option {
	g.number++
	return archetypes.Set(actor, actorData{g.number, r, g.featured})
}
