package kernel

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func TestTheOverlapKernelsAgreeWithBounds(t *testing.T) {
	check := func() {
		for seed := range uint64(20) {
			r := seeded(seed)
			boxes, pairs := make([]physics.Bounds, 30), make([]Pairs, 20)
			for i := range boxes {
				corner := func() physics.Vec2 { return vec(1e8+float64(r.IntN(6))/1024, float64(r.IntN(6))) }
				boxes[i] = physics.BoundsFromCorners(corner(), corner())
			}
			boxes[0].Max.Y = math.NaN()
			for k := range pairs {
				for i := range Lanes {
					pairs[k].A[i], pairs[k].B[i] = r.Int32N(30), r.Int32N(30)
				}
			}
			Overlap(pairs, boxes)
			for _, p := range pairs {
				for i := range Lanes {
					if a, b := boxes[p.A[i]], boxes[p.B[i]]; a.Overlaps(b) != (p.Overlap>>i&1 != 0) {
						t.Fatalf("seed %d: the kernel is wrong about %v and %v", seed, a, b)
					}
				}
			}
		}
	}
	check()
	usePlainKernels(t)
	check()
}
