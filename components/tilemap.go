package components

// A grid of tiles as one entity.

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"unicode/utf8"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// TileMap makes an entity collide as a grid of tiles. Use it in place of a Shape.
// The entity's Position is the top left (-x, -y) corner of cell (0, 0). A tile map
// is static, or kinematic if it has a Velocity. It is never dynamic.
var TileMap = donburi.NewComponentType[TileMapData]().SetName("TileMap")

// TileMapData points to a grid. If several entities share a grid, a change to it
// affects all of them.
type TileMapData struct{ *TileGrid }

// Limits on a [TileGrid].
const (
	MaxTileCells     = 1 << 24 // the most cells in one grid: columns times rows
	MaxDistinctTiles = 1 << 16 // the most distinct tiles that one grid holds at once, the empty one included
)

// Cell identifies a cell of a tile map.
type Cell struct{ Column, Row int }

// TileGrid is a rectangle of tiles. Make one with [NewTileGrid] or [ParseTileGrid].
// A nil or zero grid has no cells.
type TileGrid struct {
	columns, rows int
	size          physics.Vec2
	cells         []uint16 // indices into tiles and shapes
	tiles         []Tile
	shapes        []physics.Shape
	uses          []int32  // by tile: how many cells hold it; meaningless for the empty one
	free          []uint16 // the indices of tiles that no cell holds any more
	index         map[Tile]uint16
	overhang      float64
	revision      uint64
	changes       changeLog
}

// NewTileGrid returns an empty grid whose cells are width by height.
func NewTileGrid(columns, rows int, width, height float64) (*TileGrid, error) {
	if columns < 1 || rows < 1 || columns > MaxTileCells/rows {
		return nil, fmt.Errorf("components: a tile grid of %d×%d cells; it must have 1 to %d", columns, rows, MaxTileCells)
	}
	const least = 1e-3
	if !(width >= least && height >= least && width*float64(columns) <= physics.MaxSize && height*float64(rows) <= physics.MaxSize) {
		return nil, fmt.Errorf("components: tile cells of %g×%g; a cell must be at least %g across, and the grid at most %g",
			width, height, least, physics.MaxSize)
	}
	return &TileGrid{
		columns: columns, rows: rows, size: physics.Vec2{X: width, Y: height},
		cells: make([]uint16, columns*rows),
		tiles: []Tile{{}}, shapes: []physics.Shape{{}}, uses: []int32{0}, index: map[Tile]uint16{{}: 0},
	}, nil
}

// ParseTileGrid builds a grid from rows of text, with one character for each cell.
// Cells are width by height, and short rows are padded with empty cells. These
// characters are built in. The legend, which may be nil, adds more or overrides
// them:
//
//	' ' and '.'  empty       '/'  TileSlopeUp      '_'  TileLowerHalf
//	'#'          TileSolid   '\'  TileSlopeDown    '-'  a one-way TileUpperHalf
func ParseTileGrid(width, height float64, legend map[rune]Tile, rows ...string) (*TileGrid, error) {
	columns := 0
	for _, row := range rows {
		columns = max(columns, utf8.RuneCountInString(row))
	}
	grid, err := NewTileGrid(columns, len(rows), width, height)
	if err != nil {
		return nil, err
	}
	builtIn := map[rune]Tile{
		' ': {}, '.': {}, '#': {Form: TileSolid}, '/': {Form: TileSlopeUp}, '\\': {Form: TileSlopeDown},
		'_': {Form: TileLowerHalf}, '-': {Form: TileUpperHalf, OneWay: true},
	}
	for row, text := range rows {
		for column, letter := range []rune(text) {
			tile, known := legend[letter]
			if !known {
				if tile, known = builtIn[letter]; !known {
					return nil, fmt.Errorf("components: %q at column %d, row %d is not in the legend", letter, column, row)
				}
			}
			if err := grid.Set(Cell{column, row}, tile); err != nil {
				return nil, err
			}
		}
	}
	return grid, nil
}

// Size returns the number of columns and rows.
func (g *TileGrid) Size() (columns, rows int) { return g.orEmpty().columns, g.orEmpty().rows }

// CellSize returns the width and height of a cell.
func (g *TileGrid) CellSize() physics.Vec2 { return g.orEmpty().size }

// At returns the tile in a cell. Cells outside the grid are empty.
func (g *TileGrid) At(cell Cell) Tile {
	if !g.holds(cell) {
		return Tile{}
	}
	return g.tiles[g.cells[cell.Row*g.columns+cell.Column]]
}

