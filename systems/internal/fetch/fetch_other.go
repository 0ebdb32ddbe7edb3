//go:build !amd64 || purego

package fetch

import "unsafe"

func group(*[Every]unsafe.Pointer, uint64) {}

func pair(_, _ unsafe.Pointer, _ uint64) {}
