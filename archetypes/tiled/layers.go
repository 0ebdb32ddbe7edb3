package tiled

// Reading layers and groups.

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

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
	if !r.spend(&r.layers, 1, r.at(e)) {
		return
	}
	l := &Layer{
		Name: e.Get("name"), Class: e.Get("class"), Groups: groups, owner: r.result, place: r.at(e),
		Visible:  r.flag(e, "visible", true) && group.Visible,
		Opacity:  min(max(r.number(e, "opacity", 1), 0), 1) * group.Opacity,
		Tint:     multiply(r.color(e, "tintcolor", opaqueWhite()), group.Tint),
		Offset:   r.vector(e, "offsetx", "offsety", 0).Add(group.Offset),
		Parallax: times(r.vector(e, "parallaxx", "parallaxy", 1), group.Parallax),
	}
	own := r.classed(l.Class, r.ownProperties(e), l.place)
	l.Properties = r.inherit(group.Properties, own, l.place)
	l.settings = r.apply(group.settings, own)
	r.decideSolidity(l, group, own)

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

func (r *reader) readCells(l *Layer, e *document.Element) {
	data := e.Child("data")
	if data == nil {
		r.refuse(l.place, "the layer has no data")
		return
	}
	l.looks = map[uint32]look{}
	chunks := data.All("chunk")
	if len(chunks) == 0 && (!r.infinite || strings.TrimSpace(data.Text) != "") {
		l.extent = r.readBlock(l, e, data, data)
	}
	for _, chunk := range chunks {
		r.readBlock(l, chunk, chunk, data)
	}
	byPlace := func(a, b cell) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) }
	slices.SortFunc(l.cells, byPlace)
	for i, c := range l.cells {
		if i > 0 && byPlace(l.cells[i-1], c) == 0 {
			r.refuse(l.place, "two chunks hold column %d, row %d", c.column, c.row)
		}
		l.extent = l.extent.Union(image.Rect(int(c.column), int(c.row), int(c.column)+1, int(c.row)+1))
	}
}

// readBlock reads a whole layer or a chunk, and returns the cells that it covers.
func (r *reader) readBlock(l *Layer, box, content, data *document.Element) image.Rectangle {
	left, top := r.integer(box, "x", -maxCoordinate), r.integer(box, "y", -maxCoordinate)
	columns, rows := r.integer(box, "width", 0), r.integer(box, "height", 0)
	at := r.at(content)
	if content != data {
		at.Place += fmt.Sprintf(", chunk at %d, %d", left, top)
	}
	if !r.spend(&r.cells, int64(columns)*int64(rows), at) {
		return image.Rectangle{}
	}
	ids, err := r.decoder.Decode(content.Text, data.Get("encoding"), data.Get("compression"), columns*rows)
	if err != nil {
		r.refuse(at, "%w", err)
	}
	for i, id := range ids {
		if id&idBits == 0 {
			continue
		}
		c := cell{int32(left + i%columns), int32(top + i/columns), id &^ flagHexagonal}
		if _, known := l.looks[c.id]; !known && !r.addLook(l, c, r.at(content)) {
			break
		}
		l.cells = append(l.cells, c)
	}
	return image.Rect(left, top, left+columns, top+rows)
}

// addLook works out how a cell's tile is shown, about the cell's top left corner.
func (r *reader) addLook(l *Layer, c cell, at Error) bool {
	at.Place += fmt.Sprintf(", column %d, row %d", c.column, c.row)
	tile, err := r.palette.tile(c.id)
	if err != nil {
		r.refuse(at, "%w", err)
		return false
	}
	size, cellSize := tile.size, r.result.TileSize
	if tile.set.fitsGrid {
		size = cellSize
	}
	shown := show(tile, flipOf(c.id), size, physics.Vec2{Y: cellSize.Y})
	l.looks[c.id] = shown
	l.reach = l.reach.Union(shown.transform.bounds(tile.size))
	return r.spend(&r.tiles, 1, at)
}

// corner returns the top left corner of a cell.
func (l *Layer) corner(column, row int) physics.Vec2 {
	return times(toVector(image.Pt(column, row)), l.owner.TileSize).Add(l.Offset)
}
