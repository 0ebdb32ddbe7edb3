package broad

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

func TestAScanPicksTheBusyPairsThatOverlapAndNeedALook(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 3))
		boxes, flags := make([]physics.Bounds, 40), make([]collider.Flags, 40)
		for id := 1; id < len(boxes); id++ {
			corner := func() physics.Vec2 { return physics.V(1e7+float64(r.IntN(9))/64, float64(r.IntN(9))) }
			boxes[id] = physics.BoundsFromCorners(corner(), corner())
			flags[id] = uint8(r.Uint32() & r.Uint32())
		}
		boxes[1].Min.X = math.NaN()

		var list List
		want := map[[2]collider.ID]State{}
		for _, n := range r.Perm(39 * 39)[:r.IntN(600)] {
			a, b, state := collider.ID(1+n/39), collider.ID(1+n%39), State(r.IntN(int(Unmatched)+1))
			list.Append(a, b)
			list.Set(int32(list.Len()-1), state)
			switch either := flags[a] | flags[b]; {
			case either&collider.Reindexed != 0:
				continue
			case either&collider.Busy == 0 || !boxes[a].Overlaps(boxes[b]):
				state = Apart
			case state == Apart || either&collider.Edited != 0:
				state = Near
			}
			want[[2]collider.ID{a, b}] = state
		}

		list.scan(0, boxes, flags, collider.Reindexed)
		picked, overlaps, settled := list.pick(0, nil)
		got, counts := map[[2]collider.ID]State{}, map[State]int{}
		for i := range int32(list.Len()) {
			a, b := list.IDs(i)
			state := list.State(i)
			got[[2]collider.ID{a, b}] = state
			counts[state]++
			if slices.Contains(picked, i) != (state >= Near) {
				t.Fatalf("seed %d: pair %d has the state %d, and the picked ones are %v", seed, i, state, picked)
			}
		}
		if !maps.Equal(got, want) || list.Len() != len(want) || overlaps != len(want)-counts[Apart] || settled != counts[Settled] {
			t.Fatalf("seed %d: the scan leaves %v, with %d overlaps and %d settled; want %v", seed, got, overlaps, settled, want)
		}
	}
}
