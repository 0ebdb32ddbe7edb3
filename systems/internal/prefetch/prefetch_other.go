//go:build !amd64 || purego

package prefetch

import "unsafe"

// bytes does nothing, as Go offers no prefetch instruction without assembly.
func bytes(unsafe.Pointer, uintptr) {}

func lines(_, _, _, _ unsafe.Pointer) {}
