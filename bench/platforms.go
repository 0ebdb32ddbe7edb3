package main

// The report on characters that find their own way through a large platform level.

import (
	"io"
	"math/rand/v2"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	platformColumns, platformRows = 400, 100
	platformCharacters            = 100
	platformTicks                 = 1200
	storeyRows                    = 9
)

// platformLevel has a floor in every ninth row. The floors have pits, walls and hills, and ladders and one-way platforms join them.
type platformLevel struct {
	tiles  map[components.Cell]components.Tile
	places []physics.Vec2 // where a character can stand
}

func newPlatformLevel() *platformLevel {
	l, random := &platformLevel{tiles: map[components.Cell]components.Tile{}}, rand.New(rand.NewPCG(1, 1))
	solid := components.Tile{Form: components.TileSolid}
	l.fill(0, 0, 1, platformRows, solid)
	l.fill(platformColumns-1, 0, 1, platformRows, solid)
	for floor := 0; floor < platformRows; floor += storeyRows {
		l.fill(0, floor, platformColumns, 1, solid)
	}
	for floor := storeyRows; floor < platformRows; floor += storeyRows {
		for column := 4; column < platformColumns-12; column += 10 + random.IntN(8) {
			l.places = append(l.places, vec(float64(column*tileSize-24), float64(floor*tileSize-12)))
			switch kind := random.IntN(6); {
			case kind == 0 && floor > storeyRows:
				l.fill(column+7, floor-storeyRows, 1, storeyRows, components.Tile{Form: components.TileSolid, Sensor: true})
			case kind == 1 && floor > storeyRows:
				for up := 3; up <= storeyRows; up += 3 {
					l.fill(column+4, floor-up, 3, 1, components.Tile{Form: components.TileSolid, OneWay: true})
				}
			case kind == 2 && floor < platformRows-1:
				l.fill(column, floor, 3+random.IntN(4), 1, components.Tile{})
			case kind == 3:
				l.fill(column, floor-1, 1, 1, components.Tile{Form: components.TileSlopeUp})
				l.fill(column+1, floor-1, 2, 1, solid)
				l.fill(column+3, floor-1, 1, 1, components.Tile{Form: components.TileSlopeDown})
			default:
				height := 1 + random.IntN(3)
				l.fill(column, floor-height, 2, height, solid)
			}
		}
	}
	// A place may have lost its floor to a ladder or a platform from below.
	l.places = slices.DeleteFunc(l.places, func(at physics.Vec2) bool {
		return l.tiles[components.Cell{Column: int(at.X / tileSize), Row: int(at.Y/tileSize) + 1}] != solid
	})
	random.Shuffle(len(l.places), func(i, j int) { l.places[i], l.places[j] = l.places[j], l.places[i] })
	return l
}

func (l *platformLevel) fill(column, row, columns, rows int, tile components.Tile) {
	for i := range columns * rows {
		l.tiles[components.Cell{Column: column + i%columns, Row: row + i/columns}] = tile
	}
}

// errand sets the goals, or edits the level, before a tick.
type errand func(l *platformLevel, w *tendonWorld, tick int)

// wander gives each character a goal anywhere in the level, and another every ten seconds.
func wander(l *platformLevel, w *tendonWorld, tick int) {
	for i := range w.entities {
		components.Goal.Get(w.entry(i)).Point = l.places[(101+i+37*((tick+6*i)/600))%len(l.places)]
	}
}

// pursue sends every character after the first, which wanders.
func pursue(l *platformLevel, w *tendonWorld, tick int) {
	wander(l, w, tick)
	for i := 1; i < len(w.entities); i++ {
		components.Goal.Get(w.entry(i)).Point = components.Position.GetValue(w.entry(0))
	}
}

// dig is wander, with a tile of some floor taken out every ten ticks.
func dig(l *platformLevel, w *tendonWorld, tick int) {
	wander(l, w, tick)
	if tick%10 == 0 {
		cell, _ := w.grid.CellAt(l.places[tick/10%len(l.places)].Add(vec(tileSize, tileSize)))
		setTile(w.grid, cell, components.Tile{})
	}
}

func setTile(grid *components.TileGrid, cell components.Cell, tile components.Tile) {
	if err := grid.Set(cell, tile); err != nil {
		panic(err)
	}
}

// scene has characters that pass through each other, as a game's enemies mostly do. It is timed from its
// second tick, so the times include finding the jumps. The first tick loads the level.
func (l *platformLevel) scene(run errand) *scene {
	s := newScene(1, platformTicks, 0)
	s.tiles = []components.Cell{{Column: platformColumns - 1, Row: platformRows - 1}}
	for _, at := range l.places[:platformCharacters] {
		s.place(body{shape: physics.Box(12, 24), upright: true, character: true, layers: components.LayersData{Group: 1}}, at.X, at.Y)
	}
	s.script = func(w *tendonWorld, tick int) {
		if tick == 0 {
			for cell, tile := range l.tiles {
				setTile(w.grid, cell, tile)
			}
			tileMap, _ := components.TileMap.First(w.game.World)
			donburi.Add(tileMap, components.Ladder, &components.LadderData{})
			for i := range w.entities {
				w.entry(i).AddComponent(components.Goal)
			}
		}
		run(l, w, tick)
	}
	return s
}

// underWay plays a scene. It returns the tick in which every character has had a route, and the share of the later time that they are not waiting for one.
func underWay(s *scene) (started int, share float64) {
	w := navigated{newTendon(s, 1), true}
	var route []systems.Waypoint
	waiting, busy := slices.Repeat([]bool{true}, len(w.entities)), 0
	for tick := range platformTicks {
		advance(w, tick, tick+1)
		if slices.Contains(waiting, true) {
			started, busy = tick, 0
		}
		for i := range waiting {
			route = systems.RouteOf(w.entry(i), route[:0])
			goal := components.Goal.Get(w.entry(i))
			if len(route) > 0 || goal.Arrived || goal.Unreachable {
				waiting[i] = false
				busy++
			}
		}
	}
	return started, float64(busy) / float64(len(waiting)*(platformTicks-started))
}

func (m method) reportPlatforms(out io.Writer) {
	printHeader(out, "Goals", "Tick, ms (worst)", "With Navigate, ms (worst)", "Tick of level, ms", "Added ÷ level", "Worst ÷ median",
		"Megabytes", "All have set out, s", "Time not waiting")
	l, yardstick := newPlatformLevel(), must(choose("level", benchmarks(), benchmarkName))[0].build()
	for _, job := range []struct {
		name string
		run  errand
	}{{"One each", wander}, {"One moving player", pursue}, {"One each, and tiles change", dig}} {
		s := l.scene(job.run)
		run := func(timed bool) contender {
			return contender{s, func() simulation { return navigated{newTendon(s, m.workers), timed} }}
		}
		r := m.timing().compare(run(false), run(true), inTendon(yardstick, m.workers))
		started, share := underWay(s)
		printRow(out, job.name, meanAndWorst(r[0]), meanAndWorst(r[1]), rounded(r[2].mean()), against(r[1].mean()-r[0].mean(), r[2].mean()),
			against(r[1].worst(), r[1].median()), rounded(r[1].bytes/1e6), rounded(float64(started)/tickRate), rounded(100*share)+"%")
	}
}
