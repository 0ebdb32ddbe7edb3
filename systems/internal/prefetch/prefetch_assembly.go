//go:build !purego && (amd64 || arm64)

package prefetch

// The routines that ../kernel/generate writes.

import "unsafe"

// Available says whether prefetching does anything. Where it does not, a loop need not work out what to fetch.
const Available = true

// bytes prefetches each cache line that overlaps size bytes from start.
//
//go:noescape
func bytes(start unsafe.Pointer, size uintptr)

//go:noescape
func lines(a, b, c, d unsafe.Pointer)
