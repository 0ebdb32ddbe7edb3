package ldtk

// Tilesets, and the sprites of tile layers and auto layers.

import (
	"image"
	"math"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

// tileset is an image, and the parts of it that have been used.
type tileset struct {
	name, image string
	tileSize    int32
	properties  map[int]Properties // by tile ID
	tiles       map[part]*tiled.Tile
}

// part is a rectangle of a tileset. Its id is -1 unless it is one tile of a layer.
type part struct {
	id     int
	source image.Rectangle
}

func (r *reader) readTileset(def schema.TilesetDef) *tileset {
	s := newTileset(def.Name, source.Resolve(r.file, def.Image))
	s.tileSize = def.TileSize
	for _, tag := range def.Tags {
		for _, id := range tag.Tiles {
			s.properties[id] = append(s.properties[id], tiled.Property{Name: tag.Value, Type: "bool", Value: "true"})
		}
	}
	for _, data := range def.Data {
		s.properties[data.Tile] = append(s.properties[data.Tile], tiled.Property{Name: "data", Type: "string", Value: data.Text})
	}
	return s
}

func newTileset(name, image string) *tileset {
	return &tileset{name: name, image: image, properties: map[int]Properties{}, tiles: map[part]*tiled.Tile{}}
}

func (s *tileset) tile(id int, source image.Rectangle) *tiled.Tile {
	key := part{id, source}
	if s.tiles[key] == nil {
		s.tiles[key] = &tiled.Tile{Tileset: s.name, ID: id, Image: s.image, Source: source, Properties: s.properties[id]}
	}
	return s.tiles[key]
}

// rectangle returns a part of an image, which is empty if it cannot be one.
func rectangle(x, y, width, height int32) image.Rectangle {
	if min(x, y) < 0 || min(width, height) < 1 || max(x, y, width, height) > source.MaxCoordinate {
		return image.Rectangle{}
	}
	return image.Rect(int(x), int(y), int(x+width), int(y+height))
}

// readTiles returns the sprites of the layer's tiles, which may be stacked and need not lie on the grid.
func (r *layerReader) readTiles(tiles []schema.Tile) []tiled.Sprite {
	if len(tiles) == 0 || !r.spend(&r.Sprites, int64(len(tiles)), r.at) {
		return nil
	}
	if r.saved.Tileset == nil { // as after the tileset was deleted in the editor
		r.skip(r.at, "the layer has no tileset, so its tiles are left out")
		return nil
	}
	set := r.tilesets[*r.saved.Tileset]
	if set == nil {
		r.refuse(r.at, "its tileset, %d, is unknown", *r.saved.Tileset)
		return nil
	}
	cell, size := r.saved.GridSize, float64(set.tileSize)
	inset := physics.V(r.def.TilePivotX, r.def.TilePivotY).Scale(cell - size)
	sprites := make([]tiled.Sprite, 0, len(tiles))
	for _, tile := range tiles {
		if !r.inRange(r.at, "the place of each tile", tile.Position[:]...) {
			return nil
		}
		source := rectangle(tile.Source[0], tile.Source[1], set.tileSize, set.tileSize)
		if source.Empty() {
			r.skip(r.at, "a tile that lies outside the tileset %.80q is left out", set.name)
			continue
		}
		// A flip mirrors the tile within its cell.
		flip := tiled.Flip{Horizontal: tile.Flips&1 != 0, Vertical: tile.Flips&2 != 0}
		start, scale := inset, physics.V(r.scale, r.scale)
		if flip.Horizontal {
			start.X, scale.X = cell-inset.X, -scale.X
		}
		if flip.Vertical {
			start.Y, scale.Y = cell-inset.Y, -scale.Y
		}
		sprites = append(sprites, tiled.Sprite{
			Tile: set.tile(tile.ID, source), Flip: flip, Opacity: fraction(tile.Opacity),
			Transform: scaledAt(r.origin.AddScaled(vector(tile.Position).Add(start), r.scale), scale),
			Column:    int(math.Round(tile.Position[0] / cell)), Row: int(math.Round(tile.Position[1] / cell)),
		})
	}
	return sprites
}

// scaledAt returns the transform that scales an image and puts its top left corner at a point.
func scaledAt(corner, scale physics.Vec2) tiled.Transform {
	return tiled.Transform{{scale.X, 0, corner.X}, {0, scale.Y, corner.Y}}
}
