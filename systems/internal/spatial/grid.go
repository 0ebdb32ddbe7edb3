// Package spatial finds the boxes that overlap a box: a grid for those that
// move, and a tree for those that do not. Boxes are known by small integers.
package spatial

// A loose hash grid with a level for each power of two in size.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
)

// Grid holds each box in one cell: the one under its least corner, on the
// finest level whose cells are as large as the box. Moving a box costs O(1).
type Grid struct {
	cell, perUnit float64
	nodes         []gridNode // by id
	buckets       []int32    // the id of each chain's first node, plus one
	levels        [64][]int32
	occupied      uint64 // a bit for each level that holds a box
	count         int
}

type gridNode struct {
	box   physics.Bounds
	key   uint64
	next  int32 // the next id in the bucket, plus one
	place int32 // in its level's list, plus one; 0 if absent
	level uint8
}

// NewGrid returns an empty grid whose finest cells have the given size.
func NewGrid(cell float64) *Grid {
	return &Grid{cell: cell, perUnit: 1 / cell, buckets: make([]int32, 16)}
}

// Put adds the box of id, or moves it.
func (g *Grid) Put(id int32, box physics.Bounds) {
	for int(id) >= len(g.nodes) {
		g.nodes = append(g.nodes, gridNode{})
	}
	size, level := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y), uint8(0)
	for cell := g.cell; cell < size*(1+1e-6) && level < 63; level++ {
		cell *= 2
	}
	scale := g.scale(level)
	key := cellKey(cellIndex(box.Min.X*scale), cellIndex(box.Min.Y*scale), level)
	node := &g.nodes[id]
	if node.box = box; node.place != 0 && node.level == level {
		if node.key != key {
			g.unchain(id)
			node.key = key
			g.chain(id)
		}
		return
	}
	g.Remove(id)
	if g.count++; 4*g.count > len(g.buckets) {
		g.grow()
	}
	g.levels[level] = append(g.levels[level], id)
	g.occupied |= 1 << level
	node.key, node.level, node.place = key, level, int32(len(g.levels[level]))
	g.chain(id)
}

// Remove takes out the box of id, if it is there.
func (g *Grid) Remove(id int32) {
	if int(id) >= len(g.nodes) || g.nodes[id].place == 0 {
		return
	}
	g.unchain(id)
	node := &g.nodes[id]
	members := g.levels[node.level]
	last := members[len(members)-1]
	members[node.place-1], g.nodes[last].place = last, node.place
	if g.levels[node.level] = members[:len(members)-1]; len(members) == 1 {
		g.occupied &^= 1 << node.level
	}
	node.place = 0
	g.count--
}

// Query appends the id of each box that overlaps box, in no fixed order.
func (g *Grid) Query(box physics.Bounds, dst []int32) []int32 {
	nodes, buckets, mask := g.nodes, g.buckets, uint64(len(g.buckets)-1)
	for left := g.occupied; left != 0; left &= left - 1 {
		level := uint8(bits.TrailingZeros64(left))
		scale := g.scale(level)
		x0, x1 := cellIndex(box.Min.X*scale)-1, cellIndex(box.Max.X*scale)
		y0, y1 := cellIndex(box.Min.Y*scale)-1, cellIndex(box.Max.Y*scale)
		if members := g.levels[level]; float64(x1-x0+1)*float64(y1-y0+1) > float64(len(members)) {
			for _, id := range members {
				if nodes[id].box.Overlaps(box) {
					dst = append(dst, id)
				}
			}
			continue
		}
		for y := y0; y <= y1; y++ {
			first, width := cellKey(x0, y, level), uint64(x1-x0)
			for key := first; key-first <= width; key++ {
				for next := buckets[key&mask]; next != 0; {
					node := &nodes[next-1]
					if node.key == key && node.box.Overlaps(box) {
						dst = append(dst, next-1)
					}
					next = node.next
				}
			}
		}
	}
	return dst
}

// cellKey gives the cells of a row consecutive keys, and so neighbouring buckets.
func cellKey(x, y int64, level uint8) uint64 {
	return uint64(x) + (uint64(y)*64+uint64(level))*0x9E3779B97F4A7C15>>8
}

// scale returns the cells of a level to a unit of length.
func (g *Grid) scale(level uint8) float64 {
	return g.perUnit * math.Float64frombits(uint64(1023-int(level))<<52)
}

func cellIndex(x float64) int64 {
	const limit = 1e18
	if x > limit {
		return limit
	} else if x < -limit {
		return -limit
	}
	i := int64(x)
	if float64(i) > x {
		i--
	}
	return i
}

func (g *Grid) chain(id int32) {
	head := &g.buckets[g.nodes[id].key&uint64(len(g.buckets)-1)]
	g.nodes[id].next, *head = *head, id+1
}

func (g *Grid) unchain(id int32) {
	at := &g.buckets[g.nodes[id].key&uint64(len(g.buckets)-1)]
	for *at != id+1 {
		at = &g.nodes[*at-1].next
	}
	*at = g.nodes[id].next
}

func (g *Grid) grow() {
	g.buckets = make([]int32, 2*len(g.buckets))
	for _, members := range g.levels {
		for _, id := range members {
			g.chain(id)
		}
	}
}
