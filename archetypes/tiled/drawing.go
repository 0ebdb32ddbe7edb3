package tiled

// An object as it was drawn, with its template filled in.

import (
	"cmp"
	"math"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// drawing is an object of a layer, a template or a tile, in Tiled's own terms.
type drawing struct {
	name, class, text string
	kind              ObjectKind
	origin, size      physics.Vec2
	degrees           float64 // clockwise about origin
	hidden            bool
	opacity           float64
	points            []physics.Vec2 // from origin
	tile              *Tile
	id                uint32     // of its tile, with the flips
	properties        Properties // without those of its tile and class
}

// readDrawing reads an object whose tile, if it has one, is in tiles.
func (r *reader) readDrawing(e *document.Element, tiles palette) drawing {
	d := drawing{opacity: 1}
	if name := source.Resolve(e.File, e.Get("template")); name != "" {
		d = r.template(name, r.at(e))
	}
	d.name, d.class = cmp.Or(e.Get("name"), d.name), cmp.Or(classOf(e), d.class)
	d.origin = r.vector(e, "x", "y", 0)
	d.size = physics.Vec2{X: cmp.Or(r.number(e, "width", 0), d.size.X), Y: cmp.Or(r.number(e, "height", 0), d.size.Y)}
	d.degrees = r.number(e, "rotation", d.degrees)
	d.hidden = !r.flag(e, "visible", !d.hidden)
	d.opacity = r.opacity(e, d.opacity)
	d.properties = r.inherit(d.properties, r.ownProperties(e), r.at(e))
	for _, child := range e.Children {
		switch child.Name {
		case "ellipse":
			d.kind = EllipseObject
		case "capsule":
			d.kind = CapsuleObject
		case "point":
			d.kind = PointObject
		case "polygon":
			d.kind, d.points = PolygonObject, r.readPoints(child)
		case "polyline":
			d.kind, d.points = PolylineObject, r.readPoints(child)
		case "text":
			d.kind, d.text = TextObject, child.Text
		case "properties":
		default:
			r.skip(r.at(child), "the unknown element %q is left out", child.Name)
		}
	}
	if id := r.globalID(e, "gid"); id&idBits != 0 {
		var err error
		if d.tile, err = tiles.tile(id); err != nil {
			r.refuse(r.at(e), "%w", err)
		}
		d.id = id
	}
	if d.tile != nil {
		d.kind = TileObject
	}
	return d
}

func (r *reader) readPoints(e *document.Element) []physics.Vec2 {
	var points []physics.Vec2
	for pair := range strings.FieldsSeq(e.Get("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := setting.ParseNumber(first)
		y, okY := setting.ParseNumber(second)
		if !okX || !okY || max(math.Abs(x), math.Abs(y)) > source.MaxCoordinate {
			r.refuse(r.at(e), "point %d of the %s is %.40q; it must be x,y within ±%.0f", len(points)+1, e.Name, pair, source.MaxCoordinate)
			return nil
		}
		points = append(points, physics.Vec2{X: x, Y: y})
	}
	return points
}

func (r *reader) template(name string, namedAt Error) drawing {
	known, seen := r.templates[name]
	switch {
	case known != nil:
		return *known
	case seen || r.templateDepth == source.MaxDepth:
		r.refuse(namedAt, "the template %q refers to itself, or is nested deeper than the limit of %d", name, source.MaxDepth)
		return drawing{}
	}
	r.templates[name] = nil
	root := r.open(name, namedAt, "template")
	if root == nil {
		return drawing{}
	}
	defer r.enter("")()
	object := root.Child("object")
	if object == nil {
		r.refuse(r.at(root), "the template has no object")
		return drawing{}
	}
	r.templateDepth++
	d := r.readDrawing(object, r.readPalette(root))
	r.templateDepth--
	r.templates[name] = &d
	return d
}

// figure returns the outline about d's origin, before it is turned. A point,
// a text, a tile and a shape of no size have none.
func (d *drawing) figure() (f outline.Figure, ok bool) {
	box := physics.BoundsFromCorners(physics.Vec2{}, d.size)
	switch d.kind {
	case PolygonObject, PolylineObject:
		closed := d.kind == PolygonObject
		return outline.Figure{Points: d.points, Open: !closed}, len(d.points) > 0
	case RectangleObject:
		f = outline.Rectangle(box.Size())
	case EllipseObject:
		f = outline.Ellipse(box.Size())
	case CapsuleObject:
		f = outline.Capsule(box.Size())
	default:
		return f, false
	}
	return f.Map(translation(box.Min).Apply), d.size != physics.Vec2{}
}
