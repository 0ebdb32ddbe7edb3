// Package spatial finds the boxes that overlap a box: a grid for those that
// move, and a grid and a tree for those that do not. Boxes are known by small integers.
package spatial

// A loose hash grid, with a level for each power of four in size.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Grid holds each box in one cell: the one under its least corner, on the
// first level that takes its size. Moving a box costs O(1).
type Grid struct {
	cell  float64
	boxes []physics.Bounds // by id
	nodes []gridNode       // by id
	parts []partition
}

// MaxPartitions is how many a [Grid] can have. Each that holds a box adds to the cost of a Query.
const MaxPartitions = 8

// partition is some of a grid's boxes, which can be searched without the others.
type partition struct {
	levels   []level
	occupied uint64 // a bit for each level that holds a box
	revision table.Revision
}

type gridNode struct {
	bucket, block     int32
	slot, level, part uint8
	present           bool
}

// level is a table of buckets. Each is a chain of blocks, of which the first is in the table.
type level struct {
	scale   float64 // steps to a unit of length
	largest int64   // no box of it is wider, in steps
	count   int
	puts    int     // since it was last fitted
	halved  uint8   // how often its cells have been halved from the size of the largest box that it takes
	buckets int64   // a power of two
	stride  int64   // between the buckets of two rows
	widths  []int64 // by height: the widest run of cells of which no two share a bucket
	blocks  []block // the buckets' own, then the overflow
	free    []int32
}

// A cell is 2^stepBits steps wide. Boxes are compared in whole steps.
const stepBits = 8

const (
	blockSize = 5
	// fullBucket is the mean number of boxes to a bucket beyond which the table is doubled.
	fullBucket = 3
)

// block fills one cache line. In a chain all are full but the second, or the first if it is alone.
type block struct {
	codes [blockSize]uint64
	ids   [blockSize]int32
	link  int32 // the next block, times 8, plus the number of entries
}

func (b *block) size() int32 { return b.link & 7 }
func (b *block) next() int32 { return b.link >> 3 }

// span is a box in steps.
type span struct{ minX, minY, maxX, maxY int64 }

// NewGrid returns an empty grid whose finest cells have the given size.
func NewGrid(cell float64) *Grid { return &Grid{cell: cell, parts: make([]partition, 1)} }

// Expect prepares for about this many calls of Put and Query.
func (g *Grid) Expect(calls int) {
	const cached = 16 << 10 // blocks, which is as many as stay in the cache
	for _, part := range g.parts {
		for i := range part.levels {
			if l := &part.levels[i]; len(l.blocks) <= cached && 16*calls > len(l.blocks) {
				prefetch.Slice(l.blocks)
			}
		}
	}
}

// Prefetch prepares for a Put of id.
func (g *Grid) Prefetch(id int32) {
	if int(id) < len(g.nodes) {
		prefetch.Item(&g.nodes[id])
	}
}

// Has reports whether id has a box in the grid.
func (g *Grid) Has(id int32) bool { return int(id) < len(g.nodes) && g.nodes[id].present }

// Box returns the box of id, which must have been put. A change to it takes effect at the next Put.
func (g *Grid) Box(id int32) *physics.Bounds { return &g.boxes[id] }

// Empty reports whether a partition holds no box.
func (g *Grid) Empty(part int) bool { return part >= len(g.parts) || g.parts[part].occupied == 0 }

// Put adds the box of id to partition 0, or moves it within its own.
func (g *Grid) Put(id int32, box physics.Bounds) {
	part := 0
	if g.Has(id) {
		part = int(g.nodes[id].part)
	}
	g.PutIn(part, id, box)
}

// PutIn adds the box of id to a partition, or moves it there.
func (g *Grid) PutIn(part int, id int32, box physics.Bounds) {
	table.Extend(&g.parts, part+1)
	into := &g.parts[part]
	into.revision.Change()
	table.Extend(&g.nodes, int(id)+1)
	table.Extend(&g.boxes, int(id)+1)
	size, depth := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y), uint8(0)
	for cell := g.cell; cell < size && depth < 63; depth++ {
		cell *= 4
	}
	for int(depth) >= len(into.levels) {
		into.levels = append(into.levels, level{scale: math.Ldexp(1/g.cell, stepBits-2*len(into.levels))})
	}
	node, l := &g.nodes[id], &into.levels[depth]
	l.puts++
	if l.puts > l.count+fitEvery {
		g.fit(l)
	}
	s := l.span(&box)
	g.boxes[id] = box
	if node.present && node.level == depth && int(node.part) == part && node.bucket == l.bucket(s.minX>>stepBits, s.minY>>stepBits) {
		l.blocks[node.block].codes[node.slot] = s.code()
		l.largest = max(l.largest, s.maxX-s.minX, s.maxY-s.minY)
		return
	}
	g.Remove(id)
	l.count++
	if int64(l.count) > fullBucket*l.buckets {
		g.grow(l)
	}
	node.level, node.part, node.present = depth, uint8(part), true
	into.occupied |= 1 << depth
	g.insert(l, id, &s)
}

// Remove takes out the box of id, if it is there.
func (g *Grid) Remove(id int32) {
	if !g.Has(id) {
		return
	}
	node := &g.nodes[id]
	from := &g.parts[node.part]
	from.revision.Change()
	l := &from.levels[node.level]
	head := &l.blocks[node.bucket]
	last := head
	if head.next() != 0 {
		last = &l.blocks[head.next()]
	}
	// The chain's last entry fills the hole.
	last.link--
	hole, moved := &l.blocks[node.block], &g.nodes[last.ids[last.size()]]
	hole.codes[node.slot], hole.ids[node.slot] = last.codes[last.size()], last.ids[last.size()]
	moved.block, moved.slot = node.block, node.slot
	node.present = false
	if last != head && last.size() == 0 {
		l.free = append(l.free, head.next())
		head.link = last.link | blockSize
	}
	l.count--
	if l.count == 0 {
		l.largest = 0
		from.occupied &^= 1 << node.level
	}
}

