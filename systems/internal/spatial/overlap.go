package spatial

// Comparing two boxes without a branch for each side.

import "github.com/tendon2d/tendon/physics"

// Overlap is Bounds.Overlaps with one branch, for callers where the processor would often mispredict.
func Overlap(a, b *physics.Bounds) bool {
	return bit(a.Min.X <= b.Max.X)&bit(b.Min.X <= a.Max.X)&bit(a.Min.Y <= b.Max.Y)&bit(b.Min.Y <= a.Max.Y) != 0
}

// Inside reports whether b contains a. Like Overlap, it has one branch.
func Inside(a, b *physics.Bounds) bool {
	return bit(b.Min.X <= a.Min.X)&bit(a.Max.X <= b.Max.X)&bit(b.Min.Y <= a.Min.Y)&bit(a.Max.Y <= b.Max.Y) != 0
}

func bit(flag bool) int {
	if flag {
		return 1
	}
	return 0
}
