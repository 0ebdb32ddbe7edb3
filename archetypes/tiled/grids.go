package tiled

// Turning tile layers into tile maps.

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/outline"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// grid is a tile map of a layer. Most layers need one. They need more where a
// cell holds shapes with different settings, or for a setting that only an entity can have.
type grid struct {
	settings settings // of the entity
	tiles    map[uint32]components.Tile
}

// variant is a tile with its flips in one layer, on its way to a grid.
type variant struct {
	id       uint32
	kind     int // for the snapper
	shapes   []drawnShape
	figures  []outline.Figure // from the cell's top left corner, before snapping
	snapped  []outline.Figure
	settings []settings
}

// makeGrids makes every layer's grids. Layers that share an offset are snapped together.
func (r *reader) makeGrids() {
	layers := r.result.Layers
	snappers := map[physics.Vec2]*outline.Snapper{}
	var inOrder []*outline.Snapper
	variants := make([][]*variant, len(layers))
	for i, l := range layers {
		if snappers[l.Offset] == nil {
			snappers[l.Offset] = outline.NewSnapper(r.result.TileSize)
			inOrder = append(inOrder, snappers[l.Offset])
		}
		variants[i] = r.variantsOf(l, snappers[l.Offset])
	}
	for i, l := range layers {
		r.placeVariants(l, variants[i], snappers[l.Offset])
	}
	for _, snapper := range inOrder {
		snapper.Snap()
	}
	for i, l := range layers {
		for _, v := range variants[i] {
			r.addVariant(l, v)
		}
		if len(l.grids) > 0 && r.err == nil {
			if err := l.checkGrid(); err != nil {
				r.refuse(l.place, "%w", err)
			}
		}
	}
}

// variantsOf returns the tiles of a layer that collide, by rising id.
func (r *reader) variantsOf(l *Layer, snapper *outline.Snapper) []*variant {
	if l.solidity == nothingSolid || r.err != nil {
		return nil
	}
	var variants []*variant
	for _, id := range slices.Sorted(maps.Keys(l.looks)) {
		shown := l.looks[id]
		leave := r.enter("tileset %q, tile %d", shown.tile.Tileset, shown.tile.ID)
		inherited := r.tileSettings(l, shown, shown.tile.Properties)
		v := &variant{id: id}
		for _, shape := range shapesOf(shown.tile) {
			s := r.applyFlipped(inherited, shape.properties, shown.flip)
			switch {
			case !r.spendPoints(len(shape.figure.Points), shape.figure.Open, l.place), !s.collides(len(shown.tile.shapes) > 0):
			case l.solidity == scenery:
				r.reportScenery(l)
			default:
				v.shapes, v.settings = append(v.shapes, shape), append(v.settings, s)
				v.figures = append(v.figures, shape.figure.Map(shown.transform.Apply))
				v.snapped = append(v.snapped, shape.figure.Map(shown.transform.Apply))
			}
		}
		if leave(); r.err != nil {
			return nil
		}
		if len(v.shapes) > 0 {
			v.kind = snapper.Add(v.snapped)
			variants = append(variants, v)
		}
	}
	return variants
}

func (r *reader) placeVariants(l *Layer, variants []*variant, snapper *outline.Snapper) {
	if !snapper.Loose() {
		return
	}
	kinds := map[uint32]int{}
	for _, v := range variants {
		kinds[v.id] = v.kind
	}
	for c := range l.cells {
		if kind, collides := kinds[l.ids[c.slot]]; collides && !snapper.Place(kind, c.column, c.row) {
			r.skip(l.place, "the map has too many outlines to compare; those from row %d on are not snapped to their neighbours", c.row)
			return
		}
	}
}

