package tiled

// What a map holds, once it has been read.

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/physics"
)

// Map is a map that has been read and validated. As long as you do not modify it,
// you can spawn it any number of times, from any goroutine.
type Map struct {
	// Name is the name of the map's file, without its folder and extension. For LDtk
	// it is the identifier of the level or world.
	Name       string
	Class      string
	Properties Properties
	// Bounds is the map's rectangle. For an infinite map, it is the bounding box of
	// the cells that contain a tile or, if there are none, of the objects.
	Bounds     physics.Bounds
	TileSize   physics.Vec2 // the size of a cell
	Background color.NRGBA

	Layers  []*Layer  // from back to front, with groups flattened
	Objects []*Object // the objects of all layers, in file order

	// Parts holds the maps of a .world file, or the levels of an LDtk project, each at its
	// place. Layers and Objects include theirs, and each can also be spawned alone.
	Parts []*Map

	Files   []string // each file that was read, the map first; watch these to reload on save
	Skipped []*Error // what was left out or simplified, and why

	layout layout
	layers source.Budget
}

// Find returns the first object with the given name or, failing that, the first
// with the given class. It ignores letter case, and returns nil if there is no
// match.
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

// Layer is a tile layer, an object layer or an image layer. Its fields already
// include the effect of the groups that contain it.
type Layer struct {
	Name, Class string
	Groups      []string // the names of the groups that contain it, outermost first
	Properties  Properties

	Visible  bool // a hidden layer still collides
	Opacity  float64
	Tint     color.NRGBA // multiplies the images; opaque white if there is none
	Blend    Blend
	Offset   physics.Vec2 // already included in each position and sprite
	Parallax physics.Vec2 // 1 scrolls with the map, and 0 stays fixed on the screen

	Objects []*Object // from back to front

	parallaxOrigin physics.Vec2
	tileMaps       []tileMap
	placed         *spriteTree // from a mapBuilder

	owner         *Map
	place         Error // where the layer is, for errors
	solidity      solidity
	decidedBy     authority
	ground, zones bool // what its name, or that of a group, says of drawn objects
	triggers      bool // its name says that its tiles collide, and as sensors
	settings      setting.Settings

	runs    []run           // by row, then column
	ids     []uint32        // the global tile ids that it uses, flips included, after a 0
	extent  image.Rectangle // its cells
	covered image.Rectangle // the cells of its tile maps, which differ unless the map is orthogonal
	reach   physics.Bounds  // of its tiles, from the corners of their cells
	looks   []look          // for each of ids
	grids   []grid

	image            *Tile
	repeatX, repeatY bool
}

// ObjectKind is the kind of shape that an object was drawn as.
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

// Object is an object from an object layer, with its template applied.
type Object struct {
	ID          int
	Name, Class string   // Class is called type in some versions of Tiled
	IID         string   // LDtk's unique identifier of an entity
	Tags        []string // the tags of an LDtk entity
	Kind        ObjectKind
	Layer       *Layer
	// Properties holds the object's own properties and those that it inherits from its
	// template, tile and class. Its own take priority.
	Properties Properties

	Position physics.Vec2 // the centre of the object, where its entity is spawned
	Pivot    physics.Vec2 // the point by which the editor places it, such as the feet of an LDtk entity
	Size     physics.Vec2 // before rotation
	Rotation float64      // in radians
	Visible  bool         // a hidden object still collides
	Opacity  float64      // 0 to 1; multiplies that of its layer

	// Shape is the object's outline, relative to Position and before rotation. It is
	// set whether or not the object is solid. For a tile object, it is the tile's
	// collision shapes or, if there are none, its box. For a point or a text, it is
	// the zero Shape.
	Shape  physics.Shape
	Points []physics.Vec2 // the points of a polygon or polyline, in the map's coordinates
	Tile   *Tile          // set for a tile object
	Text   string         // set for a text object

	sprites    []Sprite                      // about Position; one with no Tile shows the object's
	pieces     []piece                       // the first is the object's own entity
	archetypes func() []archetypes.Archetype // of its own entity, and of any further ones
}

// Bounds returns the object's bounding box at its position in the map.
func (o *Object) Bounds() physics.Bounds {
	return physics.BoundsFromCenter(physics.Vec2{}, o.Size).ToWorld(physics.Pose{Position: o.Position}.Turned(o.Rotation))
}

// Tile is a tile from a tileset, or the image of an image layer.
type Tile struct {
	Tileset    string // the name of its tileset
	ID         int    // its ID within the tileset
	Class      string
	Properties Properties

	Image       string          // a path in the map's file system; "" if there is none
	Source      image.Rectangle // the part of Image to draw; if the files give no size it is empty, which means all of it
	Transparent color.NRGBA     // a colour in Image to treat as transparent; there is none if A is 0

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

// Frame returns the tile to draw in place of t after its animation has run for the
// elapsed time. It returns t itself if t is not animated. Collision shapes do not
// animate.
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
