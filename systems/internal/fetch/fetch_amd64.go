//go:build !purego

package fetch

import "unsafe"

//go:noescape
func group(items *[Every]unsafe.Pointer, lines uint64)

//go:noescape
func pair(a, b unsafe.Pointer, lines uint64)
