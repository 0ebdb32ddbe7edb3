package ldtk

// Turning IntGrid layers into tile maps.

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// tileMap is a tile map of a layer. Most layers need one. A value needs its own for
// components that would otherwise apply to the other values too.
type tileMap struct {
	grid          *components.TileGrid
	options       []archetypes.Option
	shared        bool // by several values
	ladder, water bool // one of its values has the role
}

// placement is where the first cell with a value was put. The grid is nil if the value does not collide.
type placement struct {
	grid *components.TileGrid
	cell components.Cell
}

func (r *layerReader) readValues() {
	saved := r.saved
	if int64(len(saved.Values)) != int64(saved.Columns)*int64(saved.Rows) {
		r.refuse(r.at, "intGridCsv has %d cells, and its size calls for %d×%d", len(saved.Values), saved.Columns, saved.Rows)
	}
	if !r.spend(&r.Cells, int64(len(saved.Values)), r.at) || r.def.solid == setting.No {
		return
	}
	var tileMaps []*tileMap
	placed := map[int32]placement{}
	for i, value := range saved.Values {
		if value == 0 {
			continue
		}
		cell := components.Cell{Column: i % int(saved.Columns), Row: i / int(saved.Columns)}
		first, known := placed[value]
		switch {
		case !known:
			placed[value] = placement{r.placeValue(&tileMaps, value, cell), cell}
			if r.err != nil {
				return
			}
		case first.grid != nil:
			first.grid.Copy(first.cell, cell) // many times quicker than Set
		}
	}
	for _, t := range tileMaps {
		build.AddTileMap(r.layer, r.origin, t.grid, t.options...)
	}
}

// meaning returns what a value becomes. The role is unnamed if an option decided.
func (r *layerReader) meaning(value int32) (Value, role) {
	if key, found := naming.Find(r.options.Values, r.def.keys(value)...); found {
		return r.options.Values[key], unnamed
	}
	if !r.def.collides() {
		r.skip(r.within(Error{File: r.file}, "layer", r.def.Name, ""),
			"its name or parallax makes the layer decoration, so its values do not collide; set Options.Solid to say which is meant")
		return Value{}, decoration
	}
	named := cmp.Or(r.def.roles[value], r.def.role)
	return Value{Tile: named.tile()}, named
}

// placeValue puts the first cell with a value in a tile map, and returns that map's grid.
func (r *layerReader) placeValue(tileMaps *[]*tileMap, value int32, cell components.Cell) *components.TileGrid {
	at := r.at
	at.Place += fmt.Sprintf(", column %d, row %d", cell.Column, cell.Row)
	if value < 0 {
		r.refuse(at, "the value is %d; it must be 0 or more", value)
	}
	meant, named := r.meaning(value)
	tile := meant.Tile
	if !r.spend(&r.Tiles, 1, at) || tile == (components.Tile{}) && len(meant.Components) == 0 {
		return nil
	}
	if tile.Form == components.TileEmpty && tile.Shape == (physics.Shape{}) {
		tile.Form = components.TileSolid
	}
	tile.Kind = cmp.Or(tile.Kind, value)
	r.solid = r.solid || !tile.Sensor

	// Ladder and Water each name one Kind, so a second value with that role needs another tile map.
	shared := len(meant.Components) == 0
	index := slices.IndexFunc(*tileMaps, func(t *tileMap) bool {
		return shared && t.shared && (named != ladder || !t.ladder) && (named != water || !t.water)
	})
	if index < 0 {
		if len(*tileMaps) == maxTileMaps {
			r.refuse(at, "the layer needs more than the limit of %d tile maps", maxTileMaps)
		}
		index = len(*tileMaps)
		*tileMaps = append(*tileMaps, &tileMap{grid: r.newGrid(), options: meant.Components, shared: shared})
	}
	if r.err != nil {
		return nil
	}
	t := (*tileMaps)[index]
	switch named {
	case ladder:
		t.ladder = true
		t.options = append(slices.Clip(t.options), archetypes.Set(components.Ladder, components.LadderData{TileKind: value}))
	case water:
		t.water = true
		t.options = append(slices.Clip(t.options), archetypes.Set(components.Water, components.WaterData{TileKind: value}))
	}
	if err := t.grid.Set(cell, tile); err != nil {
		r.refuse(at, "the value %d: %w", value, err)
	}
	return t.grid
}

// maxTileMaps bounds the tile maps of one layer.
const maxTileMaps = 64

// newGrid returns an empty grid of the layer's size, or nil after an error.
func (r *layerReader) newGrid() *components.TileGrid {
	const overhead = 512 // an empty grid takes as much memory as this many cells
	if !r.spend(&r.GridCells, overhead+int64(r.saved.Columns)*int64(r.saved.Rows), r.at) {
		return nil
	}
	size := float64(r.saved.GridSize * r.scale)
	grid, err := components.NewTileGrid(int(r.saved.Columns), int(r.saved.Rows), size, size)
	if err != nil {
		r.refuse(r.at, "%w", err)
	}
	return grid
}

// makeSolid gives a tile layer a tile map, with a solid cell wherever it has a tile.
func (r *layerReader) makeSolid(sprites []tiled.Sprite, wanted bool) {
	if !wanted || len(sprites) == 0 {
		return
	}
	grid := r.newGrid()
	if grid == nil {
		return
	}
	for _, sprite := range sprites {
		// The only error is for a cell outside the level, to which a rule may have moved a tile.
		_ = grid.Set(components.Cell{Column: sprite.Column, Row: sprite.Row}, components.Tile{Form: components.TileSolid})
	}
	r.solid = true
	build.AddTileMap(r.layer, r.origin, grid)
}
