package parallel

import (
	"runtime"
	"slices"
	"testing"
)

func TestEveryItemIsDoneOnceAndTheWorkersEnd(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, size := range []int{1, 2, 0} {
		var pool Pool
		pool.SetSize(size)
		for count := range 300 {
			done := make([]int, 7*count)
			pool.Run(len(done), 16, func(from, to int) {
				for i := from; i < to; i++ {
					done[i]++
				}
			})
			if i := slices.IndexFunc(done, func(times int) bool { return times != 1 }); i >= 0 {
				t.Fatalf("size %d: item %d of %d was done %d times", size, i, len(done), done[i])
			}
		}
		for pool.workers.Load() > 0 { // Even with no Stop they must end, or the test times out.
			runtime.Gosched()
		}
	}
}

func TestAGroupTakesItsStepsInOrderAndSharesEveryItem(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	const steps, items = 5, 23
	for _, size := range []int{1, 2, 3} {
		var pool Pool
		pool.SetSize(size)
		for range 300 {
			// Each step reads what every member wrote in the one before.
			var table [steps + 1][items]int
			pool.Together(size, func(m *Member) {
				for step := range steps {
					m.Await(step)
					for i, to := m.Share(items); i < to; i++ {
						table[step+1][i] += table[step][items-1-i] + 1
					}
					m.Step()
				}
			})
			if i := slices.IndexFunc(table[steps][:], func(sum int) bool { return sum != steps }); i >= 0 {
				t.Fatalf("size %d: item %d came to %d, want %d", size, i, table[steps][i], steps)
			}
		}
		pool.Stop()
	}
}
