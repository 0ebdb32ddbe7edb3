//go:build purego || !(amd64 || arm64)

package prefetch

import "unsafe"

// Available says whether prefetching does anything. Where it does not, a loop need not work out what to fetch.
const Available = false

// bytes does nothing, as Go offers no prefetch instruction without assembly.
func bytes(unsafe.Pointer, uintptr) {}

func lines(_, _, _, _ unsafe.Pointer) {}
