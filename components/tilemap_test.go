package components_test

// Tile grids, from a game's side.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

type (
	cell = components.Cell
	tile = components.Tile
)

func at(column, row int) cell       { return cell{Column: column, Row: row} }
func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func newGrid(t *testing.T) *components.TileGrid {
	t.Helper()
	grid, err := components.NewTileGrid(5, 3, 16, 8)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func set(t *testing.T, grid *components.TileGrid, where cell, what tile) {
	t.Helper()
	if err := grid.Set(where, what); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want one with %q", err, words)
	}
}

func TestAGridHoldsWhatWasLastSetAndCountsChanges(t *testing.T) {
	grid, model, random := newGrid(t), map[cell]tile{}, rand.New(rand.NewPCG(1, 2))
	var changes uint64
	for range 2000 {
		where, what := at(random.IntN(5), random.IntN(3)), tile{}
		if random.IntN(3) > 0 {
			what = tile{Form: components.TileForm(1 + random.IntN(7)), Kind: random.Int32N(3)}
		}
		if model[where] != what {
			model[where] = what
			changes++
		}
		set(t, grid, where, what)
		probe := at(random.IntN(7)-1, random.IntN(5)-1)
		if grid.At(probe) != model[probe] || (grid.ShapeAt(probe).Err() != nil) != (model[probe] == tile{}) || grid.Revision() != changes {
			t.Fatalf("%v holds %+v at revision %d, want %+v at %d", probe, grid.At(probe), grid.Revision(), model[probe], changes)
		}
	}
}

func TestEachFormFillsItsPartOfTheCell(t *testing.T) {
	grid := newGrid(t)
	for form, want := range map[components.TileForm]struct {
		area     float64
		centroid physics.Vec2
	}{
		components.TileSolid:            {128, vec(0, 0)},
		components.TileSlopeUp:          {64, vec(8./3, 4./3)},
		components.TileSlopeDown:        {64, vec(-8./3, 4./3)},
		components.TileCeilingSlopeUp:   {64, vec(-8./3, -4./3)},
		components.TileCeilingSlopeDown: {64, vec(8./3, -4./3)},
		components.TileLowerHalf:        {64, vec(0, 2)},
		components.TileUpperHalf:        {64, vec(0, -2)},
	} {
		set(t, grid, at(0, 0), tile{Form: form})
		if shape := grid.ShapeAt(at(0, 0)); shape.Area() != want.area || shape.Centroid().Distance(want.centroid) > 1e-12 {
			t.Errorf("form %d has the area %g about %v, want %v", form, shape.Area(), shape.Centroid(), want)
		}
	}
	if grid.Overhang() != 0 {
		t.Errorf("the forms overhang by %g", grid.Overhang())
	}
	ball := physics.Circle(5).Offset(0, -2)
	set(t, grid, at(1, 1), tile{Form: components.TileSolid, Shape: ball})
	if grid.ShapeAt(at(1, 1)) != ball || grid.Overhang() != 3 {
		t.Errorf("a ball became a %v that overhangs by %g, want 3", grid.ShapeAt(at(1, 1)), grid.Overhang())
	}
}

func TestCellAtGivesTheNearestCell(t *testing.T) {
	grid := newGrid(t)
	for _, c := range []struct {
		point  physics.Vec2
		want   cell
		inside bool
	}{
		{vec(0, 0), at(0, 0), true}, {vec(16, 7.9), at(1, 0), true}, {grid.Center(at(4, 2)), at(4, 2), true},
		{vec(80, 9), at(4, 1), false}, {vec(20, -0.1), at(1, 0), false},
		{vec(1e300, math.Inf(-1)), at(4, 0), false}, {vec(math.NaN(), 9), at(0, 1), false},
	} {
		if got, inside := grid.CellAt(c.point); got != c.want || inside != c.inside {
			t.Errorf("%v is in %v, %v; want %v, %v", c.point, got, inside, c.want, c.inside)
		}
	}
	if grid.Center(at(2, 1)) != vec(40, 12) || grid.CellSize() != vec(16, 8) {
		t.Errorf("a cell of %v is centred on %v", grid.CellSize(), grid.Center(at(2, 1)))
	}
}

func TestParsingReadsLettersNotBytes(t *testing.T) {
	spike := tile{Form: components.TileLowerHalf, Sensor: true, Kind: 7}
	grid, err := components.ParseTileGrid(16, 16, map[rune]tile{'▲': spike, '_': {}}, "▲#_", "", `/\-.`)
	if err != nil {
		t.Fatal(err)
	}
	if columns, rows := grid.Size(); columns != 4 || rows != 3 {
		t.Errorf("the grid is %d×%d", columns, rows)
	}
	want := map[cell]tile{
		at(0, 0): spike, at(1, 0): {Form: components.TileSolid}, at(0, 2): {Form: components.TileSlopeUp},
		at(1, 2): {Form: components.TileSlopeDown}, at(2, 2): {Form: components.TileUpperHalf, OneWay: true},
	}
	for i := range 12 {
		if where := at(i%4, i/4); grid.At(where) != want[where] {
			t.Errorf("%v holds %+v, want %+v", where, grid.At(where), want[where])
		}
	}
}

