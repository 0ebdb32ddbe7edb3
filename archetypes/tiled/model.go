package tiled

// What a map holds, once it has been read.

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/tendon2d/tendon/physics"
)

// Map is a map that has been read and checked. Treat it as read-only; it can
// then be spawned any number of times, on any goroutine.
type Map struct {
	Class      string
	Properties Properties
	// Bounds is the map's rectangle. For an infinite map it is the box around
	// the cells that hold a tile or, if there are none, around the objects.
	Bounds     physics.Bounds
	TileSize   physics.Vec2 // of a cell
	Background color.NRGBA

	Layers  []*Layer  // from back to front, with groups dissolved
	Objects []*Object // of all layers, in the order of the file

	Files   []string // each file that was read, the map first; watch these to reload on save
	Skipped []*Error // what was left out or simplified, and why

	parallaxOrigin  physics.Vec2
	leftward, rises bool // the order in which cells are drawn
	makers          map[string]Maker
}

// Find returns the first object with that name, or else with that class, in
// any letter case; nil if there is none.
func (m *Map) Find(nameOrClass string) *Object {
	var byClass *Object
	for _, object := range m.Objects {
		if strings.EqualFold(object.Name, nameOrClass) {
			return object
		}
		if byClass == nil && strings.EqualFold(object.Class, nameOrClass) {
			byClass = object
		}
	}
	return byClass
}

// Layer is a layer of tiles, of objects or of one image. Its fields include
// the effect of the groups around it.
type Layer struct {
	Name, Class string
	Groups      []string // the names of the groups around it, outermost first
	Properties  Properties

	Visible  bool // a hidden layer still collides
	Opacity  float64
	Tint     color.NRGBA  // multiplies the images; opaque white if there is none
	Offset   physics.Vec2 // already part of each position and sprite
	Parallax physics.Vec2 // 1 moves with the map, and 0 stays on the screen

	Objects []*Object // from back to front

	owner         *Map
	place         Error // where the layer is, for errors
	solidity      solidity
	decidedBy     authority
	ground, zones bool // what its name, or that of a group, says of drawn objects
	settings      settings

	cells  []cell          // by row, then column
	extent image.Rectangle // the cells that its tile maps cover
	reach  physics.Bounds  // of its tiles, from the corners of their cells
	looks  map[uint32]look // by global tile id, flips included
	grids  []grid

	image            *Tile
	repeatX, repeatY bool
}

// cell is a cell that holds a tile.
type cell struct {
	column, row int32
	id          uint32
}

// ObjectKind tells what an object was drawn as.
type ObjectKind uint8

// The kinds of object.
const (
	RectangleObject ObjectKind = iota
	EllipseObject
	CapsuleObject
	PolygonObject
	PolylineObject
	PointObject
	TileObject
	TextObject
)

// Object is an object of an object layer, with its template filled in.
type Object struct {
	ID          int
	Name, Class string // Class is called type in some versions of Tiled
	Kind        ObjectKind
	Layer       *Layer
	// Properties are the object's own, over those of its template, tile and class.
	Properties Properties

	Position physics.Vec2 // the middle of the object, where its entity is spawned
	Size     physics.Vec2 // before it is turned
	Rotation float64      // in radians
	Visible  bool         // a hidden object still collides

	// Shape is the object's outline about Position, before it is turned, whether
	// or not it is solid. A tile object has its tile's collision shapes, or else
	// its box. For a point or text it is the zero Shape.
	Shape  physics.Shape
	Points []physics.Vec2 // of a polygon or polyline, in the map's coordinates
	Tile   *Tile          // of a tile object
	Text   string         // of a text object

	depth  float64 // the y by which Tiled sorts it
	look   look    // about Position
	pieces []piece // the first is the object's own entity
}

// Bounds returns the box around the object, where the map places it.
func (o *Object) Bounds() physics.Bounds {
	return physics.BoundsFromCenter(physics.Vec2{}, o.Size).ToWorld(physics.Pose{Position: o.Position}.Turned(o.Rotation))
}

// Tile is a tile of a tileset, or the picture of an image layer.
type Tile struct {
	Tileset    string // its name
	ID         int    // within the tileset
	Class      string
	Properties Properties

	Image       string          // a path in the map's file system; "" if there is none
	Source      image.Rectangle // the part of Image; empty if the files give no size, which means all of it
	Transparent color.NRGBA     // a colour of Image that is not to be drawn, unless its A is 0

	set    *tileset
	saved  Properties // without the defaults of its class
	size   physics.Vec2
	shapes []drawnShape
	frames []frame
}

type frame struct {
	tile *Tile
	ends time.Duration // since the animation began
}

// Frame returns the tile to draw in t's place when its animation has run for
// so long; t itself if it has none. Collisions do not animate.
func (t *Tile) Frame(elapsed time.Duration) *Tile {
	if len(t.frames) == 0 {
		return t
	}
	if period := t.frames[len(t.frames)-1].ends; period > 0 {
		elapsed = (elapsed%period + period) % period
	}
	for _, frame := range t.frames {
		if elapsed < frame.ends {
			return frame.tile
		}
	}
	return t.frames[0].tile
}
