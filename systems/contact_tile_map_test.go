package systems_test

// A grid of tiles as one body.

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// tileMap adds a map of 16×16 cells whose first corner is at the origin.
func (s *scene) tileMap(legend map[rune]components.Tile, rows ...string) (*body, *components.TileGrid) {
	grid := must(components.ParseTileGrid(16, 16, legend, rows...))
	return s.add(archetypes.Tiles(grid), 0, 0), grid
}

func (s *scene) setTile(grid *components.TileGrid, column, row int, tile components.Tile) {
	if err := grid.Set(components.Cell{Column: column, Row: row}, tile); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) expectTile(e logged, column, row int, kind int32) {
	s.t.Helper()
	s.require(e.Cell == components.Cell{Column: column, Row: row} && e.TileKind == kind,
		"%v names %+v of kind %d, want column %d, row %d of kind %d", e.Kind, e.Cell, e.TileKind, column, row, kind)
}

var solidTile = components.Tile{Form: components.TileSolid}

func TestEachFormOfTileHasItsSurface(t *testing.T) {
	diagonal := 8 - 2*math.Sqrt2
	for _, c := range []struct {
		name    string
		tile    components.Tile
		heading float64      // of a ball of radius 2 through the cell's middle, along y
		touch   float64      // how far into the cell its centre is then
		normal  physics.Vec2 // out of the tile
	}{
		{"solid", solidTile, 1, -2, vec(0, -1)},
		{"lower half", components.Tile{Form: components.TileLowerHalf}, 1, 6, vec(0, -1)},
		{"upper half", components.Tile{Form: components.TileUpperHalf}, -1, 6, vec(0, 1)},
		{"slope up", components.Tile{Form: components.TileSlopeUp}, 1, diagonal, vec(-1, -1)},
		{"slope down", components.Tile{Form: components.TileSlopeDown}, 1, diagonal, vec(1, -1)},
		{"ceiling slope up", components.Tile{Form: components.TileCeilingSlopeUp}, -1, diagonal, vec(1, 1)},
		{"ceiling slope down", components.Tile{Form: components.TileCeilingSlopeDown}, -1, diagonal, vec(-1, 1)},
		{"its own shape", components.Tile{Shape: physics.Circle(3)}, 1, 3, vec(0, -1)},
		{"an overhanging shape", components.Tile{Shape: physics.Circle(40)}, 1, -34, vec(0, -1)},
		{"one-way from below", components.Tile{Form: components.TileSolid, OneWay: true, Side: vec(0, 1)}, -1, -2, vec(0, 1)},
	} {
		t.Run(c.name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for _, speed := range []float64{310, 1e5} {
					s := w.scene(t, space)
					level, _ := s.tileMap(map[rune]components.Tile{'x': c.tile}, "....", "..x.", "....")
					ball := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(0, c.heading*speed)), 40, 24-c.heading*108)
					s.run(30)
					hit := s.expect(1, systems.ContactBegan)[0]
					s.require(hit.A == level.entity() && hit.B == ball.entity(), "the map is not A in %+v", hit)
					s.expectTile(hit, 2, 1, 0)
					s.near("the distance flown", hit.when*speed, 100+c.touch, exact)
					s.nearVec("the normal", hit.Normal, c.normal.Unit(), exact)
				}
			})
		})
	}
}

func TestBodiesSlideAlongTiledSlopesWallsAndCeilings(t *testing.T) {
	var slope []string
	for row := range 30 {
		slope = append(slope, strings.Repeat("#", row)+`\`)
	}
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for _, c := range []struct {
			name          string
			rows          []string
			slider        archetypes.Archetype
			at, along, up physics.Vec2
			gravity       physics.Vec2
		}{
			{"a box on a slope", slope, archetypes.Body(physics.Box(8, 8)), vec(25, 17), vec(1, 1), vec(1, -1), vec(0, 980)},
			{"a ball on a slope", slope, archetypes.Rigid(physics.Circle(4 * math.Sqrt2)), vec(25, 17), vec(1, 1), vec(1, -1), vec(0, 980)},
			{"a wall", slices.Repeat([]string{"##"}, 50), archetypes.Rigid(physics.Box(16, 16)), vec(40, 21), vec(0, 1), vec(1, 0), vec(-900, 980)},
			{"a ceiling", []string{strings.Repeat("#", 30)}, archetypes.Rigid(physics.Box(16, 16)), vec(21, 24), vec(1, 0), vec(0, 1), vec(0, -980)},
			{"mixed tiles", []string{strings.Repeat(`#--#`, 8)}, archetypes.Body(physics.Box(12, 16)), vec(7, -8), vec(1, 0), vec(0, -1), vec(0, 980)},
		} {
			s, along := w.scene(t, systems.Config{Gravity: c.gravity}), c.along.Unit()
			s.tileMap(nil, c.rows...)
			b := s.add(c.slider.With(slick, moving(150*along.X, 150*along.Y)), c.at.X, c.at.Y)
			s.glide(c.name, b, 60, along, c.up.Unit(), 150, c.gravity.Dot(along))
		}
	})
}

