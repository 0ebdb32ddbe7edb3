package tiled

// Reading a map, from its file to checked shapes.

import (
	"errors"
	"image/color"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/archetypes"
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
}

// A Maker returns the archetype to spawn for an object. The standard argument is
// the archetype that would be spawned otherwise, which you can extend with With or
// ignore. In both cases the entity gets the object's Position and, if the object
// is rotated, its Rotation.
type Maker func(object *Object, standard archetypes.Archetype) archetypes.Archetype

// reader holds the state of one call to [Read].
type reader struct {
	files   fs.FS
	options Options
	result  *Map

	err      *Error
	place    string
	reported map[string]bool
	bytes    int
	budgets

	infinite                  bool
	palette                   palette
	tilesets                  map[string]*tileset
	templates                 map[string]*drawing
	classes                   map[string]*class
	classDepth, templateDepth int
	decoder                   document.CellDecoder
	overrides                 map[string]bool // the keys of Options.Solid that named a layer
}

// Read reads and validates a map without spawning it. Every file that the map
// refers to, such as ../tiles/cave.tsx, must be in the same file system. Any error
// that it returns is an [*Error].
func Read(files fs.FS, name string, options Options) (*Map, error) {
	name = cleanPath(name)
	if files == nil {
		return nil, &Error{File: name, Err: errors.New("the file system is nil")}
	}
	r := reader{
		files: files, options: options, result: &Map{makers: maps.Clone(options.Archetypes)}, budgets: newBudgets(),
		reported: map[string]bool{}, tilesets: map[string]*tileset{}, templates: map[string]*drawing{},
		classes: map[string]*class{}, overrides: map[string]bool{},
	}
	if root := r.open(name, "map", Error{File: name}); root != nil {
		r.readMap(root)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.result, nil
}

func (r *reader) readMap(e *document.Element) {
	m := r.result
	if orientation := e.Get("orientation"); orientation != "orthogonal" {
		r.refuse(r.at(e), "the map's orientation is %q; only orthogonal maps can be read", orientation)
	}
	if r.options.Project != "" {
		r.readProject(cleanPath(r.options.Project))
	}
	m.Name = strings.TrimSuffix(path.Base(e.File), path.Ext(e.File))
	m.Class = e.Get("class")
	m.Properties = r.classed(m.Class, r.ownProperties(e), r.at(e))
	m.TileSize = physics.Vec2{X: float64(r.integer(e, "tilewidth", 1)), Y: float64(r.integer(e, "tileheight", 1))}
	m.Bounds.Max = times(m.TileSize, physics.Vec2{X: float64(r.integer(e, "width", 0)), Y: float64(r.integer(e, "height", 0))})
	m.Background = r.color(e, "backgroundcolor", color.NRGBA{})
	m.parallaxOrigin = r.vector(e, "parallaxoriginx", "parallaxoriginy", 0)
	order := r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	m.leftward, m.rises = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	r.infinite = r.flag(e, "infinite", false)

	r.palette = r.readPalette(e)
	r.readLayers(e, &Layer{
		Visible: true, Opacity: 1, Tint: opaqueWhite(), Parallax: physics.Vec2{X: 1, Y: 1}, settings: standardSettings(),
	}, nil)
	r.makeGrids()
	if r.infinite {
		m.Bounds = m.contentBounds()
	}

	whole := Error{File: e.File}
	for _, name := range slices.Sorted(maps.Keys(r.options.Solid)) {
		if !r.overrides[name] {
			r.skip(whole, "Options.Solid names %q, and the map has no such layer", name)
		}
	}
	if !m.collides() {
		r.skip(whole, "nothing in the map collides; draw collision shapes on its tiles, or give a layer the property solid")
	}
}

func (m *Map) contentBounds() physics.Bounds {
	var bounds physics.Bounds
	empty := true
	add := func(box physics.Bounds) {
		if empty {
			bounds, empty = box, false
		}
		bounds = bounds.Union(box)
	}
	for _, layer := range m.Layers {
		if filled := layer.filled(); !filled.Empty() {
			add(physics.Bounds{Min: layer.corner(filled.Min.X, filled.Min.Y), Max: layer.corner(filled.Max.X-1, filled.Max.Y-1).Add(m.TileSize)})
		}
	}
	if empty {
		for _, object := range m.Objects {
			add(object.Bounds())
		}
	}
	return bounds
}

func (m *Map) collides() bool {
	return slices.ContainsFunc(m.Layers, func(l *Layer) bool { return len(l.grids) > 0 }) ||
		slices.ContainsFunc(m.Objects, func(o *Object) bool { return len(o.pieces) > 0 })
}

// keyFor returns the key of table that is name, in any letter case. An exact match wins.
func keyFor[T any](table map[string]T, name string) (key string, found bool) {
	if _, exact := table[name]; exact || name == "" {
		return name, name != ""
	}
	for candidate := range table {
		if strings.EqualFold(candidate, name) && (!found || candidate < key) {
			key, found = candidate, true
		}
	}
	return key, found
}
