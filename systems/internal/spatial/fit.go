package spatial

// Fitting a level's table to the number of its boxes, and its cells to how densely they lie.

import "math/bits"

const (
	// A level is fitted once it has had a Put for each box and fitEvery more, which keeps the cost of a Put constant.
	fitEvery = 64
	// Cells are halved if a box shares its own with more than crowdedCell others on average, and doubled again below sparseCell.
	crowdedCell, sparseCell = 7, 0.7
	// A search visits every cell that the widest box could reach it from, so cells stay large enough for that to span
	// widestSpan of them. One that is put later may span 2^mostHalvings until the next fit.
	widestSpan, mostHalvings = 4, 3
)

// grow doubles l's table. Rows lie the golden ratio of it apart, which spreads them most evenly.
func (g *Grid) grow(l *level) {
	old := l.blocks
	l.buckets = max(4, 2*l.buckets)
	l.stride = int64(uint64(0x9E3779B97F4A7C15) >> (64 - bits.TrailingZeros64(uint64(l.buckets))))
	l.widths = append(l.widths[:0], l.buckets, l.buckets)
	for rows, width := int64(1), l.buckets; width > 1; rows++ {
		offset := rows * l.stride & (l.buckets - 1)
		width = min(width, offset, l.buckets-offset)
		l.widths = append(l.widths, width)
	}
	overflow := 2 * int(l.buckets) / blockSize
	l.blocks = make([]block, l.buckets, int(l.buckets)+overflow)
	l.free = l.free[:0]
	g.reinsert(l, g.chain(old))
}

// fit finds the widest box of l again, and changes the size of its cells if they hold too many boxes or too few.
func (g *Grid) fit(l *level) {
	l.puts, l.largest = 0, 0
	if l.count == 0 {
		return
	}
	squares := 0
	for i := range l.blocks[:l.buckets] {
		size := 0
		for b := &l.blocks[i]; b != nil; b = l.after(b) {
			size += int(b.size())
			for _, id := range b.ids[:b.size()] {
				s := l.span(&g.boxes[id])
				l.largest = max(l.largest, s.maxX-s.minX, s.maxY-s.minY)
			}
		}
		squares += size * size
	}
	// The mean size of a box's bucket, less the box itself and those of other cells that share the bucket by chance.
	switch others := float64(squares)/float64(l.count) - 1 - float64(l.count)/float64(l.buckets); {
	case others > crowdedCell && l.halved < mostHalvings && 2*l.largest < widestSpan<<stepBits:
		l.halved++
		l.scale *= 2
	case (others < sparseCell || l.largest > widestSpan<<stepBits) && l.halved > 0:
		l.halved--
		l.scale /= 2
	default:
		return
	}
	first := g.chain(l.blocks)
	l.blocks, l.free, l.largest = l.blocks[:l.buckets], l.free[:0], 0
	clear(l.blocks)
	g.reinsert(l, first)
}

// chain links the ids in some blocks through their nodes' bucket, so that a level can be built again with no further memory. It returns the first, or -1.
func (g *Grid) chain(blocks []block) (first int32) {
	first = -1
	for i := range blocks {
		for _, id := range blocks[i].ids[:blocks[i].size()] {
			g.nodes[id].bucket, first = first, id
		}
	}
	return first
}

// reinsert puts the boxes of a chain in a level that is empty.
func (g *Grid) reinsert(l *level, first int32) {
	for id := first; id >= 0; {
		next, s := g.nodes[id].bucket, l.span(&g.boxes[id])
		g.insert(l, id, &s)
		id = next
	}
}
