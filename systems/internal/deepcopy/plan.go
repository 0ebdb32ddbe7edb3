package deepcopy

// Working out the steps for a type.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/table"
)

// Rules say what a plan does not copy in depth. Functions, interfaces and strings never are.
type Rules struct {
	// Shared reports whether a pointer in a field of one type is to a value of another that it does not own. Then only the pointer is copied.
	Shared func(holder, target reflect.Type) bool
	// Skipped has the fields that are left alone, each as a path such as "Bodies.Steps.Now". A path has no index, and no embedded struct but its last.
	Skipped []string
	// Paged has, for each kind of row, the paths of the slices of which only the rows in [History.Stale] are copied.
	Paged [][]string
}

// NewPlan returns the plan for a type. It panics on one that cannot be copied, such as a map, and on a path that it lacks.
func NewPlan[T any](rules Rules) Plan[T] {
	p := planner{rules, map[string]bool{}}
	plan := Plan[T]{p.add(nil, place{}, reflect.TypeFor[T](), 0)}
	for _, path := range append(slices.Concat(rules.Paged...), rules.Skipped...) {
		if !p.met[path] {
			panic("deepcopy: there is no field " + path)
		}
	}
	return plan
}

type planner struct {
	Rules
	met map[string]bool // the paths
}

// place is the field that a value is in.
type place struct {
	holder reflect.Type
	path   string
}

// HasPointers reports whether the collector must scan the values of a type.
func HasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if HasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	case reflect.Array:
		return t.Len() > 0 && HasPointers(t.Elem())
	}
	return t.Kind() > reflect.Complex128
}

const word = unsafe.Sizeof(uintptr(0))

// add appends the steps of a value of type t that lies at offset.
func (r planner) add(all steps, in place, t reflect.Type, offset uintptr) steps {
	if !HasPointers(t) {
		return all.addFlat(offset, t.Size())
	}
	switch t.Kind() {
	case reflect.Struct:
		return r.addStruct(all, in.path, t, offset)
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			all = r.add(all, in, t.Elem(), offset+i*t.Elem().Size())
		}
		return all
	case reflect.Slice:
		s := step{action: list, offset: offset, size: t.Elem().Size(), typ: t, pointers: HasPointers(t.Elem())}
		s.inner = r.add(nil, in, t.Elem(), 0)
		s.onlyPointers = uintptr(len(s.inner))*word == s.size && !slices.ContainsFunc(s.inner, func(s step) bool { return s.action != pointer })
		s.paged = 1 + slices.IndexFunc(r.Paged, func(paths []string) bool { return slices.Contains(paths, in.path) })
		return append(all, s)
	case reflect.Pointer:
		if !r.Shared(in.holder, t.Elem()) {
			return append(all, step{action: owned, offset: offset, typ: t.Elem(), inner: r.add(nil, in, t.Elem(), 0)})
		}
		return append(all, step{action: pointer, offset: offset})
	case reflect.Func:
		return append(all, step{action: pointer, offset: offset})
	case reflect.Interface:
		return append(all, step{action: pointer, offset: offset}, step{action: pointer, offset: offset + word})
	case reflect.String:
		return append(all, step{action: pointer, offset: offset}).addFlat(offset+word, word)
	}
	panic(fmt.Sprintf("deepcopy: %s has the type %v, which cannot be copied", in.path, t))
}

func (all steps) addFlat(offset, size uintptr) steps {
	if last := len(all) - 1; last >= 0 && all[last].action == flat && all[last].offset+all[last].size == offset {
		all[last].size += size
		return all
	}
	if size == 0 {
		return all
	}
	return append(all, step{action: flat, offset: offset, size: size})
}

func (r planner) addStruct(all steps, path string, t reflect.Type, offset uintptr) steps {
	addFields := func(all steps, offset uintptr) steps {
		for i := range t.NumField() {
			field := t.Field(i)
			in := place{t, strings.TrimPrefix(path+"."+field.Name, ".")}
			r.met[in.path] = true
			if slices.Contains(r.Skipped, in.path) {
				continue
			}
			if field.Anonymous {
				in.path = path
			}
			all = r.add(all, in, field.Type, offset+field.Offset)
		}
		return all
	}
	for i := range t.NumField() {
		if field := t.Field(i); field.Type == reflect.TypeFor[table.Revision]() {
			return append(all, step{action: revised, offset: offset, size: field.Offset, inner: addFields(nil, 0)})
		}
	}
	return addFields(all, offset)
}
