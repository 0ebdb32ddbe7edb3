// Package deepcopy copies a tree of structs and slices into another of the same
// type, and uses the memory that the other already has. It works the steps out from
// the type, so a store that gains a field needs no change to be copied.
package deepcopy

// Running the steps.

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/table"
)

// Plan copies the values of one type.
type Plan[T any] struct{ steps steps }

// History says what has changed since the two values were last equal.
type History struct {
	// Clock counts the revisions that have been given out. It must be the same for all copies of one value.
	Clock *uint64
	// Stale has the rows to copy, for each kind of row in [Rules.Paged].
	Stale [][]table.Span
	// OnFault, if set, has the other rows compared, and is told of any that differs.
	OnFault func(error)
}

// Copy makes dst equal to src.
func (p Plan[T]) Copy(dst, src *T, history *History) {
	p.steps.run(unsafe.Pointer(dst), unsafe.Pointer(src), history)
}

type action uint8

const (
	flat    action = iota // size bytes without pointers
	pointer               // a word that the collector must see being written
	owned                 // a pointer to a value that is copied too
	list                  // a slice
	revised               // a struct that is left alone if its table.Revision, at size from its start, is the same
)

type step struct {
	action       action
	offset, size uintptr
	typ          reflect.Type // of an owned value, or of a list
	inner        steps        // of an owned value, a revised struct, or a list's element
	pointers     bool         // a list's elements have some
	onlyPointers bool         // and nothing else
	paged        int          // the kind of a list's rows plus one, if only the stale ones are copied
}

type steps []step

// spareRows lets the copy of a short list, whose length varies the most, reach its final size at once.
const spareRows = 256

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

func (all steps) run(dst, src unsafe.Pointer, history *History) {
	for i := range all {
		s := &all[i]
		to, from := unsafe.Add(dst, s.offset), unsafe.Add(src, s.offset)
		switch s.action {
		case flat:
			move(to, from, s.size)
		case pointer:
			*(*unsafe.Pointer)(to) = *(*unsafe.Pointer)(from)
		case owned:
			s.copyOwned((*unsafe.Pointer)(to), *(*unsafe.Pointer)(from), history)
		case list:
			s.copyList(to, from, history)
		case revised:
			if !(*table.Revision)(unsafe.Add(from, s.size)).Same((*table.Revision)(unsafe.Add(to, s.size)), history.Clock) {
				s.inner.run(to, from, history)
			}
		}
	}
}

func move(to, from unsafe.Pointer, size uintptr) {
	copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
}

func (s *step) copyOwned(to *unsafe.Pointer, from unsafe.Pointer, history *History) {
	if from == nil {
		*to = nil
		return
	}
	if *to == nil {
		*to = reflect.New(s.typ).UnsafePointer()
	}
	s.inner.run(*to, from, history)
}

func (s *step) copyList(to, from unsafe.Pointer, history *History) {
	dst, src := (*sliceHeader)(to), (*sliceHeader)(from)
	if dst.capacity < src.length {
		// With the room that the original has, the copy grows only when that does.
		reflect.NewAt(s.typ, to).Elem().Grow(min(src.capacity, 2*src.length+spareRows) - dst.length)
	}
	known := 0
	if s.paged != 0 {
		known = min(dst.length, src.length)
	}
	dst.length = src.length
	if s.paged != 0 {
		for _, span := range history.Stale[s.paged-1] {
			s.copyRows(to, from, span.From, min(span.To, known), history)
		}
	}
	s.copyRows(to, from, known, src.length, history)
	if s.paged != 0 && history.OnFault != nil {
		s.check(dst, src, history.OnFault)
	}
}

func (s *step) check(dst, src *sliceHeader, onFault func(error)) {
	for row := range uintptr(src.length) {
		if unsafe.String((*byte)(unsafe.Add(dst.data, row*s.size)), s.size) != unsafe.String((*byte)(unsafe.Add(src.data, row*s.size)), s.size) {
			onFault(fmt.Errorf("row %d of a %v has changed, and the copy was not told", row, s.typ))
			return
		}
	}
}

func (s *step) copyRows(to, from unsafe.Pointer, first, end int, history *History) {
	if first >= end {
		return
	}
	start, size := uintptr(first)*s.size, uintptr(end-first)*s.size
	dst, src := unsafe.Add((*sliceHeader)(to).data, start), unsafe.Add((*sliceHeader)(from).data, start)
	switch {
	case !s.pointers:
		move(dst, src, size)
	case s.onlyPointers:
		copy(unsafe.Slice((*unsafe.Pointer)(dst), size/word), unsafe.Slice((*unsafe.Pointer)(src), size/word))
	default:
		for at := uintptr(0); at < size; at += s.size {
			s.inner.run(unsafe.Add(dst, at), unsafe.Add(src, at), history)
		}
	}
}
