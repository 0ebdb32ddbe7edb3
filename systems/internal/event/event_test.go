package event_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/event"
)

func TestEventsComeByTimeThenByKeyThenInTheOrderOfAdding(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	serial := func() uint64 { return []uint64{0, 1, math.MaxUint64}[r.IntN(3)] }
	var q event.Queue
	for round := range 20 {
		// Text of a fixed width sorts as the numbers in it do.
		describe := func(e *event.Event) string {
			return fmt.Sprintf("%.2f %016x %016x %016x %04d", e.Time, e.Key.A, e.Key.B, e.Key.Children, e.A)
		}
		var got, want []string
		for i := range uint64(15 * round) {
			e := event.Event{A: i, Time: float64(r.IntN(3)) / 4, Key: event.Key{A: serial(), B: serial(), Children: serial()}}
			q.Add(e)
			want = append(want, describe(&e))
		}
		slices.Sort(want)
		for e := range q.All {
			got = append(got, describe(e))
		}
		if q.Len() != len(want) || !slices.Equal(got, want) {
			t.Fatalf("round %d: the order is\n%s", round, strings.Join(got, "\n"))
		}
		q.Clear()
	}
}

func TestAReservedQueueAllocatesNothingAndKeepsItsEvents(t *testing.T) {
	const count = 100
	var q event.Queue
	q.Add(event.Event{Kind: event.Landed, Time: -1})
	q.Reserve(2*count + 1)
	var first event.Kind
	allocations := testing.AllocsPerRun(1, func() { // It makes two runs.
		for range count {
			q.Add(event.Event{})
		}
		for e := range q.All {
			first = e.Kind
			break
		}
	})
	if allocations != 0 || first != event.Landed {
		t.Errorf("%g allocations, and the first event is of kind %d", allocations, first)
	}
}

// The solver takes colours from the high bits of a hash, and the narrowphase samples crowds by a remainder.
func TestTheHashSpreadsConsecutiveKeysEvenly(t *testing.T) {
	const buckets, count = 12, 12_000
	for name, key := range map[string]func(i uint64) event.Key{
		"a stack":  func(i uint64) event.Key { return event.Key{A: i, B: i + 1} },
		"a floor":  func(i uint64) event.Key { return event.Key{A: 1, B: i} },
		"children": func(i uint64) event.Key { return event.Key{A: 1, B: 2, Children: i << 32} },
	} {
		var high, remainder [buckets]int
		for i := range uint64(count) {
			hash := uint64(key(i).Hash())
			high[hash*buckets>>32]++
			remainder[hash%buckets]++
		}
		for _, size := range slices.Concat(high[:], remainder[:]) {
			if math.Abs(float64(size-count/buckets)) > 5*math.Sqrt(count/buckets) {
				t.Fatalf("%s: the buckets hold %v and %v", name, high, remainder)
			}
		}
	}
}

func TestTheKindsKeepTheValuesThatSnapshotsStore(t *testing.T) {
	kinds := []event.Kind{event.ContactBegan, event.ContactEnded, event.SensorEntered, event.SensorExited, event.JointBroke, event.Jumped, event.Landed, event.Crushed}
	for i, kind := range kinds {
		if int(kind) != i+1 {
			t.Errorf("kind %d has the value %d", i+1, kind)
		}
	}
}
