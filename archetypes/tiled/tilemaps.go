package tiled

// Filling the grids of a layer's tile maps.

import (
	"fmt"
	"image"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// tileMap is an entity that a layer spawns.
type tileMap struct {
	position physics.Vec2
	options  []archetypes.Option
	newGrid  func() (*components.TileGrid, error) // for a game to change as it likes
	// cellOf returns the cell of the grid for a cell of the layer, and whether a new grid has a tile there.
	cellOf func(column, row int, slot uint32) (components.Cell, bool)
	// shapeOf returns the Shape field of the tile that a new grid has for a cell and its slot.
	shapeOf func(cell components.Cell, slot uint32) physics.Shape
}

func isEmpty(grid *components.TileGrid, cell components.Cell) bool {
	return grid.ShapeAt(cell) == physics.Shape{}
}

// gridExtent returns the cells that the layer's tile maps cover.
func (l *Layer) gridExtent() (all image.Rectangle) {
	if l.owner.layout.orientation == orthogonal {
		return l.extent
	}
	for _, r := range l.runs {
		for _, column := range [3]int{r.column, min(r.column+1, r.end()-1), r.end() - 1} { // the second may be staggered
			cell, _ := l.owner.layout.gridCell(column, r.row)
			all = all.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
		}
	}
	return all
}

// tileMapOf returns the tile map for one of the layer's grids.
func (l *Layer) tileMapOf(g grid) tileMap {
	collides := make([]bool, len(l.ids))
	for slot, id := range l.ids {
		_, collides[slot] = g.tiles[id]
	}
	return tileMap{
		position: l.owner.layout.gridCorner(l.covered.Min).Add(l.Offset), options: g.settings.Options(),
		newGrid: func() (*components.TileGrid, error) { return l.fill(g, collides) },
		cellOf: func(column, row int, slot uint32) (components.Cell, bool) {
			cell, _ := l.gridCell(column, row)
			return cell, collides[slot]
		},
		shapeOf: func(_ components.Cell, slot uint32) physics.Shape { return g.tiles[l.ids[slot]].Shape },
	}
}

func (l *Layer) gridCell(column, row int) (cell components.Cell, rest physics.Vec2) {
	at, rest := l.owner.layout.gridCell(column, row)
	return components.Cell{Column: at.X - l.covered.Min.X, Row: at.Y - l.covered.Min.Y}, rest
}

func (l *Layer) emptyGrid() (*components.TileGrid, error) {
	pitch := l.owner.layout.pitch
	return components.NewTileGrid(l.covered.Dx(), l.covered.Dy(), pitch.X, pitch.Y)
}

// checkGrids returns the error that spawning the layer would. Unless the map is oblique,
// only the size can be wrong, and it makes just one row and one column to find out.
func (l *Layer) checkGrids() error {
	columns, rows, pitch := l.covered.Dx(), l.covered.Dy(), l.owner.layout.pitch
	_, rowErr := components.NewTileGrid(columns, 1, pitch.X, pitch.Y)
	_, columnErr := components.NewTileGrid(1, rows, pitch.X, pitch.Y)
	if rowErr == nil && columnErr == nil && columns <= components.MaxTileCells/rows && l.owner.layout.orientation != oblique {
		return nil
	}
	for _, t := range l.tileMaps {
		if _, err := t.newGrid(); err != nil {
			return err
		}
	}
	return nil
}

// fill returns a new grid with g's tiles.
func (l *Layer) fill(g grid, collides []bool) (*components.TileGrid, error) {
	filled, err := l.emptyGrid()
	if err != nil {
		return nil, err
	}
	if l.owner.layout.orientation == oblique {
		return filled, l.fillOblique(filled, g, collides)
	}
	// Each tile is set once and then copied, which is many times quicker.
	sources := make([]*components.Cell, len(l.ids))
	rectangular := l.owner.layout.orientation == orthogonal
	for c := range l.cells {
		if !collides[c.slot] {
			continue
		}
		at := components.Cell{Column: c.column - l.covered.Min.X, Row: c.row - l.covered.Min.Y}
		if !rectangular {
			at, _ = l.gridCell(c.column, c.row)
		}
		if source := sources[c.slot]; source != nil {
			filled.Copy(*source, at)
			continue
		}
		if err := filled.Set(at, g.tiles[l.ids[c.slot]]); err != nil {
			return nil, err
		}
		first := at
		sources[c.slot] = &first
	}
	return filled, nil
}

// fillOblique is fill for a map whose cells lie at different places in the cells of the grid.
func (l *Layer) fillOblique(filled *components.TileGrid, g grid, collides []bool) error {
	type shifted struct {
		slot uint32
		by   physics.Vec2
	}
	sources := map[shifted]components.Cell{}
	for c := range l.cells {
		if !collides[c.slot] {
			continue
		}
		at, rest := l.gridCell(c.column, c.row)
		if !isEmpty(filled, at) {
			return fmt.Errorf("the map is skewed so far that column %d, row %d lies on another cell", c.column, c.row)
		}
		if source, known := sources[shifted{c.slot, rest}]; known {
			filled.Copy(source, at)
			continue
		}
		tile := g.tiles[l.ids[c.slot]]
		tile.Shape = tile.Shape.Offset(rest.X, rest.Y)
		if err := filled.Set(at, tile); err != nil {
			return err
		}
		sources[shifted{c.slot, rest}] = at
	}
	return nil
}
