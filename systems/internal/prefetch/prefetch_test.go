package prefetch

import (
	"slices"
	"testing"
)

func TestPrefetchingChangesNothingAtAnySizeOrAlignment(t *testing.T) {
	data := make([]byte, 4*lineSize)
	for i := range data {
		data[i] = byte(i)
	}
	want := slices.Clone(data)
	for from := range lineSize + 1 {
		Item(&data[from])
		for to := from; to <= len(data); to++ {
			Slice(data[from:to])
		}
	}
	Slice([]int(nil))
	Slice(make([]struct{}, 3))
	Item(&struct{}{})
	if !slices.Equal(data, want) {
		t.Errorf("the bytes are now %v", data)
	}
}

func TestPrefetchingLeavesAValueOnTheStack(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		var local [100]float64
		Item(&local)
		Slice(local[:])
	})
	if allocations != 0 {
		t.Errorf("it allocates %g times", allocations)
	}
}
