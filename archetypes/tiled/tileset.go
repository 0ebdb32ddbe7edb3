package tiled

// Tilesets, and finding the tile that a global id stands for.

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"time"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// The top four bits of a global id are flags. The hexagonal one may be left over in other maps.
const (
	flagHorizontal = 1 << 31
	flagVertical   = 1 << 30
	flagDiagonal   = 1 << 29
	flagHexagonal  = 1 << 28
	idBits         = 1<<28 - 1
)

type tileset struct {
	name, class string
	properties  Properties
	tiles       map[int]*Tile // those that are described or have been used

	// The one image of a tileset that is not a collection.
	sheet           *Tile
	count, columns  int // count is -1 if the file does not tell
	tileSize        image.Point
	margin, spacing int
	measure         func() image.Point // reads the size of the image itself; nil once it has been tried

	offset        physics.Vec2
	alignment     string       // of a tile object
	isometricCell physics.Vec2 // the grid on which collision shapes are drawn, if that is isometric
	fitsGrid      bool
	keepsRatio    bool
}

// palette is the tilesets of a map or template, by rising first id.
type palette []paletteEntry

type paletteEntry struct {
	first uint32
	set   *tileset
}

func (r *reader) readPalette(parent *document.Element) palette {
	var p palette
	taken := map[uint32]bool{}
	for _, e := range parent.All("tileset") {
		first := r.globalID(e, "firstgid")
		if first == 0 || first > idBits || taken[first] {
			r.refuse(r.at(e), "a tileset's firstgid is %q; it must be 1 to %d, and differ from the others", e.Get("firstgid"), idBits)
		}
		taken[first] = true
		var set *tileset
		if name := source.Resolve(e.File, e.Get("source")); name == "" {
			set = r.readTileset(e)
		} else if set = r.tilesets[name]; set == nil {
			if root := r.open(name, r.at(e), "tileset"); root != nil {
				set = r.readTileset(root)
				r.tilesets[name] = set
			}
		}
		if r.err != nil {
			return nil
		}
		p = append(p, paletteEntry{first, set})
	}
	slices.SortFunc(p, func(a, b paletteEntry) int { return cmp.Compare(a.first, b.first) })
	return p
}

// tile returns the tile of a global id.
func (p palette) tile(id uint32) (*Tile, error) {
	id &= idBits
	index, exact := slices.BinarySearchFunc(p, id, func(e paletteEntry, id uint32) int { return cmp.Compare(e.first, id) })
	if !exact {
		index--
	}
	if index < 0 {
		return nil, fmt.Errorf("tile %d is unknown: no tileset holds it", id)
	}
	local := int(id - p[index].first)
	if tile := p[index].set.tile(local); tile != nil {
		return tile, nil
	}
	return nil, fmt.Errorf("tile %d is unknown: tileset %q has no tile %d", id, p[index].set.name, local)
}

// tile returns the tile of a local id, or nil.
func (s *tileset) tile(id int) *Tile {
	if s.tiles[id] != nil || s.sheet == nil {
		return s.tiles[id]
	}
	if id >= s.count && s.count >= 0 && s.measure != nil {
		// The image may have grown since the tileset was saved, which Tiled allows.
		s.fit(s.measure())
		s.measure = nil
	}
	if id < s.count || s.count < 0 {
		return s.add(id)
	}
	return nil
}

func (s *tileset) add(id int) *Tile {
	tile := &Tile{Tileset: s.name, ID: id, set: s, size: toVector(s.tileSize)}
	if s.sheet != nil {
		tile.Image, tile.Transparent, tile.Source = s.sheet.Image, s.sheet.Transparent, s.source(id)
	}
	s.tiles[id] = tile
	return tile
}

// source returns where a tile lies in the tileset's one image.
func (s *tileset) source(id int) image.Rectangle {
	if s.columns == 0 {
		return image.Rectangle{}
	}
	corner := image.Pt(s.margin+id%s.columns*(s.tileSize.X+s.spacing), s.margin+id/s.columns*(s.tileSize.Y+s.spacing))
	return image.Rectangle{Min: corner, Max: corner.Add(s.tileSize)}
}

// fit lays the tiles out in an image of the given size. As in Tiled, that outranks columns and tilecount.
func (s *tileset) fit(size image.Point) {
	fitting := func(length, tile int) int { return max(0, (length-s.margin+s.spacing)/(tile+s.spacing)) }
	s.columns = cmp.Or(fitting(size.X, s.tileSize.X), s.columns)
	if held := min(int64(s.columns)*int64(fitting(size.Y, s.tileSize.Y)), idBits); held > 0 {
		s.count = max(s.count, int(held))
	}
	for id, tile := range s.tiles {
		if tile.Image == s.sheet.Image {
			tile.Source = s.source(id)
		}
	}
}