func TestAStepInATileMapStopsABox(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for _, step := range []string{"......#", "......_"} {
			s := w.scene(t, platformer)
			s.tileMap(nil, step, "##########")
			box := s.add(archetypes.Body(physics.Box(12, 12), slick, moving(700, 0)), 21, 10)
			s.run(30)
			s.nearVec("position", box.position(), vec(90, 10), 0.25)
		}
	})
}

func TestClearingATileDropsTheSleepersOnIt(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		level, grid := s.tileMap(nil, "####################")
		twin := s.add(archetypes.Tiles(grid), 1000, 0)
		crates, onTwin, elsewhere := s.stack(2, 12, 40), s.stack(1, 12, 1040)[0], s.stack(1, 12, 296)[0]
		s.runUntilAsleep(crates[0], crates[1], onTwin, elsewhere)
		s.setTile(grid, 2, 0, components.Tile{})
		s.tick()
		s.expect(1, systems.ContactEnded, level, crates[0])
		s.expect(1, systems.ContactEnded, twin, onTwin)
		s.run(29)
		for _, crate := range append(crates, onTwin) {
			s.nearVec("a crate", crate.position(), parabola(crate.start, vec(0, 0), earth.Gravity, 0.5), 2)
		}
		s.nearVec("the crate elsewhere", elsewhere.position(), elsewhere.start, 0.1)
		s.expect(0, systems.ContactEnded, elsewhere)
	})
}

func TestTilesSetAtRunTimeAreSolidOnTheNextTick(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		grid := must(components.NewTileGrid(1000, 1000, 16, 16))
		s.add(archetypes.Tiles(grid), 0, 0)
		s.setTile(grid, 901, 700, solidTile)
		ball := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(600, 0)), 900*16-17, 700*16+8)
		s.tick()
		s.setTile(grid, 900, 700, solidTile)
		s.tick()
		s.expectTile(s.expect(1, systems.ContactBegan)[0], 900, 700, 0)
		s.near("x", ball.position().X, 900*16-7, exact)

		// Clearing it lays bare the face that it covered.
		s.setTile(grid, 900, 700, components.Tile{})
		ball.setVelocity(1800, 0)
		s.tick()
		s.expectTile(s.expect(2, systems.ContactBegan)[1], 901, 700, 0)
		s.near("x", ball.position().X, 900*16+5, exact)
	})
}

func TestReplacingTheGridReplacesTheGround(t *testing.T) {
	s := asWritten.scene(t, earth)
	level, _ := s.tileMap(nil, "###", "...")
	crate := s.stack(1, 12, 24)[0]
	s.runUntilAsleep(crate)
	write(level, components.TileMap, components.TileMapData{TileGrid: must(components.ParseTileGrid(16, 16, nil, "...", "###"))})
	s.run(60)
	s.nearVec("position", crate.position(), vec(24, 10), 0.1)
}

func TestEachKindOfTileHasItsOwnEvents(t *testing.T) {
	const spikes = 7
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, platformer)
		s.tileMap(map[rune]components.Tile{'^': {Form: components.TileSolid, Kind: spikes}}, "####^^^#####")
		box := s.add(archetypes.Body(physics.Box(8, 8), slick, moving(120, 0)), 7, -4)
		s.glide("to the spikes", box, 40, vec(1, 0), vec(0, -1), 120, 0)
		on := box.touching()
		s.require(len(on) > 0 && on[0].TileKind == spikes && on[0].Cell == components.Cell{Column: 5}, "at x = 87 it touches %+v", on)
		s.glide("from the spikes", box, 40, vec(1, 0), vec(0, -1), 120, 0)

		began, ended := s.expect(3, systems.ContactBegan), s.expect(2, systems.ContactEnded)
		s.expectTile(began[0], 0, 0, 0)
		s.expectTile(began[1], 4, 0, spikes)
		s.expectTile(began[2], 7, 0, 0)
		s.require(ended[0].TileKind == 0 && ended[1].TileKind == spikes, "the ends are %+v", ended)
		s.near("when it reached the spikes", began[1].when, (60-7)/120.0, dt)
		s.near("when it left them", ended[1].when, (116-7)/120.0, 2*dt)
	})
}

func TestChangingTheKindUnderASleeperIsAnEvent(t *testing.T) {
	s := asWritten.scene(t, earth)
	_, grid := s.tileMap(nil, "###")
	s.runUntilAsleep(s.stack(1, 12, 24)...)
	s.log = nil
	s.setTile(grid, 1, 0, components.Tile{Form: components.TileSolid, Kind: 3})
	s.tick()
	s.expectTile(s.expect(1, systems.ContactBegan)[0], 1, 0, 3)
	s.expectTile(s.expect(1, systems.ContactEnded)[0], 1, 0, 0)
}

