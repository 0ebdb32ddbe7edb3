package ldtk

// Turning the fields of entities and levels into properties.

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

// fieldGrid is the grid on which Point fields lie.
type fieldGrid struct {
	origin physics.Vec2
	cell   float64
}

func (r *reader) readFields(fields []schema.Field, grid fieldGrid, at Error) Properties {
	var list Properties
	for _, field := range fields {
		if isNull(field.Value) {
			continue
		}
		p, err := r.readField(field.Type, field.Value, grid)
		if err != nil {
			r.refuse(at, "the %.40s field %.80q is %.40s", field.Type, field.Name, field.Value)
			return nil
		}
		if !r.spend(&r.Properties, int64(1+len(p.Members)), at) {
			return nil
		}
		p.Name = field.Name
		list = append(list, p)
	}
	return list
}

func isNull(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

func (r *reader) readField(kind string, value json.RawMessage, grid fieldGrid) (tiled.Property, error) {
	inner, isArray := strings.CutPrefix(kind, "Array<")
	if !isArray {
		return r.readValue(kind, value, grid)
	}
	var items []json.RawMessage
	if err := json.Unmarshal(value, &items); err != nil {
		return tiled.Property{}, err
	}
	list := tiled.Property{Type: "list", Members: make(Properties, len(items))}
	for i, item := range items {
		if isNull(item) { // it stays empty, so that the others keep their indices
			continue
		}
		var err error
		list.Members[i], err = r.readValue(strings.TrimSuffix(inner, ">"), item, grid)
		if err != nil || !r.spend(&r.Properties, int64(len(list.Members[i].Members)), Error{File: r.file}) {
			return list, err
		}
	}
	return list, nil
}

// readValue returns one value as the nearest of Tiled's types of property.
func (r *reader) readValue(kind string, value json.RawMessage, grid fieldGrid) (tiled.Property, error) {
	switch kind {
	case "Int", "Float":
		x, err := decode[float64](value)
		return number("", strings.ToLower(kind), x), err
	case "Bool":
		flag, err := decode[bool](value)
		return tiled.Property{Type: "bool", Value: strconv.FormatBool(flag)}, err
	case "String", "Multilines":
		text, err := decode[string](value)
		return tiled.Property{Type: "string", Value: text}, err
	case "Color":
		text, err := decode[string](value)
		return tiled.Property{Type: "color", Value: text}, err
	case "FilePath":
		text, err := decode[string](value)
		return tiled.Property{Type: "file", Value: source.Resolve(r.file, text)}, err
	case "Point":
		point, err := decode[schema.Point](value)
		column, row := float64(point.Column), float64(point.Row)
		center := grid.origin.AddScaled(physics.V(column+0.5, row+0.5), grid.cell)
		return tiled.Property{Type: "class", Class: kind, Members: Properties{
			number("x", "float", center.X), number("y", "float", center.Y), number("column", "int", column), number("row", "int", row),
		}}, err
	case "Tile":
		tile, err := decode[schema.Rectangle](value)
		return tiled.Property{Type: "class", Class: kind, Members: Properties{
			{Name: "image", Type: "file", Value: cmp.Or(r.tilesets[tile.Tileset], &tileset{}).image},
			number("x", "int", float64(tile.X)), number("y", "int", float64(tile.Y)),
			number("width", "int", float64(tile.Width)), number("height", "int", float64(tile.Height)),
		}}, err
	case "EntityRef":
		reference, err := decode[schema.Reference](value)
		level := tiled.Property{Name: "level", Type: "string", Value: r.levelNames[reference.Level]}
		return tiled.Property{Type: "object", Value: reference.Entity, Members: Properties{level}}, err
	}
	if family, enum, _ := strings.Cut(kind, "."); family == "LocalEnum" || family == "ExternEnum" {
		text, err := decode[string](value)
		return tiled.Property{Type: "string", Class: enum, Value: text}, err
	}
	return tiled.Property{Type: "string", Class: kind, Value: string(value)}, nil // a type from a later version, as JSON
}

func decode[T any](value json.RawMessage) (result T, err error) {
	err = json.Unmarshal(value, &result)
	return result, err
}

func number(name, kind string, x float64) tiled.Property {
	return tiled.Property{Name: name, Type: kind, Value: strconv.FormatFloat(x, 'f', -1, 64)}
}

// resolveReferences sets Object in each field that refers to an entity that was read.
func resolveReferences(m *Map) {
	byIID := map[string]*Object{}
	for _, o := range m.Objects {
		byIID[o.IID] = o
	}
	delete(byIID, "")
	var resolve func(Properties)
	resolve = func(list Properties) {
		for i := range list {
			if list[i].Type == "object" {
				list[i].Object = byIID[list[i].Value]
			}
			resolve(list[i].Members)
		}
	}
	for _, level := range m.Parts {
		resolve(level.Properties)
	}
	for _, o := range m.Objects {
		resolve(o.Properties)
	}
}
