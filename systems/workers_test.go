package systems_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/systems"
)

// heap drops enough mixed bodies into a pit for workers to share the ticks.
func heap(t *testing.T, workers int) *scene {
	s, d := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, Workers: workers}), seeded(5)
	s.room(1000, 800, 50)
	for i := range 1500 {
		x, y := float64(i%60)*16-472, 390-float64(i/60)*16
		s.add(archetypes.Rigid(d.convex(7), surface(0.5, 0.6*float64(i%7/6)), weighing(1+50*float64(i%31/30))), x, y)
	}
	return s
}

func TestWorkersChangeNothingInALargeWorld(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var alone []uint64
	for _, workers := range []int{1, 2, 4} {
		s, hashes := heap(t, workers), []uint64(nil)
		for range 5 {
			s.run(8)
			hashes = append(hashes, systems.Hash(s.world))
		}
		s.atLeast("the number of contacts", float64(systems.Stats(s.world).Contacts), 1000)
		if alone == nil {
			alone = hashes
		}
		s.require(slices.Equal(hashes, alone), "%d workers give other bits than one", workers)
	}
}

func TestNoWorkerOutlastsTheTicks(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	before, s := runtime.NumGoroutine(), heap(t, 4)
	s.run(3)
	for yields := 0; runtime.NumGoroutine() > before; yields++ {
		s.require(yields < 1e9, "%d goroutines are left over", runtime.NumGoroutine()-before)
		runtime.Gosched()
	}
}
