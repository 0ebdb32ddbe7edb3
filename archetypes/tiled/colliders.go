package tiled

// The collision shapes of tiles, and grouping shapes into bodies.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/outline"
	"github.com/tendon2d/tendon/physics"
)

// drawnShape is a collision shape, in its tile's pixels.
type drawnShape struct {
	figure     outline.Figure
	properties Properties
	place      Error
}

// piece is the shapes of a tile or object that have the same settings.
type piece struct {
	shapes   []physics.Shape
	settings settings
}

// readCollisionShapes reads a tile's shapes, and snaps them to its edges.
func (r *reader) readCollisionShapes(group *document.Element, tileSize physics.Vec2) []drawnShape {
	offset, shared := r.vector(group, "offsetx", "offsety", 0), r.ownProperties(group)
	var shapes []drawnShape
	var snapped []outline.Figure
	for _, e := range group.All("object") {
		at := r.at(e)
		if !r.spend(&r.objects, 1, at) {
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
		figure = figure.Map(placement(d.origin.Add(offset), d.degrees).Apply)
		snapped = append(snapped, figure.Clone())
		shapes = append(shapes, drawnShape{figure, r.inherit(shared, r.classed(d.class, d.properties, at), at), at})
	}
	snapper := outline.NewSnapper(tileSize)
	snapper.Add(snapped)
	snapper.Snap()
	for i := range shapes {
		shapes[i].figure = unlessSpoilt(snapped[i], shapes[i].figure)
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

// addPiece adds a shape, unless it is the zero Shape, to the piece with its settings.
func (r *reader) addPiece(pieces []piece, shape physics.Shape, s settings, at Error) []piece {
	if shape == (physics.Shape{}) || !r.spend(&r.lookups, int64(len(pieces)), at) {
		return pieces
	}
	s.solid, s.mentioned = unsaid, false // they have done their work, and must not tell pieces apart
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
