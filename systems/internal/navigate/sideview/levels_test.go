package sideview_test

// The worlds that the tests play in, and seeded random levels.

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	tile = 16
	// The kinds of sensor tile.
	ladderKind, spikesKind, waterKind = 1, 2, 3
)

type world struct {
	*ecs.ECS
	t    testing.TB
	rate float64
	grid *components.TileGrid
}

func newWorld(t testing.TB, config systems.Config) *world {
	w := &world{ECS: ecs.NewECS(donburi.NewWorld()), t: t}
	config.OnError = func(err error) { t.Error(err) }
	w.AddSystem(systems.Navigate)
	systems.Install(w.ECS, config)
	w.rate = systems.Settings(w.World).TickRate
	return w
}

func usual(rate float64) systems.Config {
	return systems.Config{Gravity: physics.V(0, 980), TickRate: rate}
}

// addTiles spawns a tile map. Beside the usual letters, H is a ladder, ^ spikes, ~ water, and F and 7 are sloping ceilings.
func (w *world) addTiles(rows ...string) *world {
	legend := map[rune]components.Tile{
		'H': {Form: components.TileSolid, Sensor: true, Kind: ladderKind},
		'^': {Form: components.TileLowerHalf, Sensor: true, Kind: spikesKind},
		'~': {Form: components.TileSolid, Sensor: true, Kind: waterKind},
		'F': {Form: components.TileCeilingSlopeUp}, '7': {Form: components.TileCeilingSlopeDown},
	}
	grid, err := components.ParseTileGrid(tile, tile, legend, rows...)
	if err != nil {
		w.t.Fatal(err)
	}
	w.grid = grid
	var cost components.TravelCostData
	cost.Tiles[0] = components.TileCost{Kind: spikesKind, Factor: 1000}
	archetypes.Tiles(grid, archetypes.Set(components.Ladder, components.LadderData{TileKind: ladderKind}),
		archetypes.Set(components.Water, components.WaterData{TileKind: waterKind}), archetypes.Set(components.TravelCost, cost)).Spawn(w.World, 0, 0)
	return w
}

// hero is a kind of character.
type hero struct {
	shape  physics.Shape
	tuning components.CharacterData
}

func usualHero() hero { return hero{shape: physics.Box(12, 24)} }

// standing returns the Position of the usual hero when its feet are at the bottom of a cell.
func standing(column, row int) physics.Vec2 {
	return physics.V(float64(column*tile+tile/2), float64(row*tile+tile-12))
}

func (w *world) spawn(h hero, at physics.Vec2, options ...archetypes.Option) *donburi.Entry {
	return archetypes.Player(h.shape, archetypes.Set(components.Character, h.tuning)).With(options...).Spawn(w.World, at.X, at.Y)
}

func goal(point physics.Vec2) archetypes.Option {
	return archetypes.Set(components.Goal, components.GoalData{Point: point})
}

func (w *world) run(seconds float64) {
	for range int(seconds * w.rate) {
		w.Update()
	}
}

func position(entry *donburi.Entry) physics.Vec2 { return components.Position.GetValue(entry) }

// randomHero returns the usual hero for half of the draws, and otherwise one with another shape and tuning.
func randomHero(random *rand.Rand) hero {
	h := usualHero()
	if random.IntN(2) == 0 {
		return h
	}
	h.shape = []physics.Shape{h.shape, physics.Capsule(12, 24), physics.Box(22, 30), physics.Circle(7), physics.Box(10, 14), physics.RoundedBox(14, 26, 3)}[random.IntN(6)]
	pick := func(values ...float64) float64 { return values[random.IntN(len(values))] }
	h.tuning = components.CharacterData{
		Speed: pick(0, 120, 240), JumpHeight: pick(0, 40, 56, 90), RunUpTime: pick(0, 0, 0.3, components.Off), AirControl: pick(0, 0, 0.3, 1),
		JumpCut: pick(0, 0, 1, components.Off), MaxFallSpeed: pick(0, 0, 300), AirJumps: int(pick(0, 0, 1, 2)),
	}
	return h
}

