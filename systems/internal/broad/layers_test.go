package broad_test

import (
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

func filtered(filter collider.Filter) *edit.Def {
	def := enginetest.Dynamic(physics.Circle(4))
	def.Filter = filter
	return def
}

func TestALayerThatIgnoresItselfIsNeitherSearchedNorPairedWithItself(t *testing.T) {
	w := enginetest.New(t)
	floor := w.Floor()
	var shard edit.Object
	for range 300 {
		shard = w.Spawn(filtered(collider.Filter{In: 2, Ignore: 2}), enginetest.At(0, -4))
	}
	w.Run(1)
	if found := w.Pairs.SearchFor(shard.Collider, nil); w.Pairs.Pairs.Len() != 300 || len(found) != 1 || found[0] != floor.Collider {
		t.Errorf("300 shards on a floor have %d pairs, and a search for one finds %d colliders", w.Pairs.Pairs.Len(), len(found))
	}
	w.Edit(shard, filtered(collider.Filter{In: 1}), w.StateOf(shard))
	w.Run(1)
	if w.Pairs.Pairs.Len() != 300+299 {
		t.Errorf("after one has left the layer there are %d pairs", w.Pairs.Pairs.Len())
	}
}

func TestMoreLayersThanPartitionsStillMeetEachOther(t *testing.T) {
	const layers = spatial.MaxPartitions + 3
	w := enginetest.New(t)
	for round := range 2 { // the second takes over the partitions of the first
		var all []edit.Object
		for i := range 2 * layers {
			bit := uint64(1) << (round*layers + i/2)
			all = append(all, w.Spawn(filtered(collider.Filter{In: bit, Ignore: bit}), enginetest.At(0, 0)))
		}
		w.Run(1)
		if want := 2*layers*(2*layers-1)/2 - layers; w.Counts.Pairs != want {
			t.Errorf("round %d has %d pairs, want %d", round, w.Counts.Pairs, want)
		}
		for _, o := range all {
			w.Remove(o)
		}
	}
}
