package ldtk

// Placing entities, and giving them their bodies.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

func (r *layerReader) readEntity(saved *schema.Entity) {
	at := r.within(r.at, "entity", saved.Name, saved.IID)
	def, defined := r.entityDefs[saved.Def]
	switch {
	case !defined:
		r.refuse(at, "its definition, %d, is unknown", saved.Def)
	case min(saved.Width, saved.Height) < 0:
		r.refuse(at, "its size is %g×%g; it must be 0 or more", saved.Width, saved.Height)
	}
	size := physics.V(saved.Width, saved.Height).Scale(r.scale)
	pivot := r.origin.AddScaled(vector(saved.Position), r.scale)
	center := pivot.Add(physics.V(float64(size.X*(0.5-saved.Pivot[0])), float64(size.Y*(0.5-saved.Pivot[1]))))
	if !r.inRange(at, "its place and size", pivot.X, pivot.Y, center.X, center.Y, size.X, size.Y, saved.Pivot[0], saved.Pivot[1]) || !r.spend(&r.Objects, 1, at) {
		return
	}
	r.entities++
	o := &Object{
		ID: r.entities, IID: saved.IID, Name: saved.Name, Class: saved.Name, Tags: saved.Tags, Layer: r.layer,
		Position: center, Pivot: pivot, Size: size, Visible: true, Opacity: 1,
		Properties: r.readFields(saved.Fields, fieldGrid{r.origin, float64(r.saved.GridSize * r.scale)}, at),
	}
	figure := outline.Rectangle(size)
	if def.RenderMode == "Ellipse" {
		o.Kind, figure = tiled.EllipseObject, outline.Ellipse(size)
	}
	if !r.spend(&r.Points, int64(len(figure.Points)), at) {
		return
	}
	// An entity of no size keeps the zero Shape, and is only a place.
	o.Shape, _ = figure.Map(func(p physics.Vec2) physics.Vec2 { return p.AddScaled(size, -0.5) }).Shape()
	build.AddObject(r.level, o, r.entitySprites(o, saved, def, at), r.archetypeOf(o, at))
}

// entitySprites gives an entity its Tile, and returns its sprites about its centre.
func (r *layerReader) entitySprites(o *Object, saved *schema.Entity, def schema.EntityDef, at Error) []tiled.Sprite {
	if saved.Tile == nil || o.Size.X == 0 || o.Size.Y == 0 {
		return nil
	}
	set, source := r.tilesets[saved.Tile.Tileset], rectangle(saved.Tile.X, saved.Tile.Y, saved.Tile.Width, saved.Tile.Height)
	if set == nil || source.Empty() {
		r.skip(at, "its tile is in no tileset, and is left out")
		return nil
	}
	o.Kind, o.Tile, o.Opacity = tiled.TileObject, set.tile(-1, source), fraction(def.TileOpacity)
	columns, rows := fit(def, axis{source.Min.X, source.Max.X, o.Size.X, saved.Pivot[0]}, axis{source.Min.Y, source.Max.Y, o.Size.Y, saved.Pivot[1]})
	return r.spritesOf(set, columns, rows, o.Size.Scale(-0.5), at)
}

// archetypeOf returns the function that gives an entity's archetype at each spawn.
func (r *layerReader) archetypeOf(o *Object, at Error) func() archetypes.Archetype {
	var standard archetypes.Archetype
	if s, collides := r.entitySettings(o, at); collides && o.Shape != (physics.Shape{}) {
		standard = s.Body(o.Shape)
		r.solid = r.solid || !s.Sensor
	}
	for _, name := range slices.Concat([]string{o.Class}, o.Tags) {
		if key, found := naming.Find(r.options.Archetypes, name); found && r.options.Archetypes[key] != nil {
			maker := r.options.Archetypes[key]
			return func() archetypes.Archetype { return maker(o, standard) }
		}
	}
	return func() archetypes.Archetype { return standard }
}

// entitySettings returns what an entity's identifier, tags and fields say, and whether it collides.
func (r *layerReader) entitySettings(o *Object, at Error) (s setting.Settings, collides bool) {
	names := slices.Concat([]string{o.Class}, o.Tags)
	var heads naming.Words
	for _, name := range names {
		heads = append(heads, naming.Head(name)...)
	}
	words := naming.Of(names...)

	// A name stands for a field, which a real one overrides.
	fields := setting.Over(setting.Standard())
	imply := func(key string, meant bool) {
		if _, overridden := o.Properties.Get(key); meant && !overridden {
			fields.Take(key, "true")
		}
	}
	imply("ladder", heads.Has(ladderWords))
	imply("water", heads.Has(waterWords))
	imply("oneway", slices.ContainsFunc(names, saysOneWay))
	var faults []string
	for _, p := range o.Properties {
		if fault := fields.Take(naming.Key(p.Name), p.Value); fault.Wanted != "" {
			faults = append(faults, fault.LeftToGame(p.Name, p.Value))
		}
	}
	s = fields.Settings()
	switch {
	case r.def.solid == setting.No || s.Collides == setting.No:
		return s, false
	case (!r.def.collides() || saysScenery(words)) && s.Collides != setting.Yes && !s.Mentioned && r.def.solid != setting.Yes:
		return s, false
	}
	layer := r.def.words
	zone := words.Has(naming.Zone) || layer.Has(naming.Trigger) || layer.Has(naming.Zone) && !layer.SaySolid()
	s = s.Named(zone && r.def.solid != setting.Yes, s.Firm || heads.Has(naming.Ground) || layer.Has(naming.Ground) || r.def.solid == setting.Yes)
	for _, fault := range faults {
		if !s.Sensor { // where it may be a typing error
			r.skip(at, "%s", fault)
		}
	}
	return s, true
}
