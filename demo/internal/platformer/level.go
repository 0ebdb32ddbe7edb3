package platformer

// The level, and what each of its letters spawns.

import (
	"strings"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const (
	cell      = 32   // the side of a tile
	groundRow = 13   // lower rows are pits
	spikes    = 1    // a tile's Kind
	water     = 2    // another
	keepOut   = 1000 // the travel cost of an area that routes never enter
)

func levelRows() []string {
	return []string{
		``,
		``,
		``,
		``,
		``,
		`                         o                                                         F`,
		`         o      ooo         o o                                                  #####H  o`,
		`        o o     ---      o######\                                              o #####  ---`,
		`                          #######\                                               #####       oo     b`,
		`              c          o########\      o o o     F                           o #####       --     c`,
		`           ----           ############ M         #####\     o o o                #####             ccc   G`,
		`     /##\    b            ############           ######\                         #####          ############`,
		` P  /####\  ccc       e  s############           #######\        b   X oo X      #####          ############`,
		`######################################^^^^^^^^^^^##########   <   ############ L #####~~~~~~~~~~############`,
		`######################################################################################~~~~~~~~~~############`,
		`############################################################################################################`,
		`############################################################################################################`,
	}
}

// things gives the archetype for each letter that is not a tile. Each is spawned at the middle of its cell.
func things() map[rune]archetypes.Archetype {
	deck := physics.Box(3*cell, 12).Offset(0, 6-cell/2)
	return map[rune]archetypes.Archetype{
		'P': Hero(1).With(archetypes.Tag(progress)),
		'c': archetypes.Rigid(physics.Box(cell-2, cell-2), scene.Named("crate"), is(crate), archetypes.Set(components.Mass, 200)),
		'b': archetypes.Rigid(physics.Circle(12), scene.Named("ball"), is(ball),
			archetypes.Set(components.Mass, 100),
			archetypes.Set(components.Material, physics.Material{Friction: 0.6, Restitution: 0.6}),
			archetypes.Set(components.RollingResistance, 0.05)),
		'e': archetypes.Player(physics.Box(28, 22), scene.Named("enemy"), is(enemy), passable(), archetypes.Tag(patrol),
			archetypes.Set(components.Character, components.CharacterData{Speed: 50, Move: -1})),

		'o': archetypes.Trigger(physics.Circle(10), is(coin)),
		's': archetypes.Trigger(physics.Box(24, 12).Offset(0, 10), is(spring), archetypes.Tag(fired)),
		'F': archetypes.Trigger(physics.Box(16, 8*cell), is(checkpoint)),
		'G': archetypes.Trigger(physics.Box(16, 12*cell), is(goal)),
		'H': archetypes.Trigger(physics.Box(24, 8*cell).Offset(-4, 3.5*cell), is(ladder), archetypes.Tag(components.Ladder)),

		'<': archetypes.Ground(physics.Box(7*cell, cell), is(conveyor), archetypes.Set(components.SurfaceSpeed, -120)),
		'M': archetypes.Platform(deck, scene.Named("ferry"), is(lift), passable(), archetypes.Tag(components.OneWay),
			archetypes.Set(shuttle, shuttleData{By: scene.XY(8*cell, 0), Out: 2, Back: 2, Rest: 0.5})),
		'L': archetypes.Platform(deck, scene.Named("lift"), is(lift), passable(), archetypes.Tag(components.OneWay),
			archetypes.Set(shuttle, shuttleData{By: scene.XY(0, -7*cell), Out: 1.6, Back: 1.6, Rest: 0.7})),
		'X': archetypes.Platform(physics.Box(2*cell, 4*cell).Offset(0, -1.5*cell), scene.Named("crusher"), is(crusher), passable(),
			archetypes.Set(shuttle, shuttleData{By: scene.XY(0, -3.5*cell), Out: 1, Back: 0.3, Rest: 0.6})),
	}
}

// spawnLevel makes the tile map, and an entity for each of the things.
func (g *game) spawnLevel() {
	rows, makers := levelRows(), things()
	legend := map[rune]components.Tile{
		'-': {Shape: physics.Box(cell, 8).Offset(0, 4-cell/2), OneWay: true},
		'^': {Form: components.TileLowerHalf, Sensor: true, Kind: spikes},
		'~': {Form: components.TileSolid, Sensor: true, Kind: water},
	}
	for letter := range makers {
		legend[letter] = components.Tile{}
	}
	g.grid = scene.Must(components.ParseTileGrid(cell, cell, legend, rows...))
	costs := components.TravelCostData{Tiles: [components.MaxTileCosts]components.TileCost{{Kind: spikes, Factor: keepOut}}}
	archetypes.Tiles(g.grid, scene.Hidden(), archetypes.Set(components.Water, components.WaterData{TileKind: water}),
		archetypes.Set(components.TravelCost, costs)).Spawn(g.World, 0, 0)

	g.bounds = scene.Area(0, 0, float64(cell*len(rows[len(rows)-1])), float64(cell*len(rows)))
	wall := archetypes.Ground(physics.Box(cell, 200*cell), scene.Hidden())
	wall.Spawn(g.World, -cell/2, 0)
	wall.Spawn(g.World, g.bounds.Max.X+cell/2, 0)

	for row, text := range rows {
		g.coins += strings.Count(text, "o")
		for column, letter := range text {
			maker, isThing := makers[letter]
			if !isThing {
				continue
			}
			at := g.grid.Center(components.Cell{Column: column, Row: row})
			switch entry := maker.With(scene.Hidden()).Spawn(g.World, at.X, at.Y); {
			case entry.HasComponent(progress):
				g.hero = entry.Entity()
				progress.Get(entry).Checkpoint = at
			case entry.HasComponent(shuttle):
				shuttle.Get(entry).From = at
			case entry.HasComponent(patrol):
				patrol.SetValue(entry, at.X)
				archetypes.Trigger(physics.Box(2*beat+32, 24), scene.Hidden(), passable(), // so that the hero's routes jump over its beat
					archetypes.Set(components.TravelCost, components.TravelCostData{Factor: keepOut})).Spawn(g.World, at.X, at.Y+4)
			}
		}
	}
}