func TestBadGridsAreRefused(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, -1}, {4097, 4096}, {math.MaxInt, math.MaxInt}} {
		_, err := components.NewTileGrid(size[0], size[1], 1, 1)
		wantError(t, err, "it must have 1 to")
	}
	for _, length := range []float64{0, -1, 1e-4, 1e8, math.NaN(), math.Inf(1)} {
		_, err := components.NewTileGrid(2, 2, length, 1)
		wantError(t, err, "tile cells of")
		_, err = components.ParseTileGrid(1, length, nil, "#", "#")
		wantError(t, err, "tile cells of")
	}
	_, err := components.ParseTileGrid(1, 1, nil)
	wantError(t, err, "0×0")
	_, err = components.ParseTileGrid(1, 1, nil, "##", "#?")
	wantError(t, err, "'?' at column 1, row 1")
	_, err = components.ParseTileGrid(1, 1, map[rune]tile{'x': {Form: 99}}, ".x")
	wantError(t, err, "column 1, row 0")
}

func TestABadTileChangesNothing(t *testing.T) {
	grid, solid := newGrid(t), tile{Form: components.TileSolid}
	set(t, grid, at(1, 1), solid)
	points := make([]physics.Vec2, components.MaxTileParts+2)
	for i := range points {
		points[i].X = float64(i)
	}
	long, _ := physics.Chain(points...)
	for words, bad := range map[string]tile{
		"Form, 99":         {Form: 99},
		"no Form or Shape": {Sensor: true},
		"radius -1":        {Shape: physics.Circle(-1)},
		"65 parts":         {Shape: long},
		"Friction:NaN":     {Form: components.TileSolid, Material: physics.Material{Friction: math.NaN()}},
		"Restitution:2":    {Form: components.TileSolid, Material: physics.Material{Restitution: 2}},
		"Side is {+Inf 0}": {Form: components.TileSolid, Side: vec(math.Inf(1), 0)},
	} {
		wantError(t, grid.Set(at(1, 1), bad), words)
	}
	for _, outside := range []cell{at(-1, 1), at(5, 0), at(0, 3), at(math.MinInt, math.MaxInt)} {
		wantError(t, grid.Set(outside, solid), "outside the 5×3")
	}
	if grid.At(at(1, 1)) != solid || grid.Revision() != 1 || grid.Overhang() != 0 {
		t.Errorf("the cell holds %+v at revision %d", grid.At(at(1, 1)), grid.Revision())
	}
}

func TestAGridAtItsLimitOfTilesStillTakesKnownOnesAndReplacements(t *testing.T) {
	grid, _ := components.NewTileGrid(components.MaxDistinctTiles, 1, 8, 8)
	kind := func(k int) tile { return tile{Form: components.TileSolid, Kind: int32(k)} }
	for k := 1; k < components.MaxDistinctTiles; k++ {
		set(t, grid, at(k, 0), kind(k))
	}
	wantError(t, grid.Set(at(0, 0), kind(-1)), "different tiles")
	set(t, grid, at(0, 0), kind(5))
	wantError(t, grid.Set(at(5, 0), kind(-1)), "different tiles")
	set(t, grid, at(6, 0), kind(-1))
	if grid.At(at(0, 0)) != kind(5) || grid.At(at(5, 0)) != kind(5) || grid.At(at(6, 0)) != kind(-1) || grid.At(at(7, 0)) != kind(7) {
		t.Errorf("the cells hold %+v and %+v", grid.At(at(5, 0)), grid.At(at(6, 0)))
	}
}

func TestAGridForgetsTheTilesThatNoCellHolds(t *testing.T) {
	grid, _ := components.NewTileGrid(4, 1, 8, 8)
	var want [4]tile
	for k := range 2 * components.MaxDistinctTiles {
		column := k * k / 3 % 4
		want[column] = tile{Form: components.TileSolid, Kind: int32(k)}
		set(t, grid, at(column, 0), want[column])
		if k%3 == 0 {
			grid.Copy(at(column, 0), at(k%4, 0))
			want[k%4] = want[column]
		}
		if k < 999 && k%9 == 0 {
			data, _ := grid.MarshalBinary()
			if err := grid.UnmarshalBinary(data); err != nil {
				t.Fatal(err)
			}
		}
		for column := range want {
			if got := grid.At(at(column, 0)); got != want[column] {
				t.Fatalf("after %d tiles, column %d holds %+v, want %+v", k, column, got, want[column])
			}
		}
	}
}

func TestANilOrZeroGridHasNoCells(t *testing.T) {
	for _, grid := range []components.TileMapData{{}, {TileGrid: &components.TileGrid{}}} {
		columns, rows := grid.Size()
		nearest, inside := grid.CellAt(vec(1, 1))
		if columns != 0 || rows != 0 || nearest != at(0, 0) || inside || grid.At(nearest) != (tile{}) || grid.ShapeAt(nearest).Err() == nil ||
			grid.CellSize() != vec(0, 0) || grid.Center(nearest) != vec(0, 0) || grid.Overhang() != 0 || grid.Revision() != 0 {
			t.Errorf("%+v is not empty", grid)
		}
		wantError(t, grid.Set(at(0, 0), tile{}), "NewTileGrid")
	}
}

func TestCellsInYieldsTheCellsOfABoxRowByRow(t *testing.T) {
	grid, err := components.NewTileGrid(4, 3, 10, 10)
	if err != nil {
		t.Fatal(err)
	}
	box := physics.Bounds{Min: physics.V(25, -50), Max: physics.V(500, 15)}
	want := []components.Cell{{Column: 2}, {Column: 3}, {Column: 2, Row: 1}, {Column: 3, Row: 1}}
	if got := slices.Collect(grid.CellsIn(box)); !slices.Equal(got, want) {
		t.Errorf("the cells are %v, want %v", got, want)
	}
	if got := slices.Collect(new(components.TileGrid).CellsIn(box)); len(got) != 0 {
		t.Errorf("a grid with no cells yields %v", got)
	}
}