func (r *reader) readTileset(e *document.Element) *tileset {
	defer r.enter("tileset %q", e.Get("name"))()
	s := &tileset{
		name: e.Get("name"), class: e.Get("class"), tiles: map[int]*Tile{},
		properties: r.classed(e.Get("class"), r.ownProperties(e), r.at(e)),
		tileSize:   image.Pt(r.integer(e, "tilewidth", 0), r.integer(e, "tileheight", 0)),
		fitsGrid:   r.choice(e, "tilerendersize", "tile", "grid") == "grid",
		keepsRatio: r.choice(e, "fillmode", "stretch", "preserve-aspect-fit") != "stretch",
		alignment: r.choice(e, "objectalignment",
			"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"),
	}
	if offset := e.Child("tileoffset"); offset != nil {
		s.offset = r.vector(offset, "x", "y", 0)
	}
	if grid := e.Child("grid"); grid != nil && r.choice(grid, "orientation", "orthogonal", "isometric") == "isometric" {
		s.isometricCell = toVector(image.Pt(r.integer(grid, "width", 1), r.integer(grid, "height", 1)))
	}
	if picture := e.Child("image"); picture != nil {
		r.readSheet(s, e, picture)
	}
	tiles := e.All("tile")
	for _, child := range tiles {
		r.readTile(s, child)
	}
	for _, child := range tiles {
		r.readAnimation(s, child)
	}
	return s
}

// anchor returns the point by which a tile object is placed, as a fraction of its size.
func (s *tileset) anchor(o orientation) physics.Vec2 {
	alignment := s.alignment
	if alignment == "unspecified" && o == isometric {
		alignment = "bottom"
	} else if alignment == "unspecified" {
		alignment = "bottomleft"
	}
	anchor := physics.Vec2{X: 0.5, Y: 0.5}
	if strings.HasSuffix(alignment, "left") {
		anchor.X = 0
	} else if strings.HasSuffix(alignment, "right") {
		anchor.X = 1
	}
	if strings.HasPrefix(alignment, "top") {
		anchor.Y = 0
	} else if strings.HasPrefix(alignment, "bottom") {
		anchor.Y = 1
	}
	return anchor
}

// readSheet works out how the tiles lie in the one image. Old files give only its size.
func (r *reader) readSheet(s *tileset, e, picture *document.Element) {
	s.sheet = r.readImage(picture)
	s.tileSize = image.Pt(r.integer(e, "tilewidth", 1), r.integer(e, "tileheight", 1))
	s.margin, s.spacing = r.integer(e, "margin", 0), r.integer(e, "spacing", 0)
	s.columns, s.count = r.integer(e, "columns", 0), cmp.Or(r.integer(e, "tilecount", 0), -1)
	s.fit(s.sheet.Source.Size())
	files := r.files
	s.measure = func() image.Point { return files.ImageSize(s.sheet.Image) }
	if s.columns == 0 {
		r.skip(r.at(picture), "the file gives neither columns nor the image's size, so its tiles have no Source")
	}
}

func (r *reader) readImage(e *document.Element) *Tile {
	if e.Child("data") != nil {
		r.skip(r.at(e), "the image is embedded in the file, and is left out")
	}
	size := image.Pt(r.integer(e, "width", 0), r.integer(e, "height", 0))
	name := source.Resolve(e.File, e.Get("source"))
	if size.X == 0 || size.Y == 0 { // as in old files
		size = r.files.ImageSize(name)
	}
	return &Tile{
		Image: name, Source: image.Rectangle{Max: size},
		Transparent: r.color(e, "trans", color.NRGBA{}), size: toVector(size),
	}
}

// readTile adds to a tile, which old JSON files describe in two places.
func (r *reader) readTile(s *tileset, e *document.Element) {
	id := r.integer(e, "id", 0)
	defer r.enter("tileset %q, tile %d", s.name, id)()
	if _, present := e.Lookup("id"); !present {
		r.refuse(r.at(e), "id is missing")
	}
	tile := s.tiles[id]
	if tile == nil {
		tile = s.add(id)
	}
	tile.Class = cmp.Or(classOf(e), tile.Class)
	tile.saved = r.inherit(tile.saved, r.ownProperties(e), r.at(e))
	tile.Properties = r.classed(tile.Class, tile.saved, r.at(e))
	if picture := e.Child("image"); picture != nil {
		whole := r.readImage(picture)
		corner := image.Pt(r.integer(e, "x", 0), r.integer(e, "y", 0))
		size := image.Pt(cmp.Or(r.integer(e, "width", 0), whole.Source.Dx()), cmp.Or(r.integer(e, "height", 0), whole.Source.Dy()))
		tile.Image, tile.Transparent, tile.Source = whole.Image, whole.Transparent, image.Rectangle{Min: corner, Max: corner.Add(size)}
		if !tile.Source.Empty() {
			tile.size = toVector(size)
		}
	}
	if tile.size.X == 0 || tile.size.Y == 0 {
		tile.size = r.result.TileSize
	}
	if group := e.Child("objectgroup"); group != nil {
		tile.shapes = r.readCollisionShapes(group, tile)
	}
}

func (r *reader) readAnimation(s *tileset, e *document.Element) {
	tile := s.tiles[r.integer(e, "id", 0)]
	var ends time.Duration
	for _, child := range e.Child("animation").All("frame") {
		id := r.integer(child, "tileid", 0)
		shown := s.tile(id)
		if shown == nil {
			r.skip(r.at(child), "the animation of tile %d shows the unknown tile %d; that frame is left out", tile.ID, id)
			continue
		}
		ends += time.Duration(r.integer(child, "duration", 0)) * time.Millisecond
		tile.frames = append(tile.frames, frame{shown, ends})
	}
}

func toVector(p image.Point) physics.Vec2 { return physics.Vec2{X: float64(p.X), Y: float64(p.Y)} }
