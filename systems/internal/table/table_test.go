package table_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/table"
)

func TestAPairMapAgreesWithAGoMap(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 1))
		ids := 2 + r.Int32N(40)
		stride := []int32{1, 1 << 10, 1 << 25}[seed%3] // Ids that differ only in high bits test the hash.
		var pairs table.PairMap[int32, int32]
		want := map[[2]int32]int32{}
		for step := range 3000 {
			a, b := stride*r.Int32N(ids), stride*r.Int32N(ids)
			key := [2]int32{min(a, b), max(a, b)}
			pairs.Prefetch(a, b)
			switch choice := r.IntN(1000); {
			case a == b:
			case choice == 0:
				pairs.Clear()
				clear(want)
			case choice == 1:
				pairs.Reserve(r.IntN(1000))
			case choice < 450:
				pairs.Set(a, b, 0)
				delete(want, key)
			default:
				want[key] = r.Int32() - math.MaxInt32/2 | 1
				pairs.Set(a, b, want[key])
			}
			if pairs.Len() != len(want) || pairs.Get(b, a) != want[key] {
				t.Fatalf("seed %d, step %d: %v is %d among %d, want %d among %d", seed, step, key, pairs.Get(b, a), pairs.Len(), want[key], len(want))
			}
			if step%20 != 0 {
				continue
			}
			for key, value := range want {
				if pairs.Get(key[0], key[1]) != value {
					t.Fatalf("seed %d, step %d: %v is lost", seed, step, key)
				}
			}
		}
	}
}

func TestIDsAreDistinctAndReleasedOnesAreUsedAgain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var ids table.IDs[int32]
	var taken []int32
	most := 0
	for step := range 3000 {
		switch {
		case step%1000 == 999:
			ids.Reset()
			taken = nil
			most = 0
		case len(taken) > 0 && r.IntN(9) < 4:
			i := r.IntN(len(taken))
			ids.Release(taken[i])
			taken = slices.Delete(taken, i, i+1)
		default:
			id := ids.Take()
			if id < 1 || int(id) >= ids.Rows() || slices.Contains(taken, id) {
				t.Fatalf("step %d: the id %d is out of range or in use", step, id)
			}
			taken = append(taken, id)
			most = max(most, len(taken))
		}
		if ids.InUse() != len(taken) || ids.Rows() != most+1 {
			t.Fatalf("step %d: %d ids in %d rows, want %d in %d", step, ids.InUse(), ids.Rows(), len(taken), most+1)
		}
	}
}

func TestASharedColumnAgreesWithASlice(t *testing.T) {
	for _, distinct := range []int{2, 6, 1000} {
		r := rand.New(rand.NewPCG(1, 3))
		var column table.Shared[[2]int]
		var want [][2]int
		for step := range 2000 {
			if step%50 == 0 {
				want = append(want, [2]int{})
				column.Extend(len(want))
			}
			row := r.Int32N(int32(len(want)))
			if r.IntN(4) == 0 {
				want[row] = [2]int{}
				column.Clear(row)
			} else {
				want[row] = [2]int{1: r.IntN(distinct)}
				column.Set(row, want[row])
			}
			for row, value := range want {
				if *column.Get(int32(row)) != value {
					t.Fatalf("%d values, step %d: row %d is %v, want %v", distinct, step, row, *column.Get(int32(row)), value)
				}
			}
		}
	}
}

func TestRowsThatAreGivenEqualValuesShareOneCopy(t *testing.T) {
	var column table.Shared[string]
	column.Extend(100)
	for row := range int32(100) {
		column.Set(row, []string{"crate", "ball"}[row%2])
	}
	for row := range int32(100) {
		if column.Get(row) != column.Get(row%2) {
			t.Fatalf("row %d has a copy of its own", row)
		}
	}
}

func TestNoContainerAllocatesWhileItsSizeStaysTheSame(t *testing.T) {
	const size = 100
	var (
		pairs  table.PairMap[int32, int32]
		column table.Shared[int32]
		ids    table.IDs[int32]
		next   int32
	)
	column.Extend(size)
	churn := func() {
		for range 10 * size {
			pairs.Set(next, next+1, 0)
			pairs.Set(next+size, next+size+1, 1)
			column.Set(next%size, next)
			ids.Release(ids.Take())
			next++
		}
	}
	allocations := testing.AllocsPerRun(1, churn) // It makes one run first, to fill them.
	if allocations != 0 || pairs.Len() != size {
		t.Errorf("%g allocations, with %d pairs", allocations, pairs.Len())
	}
}

func TestGrowingASliceKeepsItsItems(t *testing.T) {
	column := []int{1, 2, 3, 4}[:2]
	table.Extend(&column, 3)
	table.Extend(&column, 1)
	if !slices.Equal(column, []int{1, 2, 0}) {
		t.Errorf("Extend gives %v", column)
	}
	table.Reserve(&column, 50)
	if !slices.Equal(column, []int{1, 2, 0}) || cap(column) < 50 {
		t.Errorf("Reserve gives %v, with room for %d", column, cap(column))
	}
	column = table.Resize(column, 500)
	if len(column) != 500 || !slices.Equal(table.Resize(column, 2), []int{1, 2}) {
		t.Errorf("Resize gives %d items, from %v on", len(column), column[:2])
	}
	column = column[:2]
	if table.Pop(&column) != 2 || !slices.Equal(column, []int{1}) {
		t.Errorf("Pop leaves %v", column)
	}
}

func TestBitsAndMarkedYieldEachPositionInOrder(t *testing.T) {
	for mask := range 256 {
		var want []int
		var built uint8 = 0xA5
		marks := make([]byte, 8)
		for i := range marks {
			set := mask>>i&1 != 0
			marks[i] = table.Bit(set)
			table.SetBits(&built, 1<<i, set)
			if set {
				want = append(want, i)
			}
		}
		bits, marked := slices.Collect(table.Bits(uint8(mask))), slices.Collect(table.Marked(marks))
		if !slices.Equal(bits, want) || !slices.Equal(marked, want) || int(built) != mask {
			t.Fatalf("%#b: Bits gives %v, Marked %v and SetBits %#b", mask, bits, marked, built)
		}
	}
}

func TestDropZeroSignsChangesOnlyNegativeZero(t *testing.T) {
	zero, tiny := math.Copysign(0, -1), -math.SmallestNonzeroFloat64
	table.DropZeroSigns(&zero, &tiny)
	if math.Float64bits(zero) != 0 || tiny != -math.SmallestNonzeroFloat64 {
		t.Errorf("the numbers are %g and %g", zero, tiny)
	}
}
