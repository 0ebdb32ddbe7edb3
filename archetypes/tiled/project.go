package tiled

// The default properties of classes, which Tiled keeps in the project file.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
)

// class is read when it is first used, since its members may be of later classes.
type class struct {
	element *document.Element
	members Properties
	done    bool
}

func (r *reader) readProject(name string) {
	for _, e := range r.open(name, Error{File: name}, "project").All("class") {
		r.classes[e.Get("name")] = &class{element: e}
	}
}

// defaults returns the members of a class; none if the project does not have it.
func (r *reader) defaults(name string) Properties {
	c := r.classes[name]
	if c == nil || name == "" || r.err != nil {
		return nil
	}
	if at := r.at(c.element); r.classDepth == source.MaxDepth {
		r.refuse(at, "the class %q contains itself, or is nested deeper than the limit of %d", name, source.MaxDepth)
	} else if !c.done {
		r.classDepth++
		c.members, c.done = r.overDefaults(nil, r.ownProperties(c.element), at), true
		r.classDepth--
	}
	return c.members
}

// overDefaults returns saved properties with the defaults that they leave out,
// at every depth. It comes after all other inheritance, which outranks it.
func (r *reader) overDefaults(defaults, saved Properties, at Error) Properties {
	if len(r.classes) == 0 || r.err != nil {
		return saved
	}
	saved = slices.Clone(saved)
	for i := range saved {
		p := &saved[i]
		var declared Property
		if j, found := slices.BinarySearchFunc(defaults, p.key, func(q Property, key string) int { return cmp.Compare(q.key, key) }); found {
			declared = defaults[j]
		}
		p.Class = cmp.Or(p.Class, declared.Class)
		switch {
		case p.Type == "class" && declared.Type == "class" && p.Class == declared.Class:
			p.Members = r.overDefaults(declared.Members, p.Members, at)
		case p.Type == "class":
			p.Members = r.overDefaults(r.defaults(p.Class), p.Members, at)
		case p.Type == "list":
			p.Members = r.overDefaults(nil, p.Members, at)
		case p.Type == "float" && (declared.Type == "int" || declared.Type == "object"),
			p.Type == "string" && (declared.Type == "file" || declared.Type == "color"):
			p.Type = declared.Type // which JSON does not save
			r.tidy(p)
		}
	}
	return r.inherit(defaults, saved, at)
}

// classed returns saved properties over the defaults of a class.
func (r *reader) classed(className string, saved Properties, at Error) Properties {
	return r.overDefaults(r.defaults(className), saved, at)
}
