package tiled

// The collision shapes of tiles, and grouping shapes into bodies.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// drawnShape is a collision shape, in its tile's pixels.
type drawnShape struct {
	figure     outline.Figure
	properties Properties
	place      Error
	gamesOwn   bool // it has a class or a name
}

// piece is the shapes of a tile or object that have the same settings.
type piece struct {
	shapes   []physics.Shape
	settings setting.Settings
}

// readCollisionShapes reads a tile's shapes, and snaps them to its edges.
func (r *reader) readCollisionShapes(group *document.Element, tile *Tile) []drawnShape {
	// Shapes are snapped on the grid that they were drawn on, and then projected onto the tile.
	cell, projection := tile.size, translation(physics.Vec2{})
	if grid := tile.set.isometricCell; grid != (physics.Vec2{}) {
		cell, projection = physics.V(grid.Y, grid.Y), isometricProjection(grid, 1).moved(physics.V(0, tile.size.Y-grid.Y))
	}
	offset, shared := r.vector(group, "offsetx", "offsety", 0), r.ownProperties(group)
	var shapes []drawnShape
	var snapped []outline.Figure
	for _, e := range group.All("object") {
		at := r.at(e)
		if !r.spend(&r.Objects, 1, at) {
			return nil
		}
		d := r.readDrawing(e, nil)
		figure, ok := d.figure()
		if !ok {
			r.skip(at, "a collision shape that is a point, a text, a tile or of no size is left out")
			continue
		}
		if !r.spendPoints(len(figure.Points), figure.Open, at) {
			return nil
		}
		// Tiled turns a shape after it has projected it.
		turn := placement(physics.Vec2{}, d.degrees)
		if d.degrees != 0 {
			turn = projection.linear().then(turn).then(projection.linear().inverse())
		}
		figure = figure.Map(turn.moved(d.origin.Add(offset)).Apply)
		snapped = append(snapped, figure.Clone())
		shapes = append(shapes, drawnShape{figure, r.inherit(shared, r.classed(d.class, d.properties, at), at), at, d.class != "" || d.name != ""})
	}
	snapper := outline.NewSnapper(cell)
	snapper.Add(snapped)
	snapper.Snap()
	for i := range shapes {
		shapes[i].figure = unlessSpoilt(snapped[i], shapes[i].figure).Map(projection.Apply)
	}
	return shapes
}

// unlessSpoilt returns a snapped figure, or the original if snapping flattened it.
func unlessSpoilt(snapped, original outline.Figure) outline.Figure {
	if slices.Equal(snapped.Points, original.Points) {
		return original
	}
	if _, err := snapped.Shape(); err != nil {
		return original
	}
	return snapped
}

// shapesOf returns a tile's collision shapes, or else its box.
func shapesOf(tile *Tile) []drawnShape {
	if len(tile.shapes) > 0 {
		return tile.shapes
	}
	return []drawnShape{{figure: outline.Rectangle(tile.size)}}
}

// isGamesOwn reports whether a tile, or one of its shapes, has a class or a name from the game.
func (t *Tile) isGamesOwn() bool {
	return t.Class != "" || t.set.class != "" || slices.ContainsFunc(t.shapes, func(s drawnShape) bool { return s.gamesOwn })
}

// addPiece adds a shape, unless it is the zero Shape, to the piece with its settings.
func (r *reader) addPiece(pieces []piece, shape physics.Shape, s setting.Settings, at Error) []piece {
	if shape == (physics.Shape{}) || !r.spend(&r.Lookups, int64(len(pieces)), at) {
		return pieces
	}
	s.Intent = setting.Intent{} // it has done its work, and must not tell pieces apart
	index := slices.IndexFunc(pieces, func(p piece) bool { return p.settings == s })
	if index < 0 {
		return append(pieces, piece{[]physics.Shape{shape}, s})
	}
	pieces[index].shapes = append(pieces[index].shapes, shape)
	return pieces
}

func (r *reader) compound(shapes []physics.Shape, at Error) physics.Shape {
	if len(shapes) == 1 {
		return shapes[0]
	}
	shape, err := physics.Compound(shapes...)
	if err != nil {
		r.refuse(at, "%w", err)
	}
	return shape
}

// reportFlaw tells what became of a figure that should collide and could not be filled.
func (r *reader) reportFlaw(shape physics.Shape, flaw error, at Error) {
	switch {
	case flaw == nil:
	case shape == physics.Shape{}:
		r.skip(at, "the shape is left out: %w", flaw)
	default:
		r.skip(at, "the polygon is hollow, and only its sides collide: %w", flaw)
	}
}
