//go:build spec

package kernel

// The kernel of the broadphase.

// overlapLane compares two boxes. The differences are taken in float64, so their signs are right however far out the boxes lie.
//
//kernel:wide
func overlapLane(p *Pairs, boxes []box, i uint) {
	boxA, boxB := &boxes[p.A[i]], &boxes[p.B[i]]
	b, a := *boxB, *boxA
	left, right := float32(b.maxX-a.minX), float32(a.maxX-b.minX)
	above, below := float32(b.maxY-a.minY), float32(a.maxY-b.minY)
	setBit(&p.Overlap, i, left >= 0 && right >= 0 && above >= 0 && below >= 0)
}
