//go:build !purego

package prefetch

import "unsafe"

// bytes prefetches each cache line that overlaps size bytes from start.
//
//go:noescape
func bytes(start unsafe.Pointer, size uintptr)

//go:noescape
func lines(a, b, c, d unsafe.Pointer)
