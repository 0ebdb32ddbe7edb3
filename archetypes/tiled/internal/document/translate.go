package document

// Translating Tiled's JSON into the elements of its XML.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// translator keeps the first error.
type translator struct {
	file string
	line int
	err  error
}

func (t *translator) expect(v *value, want kind, words string) {
	if v.kind != want && t.err == nil {
		t.line, t.err = v.line, fmt.Errorf("%s is not %s", cmp.Or(v.key, "an item"), words)
	}
}

// list returns the items of the array under key, if there is one.
func (t *translator) list(v *value, key string) []*value {
	if v = v.member(key); v == nil {
		return nil
	}
	t.expect(v, kindArray, "an array")
	return v.items
}

func (t *translator) add(parent *Element, name string, line int) *Element {
	child := &Element{Name: name, File: t.file, Line: line}
	parent.Children = append(parent.Children, child)
	return child
}

// element adds v to parent with its properties, and its members as attributes.
func (t *translator) element(parent *Element, name string, v *value, except ...string) *Element {
	t.expect(v, kindObject, "an object")
	e := t.add(parent, name, v.line)
	for _, member := range v.items {
		switch {
		case member.kind == kindNull || slices.Contains(except, member.key):
		case member.kind == kindArray:
			e.set(member.key, "[...]") // an error, if it should have been a number
		case member.kind == kindObject:
			e.set(member.key, "{...}")
		default:
			e.set(member.key, member.text)
		}
	}
	t.properties(e, v.member("properties"), v.member("propertytypes"))
	return e
}

func (t *translator) root(v *value) *Element {
	var holder Element
	switch name := v.textOf("type"); {
	case name == "map", name == "" && v.member("layers") != nil:
		e := t.element(&holder, "map", v, "type")
		for _, tileset := range t.list(v, "tilesets") {
			t.tileset(e, tileset)
		}
		if v.member("layers") == nil {
			t.expect(&value{key: "layers", line: v.line}, kindArray, "there")
		}
		t.layers(e, v)
	case name == "tileset", name == "" && v.member("tilewidth") != nil:
		t.tileset(&holder, v)
	case name == "template":
		e := t.add(&holder, name, v.line)
		if tileset := v.member("tileset"); tileset != nil {
			t.tileset(e, tileset)
		}
		if object := v.member("object"); object != nil {
			t.object(e, object)
		}
	case name == "world", name == "" && (v.member("maps") != nil || v.member("patterns") != nil):
		e := t.element(&holder, "world", v)
		for _, entry := range t.list(v, "maps") {
			t.element(e, "map", entry)
		}
		for _, pattern := range t.list(v, "patterns") {
			t.element(e, "pattern", pattern)
		}
	case v.member("jsonVersion") != nil:
		t.add(&holder, "project for package ldtk", v.line)
	case v.member("propertyTypes") != nil, v.member("folders") != nil:
		e := t.add(&holder, "project", v.line)
		for _, class := range t.list(v, "propertyTypes") {
			if class.textOf("type") == "class" {
				t.properties(t.element(e, "class", class), class.member("members"), nil)
			}
		}
	default:
		t.add(&holder, cmp.Or(name, "file of some other JSON"), v.line)
	}
	return holder.Children[0]
}

func (t *translator) layers(parent *Element, v *value) {
	for _, layer := range t.list(v, "layers") {
		name := layer.textOf("type")
		if name == "tilelayer" {
			name = "layer"
		}
		e := t.element(parent, name, layer, "type", "data")
		switch name {
		case "layer":
			t.data(e, layer)
		case "objectgroup":
			for _, object := range t.list(layer, "objects") {
				t.object(e, object)
			}
		case "imagelayer":
			t.image(e, layer)
		case "group":
			t.layers(e, layer)
		}
	}
}

func (t *translator) data(parent *Element, layer *value) {
	cells := layer.member("data")
	if cells == nil && layer.member("chunks") == nil {
		return
	}
	data := t.add(parent, "data", layer.line)
	data.set("encoding", layer.textOf("encoding"))
	data.set("compression", layer.textOf("compression"))
	if cells != nil {
		data.Text, data.Line = cells.text, cells.line
	}
	for _, chunk := range t.list(layer, "chunks") {
		t.element(data, "chunk", chunk, "data").Text = chunk.textOf("data")
	}
}

