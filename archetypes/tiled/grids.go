package tiled

// Turning tile layers into tile maps.

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// grid is a tile map of a layer. Most layers need one. They need more where a
// cell holds shapes with different settings, or for a setting that only an entity can have.
type grid struct {
	settings setting.Settings // of the entity
	tiles    map[uint32]components.Tile
}

// variant is a tile with its flips in one layer, on its way to a grid.
type variant struct {
	id       uint32
	slot     int
	kind     int // for the snapper
	shapes   []drawnShape
	figures  []outline.Figure // from the cell's top left corner, before snapping
	snapped  []outline.Figure
	settings []setting.Settings
}

// lattice identifies the layers whose cells line up, even if they are in different maps of a world.
type lattice struct{ cell, phase physics.Vec2 }

// lattice returns that of an orthogonal layer, and where the layer's first cell lies on it.
func (l *Layer) lattice() (lattice, image.Point) {
	size := l.owner.TileSize
	first := image.Pt(int(math.Floor(l.Offset.X/size.X)), int(math.Floor(l.Offset.Y/size.Y)))
	return lattice{size, l.Offset.Sub(times(toVector(first), size))}, first
}

// makeGrids makes every layer's grids.
func (r *reader) makeGrids(layers []*Layer) {
	variants := make([][]*variant, len(layers))
	for i, l := range layers {
		variants[i] = r.variantsOf(l)
	}
	if r.err != nil {
		return
	}
	r.snap(layers, variants)
	for i, l := range layers {
		l.covered = l.gridExtent()
		for _, v := range variants[i] {
			r.addVariant(l, v)
		}
		if len(l.grids) == 0 || r.err != nil {
			continue
		}
		for _, g := range l.grids {
			l.tileMaps = append(l.tileMaps, l.tileMapOf(g))
		}
		if err := l.checkGrids(); err != nil {
			r.refuse(l.place, "%w", err)
		}
	}
}

// snap makes the outlines of neighbouring tiles agree, in all the layers of each lattice.
func (r *reader) snap(layers []*Layer, variants [][]*variant) {
	snappers := map[lattice]*outline.Snapper{}
	var inOrder []*outline.Snapper
	for i, l := range layers {
		if l.owner.layout.orientation != orthogonal {
			continue
		}
		key, _ := l.lattice()
		if snappers[key] == nil {
			snappers[key] = outline.NewSnapper(key.cell)
			inOrder = append(inOrder, snappers[key])
		}
		for _, v := range variants[i] {
			v.kind = snappers[key].Add(v.snapped)
		}
	}
	for i, l := range layers {
		if key, first := l.lattice(); l.owner.layout.orientation == orthogonal && snappers[key].Loose() {
			r.placeVariants(l, first, variants[i], snappers[key])
		}
	}
	for _, snapper := range inOrder {
		snapper.Snap()
	}
}

// variantsOf returns the tiles of a layer that collide, by rising id.
func (r *reader) variantsOf(l *Layer) []*variant {
	if l.solidity == nothingSolid {
		return nil
	}
	var variants []*variant
	for slot := 1; slot < len(l.ids) && r.err == nil; slot++ {
		if v := r.variantOf(l, slot); len(v.shapes) > 0 {
			variants = append(variants, v)
		}
	}
	slices.SortFunc(variants, func(a, b *variant) int { return cmp.Compare(a.id, b.id) })
	return variants
}

func (r *reader) variantOf(l *Layer, slot int) *variant {
	shown, layout := l.looks[slot], &l.owner.layout
	defer r.enter("tileset %q, tile %d", shown.tile.Tileset, shown.tile.ID)()
	finish := r.leaveToGame(shown.tile.isGamesOwn())
	inherited := r.tileSettings(l, shown, shown.tile.Properties)
	drawn := len(shown.tile.shapes) > 0
	v := &variant{id: l.ids[slot], slot: slot}
	for _, shape := range shapesOf(shown.tile) {
		s := r.applyFlipped(inherited, shape.properties, shown.flip)
		switch {
		case !r.spendPoints(len(shape.figure.Points), shape.figure.Open, l.place), !s.TileCollides(drawn):
		case l.solidity == scenery:
			r.reportScenery(l)
		default:
			figure := layout.outline // the box of such a tile would cover its neighbours
			if drawn || layout.orientation == orthogonal {
				figure = shape.figure.Map(shown.transform.Apply)
			}
			v.shapes, v.settings = append(v.shapes, shape), append(v.settings, s.Named(l.triggers, true))
			v.figures, v.snapped = append(v.figures, figure), append(v.snapped, figure.Clone())
		}
	}
	finish(len(v.shapes) > 0)
	return v
}

func (r *reader) placeVariants(l *Layer, first image.Point, variants []*variant, snapper *outline.Snapper) {
	bySlot := make([]*variant, len(l.ids))
	for _, v := range variants {
		bySlot[v.slot] = v
	}
	for c := range l.cells {
		if v := bySlot[c.slot]; v != nil && !snapper.Place(v.kind, first.X+c.column, first.Y+c.row) {
			r.skip(l.place, "the map has too many outlines to compare; those from row %d on are not snapped to their neighbours", c.row)
			return
		}
	}
}

func (r *reader) addVariant(l *Layer, v *variant) {
	toCenter := translation(l.owner.layout.size.Scale(-0.5))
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
func (r *reader) addTile(l *Layer, id uint32, shape physics.Shape, s setting.Settings) {
	tile, entity := s.Tile(shape), s.OfTileMap()
	if layout := &l.owner.layout; layout.orientation == orthogonal && shape == physics.Box(layout.size.X, layout.size.Y) {
		tile.Form, tile.Shape = components.TileSolid, physics.Shape{}
	}
	if s.Motion() == setting.Dynamic || s.AngularVelocity != 0 {
		r.skip(l.place, "the tiles of a tile layer cannot fall or turn; place them as objects for that")
	}
	index := slices.IndexFunc(l.grids, func(g grid) bool {
		_, taken := g.tiles[id]
		return g.settings == entity && !taken && len(g.tiles) < components.MaxDistinctTiles-1
	})
	if index < 0 {
		if !r.spend(&r.GridCells, int64(l.covered.Dx())*int64(l.covered.Dy()), l.place) || len(l.grids) > 0 && !r.spendLayer(l.owner, l.place) {
			return
		}
		index, l.grids = len(l.grids), append(l.grids, grid{entity, map[uint32]components.Tile{}})
	}
	l.grids[index].tiles[id] = tile
}
