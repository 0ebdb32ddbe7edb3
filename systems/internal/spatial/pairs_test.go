package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func TestAScanPicksTheBusyPairsThatOverlapAndNeedALook(t *testing.T) {
	const stale, busy, changed = 1, 2 | 4, 4 | 8
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 3))
		var boxes []physics.Bounds
		var flags []uint8
		for range 40 {
			corner := func() physics.Vec2 { return physics.Vec2{X: float64(r.IntN(9)), Y: float64(r.IntN(9))} }
			boxes = append(boxes, physics.BoundsFromCorners(corner(), corner()))
			flags = append(flags, uint8(r.Uint32()&r.Uint32()&r.Uint32()))
		}
		boxes[0].Min.X = math.NaN()
		pairs := make([]Pair, r.IntN(300))
		for i := range pairs {
			pairs[i] = NewPair(r.Int32N(40), r.Int32N(40))
			pairs[i].Set(State(r.IntN(int(Composite) + 1)))
		}
		first := r.IntN(len(pairs)/4 + 1)

		want := slices.Clone(pairs[:first])
		picked := []int32{-1}
		var overlaps, settled int
		for _, p := range pairs[first:] {
			a, b := p.IDs()
			either := flags[a] | flags[b]
			if either&stale != 0 {
				continue
			}
			if either&busy == 0 || !boxes[a].Overlaps(boxes[b]) {
				p.Set(Apart)
			} else {
				overlaps++
				if p.State() == Apart || either&changed != 0 {
					p.Set(Near)
				}
			}
			if p.State() == Near || p.State() == Composite {
				picked = append(picked, int32(len(want)))
			} else if p.State() == Settled {
				settled++
			}
			want = append(want, p)
		}

		s := Scan{Boxes: boxes, Flags: flags, Stale: stale, Busy: busy, Changed: changed, Picked: append(make([]int32, 0, 301), -1)}
		got := s.Run(pairs, first)
		if !slices.Equal(got, want) || !slices.Equal(s.Picked, picked) || s.Overlaps != overlaps || s.Settled != settled {
			t.Fatalf("seed %d: the scan leaves %d pairs and picks %d; want %d and %d", seed, len(got), len(s.Picked), len(want), len(picked))
		}
	}
}
