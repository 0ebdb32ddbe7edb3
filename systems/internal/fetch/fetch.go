// Package fetch asks the processor to load memory that a loop is about to
// need. A large world does not fit in the cache, and each miss that is met
// unprepared costs as much as the work on a contact. It changes no result.
package fetch

import "unsafe"

// Line is the size of a cache line.
const Line = 64

// Every is how many items of a loop one call of [Ahead] covers.
const Every = 4

// Ahead is for a loop that has reached items[i], where i is a multiple of Every.
// It fetches, of the items some way on, the lines whose bits are set.
func Ahead[T any](items []*T, i int, lines uint64) {
	const distance = 2 * Every
	if i+distance+Every <= len(items) {
		group((*[Every]unsafe.Pointer)(unsafe.Pointer(&items[i+distance])), lines)
	}
}

// These fetches the lines whose bits are set, of each item.
func These[T any](items *[Every]*T, lines uint64) {
	group((*[Every]unsafe.Pointer)(unsafe.Pointer(items)), lines)
}

// IfScattered fetches the lines whose bits are set of each item, unless the items
// lie close together. Then the processor does better by itself.
func IfScattered[T any](items []*T, lines uint64) {
	if len(items) < Every {
		return
	}
	if span := uintptr(unsafe.Pointer(items[len(items)-1])) - uintptr(unsafe.Pointer(items[0])); span < 2*uintptr(len(items))*unsafe.Sizeof(*items[0]) {
		return
	}
	for ; len(items) >= Every; items = items[Every:] {
		These((*[Every]*T)(items), lines)
	}
}

// All fetches a whole slice. Read in order, it comes many times faster than
// the same lines would at random.
func All[T any](items []T) {
	const batch = 64 * Line
	start, size := unsafe.Pointer(unsafe.SliceData(items)), uintptr(len(items))*unsafe.Sizeof(items[0])
	for at := uintptr(0); at+2*batch <= size; at += 2 * batch {
		pair(unsafe.Add(start, at), unsafe.Add(start, at+batch), 1<<64-1)
	}
}

// One fetches the lines whose bits are set, of an item.
func One[T any](item *T, lines uint64) { Pair(item, item, lines) }

// Pair fetches the lines whose bits are set, of a and of b.
func Pair[T any](a, b *T, lines uint64) { pair(unsafe.Pointer(a), unsafe.Pointer(b), lines) }

// Behind is Pair for what two handles point to. A handle is a struct of one pointer.
func Behind[Handle any](a, b *Handle, lines uint64) {
	pair(*(*unsafe.Pointer)(unsafe.Pointer(a)), *(*unsafe.Pointer)(unsafe.Pointer(b)), lines)
}