func (r *reader) addVariant(l *Layer, v *variant) {
	toCenter := translation(r.result.TileSize.Scale(-0.5))
	var pieces []piece
	for i, figure := range v.figures {
		shape, flaw := unlessSpoilt(v.snapped[i], figure).Map(toCenter.Apply).Shape()
		r.reportFlaw(shape, flaw, cmp.Or(v.shapes[i].place, l.place))
		pieces = r.addPiece(pieces, shape, v.settings[i], l.place)
	}
	for _, p := range pieces {
		var parts []physics.Shape
		for _, shape := range p.shapes {
			for i := range shape.NumParts() {
				parts = append(parts, shape.Part(i))
			}
		}
		for some := range slices.Chunk(parts, components.MaxTileParts) {
			if r.err == nil {
				r.addTile(l, v.id, r.compound(some, l.place), p.settings)
			}
		}
	}
}

// addTile puts a shape in the first grid that has its settings and room for it.
func (r *reader) addTile(l *Layer, id uint32, shape physics.Shape, s settings) {
	tile := components.Tile{Shape: shape, OneWay: s.oneWay, Side: s.side, Sensor: s.sensor, Kind: s.tileKind, HasMaterial: s.hasMaterial}
	if s.hasMaterial {
		tile.Material = s.material
	}
	if size := r.result.TileSize; shape == physics.Box(size.X, size.Y) {
		tile.Form, tile.Shape = components.TileSolid, physics.Shape{}
	}
	entity := settings{bodyType: static, surfaceSpeed: s.surfaceSpeed, rollingResistance: s.rollingResistance, layers: s.layers}
	if s.motion() == kinematic {
		entity.bodyType, entity.velocity = kinematic, s.velocity
	}
	if s.motion() == dynamic || s.angularVelocity != 0 {
		r.skip(l.place, "the tiles of a tile layer cannot fall or turn; place them as objects for that")
	}
	index := slices.IndexFunc(l.grids, func(g grid) bool {
		_, taken := g.tiles[id]
		return g.settings == entity && !taken && len(g.tiles) < components.MaxDistinctTiles-1
	})
	if index < 0 {
		if !r.spend(&r.gridCells, int64(l.extent.Dx())*int64(l.extent.Dy()), l.place) || !r.spend(&r.layers, min(1, int64(len(l.grids))), l.place) {
			return
		}
		index, l.grids = len(l.grids), append(l.grids, grid{entity, map[uint32]components.Tile{}})
	}
	l.grids[index].tiles[id] = tile
}

func (l *Layer) newGrid() (*components.TileGrid, error) {
	return components.NewTileGrid(l.extent.Dx(), l.extent.Dy(), l.owner.TileSize.X, l.owner.TileSize.Y)
}

// checkGrid returns the error that newGrid would. For a valid size it makes only one row and one column.
func (l *Layer) checkGrid() error {
	columns, rows, size := l.extent.Dx(), l.extent.Dy(), l.owner.TileSize
	_, rowErr := components.NewTileGrid(columns, 1, size.X, size.Y)
	_, columnErr := components.NewTileGrid(1, rows, size.X, size.Y)
	if rowErr == nil && columnErr == nil && columns <= components.MaxTileCells/rows {
		return nil
	}
	_, err := l.newGrid()
	return err
}

// fill returns a new grid with g's tiles, for a game to change as it likes.
func (l *Layer) fill(g grid) (*components.TileGrid, error) {
	filled, err := l.newGrid()
	if err != nil {
		return nil, err
	}
	// Each tile is set once and then copied, which is many times quicker.
	sources := make([]struct {
		cell             components.Cell
		collides, placed bool
	}, len(l.ids))
	for slot, id := range l.ids {
		_, sources[slot].collides = g.tiles[id]
	}
	for c := range l.cells {
		at := components.Cell{Column: c.column - l.extent.Min.X, Row: c.row - l.extent.Min.Y}
		switch source := &sources[c.slot]; {
		case source.placed:
			filled.Copy(source.cell, at)
		case source.collides:
			if err := filled.Set(at, g.tiles[l.ids[c.slot]]); err != nil {
				return nil, err
			}
			source.cell, source.placed = at, true
		}
	}
	return filled, nil
}