// randomTiles returns a walled room with blocks, slopes, half tiles, one-way platforms and ladders.
func randomTiles(random *rand.Rand, columns, rows int) []string {
	cells := make([][]byte, rows)
	for row := range cells {
		cells[row] = []byte("#" + strings.Repeat(" ", columns-2) + "#")
	}
	put := func(column, row int, text string) {
		if row > 0 && row < rows-1 {
			copy(cells[row][column:columns-1], text)
		}
	}
	for range columns * rows / 36 {
		column, row, length := 1+random.IntN(columns-2), 2+random.IntN(rows-3), 1+random.IntN(6)
		switch random.IntN(10) {
		case 0, 1:
			put(column, row, strings.Repeat("-", length))
		case 2:
			put(column, row, " /"+strings.Repeat("#", length-1)+`\ `)
			put(column, row+1, "/"+strings.Repeat("#", length+1)+`\`)
		case 3:
			put(column, row, "##H#")
			for down := 1; down < 3+length; down++ {
				put(min(column+2, columns-2), row+down, "H")
			}
		case 4, 5:
			for down := range length {
				put(column, row+down, "##"[:1+length%2])
			}
		case 6:
			put(column, row, "_#_"[:1+length%3])
			put(column, row+1, "7#F"[:1+length%3])
		default:
			put(column, row, strings.Repeat("#", length))
		}
	}
	text := []string{strings.Repeat("#", columns)}
	for _, row := range cells[1 : rows-1] {
		text = append(text, string(row))
	}
	return append(text, text[0])
}

// addRandomShapes spawns a walled room with boxes at any place, tilted planks, discs, one-way platforms and ladders.
func (w *world) addRandomShapes(random *rand.Rand, size physics.Vec2) {
	between := func(low, high float64) float64 { return low + float64((high-low)*random.Float64()) }
	for _, side := range [2]float64{0, 1} {
		archetypes.Ground(physics.Box(size.X, 2*tile)).Spawn(w.World, size.X/2, side*size.Y)
		archetypes.Ground(physics.Box(2*tile, size.Y)).Spawn(w.World, side*size.X, size.Y/2)
	}
	for range int(size.X * size.Y / 10000) {
		x, y, length := between(0, size.X), between(40, size.Y), between(12, 110)
		switch random.IntN(10) {
		case 0, 1:
			archetypes.Ground(physics.Box(length, 6), archetypes.Tag(components.OneWay)).Spawn(w.World, x, y)
		case 2, 3:
			archetypes.Ground(physics.Box(length+30, 10), archetypes.Set(components.Rotation, between(-1, 1))).Spawn(w.World, x, y)
		case 4:
			archetypes.Ground(physics.Circle(length/3)).Spawn(w.World, x, y)
		case 5:
			archetypes.Trigger(physics.Box(16, length+40), archetypes.Tag(components.Ladder)).Spawn(w.World, x, y)
		default:
			archetypes.Ground(physics.Box(length, between(4, 40))).Spawn(w.World, x, y)
		}
	}
}

// randomLevel is a room with a character in it. An even seed gives tiles, and an odd one shapes.
type randomLevel struct {
	*world
	random *rand.Rand
	size   physics.Vec2
	hero   hero
	rows   []string
}

func newRandomLevel(t testing.TB, seed uint64, rate float64, columns, rows int) *randomLevel {
	random := rand.New(rand.NewPCG(seed, 21))
	config := usual(rate)
	if random.IntN(4) == 0 {
		config.Gravity.Y = 1800
	}
	l := &randomLevel{world: newWorld(t, config), random: random, size: physics.V(float64(columns*tile), float64(rows*tile)), hero: randomHero(random)}
	if seed%2 == 0 {
		l.rows = randomTiles(random, columns, rows)
		l.addTiles(l.rows...)
	} else {
		l.addRandomShapes(random, l.size)
	}
	systems.Refresh(l.World)
	return l
}

// place returns a random Position at which the hero stands.
func (l *randomLevel) place() physics.Vec2 {
	for {
		at := physics.Pose{Position: physics.V(tile+(l.size.X-2*tile)*l.random.Float64(), tile+(l.size.Y-2*tile)*l.random.Float64())}
		if len(systems.OverlapShape(l.World, l.hero.shape.Inflate(1), at, systems.Filter{}, nil)) > 0 {
			continue
		}
		fall := physics.V(0, l.size.Y)
		if hit, ok := systems.ShapeCast(l.World, l.hero.shape, at, fall, systems.Filter{}); ok && hit.Normal.Y < -0.7 {
			return at.Position.AddScaled(fall, hit.Fraction)
		}
	}
}
