// Package prefetch asks the processor to load memory that a loop is about to
// need. A large world does not fit in the cache, and a miss costs as much as
// the work on one contact. Prefetching changes no result.
package prefetch

import "unsafe"

const lineSize = 64

// Item fetches a value.
func Item[T any](item *T) { bytes(unsafe.Pointer(item), unsafe.Sizeof(*item)) }

// Part fetches some bytes of a value. Taking the address of a field would wait for the value's first byte, to check for nil.
func Part[T any](item *T, offset, size uintptr) {
	bytes(unsafe.Add(unsafe.Pointer(item), offset), size)
}

// Starts fetches the first cache line of each of four values, which costs no more than one Item.
func Starts[A, B any](a1, a2 *A, b1, b2 *B) {
	lines(unsafe.Pointer(a1), unsafe.Pointer(a2), unsafe.Pointer(b1), unsafe.Pointer(b2))
}

// Behind fetches some bytes of what a handle points to. A handle is a struct of one pointer, which may be nil.
func Behind[Handle any](handle *Handle, size uintptr) {
	bytes(*(*unsafe.Pointer)(unsafe.Pointer(handle)), size)
}

// Slice fetches a whole slice. Cache lines that are asked for in order arrive
// many times faster than the same lines in random order.
func Slice[T any](items []T) {
	if len(items) > 0 {
		bytes(unsafe.Pointer(&items[0]), uintptr(len(items))*unsafe.Sizeof(items[0]))
	}
}
