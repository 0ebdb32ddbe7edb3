//go:build !amd64 || purego

package prefetch

import "unsafe"

func bytes(unsafe.Pointer, uintptr) {}
