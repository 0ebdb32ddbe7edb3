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
		"grid": func() index { return NewGrid(16) }, "tree": func() index { return &Tree{} }, "static index": func() index { return NewStaticIndex(16) },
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

func TestAGridsCellsShrinkInACrowdAndGrowAgainWhenItDisperses(t *testing.T) {
	const side = 40
	g := NewGrid(16)
	for _, c := range []struct {
		spacing float64
		halved  uint8
	}{{3, 1}, {1, 3}, {41, 0}} { // a cell then holds about 7, 4 and none
		box := func(id int32) physics.Bounds {
			return physics.BoundsFromCenter(physics.V(float64(id%side)+0.5, float64(id/side)+0.5).Scale(c.spacing), physics.V(0.5, 0.5))
		}
		for id := range int32(8 * side * side) {
			g.Put(id%(side*side), box(id%(side*side)))
		}
		if got := g.parts[0].levels[0].halved; got != c.halved {
			t.Errorf("with boxes %g apart the cells are halved %d times, want %d", c.spacing, got, c.halved)
		}
		for id := range int32(side * side) {
			if found := g.Query(box(id), nil); !slices.Equal(found, []int32{id}) {
				t.Fatalf("with boxes %g apart a search for %d finds %v", c.spacing, id, found)
			}
		}
	}
}
