package contact

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/event"
)

func TestSortingInBucketsGivesTheOrderOfKeys(t *testing.T) {
	var s sorting
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 5))
		first, spread := r.Uint64()>>2, uint64(1)<<r.IntN(62)
		s.unsorted = make([]keyedID, 1+r.IntN(300))
		for i := range s.unsorted {
			s.unsorted[i] = keyedID{event.Key{A: first + r.Uint64N(spread), B: r.Uint64N(4), Children: uint64(i)}, ID(i)}
		}
		want := slices.SortedFunc(slices.Values(s.unsorted), func(a, b keyedID) int { return a.key.Compare(b.key) })
		if got := s.sort(); !slices.Equal(got, want) {
			t.Fatalf("seed %d: the order is %v, want %v", seed, got, want)
		}
	}
}
