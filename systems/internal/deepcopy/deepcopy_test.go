package deepcopy_test

import (
	"reflect"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/deepcopy"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type leaf struct {
	name    string
	numbers []int
}

type cold struct {
	revision table.Revision
	values   []int
}

type tree struct {
	count          int
	leaves         []leaf
	child          *leaf
	shared         *float64
	cold           cold
	rows, untended []int
}

var plan = deepcopy.NewPlan[tree](deepcopy.Rules{
	Shared:  func(_, target reflect.Type) bool { return target.Kind() == reflect.Float64 },
	Skipped: []string{"untended"},
	Paged:   [][]string{{"rows"}},
})

func TestACopyIsEqualAndSharesOnlyWhatItIsToldTo(t *testing.T) {
	build := func(shared *float64) tree {
		return tree{count: 1, leaves: []leaf{{"a", []int{1, 2}}}, child: &leaf{"b", []int{3}}, shared: shared, cold: cold{values: []int{4}}, rows: []int{5}}
	}
	history := &deepcopy.History{Clock: new(uint64), Stale: make([][]table.Span, 1)}
	src, dst := build(new(float64)), tree{}
	src.untended = []int{6}
	plan.Copy(&dst, &src, history)
	src.leaves[0].numbers[0], src.child.numbers[0], src.rows[0] = 0, 0, 0
	want := build(src.shared)
	want.cold.revision = src.cold.revision
	if !reflect.DeepEqual(dst, want) || dst.shared != src.shared {
		t.Errorf("the copy is %+v, want %+v", dst, want)
	}
	if allocations := testing.AllocsPerRun(1, func() { plan.Copy(&dst, &src, history) }); allocations != 0 {
		t.Errorf("copying again allocates %g times", allocations)
	}
}

func TestOnlyWhatIsKnownToHaveChangedIsCopiedAgain(t *testing.T) {
	var faults int
	history := &deepcopy.History{Clock: new(uint64), Stale: make([][]table.Span, 1), OnFault: func(error) { faults++ }}
	src, dst := tree{cold: cold{values: []int{1}}, rows: make([]int, 100)}, tree{}
	var srcPages, dstPages table.Pages
	copyAgain := func() {
		history.Stale[0] = srcPages.Stale(&dstPages, len(src.rows), history.Clock, nil)
		plan.Copy(&dst, &src, history)
	}
	copyAgain()
	src.cold.values[0], src.rows[1], src.rows[99] = 2, 2, 2
	srcPages.Change(99)
	copyAgain()
	if dst.cold.values[0] != 1 || dst.rows[1] != 0 || dst.rows[99] != 2 || faults != 1 {
		t.Errorf("it has %v, %v and %v, with %d faults", dst.cold.values[0], dst.rows[1], dst.rows[99], faults)
	}
	src.cold.revision.Change()
	srcPages.ChangeAll()
	copyAgain()
	if !reflect.DeepEqual(dst, src) || faults != 1 {
		t.Errorf("the copy is %+v, with %d faults", dst, faults)
	}
}
