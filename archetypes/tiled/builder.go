package tiled

// Making a map from another editor's files.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Builder makes a [Map] from a format other than Tiled's, so that it can be spawned and drawn
// in the same way. Package ldtk uses it, and a game that only loads levels does not need it.
//
// Set the exported fields of the map, layers, objects and tiles yourself. Every sprite needs a
// Tile with a Source.
type Builder struct{ Map *Map }

// AddLayer adds a layer in front of the others. Its sprites are given from back to front, where
// they appear when the centre of the view is at parallaxOrigin.
func (b Builder) AddLayer(layer *Layer, parallaxOrigin physics.Vec2, sprites []Sprite) {
	layer.parallaxOrigin = parallaxOrigin
	layer.placed = newSpriteTree(sprites)
	b.Map.Layers = append(b.Map.Layers, layer)
}

// AddTileMap gives a layer a tile map whose top left corner is at position. Each spawn gets its
// own copy of the grid. If a game empties a cell of that, the layer's sprites with the same
// Column and Row are no longer drawn.
func (b Builder) AddTileMap(layer *Layer, position physics.Vec2, grid *components.TileGrid, options ...archetypes.Option) {
	layer.tileMaps = append(layer.tileMaps, tileMap{
		position: position, options: slices.Clone(options),
		newGrid: func() (*components.TileGrid, error) {
			data, err := grid.MarshalBinary()
			if err != nil {
				return nil, err
			}
			clone := new(components.TileGrid)
			return clone, clone.UnmarshalBinary(data)
		},
		cellOf: func(column, row int, _ uint32) (components.Cell, bool) {
			cell := components.Cell{Column: column, Row: row}
			return cell, !isEmpty(grid, cell)
		},
		shapeOf: func(cell components.Cell, _ uint32) physics.Shape { return grid.At(cell).Shape },
	})
}

// AddObject adds an object to its Layer, in front of the others. Its sprites are relative to
// its Position, and follow its entity. Each spawn calls archetype.
func (b Builder) AddObject(object *Object, sprites []Sprite, archetype func() archetypes.Archetype) {
	object.sprites = sprites
	object.archetypes = func() []archetypes.Archetype { return []archetypes.Archetype{archetype()} }
	object.Layer.Objects = append(object.Layer.Objects, object)
	b.Map.Objects = append(b.Map.Objects, object)
}
