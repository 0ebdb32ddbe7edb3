// Package table holds the containers that the engine's stores are made of:
// columns that grow together, an allocator of integer ids, a column whose equal
// values are stored once, and a map keyed by pairs of ids. None of them
// allocates while its size stays the same.
package table

import (
	"bytes"
	"iter"
	"math/bits"
)

// Resize returns s at length n. The contents of any new part are undefined.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		s = WithRoom(s, max(n, cap(s)+cap(s)/4+min(cap(s), 2)))
	}
	return s[:n]
}

// WithRoom returns a copy of s with just this capacity. Go's append would round it up by as much as a half.
func WithRoom[T any](s []T, capacity int) []T { return append(make([]T, 0, capacity), s...) }

// Extend makes a column at least n long. Any new part is zero.
func Extend[T any](column *[]T, n int) {
	if old := len(*column); n > old {
		*column = Resize(*column, n)
		clear((*column)[old:])
	}
}

// Reserve gives a list room for need items and, if it has to grow, for an
// eighth more, or a quarter if it is short. A tick with a few more items than any before it then allocates nothing.
func Reserve[T any](list *[]T, need int) {
	if cap(*list) < need {
		*list = WithRoom(*list, need+need/8+min(need/8, 256)+min(need, 8))
	}
}

// Pop removes and returns the last item of a list.
func Pop[T any](list *[]T) T {
	last := len(*list) - 1
	item := (*list)[last]
	*list = (*list)[:last]
	return item
}

// Marked yields the indices at which marks holds 1. It is quick where those are few.
func Marked(marks []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := bytes.IndexByte(marks[from:], 1)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + 1
		}
	}
}

// Bits yields the positions of the bits that are set in mask, from the lowest.
func Bits(mask uint8) iter.Seq[int] {
	return func(yield func(int) bool) {
		for left := mask; left != 0 && yield(bits.TrailingZeros8(left)&7); {
			left &= left - 1
		}
	}
}

// Bit returns 1 for true and 0 for false.
func Bit(flag bool) uint8 {
	if flag {
		return 1
	}
	return 0
}

// SetBits turns the given bits of a set of flags on or off.
func SetBits[Flags ~uint8 | ~uint16](flags *Flags, bits Flags, on bool) {
	*flags &^= bits
	if on {
		*flags |= bits
	}
}
