package kernel

// Testing pairs of boxes for overlap. The kernel is in spec_overlap.go.

import (
	"unsafe"

	"github.com/tendon2d/tendon/physics"
)

// Pairs is eight pairs of boxes.
type Pairs struct {
	A, B    [Lanes]int32 // the indices of the boxes
	Overlap uint8        // a bit for each pair, which Overlap sets
}

// box is a physics.Bounds, as a kernel takes it.
type box struct{ minX, minY, maxX, maxY float64 }

// Overlap finds which pairs overlap or touch. Every index must be in range.
func Overlap(pairs []Pairs, boxes []physics.Bounds) {
	overlap(pairs, unsafe.Slice((*box)(unsafe.Pointer(unsafe.SliceData(boxes))), len(boxes)))
}