// ShapeAt returns the shape in a cell, with its origin at the cell's centre. It
// returns the zero Shape for an empty cell.
func (g *TileGrid) ShapeAt(cell Cell) physics.Shape {
	if !g.holds(cell) {
		return physics.Shape{}
	}
	return g.shapes[g.cells[cell.Row*g.columns+cell.Column]]
}

// Set puts tile in a cell. Its cost does not depend on the grid's size, and the grid
// forgets a tile that no cell holds any more. If it returns an error, the grid is unchanged.
func (g *TileGrid) Set(cell Cell, tile Tile) error {
	if g.orEmpty().cells == nil {
		return errors.New("components: the tile grid has no cells; make it with NewTileGrid or ParseTileGrid")
	}
	if !g.holds(cell) {
		return fmt.Errorf("components: column %d, row %d is outside the %d×%d tile grid", cell.Column, cell.Row, g.columns, g.rows)
	}
	index, known := g.index[tile]
	if !known {
		shape, err := tile.solid(g.size)
		if err == nil && len(g.index) == MaxDistinctTiles && !g.holdsAlone(cell) {
			err = fmt.Errorf("the grid holds %d different tiles, which is the limit", MaxDistinctTiles)
		}
		if err != nil {
			return fmt.Errorf("components: the tile for column %d, row %d: %w", cell.Column, cell.Row, err)
		}
		if len(g.index) == MaxDistinctTiles {
			g.put(cell, emptyTile) // to make room
		}
		index = g.remember(tile, shape)
		box, half := shape.Bounds(physics.Pose{}), g.size.Scale(0.5)
		g.overhang = max(g.overhang, max(-box.Min.X, box.Max.X)-half.X, max(-box.Min.Y, box.Max.Y)-half.Y)
	}
	g.put(cell, index)
	return nil
}

// Copy puts the tile of one cell in another. It is many times quicker than Set, for
// filling a large grid. If either cell is outside the grid, it does nothing.
func (g *TileGrid) Copy(from, to Cell) {
	if g.holds(from) && g.holds(to) {
		g.put(to, g.cells[from.Row*g.columns+from.Column])
	}
}

// Center returns the centre of a cell, relative to the map's Position.
func (g *TileGrid) Center(cell Cell) physics.Vec2 {
	g = g.orEmpty()
	return physics.Vec2{X: float64((float64(cell.Column) + 0.5) * g.size.X), Y: float64((float64(cell.Row) + 0.5) * g.size.Y)}
}

// CellAt returns the cell that contains a point, which is given relative to the
// map's Position. For a point outside the grid, it returns the nearest cell and
// false.
func (g *TileGrid) CellAt(point physics.Vec2) (cell Cell, inside bool) {
	if g.orEmpty().cells == nil {
		return Cell{}, false
	}
	column, insideX := nearestIndex(point.X/g.size.X, g.columns)
	row, insideY := nearestIndex(point.Y/g.size.Y, g.rows)
	return Cell{column, row}, insideX && insideY
}

// CellsIn yields, row by row, the cells whose tiles may reach into a box, which is given relative
// to the map's Position. Some may be empty. For a box outside the grid, it yields the nearest cells.
func (g *TileGrid) CellsIn(box physics.Bounds) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		search := box.Inflate(g.Overhang())
		first, _ := g.CellAt(search.Min)
		last, _ := g.CellAt(search.Max)
		for row := first.Row; row <= last.Row && g.holds(first); row++ {
			for column := first.Column; column <= last.Column; column++ {
				if !yield(Cell{column, row}) {
					return
				}
			}
		}
	}
}

// Overhang returns the largest distance by which any tile that the grid has held
// extends beyond its cell.
func (g *TileGrid) Overhang() float64 { return g.orEmpty().overhang }

// Revision returns a number that increases whenever g changes. Use it to tell when
// a cached drawing is out of date.
func (g *TileGrid) Revision() uint64 { return g.orEmpty().revision }

func (g *TileGrid) orEmpty() *TileGrid {
	if g == nil {
		return &TileGrid{}
	}
	return g
}

func (g *TileGrid) holds(cell Cell) bool {
	return g != nil && cell.Column >= 0 && cell.Column < g.columns && cell.Row >= 0 && cell.Row < g.rows
}

func nearestIndex(x float64, count int) (index int, inside bool) {
	switch {
	case x >= float64(count):
		return count - 1, false
	case x >= 0:
		return int(math.Floor(x)), true
	}
	return 0, false
}
