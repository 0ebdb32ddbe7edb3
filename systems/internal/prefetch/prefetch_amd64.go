//go:build !purego

package prefetch

import "unsafe"

//go:noescape
func bytes(start unsafe.Pointer, size uintptr)
