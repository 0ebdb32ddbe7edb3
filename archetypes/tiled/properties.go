package tiled

// Custom properties, and how they are inherited.

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// Property is a custom property that was set in Tiled.
type Property struct {
	Name string
	// Type is string, int, float, bool, color, file, object, class or list. JSON maps
	// do not store the types of a class's members, so without [Options.Project] a
	// member's Type is string, float, bool, class or list.
	Type  string
	Class string // the name of a custom class or enum
	// Value is the value as text. For a file it is the path in the map's file system,
	// and for an object it is the ID.
	Value   string
	Members Properties // the members of a class, or the unnamed items of a list
	Object  *Object    // what a property of type object refers to, if that was read too

	key  string
	file string
	line int
}

// Properties is a list of custom properties. When its methods look up a name, they
// ignore letter case, spaces, hyphens and underscores. Use "a.b" for member b of
// the class property a.
type Properties []Property

// Get returns the named property, and reports whether it exists.
func (p Properties) Get(name string) (Property, bool) {
	index := slices.IndexFunc(p, func(q Property) bool { return q.Name == name })
	if index < 0 {
		key := naming.Key(name)
		index = slices.IndexFunc(p, func(q Property) bool { return naming.Key(q.Name) == key })
	}
	if index >= 0 {
		return p[index], true
	}
	if outer, inner, nested := strings.Cut(name, "."); nested {
		property, _ := p.Get(outer)
		return property.Members.Get(inner)
	}
	return Property{}, false
}

// Text returns the named property's Value, or fallback if it does not exist.
func (p Properties) Text(name, fallback string) string {
	if property, ok := p.Get(name); ok {
		return property.Value
	}
	return fallback
}

// Float returns the named property as a number, or fallback if it does not exist
// or is not a number.
func (p Properties) Float(name string, fallback float64) float64 {
	if x, ok := setting.ParseNumber(p.Text(name, "")); ok {
		return x
	}
	return fallback
}

// Int returns the named property as an integer or an object's ID, or fallback if
// it does not exist or is neither.
func (p Properties) Int(name string, fallback int) int {
	if x, ok := setting.ParseNumber(p.Text(name, "")); ok && x == math.Floor(x) && x >= math.MinInt32 && x <= math.MaxInt32 {
		return int(x)
	}
	return fallback
}

// Bool returns the named property as a boolean, or fallback if it does not exist
// or is not a boolean.
func (p Properties) Bool(name string, fallback bool) bool {
	if value, ok := setting.ParseFlag(p.Text(name, "")); ok {
		return value
	}
	return fallback
}

// Color returns the named property as a colour, or fallback if it does not exist
// or is not a colour.
func (p Properties) Color(name string, fallback color.NRGBA) color.NRGBA {
	if value, ok := setting.ParseColor(p.Text(name, "")); ok {
		return value
	}
	return fallback
}

// Object returns the object that the named property refers to, or nil. For a list of
// references, use the Object of each of its Members.
func (p Properties) Object(name string) *Object {
	property, _ := p.Get(name)
	return property.Object
}

// Points returns the named property as points. It may be a class with the numbers x and y,
// as a Point field of LDtk is, or a list of those.
func (p Properties) Points(name string) []physics.Vec2 {
	property, _ := p.Get(name)
	items := Properties{property}
	if property.Type == "list" {
		items = property.Members
	}
	var points []physics.Vec2
	for _, item := range items {
		x, okX := setting.ParseNumber(item.Members.Text("x", ""))
		y, okY := setting.ParseNumber(item.Members.Text("y", ""))
		if okX && okY {
			points = append(points, physics.V(x, y))
		}
	}
	return points
}

// ownProperties returns an element's properties, sorted by key.
func (r *reader) ownProperties(e *document.Element) Properties {
	var list Properties
	for _, group := range e.All("properties") {
		for _, child := range group.All("property") {
			list = append(list, r.property(child))
		}
	}
	slices.SortStableFunc(list, func(a, b Property) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.Name, b.Name)) })
	return list
}

func (r *reader) property(e *document.Element) Property {
	p := Property{Name: e.Get("name"), Type: cmp.Or(e.Get("type"), "string"), Class: e.Get("propertytype"), file: e.File, line: e.Line}
	p.key = naming.Key(p.Name)
	switch p.Type {
	case "class":
		p.Members = r.ownProperties(e)
	case "list":
		for _, item := range e.All("item") {
			p.Members = append(p.Members, r.property(item))
		}
	default:
		var present bool
		if p.Value, present = e.Lookup("value"); !present {
			p.Value = e.Text
		}
		r.tidy(&p)
	}
	return p
}

// tidy checks a value against its type, and spells it the same for XML and JSON.
func (r *reader) tidy(p *Property) {
	ok := true
	switch p.Type {
	case "int", "float", "object":
		r.hasReferences = r.hasReferences || p.Type == "object"
		var x float64
		if x, ok = setting.ParseNumber(cmp.Or(p.Value, "0")); ok {
			p.Value = strconv.FormatFloat(x, 'f', -1, 64)
		}
	case "bool":
		var flag bool
		if flag, ok = setting.ParseFlag(cmp.Or(p.Value, "false")); ok {
			p.Value = strconv.FormatBool(flag)
		}
	case "file":
		p.Value = source.Resolve(p.file, p.Value)
	}
	if !ok {
		r.refuse(r.placeOf(*p), "the %s property %q is %.40q", p.Type, p.Name, p.Value)
	}
}

// inherit returns own with whatever only base has. Both are sorted by key.
func (r *reader) inherit(base, own Properties, at Error) Properties {
	if !r.spend(&r.Properties, int64(len(base)+len(own)), at) || len(base) == 0 {
		return own
	}
	if len(own) == 0 {
		return base
	}
	merged := make(Properties, 0, len(base)+len(own))
	for _, p := range own {
		for ; len(base) > 0 && base[0].key <= p.key; base = base[1:] {
			switch {
			case base[0].key < p.key:
				merged = append(merged, base[0])
			case p.Type == "class" && base[0].Type == "class":
				p.Class, p.Members = cmp.Or(p.Class, base[0].Class), r.inherit(base[0].Members, p.Members, at)
			}
		}
		merged = append(merged, p)
	}
	return append(merged, base...)
}
