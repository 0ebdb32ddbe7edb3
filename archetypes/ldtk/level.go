package ldtk

// Reading a level and its layers.

import (
	"image/color"
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/builder"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

// build fills in the private parts of a Map.
var build = builder.Tiled.(builder.Builder[Map, Layer, tiled.Object, tiled.Sprite])

// layerReader holds the state of reading one layer of one level.
type layerReader struct {
	*reader
	level *Map
	saved *schema.Layer
	def   *layerDef
	layer *Layer
	at    Error
	// A point of the layer is at origin + scale·point in the world. Only parallax scales.
	origin physics.Vec2
	scale  float64
}

// readLevel returns a level at its place in the world.
func (r *reader) readLevel(level schema.Level) *Map {
	corner := physics.V(level.X, level.Y).Add(r.options.Offset)
	bounds := physics.Bounds{Min: corner, Max: corner.Add(physics.V(level.Width, level.Height))}
	at := r.within(Error{File: r.file}, "level", level.Name, level.IID)
	if level.Layers == nil {
		level, at = r.readLevelFile(level, at)
	}
	m := &Map{Name: level.Name, Bounds: bounds, Background: r.color(at, level.Background), TileSize: r.tileSize(level)}
	m.Properties = r.readFields(level.Fields, fieldGrid{corner, m.TileSize.X}, at)
	r.readBackground(m, level, at)
	layers := r.Layers // each level has a budget of its own
	for i := range slices.Backward(level.Layers) {
		saved := &level.Layers[i]
		in := layerReader{reader: r, level: m, saved: saved, at: r.within(at, "layer", saved.Name, saved.IID)}
		if r.spend(&layers, 1, in.at) && r.spend(&r.WorldLayers, 1, in.at) {
			in.readLayer()
		}
	}
	return m
}

// readLevelFile returns the content of a level that is saved in a file of its own, and its place there.
func (r *reader) readLevelFile(listed schema.Level, listedAt Error) (level schema.Level, at Error) {
	if listed.File == "" {
		r.refuse(listedAt, "it has neither layerInstances nor an externalRelPath")
		return listed, listedAt
	}
	name := source.Resolve(r.file, listed.File)
	text, err := r.files.Read(name, "level")
	if err != nil {
		r.refuse(listedAt, "%w", err)
		return listed, listedAt
	}
	line, err := schema.Decode(&r.decoder, name, text, &level)
	at = r.within(Error{File: name}, "level", listed.Name, listed.IID)
	switch {
	case err != nil:
		r.refuse(Error{File: name, Line: line}, "%w", err)
	case level.Layers == nil:
		r.refuse(at, "this is not an LDtk level: it has no layerInstances")
	case level.IID != listed.IID:
		r.refuse(at, "the file holds another level, %.80q; save the project again", level.Name)
	}
	level.Name = listed.Name
	return level, at
}

// tileSize returns the size of the cells of a level's first IntGrid layer, or else the project's default.
func (r *reader) tileSize(level schema.Level) physics.Vec2 {
	size := r.project.GridSize
	if i := slices.IndexFunc(level.Layers, func(l schema.Layer) bool { return l.Type == "IntGrid" }); i >= 0 {
		size = level.Layers[i].GridSize
	}
	if size < 1 || !source.InRange(size) {
		size = 16 // LDtk's own default
	}
	return physics.V(size, size)
}

func newLayer(name, class string, offset physics.Vec2) *Layer {
	return &Layer{
		Name: name, Class: class, Offset: offset, Visible: true, Opacity: 1,
		Tint: color.NRGBA{R: 255, G: 255, B: 255, A: 255}, Parallax: physics.V(1, 1),
	}
}

func (r *layerReader) readLayer() {
	saved := r.saved
	r.def = r.layerDefs[saved.Def]
	switch {
	case r.def == nil:
		r.refuse(r.at, "its definition, %d, is unknown", saved.Def)
	case saved.GridSize < 1 || saved.Columns < 0 || saved.Rows < 0:
		r.refuse(r.at, "it has %d×%d cells of %g pixels; a cell must be at least 1 pixel", saved.Columns, saved.Rows, saved.GridSize)
	}
	if !r.inRange(r.at, "its offset and grid size", saved.OffsetX, saved.OffsetY, saved.GridSize) {
		return
	}
	// In LDtk a layer with parallax either shrinks toward the level's corner, or lines up at its centre.
	parallaxOrigin := r.level.Bounds.Center()
	r.scale = 1
	if r.def.ParallaxScaling {
		parallaxOrigin, r.scale = r.level.Bounds.Min, max(0.01, 1-r.def.ParallaxX)
	}
	r.origin = r.level.Bounds.Min.AddScaled(physics.V(saved.OffsetX, saved.OffsetY), r.scale)
	r.layer = newLayer(saved.Name, saved.Type, r.origin)
	r.layer.Visible = saved.Visible == nil || *saved.Visible
	r.layer.Opacity = fraction(saved.Opacity)
	r.layer.Parallax = physics.V(1-r.def.ParallaxX, 1-r.def.ParallaxY)

	var sprites []tiled.Sprite
	switch saved.Type {
	case "IntGrid":
		sprites = r.readTiles(saved.AutoTiles)
		r.readValues()
	case "AutoLayer":
		sprites = r.readTiles(saved.AutoTiles)
		r.makeSolid(sprites, r.def.solid == setting.Yes)
	case "Tiles":
		sprites = r.readTiles(saved.Tiles)
		r.makeSolid(sprites, r.def.solid == setting.Yes || r.def.collides() && r.def.words.SaySolid())
	case "Entities":
		for i := 0; i < len(saved.Entities) && r.err == nil; i++ {
			r.readEntity(&saved.Entities[i])
		}
	default:
		r.skip(r.at, "a layer of the unknown type %.40q is left out", saved.Type)
		return
	}
	build.AddLayer(r.level, r.layer, parallaxOrigin, sprites)
}
