package catalog

// Keeping donburi's transforms, whose parents and children are in two components that it does not export.

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
)

const hierarchyComponents = 2

// hierarchyOf returns the components that must be kept with this one, or nil.
func hierarchyOf(name string, component donburi.IComponentType) *[hierarchyComponents]Kept {
	if component != donburi.IComponentType(transform.Transform) {
		return nil
	}
	var implied []Kept
	suffixes := map[string]string{"hierarchyParentData": ".parent", "hierarchyChildrenData": ".children"}
	for _, other := range donburi.AllComponentTypes() {
		if t := other.Typ(); t != nil && t.PkgPath() == component.Typ().PkgPath() && suffixes[t.Name()] != "" {
			implied = append(implied, keep(name+suffixes[t.Name()], other))
		}
	}
	if len(implied) != hierarchyComponents {
		return nil
	}
	return (*[hierarchyComponents]Kept)(implied)
}

// DetachOrphan makes a root of a restored transform that says it has a parent, but has none. A snapshot of
// version 1 gives those, as it lacks the hierarchy, and donburi would panic on them.
func (c *Catalog) DetachOrphan(entry *donburi.Entry) {
	if !entry.HasComponent(transform.Transform) || transform.Transform.Get(entry) == nil {
		return
	}
	flag, known := reflect.TypeFor[transform.TransformData]().FieldByName("hasParent")
	if _, hasParent := transform.GetParent(entry); known && !hasParent {
		*(*bool)(unsafe.Add(entry.Component(transform.Transform), flag.Offset)) = false
	}
}

// LacksHierarchy reports whether transforms have a slot, but their parents and children have none.
func (c *Catalog) LacksHierarchy() bool {
	slot := c.Slot(transform.Transform)
	return slot >= 0 && c.Slots[slot].implied != nil && c.Slot(c.Slots[slot].implied[0].Component) < 0
}
