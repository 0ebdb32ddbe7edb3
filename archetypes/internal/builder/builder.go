// Package builder lets package ldtk fill in the private parts of a tiled.Map, so that a level
// from either editor is spawned and drawn in the same way. Package tiled does the work. Its
// types are parameters here, because it imports this package.
package builder

import (
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Builder adds to a map. The caller sets the exported fields of the map, layers, objects and
// tiles. Every sprite needs a Tile with a Source.
type Builder[Map, Layer, Object, Sprite any] interface {
	// AddLayer adds a layer in front of the others. Its sprites are given from back to front, where
	// they appear when the centre of the view is at parallaxOrigin.
	AddLayer(m *Map, layer *Layer, parallaxOrigin physics.Vec2, sprites []Sprite)
	// AddTileMap gives a layer a tile map whose top left corner is at position. Each spawn gets its
	// own copy of the grid. If a game empties a cell of that, the layer's sprites with the same
	// Column and Row are no longer drawn.
	AddTileMap(layer *Layer, position physics.Vec2, grid *components.TileGrid, options ...archetypes.Option)
	// AddObject adds an object to its Layer, in front of the others. Its sprites are relative to
	// its Position, and follow its entity. Each spawn calls archetype.
	AddObject(m *Map, object *Object, sprites []Sprite, archetype func() archetypes.Archetype)
}

// Tiled is the Builder for the types of package tiled, which sets it as the program starts.
var Tiled any
