package spatial

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

type index interface {
	Put(id int32, box physics.Bounds)
	Remove(id int32)
	Query(box physics.Bounds, dst []int32) []int32
}

func TestAnIndexFindsWhatBruteForceFinds(t *testing.T) {
	for name, create := range map[string]func() index{
		"grid": func() index { return NewGrid(16) }, "tree": func() index { return &Tree{} }, "fixtures": func() index { return NewFixtures(16) },
	} {
		for seed := range uint64(24) {
			r, index, boxes := rand.New(rand.NewPCG(seed, 3)), create(), map[int32]physics.Bounds{}
			spread, shift, ids := math.Pow(10, 1+4*r.Float64()), []float64{0, -3e6, 1e9}[seed%3], 1+r.Int32N(1500)
			random := func(largest float64) physics.Bounds {
				size := func() float64 { return math.Pow(largest, r.Float64()*r.Float64()) }
				center := physics.Vec2{X: shift + spread*(r.Float64()-0.5), Y: spread * (r.Float64() - 0.5) / float64(1+seed%4*9)}
				return physics.BoundsFromCenter(center, physics.Vec2{X: size(), Y: size()})
			}
			for step := range 4000 {
				switch id := r.Int32N(ids); r.IntN(12) {
				case 0, 1:
					index.Remove(id)
					delete(boxes, id)
				case 2:
					box := random(1e5)
					found := index.Query(box, nil)
					slices.Sort(found)
					for i, id := range found {
						if _, held := boxes[id]; !held || i > 0 && id == found[i-1] {
							t.Fatalf("%s, seed %d, step %d: %d is gone, or found twice", name, seed, step, id)
						}
					}
					for id, other := range boxes {
						if _, ok := slices.BinarySearch(found, id); !ok && other.Overlaps(box) {
							t.Fatalf("%s, seed %d, step %d: %v misses %v", name, seed, step, box, other)
						}
					}
				default:
					boxes[id] = random(1e3)
					index.Put(id, boxes[id])
				}
			}
		}
	}
}

func TestATreeThatGrowsAlongALineStaysShallow(t *testing.T) {
	const count = 5000
	var tree Tree
	for id := range int32(count) {
		box := physics.BoundsFromCenter(physics.Vec2{X: 16 * float64(id)}, physics.Vec2{X: 16, Y: 16})
		tree.Put(id, box)
		tree.Query(box, nil)
	}
	for id := range count {
		depth := 0
		for at := tree.leafOf[id]; at != 0; at = tree.nodes[at].parent {
			depth++
		}
		if limit := math.Log(count)/math.Log(1.25) + 3; float64(depth) > limit {
			t.Fatalf("leaf %d is %d deep, and balance allows %.0f", id, depth, limit)
		}
	}
}

func TestATableAgreesWithAMap(t *testing.T) {
	r, want := rand.New(rand.NewPCG(1, 1)), map[[2]int32]*int{}
	var table Table[int]
	for step := range 50_000 {
		a, b := r.Int32N(40), 40+r.Int32N(40)
		if got := table.Get(b, a); got != want[[2]int32{a, b}] {
			t.Fatalf("step %d: the wrong value for %d and %d", step, a, b)
		} else if got == nil {
			want[[2]int32{a, b}] = &step
			table.Add(a, b, &step)
		} else {
			delete(want, [2]int32{a, b})
			table.Remove(a, b)
		}
	}
}

func TestABoxThatIsNotFiniteHidesNoOther(t *testing.T) {
	nan, unit := math.NaN(), physics.Bounds{Max: physics.Vec2{X: 1, Y: 1}}
	for _, bad := range []physics.Bounds{
		{Min: physics.Vec2{X: nan}}, {Min: physics.Vec2{Y: nan}}, {Max: physics.Vec2{X: nan}}, {Max: physics.Vec2{Y: nan}},
		{Min: physics.Vec2{X: nan, Y: nan}, Max: physics.Vec2{X: nan, Y: nan}}, unit.Offset(physics.Vec2{Y: math.Inf(1)}),
	} {
		grid := NewGrid(16)
		grid.Put(0, unit)
		grid.Put(1, bad)
		grid.Query(bad, nil)
		if found := grid.Query(unit, nil); !slices.Contains(found, 0) {
			t.Errorf("beside %v, the search finds %v", bad, found)
		}
	}
}
