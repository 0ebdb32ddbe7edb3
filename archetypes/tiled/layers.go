package tiled

// Reading layers and groups.

import (
	"image/color"
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

func opaqueWhite() color.NRGBA { return color.NRGBA{R: 255, G: 255, B: 255, A: 255} }

// readLayers reads the layers of a map or group.
func (r *reader) readLayers(parent *document.Element, group *Layer, groups []string) {
	for _, e := range parent.Children {
		switch e.Name {
		case "layer", "objectgroup", "imagelayer", "group":
			r.readLayer(e, group, groups)
		case "properties", "tileset", "editorsettings":
		default:
			r.skip(r.at(e), "a layer of the unknown kind %q is left out", e.Name)
		}
	}
}

func (r *reader) readLayer(e *document.Element, group *Layer, groups []string) {
	defer r.enter("layer %q", e.Get("name"))()
	if !r.spendLayer(r.result, r.at(e)) {
		return
	}
	l := &Layer{
		Name: e.Get("name"), Class: e.Get("class"), Groups: groups, owner: r.result, parallaxOrigin: group.parallaxOrigin, place: r.at(e),
		Visible:  r.flag(e, "visible", true) && group.Visible,
		Opacity:  r.opacity(e, 1) * group.Opacity,
		Blend:    r.blend(e, group.Blend),
		Tint:     multiply(r.color(e, "tintcolor", opaqueWhite()), group.Tint),
		Offset:   r.vector(e, "offsetx", "offsety", 0).Add(group.Offset),
		Parallax: times(r.vector(e, "parallaxx", "parallaxy", 1), group.Parallax),
	}
	own := r.classed(l.Class, r.ownProperties(e), l.place)
	l.Properties = r.inherit(group.Properties, own, l.place)
	finish := r.leaveToGame(l.Class != "")
	l.settings = r.apply(group.settings, own)
	r.decideSolidity(l, group, own)
	finish(l.settings.Collides == setting.Yes)

	switch e.Name {
	case "group":
		r.readLayers(e, l, append(slices.Clip(groups), l.Name))
		return
	case "layer":
		r.readCells(l, e)
	case "objectgroup":
		r.readObjects(l, e)
	case "imagelayer":
		if _, present := e.Lookup("offsetx"); !present {
			l.Offset = l.Offset.Add(r.vector(e, "x", "y", 0)) // as before Tiled 0.15
		}
		l.repeatX, l.repeatY = r.flag(e, "repeatx", false), r.flag(e, "repeaty", false)
		if picture := e.Child("image"); picture != nil {
			l.image = r.readImage(picture)
			if (l.repeatX || l.repeatY) && l.image.Source.Empty() {
				r.skip(l.place, "the file does not give the image's size, so it is not repeated")
			}
		}
	}
	r.result.Layers = append(r.result.Layers, l)
}

func multiply(a, b color.NRGBA) color.NRGBA {
	channel := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: channel(a.R, b.R), G: channel(a.G, b.G), B: channel(a.B, b.B), A: channel(a.A, b.A)}
}

// corner returns the top left corner of a cell.
func (l *Layer) corner(column, row int) physics.Vec2 {
	return l.owner.layout.corner(column, row).Add(l.Offset)
}