func TestATilesMaterialReplacesTheMaps(t *testing.T) {
	legend := map[rune]components.Tile{
		'i': {Form: components.TileSolid, HasMaterial: true},
		'b': {Form: components.TileSolid, HasMaterial: true, Material: physics.Material{Restitution: 1}},
	}
	grid := must(components.ParseTileGrid(16, 16, legend, "b.iiiiiiiiii"+strings.Repeat("#", 20)))
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.add(archetypes.Tiles(grid, surface(0.15, 0)), 0, 0)
		ball := s.add(archetypes.Rigid(physics.Circle(4)), 8, -104)
		box := s.add(archetypes.Body(physics.Box(8, 8), moving(240, 0)), 40, -4)
		s.run(30)
		s.near("the speed on ice", box.velocity().X, 240, 0.01)
		s.run(120)
		s.near("where the map's friction stops it", box.position().X, 192+240*240/(2*0.3*gravity), 8)
		s.near("the bouncing ball's height", reach(ball, -4), 100, 0.001)
	})
}

func TestSensorTilesReportAndStopNothing(t *testing.T) {
	legend := map[rune]components.Tile{
		'~': {Form: components.TileSolid, Sensor: true, Kind: 1},
		'o': {Shape: physics.Circle(3), Sensor: true, Kind: 2},
	}
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{310, 3000, 1e5} {
			s := w.scene(t, space)
			level, _ := s.tileMap(legend, "........", ".~~~.o.#o")
			ball := s.add(archetypes.Rigid(physics.Circle(2), moving(speed, 0)), -20, 24)
			s.run(40)
			entered := s.expect(2, systems.SensorEntered)
			s.require(entered[0].A == level.entity() && entered[0].B == ball.entity(), "the map is not A in %+v", entered[0])
			s.expectTile(entered[0], 1, 1, 1)
			s.expectTile(entered[1], 5, 1, 2)
			s.expect(2, systems.SensorExited, level, ball)
			hit := s.expect(1, systems.ContactBegan)[0]
			s.expectTile(hit, 7, 1, 0)
			s.near("the distance flown", hit.when*speed, 130, exact)
		}
	})
}

func TestASensorTileHidesNoFaceOfItsNeighbour(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.tileMap(map[rune]components.Tile{'~': {Form: components.TileSolid, Sensor: true}}, "~~~", "###")
		crate := s.add(archetypes.Rigid(physics.Box(8, 8)), 24, -50)
		s.run(90)
		s.nearVec("position", crate.position(), vec(24, 12), 0.1)
		s.expect(1, systems.SensorEntered)
		s.expect(0, systems.SensorExited)
	})
}

func TestAMovingTileMapCarriesARider(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		ship := s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "######")), moving(80, -50)), 0, 0)
		crate := s.stack(1, 20, 45, moving(80, -50))[0]
		s.run(180)
		s.nearVec("the map", ship.position(), vec(240, -150), exact)
		s.nearVec("the crate", crate.position(), vec(285, -160), 0.1)
	})
}

func TestBulletsBounceThroughALargeTileMapAndNeverEnterATile(t *testing.T) {
	const side = 120
	for seed := range 6 {
		d, s := seeded(seed), asWritten.scene(t, []systems.Config{space, earth}[seed%2])
		grid := must(components.NewTileGrid(side, side, 16, 16))
		for i := range side * side {
			cell := components.Cell{Column: i % side, Row: i / side}
			edge := min(cell.Column, cell.Row) == 0 || max(cell.Column, cell.Row) == side-1
			if edge || d.IntN(20) == 0 && cell.Row != side/2 {
				s.require(grid.Set(cell, components.Tile{Form: components.TileSolid}) == nil, "cannot set %v", cell)
			}
		}
		s.add(archetypes.Tiles(grid, elastic), 0, 0)
		v := vec(d.between(2e4, 1e5), 0).Rotate(d.between(0.3, 1.2))
		ball := s.add(archetypes.Body(physics.Circle(3), elastic, moving(v.X, v.Y)), 8*side, 8*side+8)
		s.run(30, func() {
			at := ball.position()
			cell, inside := grid.CellAt(at)
			s.require(inside && grid.At(cell) == components.Tile{}, "seed %d: it is at %v", seed, at)
			fallen := 2 * systems.Settings(s.world).Gravity.Y * (at.Y - ball.start.Y)
			s.near("its speed", ball.velocity().Length(), math.Sqrt(v.LengthSquared()+fallen), exact)
		})
		s.atLeast("the number of bounces", float64(len(s.events(systems.ContactBegan))), 10)
	}
}
