package tiled

// Making a map from another editor's files.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/builder"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// mapBuilder is the builder.Builder that package ldtk uses.
type mapBuilder struct{}

func init() { builder.Tiled = builder.Builder[Map, Layer, Object, Sprite](mapBuilder{}) }

func (mapBuilder) AddLayer(m *Map, layer *Layer, parallaxOrigin physics.Vec2, sprites []Sprite) {
	layer.parallaxOrigin = parallaxOrigin
	layer.placed = newSpriteTree(sprites)
	m.Layers = append(m.Layers, layer)
}

func (mapBuilder) AddTileMap(layer *Layer, position physics.Vec2, grid *components.TileGrid, options ...archetypes.Option) {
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

func (mapBuilder) AddObject(m *Map, object *Object, sprites []Sprite, archetype func() archetypes.Archetype) {
	object.sprites = sprites
	object.archetypes = func() []archetypes.Archetype { return []archetypes.Archetype{archetype()} }
	object.Layer.Objects = append(object.Layer.Objects, object)
	m.Objects = append(m.Objects, object)
}
