package tiled

// Finding the objects that properties refer to.

import (
	"slices"
	"strconv"
)

// resolveReferences sets Object in the properties of a map, its layers and its objects.
func (r *reader) resolveReferences(m *Map) {
	if !r.hasReferences {
		return
	}
	byID := map[string]*Object{}
	for _, o := range m.Objects {
		byID[strconv.Itoa(o.ID)] = o
	}
	delete(byID, "0") // which refers to nothing
	m.Properties, _ = r.resolved(m.Properties, byID)
	for _, l := range m.Layers {
		l.Properties, _ = r.resolved(l.Properties, byID)
	}
	for _, o := range m.Objects {
		o.Properties, _ = r.resolved(o.Properties, byID)
	}
}

// resolved copies a list before it changes it, since other maps of a world may share it.
func (r *reader) resolved(list Properties, byID map[string]*Object) (result Properties, changed bool) {
	at := Error{File: r.file}
	if !r.spend(&r.Lookups, int64(len(list)), at) {
		return list, false
	}
	for i, p := range list {
		var within bool
		p.Members, within = r.resolved(p.Members, byID)
		if p.Type == "object" {
			p.Object = byID[p.Value]
		}
		if !within && p.Object == nil {
			continue
		}
		if !changed {
			r.spend(&r.Properties, int64(len(list)), at)
			list, changed = slices.Clone(list), true
		}
		list[i] = p
	}
	return list, changed
}