func (t *translator) image(parent *Element, v *value) {
	if v.textOf("image") == "" {
		return
	}
	image := t.add(parent, "image", v.line)
	for _, names := range [][2]string{{"image", "source"}, {"imagewidth", "width"}, {"imageheight", "height"}, {"transparentcolor", "trans"}} {
		if member := v.member(names[0]); member != nil {
			image.set(names[1], member.text)
		}
	}
}

func (t *translator) object(parent *Element, v *value) {
	e := t.element(parent, "object", v)
	for _, name := range []string{"ellipse", "capsule", "point"} {
		if flag := v.member(name); flag != nil {
			if t.expect(flag, kindBool, "true or false"); flag.text == "true" {
				t.add(e, name, flag.line)
			}
		}
	}
	for _, name := range []string{"polygon", "polyline"} {
		if v.member(name) != nil {
			var points strings.Builder
			for _, point := range t.list(v, name) {
				points.WriteString(point.textOf("x") + "," + point.textOf("y") + " ")
			}
			t.add(e, name, v.line).set("points", points.String())
		}
	}
	if text := v.member("text"); text != nil {
		t.add(e, "text", text.line).Text = text.textOf("text")
	}
}

func (t *translator) tileset(parent *Element, v *value) {
	e := t.element(parent, "tileset", v, "type")
	t.image(e, v)
	for _, name := range []string{"tileoffset", "grid"} {
		if member := v.member(name); member != nil {
			t.element(e, name, member)
		}
	}
	// Before Tiled 1.2, tiles were keyed by id and their properties kept apart.
	tiles := v.member("tiles")
	if tiles != nil && tiles.kind == kindObject {
		for _, tile := range tiles.items {
			t.tile(e, tile).set("id", tile.key)
		}
	} else {
		for _, tile := range t.list(v, "tiles") {
			t.tile(e, tile)
		}
	}
	if old := v.member("tileproperties"); old != nil {
		for _, properties := range old.items {
			tile := t.add(e, "tile", properties.line)
			tile.set("id", properties.key)
			t.properties(tile, properties, v.member("tilepropertytypes").member(properties.key))
		}
	}
}

func (t *translator) tile(parent *Element, v *value) *Element {
	e := t.element(parent, "tile", v)
	t.image(e, v)
	if group := v.member("objectgroup"); group != nil {
		shapes := t.element(e, "objectgroup", group, "type")
		for _, object := range t.list(group, "objects") {
			t.object(shapes, object)
		}
	}
	if frames := t.list(v, "animation"); frames != nil {
		animation := t.add(e, "animation", v.line)
		for _, frame := range frames {
			t.element(animation, "frame", frame)
		}
	}
	return e
}

// properties takes an array of name, type and value, or an object of bare
// values, as in the members of a class and in files from before Tiled 1.2.
func (t *translator) properties(parent *Element, v, types *value) {
	if v == nil {
		return
	}
	list := t.add(parent, "properties", v.line)
	if v.kind == kindObject {
		for _, item := range v.items {
			e := t.add(list, "property", item.line)
			e.set("name", item.key)
			t.propertyValue(e, types.textOf(item.key), item)
		}
		return
	}
	t.expect(v, kindArray, "an array")
	for _, item := range v.items {
		t.expect(item, kindObject, "an object")
		t.typedValue(t.add(list, "property", item.line), item)
	}
}

func (t *translator) typedValue(e *Element, v *value) {
	e.set("name", v.textOf("name"))
	e.set("propertytype", cmp.Or(v.textOf("propertytype"), v.textOf("propertyType")))
	t.propertyValue(e, v.textOf("type"), cmp.Or(v.member("value"), &value{}))
}

func (t *translator) propertyValue(e *Element, typeName string, v *value) {
	guess := ""
	switch v.kind {
	case kindObject:
		guess = "class"
		t.properties(e, v, nil)
	case kindArray:
		guess = "list"
		for _, item := range v.items {
			if child := t.add(e, "item", item.line); item.member("type") != nil && item.member("value") != nil {
				t.typedValue(child, item)
			} else {
				t.propertyValue(child, "", item)
			}
		}
	case kindBool:
		guess = "bool"
	case kindNumber:
		guess = "float"
	}
	e.set("type", cmp.Or(typeName, guess))
	e.set("value", v.text)
}
