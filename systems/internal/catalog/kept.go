// Package catalog knows which components are saved, and how: Tendon's own, and those
// that a game keeps. Each has a slot. It also gives entities the components of a set
// of slots, and holds copies of their values. Snapshots, checkpoints and replays all build on it.
package catalog

// Describing one component.

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// MaxKept is the most components that a game may keep in one snapshot.
const MaxKept = 224

// Kept is a component, its name in a snapshot, and how its data is written.
type Kept struct {
	Name      string
	Component donburi.IComponentType
	Codec     *wire.Codec

	layout  *layout
	implied *[hierarchyComponents]Kept // the components that are kept along with it; a slice would make Kept incomparable
	err     error
}

// Keep describes a component. If its type cannot be saved, [Catalog.Offer] returns the error.
func Keep[T any](name string, component *donburi.ComponentType[T]) Kept {
	if component == nil {
		return Kept{err: fmt.Errorf("the kept component %q is nil", name)}
	}
	kept := keep(name, component)
	kept.implied = hierarchyOf(name, component)
	return kept
}

// KeepWith is Keep for a component whose data the game turns into bytes itself.
func KeepWith[T any](name string, component *donburi.ComponentType[T], encode func([]byte, *T) ([]byte, error), decode func([]byte, *T) error) Kept {
	if component == nil || encode == nil || decode == nil {
		return Kept{err: fmt.Errorf("the kept component %q, or one of its two functions, is nil", name)}
	}
	codec := wire.Encoded(component.Typ(), &wire.Encoding{
		Append: func(dst []byte, value unsafe.Pointer) ([]byte, error) { return encode(dst, (*T)(value)) },
		Decode: func(data []byte, value unsafe.Pointer) error { return decode(data, (*T)(value)) },
	})
	return Kept{Name: name, Component: component, Codec: codec, layout: layoutOf(component.Typ(), codec)}
}

func keep(name string, component donburi.IComponentType) Kept {
	kept := Kept{Name: name, Component: component, Codec: &wire.Codec{}}
	t := component.Typ()
	if t == nil { // donburi knows no type for an interface
		kept.err = fmt.Errorf("the component %q cannot be kept: it is an interface, which is not plain data", name)
		return kept
	}
	if t != reflect.TypeFor[donburi.Tag]() {
		var err error
		kept.Codec, err = wire.Compile(t, ReferenceTypes())
		if err != nil {
			kept.err = fmt.Errorf("the component %q cannot be kept: %w", name, err)
			return kept
		}
	}
	kept.layout = layoutOf(t, kept.Codec)
	return kept
}

// The kinds of reference, as in [ReferenceTypes].
const (
	EntityReference = iota
	ShapeReference
	GridReference
	EntryReference
)

// ReferenceTypes returns the types whose values stand for something outside a component.
func ReferenceTypes() []reflect.Type {
	return []reflect.Type{
		reflect.TypeFor[donburi.Entity](), reflect.TypeFor[physics.Shape](), reflect.TypeFor[*components.TileGrid](), reflect.TypeFor[*donburi.Entry](),
	}
}

// EntityAt returns the entity that a reference of the kind EntityReference or EntryReference names.
func EntityAt(kind int, value unsafe.Pointer) donburi.Entity {
	if kind == EntityReference {
		return *(*donburi.Entity)(value)
	}
	entry := *(**donburi.Entry)(value)
	switch {
	case entry == nil:
		return donburi.Null
	case entry.Entity() == donburi.Null:
		return NeverValid
	}
	return entry.Entity()
}

// NeverValid is an entity that is not null and never alive, as donburi never gives out the id 0.
const NeverValid = donburi.Entity(1)

// SetEntityAt is the reverse of [EntityAt].
func (c *Catalog) SetEntityAt(kind int, value unsafe.Pointer, entity donburi.Entity) {
	if kind == EntityReference {
		*(*donburi.Entity)(value) = entity
		return
	}
	var entry *donburi.Entry
	switch {
	case c.World.Entities.Alive(entity):
		entry = c.World.Donburi.Entry(entity)
	case entity != donburi.Null: // asking donburi for a dead entity's entry would corrupt a living one's
		entry = &donburi.Entry{World: c.World.Donburi.Entry(c.World.Holder).World}
	}
	*(**donburi.Entry)(value) = entry
}
