package table

import (
	"math/rand/v2"
	"testing"
)

func TestSparseAgreesWithAMap(t *testing.T) {
	var s Sparse[int]
	want, r := map[int32]int{}, rand.New(rand.NewPCG(1, 1))
	for step := range 2000 {
		if id := r.Int32N(40); r.IntN(2) == 0 {
			s.Set(id, step)
			want[id] = step
		} else {
			s.Remove(id)
			delete(want, id)
		}
		for id := range int32(41) {
			if value, has := want[id]; has != (s.Get(id) != nil) || has && *s.Get(id) != value || len(s.IDs) != len(want) {
				t.Fatalf("step %d: id %d has %v, want %d", step, id, s.Get(id), value)
			}
		}
	}
}
