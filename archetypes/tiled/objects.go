package tiled

// Placing objects, and giving them their bodies.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

func (r *reader) readObjects(l *Layer, e *document.Element) {
	for _, child := range e.All("object") {
		if !r.spend(&r.Objects, 1, r.at(child)) {
			return
		}
		l.Objects = append(l.Objects, r.readObject(l, child))
	}
	r.result.Objects = append(r.result.Objects, l.Objects...)
	if r.choice(e, "draworder", "topdown", "index") == "topdown" {
		slices.SortStableFunc(l.Objects, func(a, b *Object) int { return cmp.Compare(a.Pivot.Y, b.Pivot.Y) })
	}
}

func (r *reader) readObject(l *Layer, e *document.Element) *Object {
	id := r.integer(e, "id", 0)
	defer r.enter("layer %q, object %d", l.Name, id)()
	at := r.at(e)
	d := r.readDrawing(e, r.palette)
	o := &Object{
		ID: id, Name: d.name, Class: d.class, Kind: d.kind, Layer: l, Tile: d.tile, Text: d.text,
		Visible: !d.hidden, Opacity: d.opacity, Rotation: float64(math.Remainder(d.degrees, 360)*(math.Pi/180)) + 0,
	}
	layout := &r.result.layout
	o.Pivot = layout.projection.Apply(d.origin).Add(l.Offset)
	saved := d.properties
	if d.tile != nil {
		o.Class = cmp.Or(o.Class, d.tile.Class)
		saved = r.inherit(d.tile.saved, saved, at)
	}
	o.Properties = r.classed(o.Class, saved, at)

	var maker Maker
	for _, name := range [2]string{o.Class, o.Name} { // the later takes priority
		if key, found := naming.Find(r.options.Archetypes, name); found && r.options.Archetypes[key] != nil {
			maker = r.options.Archetypes[key]
		}
	}
	o.archetypes = func() []archetypes.Archetype { return archetypesOf(o, maker) }

	finish := r.leaveToGame(o.Class != "" || o.Name != "" || d.tile != nil && d.tile.isGamesOwn())
	r.shapeObject(o, &d, at)
	finish(o.isSolid())
	return o
}

// shapeObject gives an object its place, shape, sprite and bodies.
func (r *reader) shapeObject(o *Object, d *drawing, at Error) {
	layout := &r.result.layout
	figure, drawn := d.figure()
	projected := layout.orientation == isometric || layout.orientation == oblique
	if projected {
		figure = figure.Map(layout.projection.direction)
	}
	var shown look
	box := physics.BoundsFromCorners(physics.Vec2{}, d.size)
	switch {
	case d.kind == TileObject:
		size := physics.Vec2{X: cmp.Or(d.size.X, d.tile.size.X), Y: cmp.Or(d.size.Y, d.tile.size.Y)}
		corner := times(size, d.tile.set.anchor(layout.orientation)).Neg()
		shown = layout.show(d.tile, d.id, size, corner.Add(physics.Vec2{Y: size.Y}))
		box = shown.transform.bounds(d.tile.size)
	case d.kind == PointObject:
		box = physics.Bounds{}
	case drawn && (!figure.Curved || projected):
		box = figure.Bounds()
	}
	toMap := placement(o.Pivot, d.degrees)
	o.Position, o.Size = toMap.Apply(box.Center()), box.Size()
	if !(max(math.Abs(o.Position.X), math.Abs(o.Position.Y), o.Size.X, o.Size.Y) <= physics.MaxSize) {
		r.refuse(at, "the object reaches past the limit of %.0f", physics.MaxSize)
	}

	switch {
	case r.err != nil:
	case d.kind == TileObject:
		shown.transform = shown.transform.moved(box.Center().Neg())
		o.sprites = []Sprite{{Transform: shown.transform, Flip: shown.flip, Opacity: 1}}
		r.embodyTile(o, d, shown, at)
	case drawn && r.spendPoints(len(figure.Points), figure.Open, at):
		if d.kind == PolygonObject || d.kind == PolylineObject {
			o.Points = figure.Map(toMap.Apply).Points
		}
		var flaw error
		o.Shape, flaw = figure.Map(translation(box.Center().Neg()).Apply).Shape()
		if s, collides := r.drawnSettings(o, figure.Open); collides {
			r.reportFlaw(o.Shape, flaw, at)
			o.pieces = r.addPiece(nil, o.Shape, s, at)
		}
	case r.saidBy(o.Properties).Collides == setting.Yes:
		r.skip(at, "the object has no outline, so its properties cannot make it collide")
	}
	for i, p := range o.pieces {
		o.pieces[i].shapes = []physics.Shape{r.compound(p.shapes, at)}
	}
}

// embodyTile gives a tile object its shape and bodies.
func (r *reader) embodyTile(o *Object, d *drawing, shown look, at Error) {
	l := o.Layer
	zone := naming.Of(o.Name, o.Class).Has(naming.Sensor)
	inherited := r.tileSettings(l, shown, o.Properties)
	asked := r.saidBy(o.Properties).Collides == setting.Yes
	var all []physics.Shape
	for _, shape := range shapesOf(o.Tile) {
		if !r.spendPoints(len(shape.figure.Points), shape.figure.Open, at) {
			return
		}
		if r.saidBy(shape.properties).Collides == setting.No {
			continue
		}
		solid, flaw := shape.figure.Map(shown.transform.Apply).Shape()
		if solid != (physics.Shape{}) {
			all = append(all, solid)
		}
		s := r.apply(r.applyFlipped(inherited, shape.properties, shown.flip), d.properties)
		if s.OneWay && r.saidBy(d.properties).OneWay {
			s.Side = physics.Vec2{}
		}
		switch {
		case !s.TileCollides(len(o.Tile.shapes) > 0) || l.solidity == nothingSolid:
		case l.solidity == scenery && !asked:
			r.reportScenery(l)
		default:
			r.reportFlaw(solid, flaw, cmp.Or(shape.place, at))
			o.pieces = r.addPiece(o.pieces, solid, s.Named(zone, true), at)
		}
	}
	if len(all) > 0 {
		o.Shape = r.compound(all, at)
	}
	r.settlePieces(o, at)
}

// settlePieces puts a solid piece first. A body that moves is one entity, so it takes in the rest.
func (r *reader) settlePieces(o *Object, at Error) {
	if first := slices.IndexFunc(o.pieces, func(p piece) bool { return !p.settings.Sensor }); first > 0 {
		o.pieces[0], o.pieces[first] = o.pieces[first], o.pieces[0]
	}
	if len(o.pieces) > 1 && o.pieces[0].settings.Motion() == setting.Dynamic {
		r.skip(at, "a dynamic body has one set of properties: those of its first solid shape; sensor shapes are left out")
		for _, p := range o.pieces[1:] {
			if !p.settings.Sensor {
				o.pieces[0].shapes = append(o.pieces[0].shapes, p.shapes...)
			}
		}
		o.pieces = o.pieces[:1]
	}
}