// Query appends, once each and in no fixed order, the id of every box that
// overlaps box, and perhaps of a few that do not.
func (g *Grid) Query(box physics.Bounds, dst []int32) []int32 {
	for part := range g.parts {
		dst = g.QueryIn(part, &box, dst)
	}
	return dst
}

// QueryIn is Query for one partition, which must have been used.
func (g *Grid) QueryIn(part int, box *physics.Bounds, dst []int32) []int32 {
	in := &g.parts[part]
	for left := in.occupied; left != 0; left &= left - 1 {
		l := &in.levels[bits.TrailingZeros64(left)]
		s := l.span(box)
		x0, x1 := (s.minX-l.largest)>>stepBits, s.maxX>>stepBits
		y0, y1 := (s.minY-l.largest)>>stepBits, s.maxY>>stepBits
		switch width, height := x1-x0+1, y1-y0+1; {
		case uint64(height) >= uint64(len(l.widths)) || uint64(width) > uint64(l.widths[height]): // a NaN may make them negative
			for i := range l.blocks {
				dst = g.appendOverlapping(&l.blocks[i], box, dst)
			}
		case width > widestCoded || height > widestCoded:
			for y := y0; y <= y1; y++ {
				for x := x0; x <= x1; x++ {
					for b := &l.blocks[l.bucket(x, y)]; b != nil; b = l.after(b) {
						dst = g.appendOverlapping(b, box, dst)
					}
				}
			}
		default:
			dst = l.match(s.probe(), x0+y0*l.stride, width, height, dst)
		}
	}
	return dst
}

func (g *Grid) appendOverlapping(b *block, box *physics.Bounds, dst []int32) []int32 {
	for _, id := range b.ids[:b.size()] {
		if g.boxes[id].Overlaps(*box) {
			dst = append(dst, id)
		}
	}
	return dst
}

// A code holds a box's four sides as 15-bit numbers that wrap round, so that
// one subtraction compares it with a probe: they overlap if no difference is
// negative. That is sound while the two are within widestCoded cells.
const (
	widestCoded = 1<<14>>stepBits - 4
	sideMask    = 1<<15 - 1
	borrows     = 0x8000_8000_8000_8000
	signs       = 0x4000_4000_4000_4000
)

func pack(a, b, c, d int64) uint64 {
	return uint64(a&sideMask | b&sideMask<<16 | c&sideMask<<32 | d&sideMask<<48)
}

func (s *span) code() uint64  { return pack(s.minX, s.minY, -s.maxX, -s.maxY) }
func (s *span) probe() uint64 { return pack(s.maxX, s.maxY, -s.minX, -s.minY) | borrows }

// match appends the ids whose codes overlap probe, in the cells from the bucket first on.
func (l *level) match(probe uint64, first, width, height int64, dst []int32) []int32 {
	blocks, mask := l.blocks, l.buckets-1
	for ; height > 0; height, first = height-1, first+l.stride {
		for at := first; at != first+width; at++ {
			for b := &blocks[at&mask]; b.link != 0; b = &blocks[b.next()] {
				hit := func(slot int) int { return bit((probe-b.codes[slot])&signs == 0) }
				for hits := uint(hit(0)+2*(hit(1)+2*(hit(2)+2*(hit(3)+2*hit(4))))) & (1<<b.size() - 1); hits != 0; hits &= hits - 1 {
					dst = append(dst, b.ids[bits.TrailingZeros(hits)])
				}
				if b.next() == 0 {
					break
				}
			}
		}
	}
	return dst
}

func (l *level) after(b *block) *block {
	if b.next() == 0 {
		return nil
	}
	return &l.blocks[b.next()]
}

func (l *level) span(box *physics.Bounds) span {
	return span{steps(box.Min.X * l.scale), steps(box.Min.Y * l.scale), steps(box.Max.X * l.scale), steps(box.Max.Y * l.scale)}
}

// steps never puts two numbers out of order, which is all that the grid needs.
func steps(x float64) int64 {
	const limit = 1 << 60
	if x > limit {
		return limit
	} else if x < -limit {
		return -limit
	}
	return int64(x)
}

// bucket gives the cells of a row neighbouring buckets.
func (l *level) bucket(x, y int64) int32 { return int32((x + y*l.stride) & (l.buckets - 1)) }

func (g *Grid) insert(l *level, id int32, s *span) {
	node := &g.nodes[id]
	node.bucket = l.bucket(s.minX>>stepBits, s.minY>>stepBits)
	at := node.bucket
	if second := l.blocks[at].next(); l.blocks[at].size() == blockSize {
		at = second
		if second == 0 || l.blocks[second].size() == blockSize {
			at = l.newBlock()
			l.blocks[at].link = second << 3
			l.blocks[node.bucket].link = at<<3 | blockSize
		}
	}
	b := &l.blocks[at]
	node.block, node.slot = at, uint8(b.size())
	b.codes[node.slot], b.ids[node.slot] = s.code(), id
	b.link++
	l.largest = max(l.largest, s.maxX-s.minX, s.maxY-s.minY)
}

// newBlock returns an overflow block that is not in use.
func (l *level) newBlock() int32 {
	if len(l.free) > 0 {
		return table.Pop(&l.free)
	}
	table.Extend(&l.blocks, len(l.blocks)+1)
	l.free = slices.Grow(l.free, cap(l.blocks)-int(l.buckets))
	return int32(len(l.blocks) - 1)
}
