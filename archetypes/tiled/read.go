package tiled

// Reading a map, from its file to checked shapes.

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"maps"
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// Options customises how a map is loaded. With the zero value, only the map's own
// contents decide what is spawned.
type Options struct {
	// Archetypes supplies your own archetypes for objects. Each key is an object's
	// name or class, in any letter case. A match by name takes priority.
	Archetypes map[string]Maker
	// Solid overrides whether layers and groups collide. Each key is a name, in any
	// letter case. With true, everything in them collides, even tiles that have no
	// collision shapes. With false, nothing in them collides.
	Solid map[string]bool
	// Project is the path of a .tiled-project file. Set it if you rely on the default
	// property values of classes, which Tiled stores there and not in the map.
	Project string
	// Offset moves the map, or all the maps of a world. It is included in every position,
	// sprite and Bounds.
	Offset physics.Vec2
}

// A Maker returns the archetype to spawn for an object. The standard argument is
// the archetype that would be spawned otherwise, which you can extend with With or
// ignore. In both cases the entity gets the object's Position and, if the object
// is rotated, its Rotation.
type Maker func(object *Object, standard archetypes.Archetype) archetypes.Archetype

// reader holds the state of one call to [Read].
type reader struct {
	files   *source.Files
	file    string // that Read was given
	options Options
	source.Budgets

	err        *Error
	skipped    []*Error
	place      string
	reported   map[string]bool
	gamesOwn   bool // see leaveToGame
	passedOver []passedOver

	// The map that is being read. A world has several.
	result   *Map
	infinite bool
	palette  palette

	tilesets                  map[string]*tileset
	templates                 map[string]*drawing
	classes                   map[string]*class
	classDepth, templateDepth int
	hasReferences             bool // some property names an object
	decoder                   document.CellDecoder
	overrides                 map[string]bool // the keys of Options.Solid that named a layer
}

// Read reads and validates a map, or a .world file with all its maps, without spawning
// it. Every file that it refers to, such as ../tiles/cave.tsx, must be in the same file
// system. Any error that it returns is an [*Error].
func Read(files fs.FS, name string, options Options) (*Map, error) {
	name = source.Clean(name)
	if files == nil {
		return nil, &Error{File: name, Err: errors.New("the file system is nil")}
	}
	if err := source.CheckOffset(options.Offset); err != nil {
		return nil, &Error{File: name, Err: err}
	}
	r := reader{
		files: &source.Files{FS: files}, file: name, options: options, Budgets: source.NewBudgets(),
		reported: map[string]bool{}, tilesets: map[string]*tileset{}, templates: map[string]*drawing{},
		classes: map[string]*class{}, overrides: map[string]bool{},
	}
	root := r.open(name, Error{File: name}, "map", "world")
	if root == nil {
		return nil, r.err
	}
	if options.Project != "" {
		r.readProject(source.Clean(options.Project))
	}
	var m *Map
	if root.Name == "world" {
		m = r.readWorld(root)
	} else {
		m = r.readMap(root, options.Offset)
	}
	r.makeGrids(m.Layers)
	if r.err != nil {
		return nil, r.err
	}
	r.reportOmissions(m)
	m.Files, m.Skipped = r.files.Names, r.skipped
	return m, nil
}

// readMap reads all of a map but its grids, which are made for a whole world at once.
func (r *reader) readMap(e *document.Element, offset physics.Vec2) *Map {
	m := &Map{Name: source.Stem(e.File), Class: e.Get("class"), layers: r.Layers}
	r.result = m
	m.Properties = r.classed(m.Class, r.ownProperties(e), r.at(e))
	m.TileSize = physics.Vec2{X: float64(r.integer(e, "tilewidth", 1)), Y: float64(r.integer(e, "tileheight", 1))}
	m.layout = r.readLayout(e, m.TileSize)
	m.Bounds = m.layout.bounds(image.Rect(0, 0, r.integer(e, "width", 0), r.integer(e, "height", 0))).Offset(offset)
	m.Background = r.color(e, "backgroundcolor", color.NRGBA{})
	r.infinite = r.flag(e, "infinite", false)

	r.palette = r.readPalette(e)
	r.readLayers(e, &Layer{
		Visible: true, Opacity: 1, Tint: opaqueWhite(), Offset: offset, Parallax: physics.Vec2{X: 1, Y: 1},
		parallaxOrigin: r.vector(e, "parallaxoriginx", "parallaxoriginy", 0).Add(offset), settings: setting.Standard(),
	}, nil)
	if r.infinite {
		m.Bounds = m.contentBounds(offset)
	}
	r.resolveReferences(m)
	return m
}

func (r *reader) reportOmissions(m *Map) {
	whole := Error{File: r.file}
	for _, name := range slices.Sorted(maps.Keys(r.options.Solid)) {
		if !r.overrides[name] {
			r.skip(whole, "Options.Solid names %q, and the map has no such layer", name)
		}
	}
	if !slices.ContainsFunc(m.Layers, (*Layer).hasSolidTile) && !slices.ContainsFunc(m.Objects, (*Object).isSolid) {
		r.skip(whole, setting.NothingSolid+"; draw collision shapes on its tiles, or give a layer the property solid")
	}
}

func (m *Map) contentBounds(offset physics.Vec2) physics.Bounds {
	bounds := physics.Bounds{Min: offset, Max: offset}
	empty := true
	add := func(box physics.Bounds) {
		if empty {
			bounds, empty = box, false
		}
		bounds = bounds.Union(box)
	}
	for _, layer := range m.Layers {
		for _, r := range layer.runs {
			add(m.layout.bounds(image.Rect(r.column, r.row, r.end(), r.row+1)).Offset(layer.Offset))
		}
	}
	if empty {
		for _, object := range m.Objects {
			add(object.Bounds())
		}
	}
	return bounds
}

func (l *Layer) hasSolidTile() bool {
	for _, g := range l.grids {
		for _, tile := range g.tiles {
			if !tile.Sensor {
				return true
			}
		}
	}
	return false
}

func (o *Object) isSolid() bool {
	return slices.ContainsFunc(o.pieces, func(p piece) bool { return !p.settings.Sensor })
}
