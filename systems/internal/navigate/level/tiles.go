package level

// Finding which parts of a tile map have changed, by a hash of each block of cells.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// blockCells is the side of a block. Hashing one again takes a few microseconds.
const blockCells = 8

// blocks divides a tile map's bounds, in its own frame. It is empty for any other source.
type blocks struct {
	covered       physics.Bounds
	cell, size    physics.Vec2
	columns, rows int
	hashes        []uint64
	sum           uint64
}

// overlapping visits the index and the box of each block that a box may overlap.
func (b *blocks) overlapping(local physics.Bounds, visit func(index int, box physics.Bounds)) {
	if len(b.hashes) == 0 {
		return
	}
	low, high := local.Min.Sub(b.covered.Min), local.Max.Sub(b.covered.Min)
	nearest := func(x float64, count int) int { return int(max(0, min(x, float64(count-1)))) }
	for row := nearest(low.Y/b.size.Y, b.rows); row <= nearest(high.Y/b.size.Y, b.rows); row++ {
		for column := nearest(low.X/b.size.X, b.columns); column <= nearest(high.X/b.size.X, b.columns); column++ {
			corner := b.covered.Min.Add(physics.Vec2{X: float64(float64(column) * b.size.X), Y: float64(float64(row) * b.size.Y)})
			visit(row*b.columns+column, physics.Bounds{Min: corner, Max: corner.Add(b.size)})
		}
	}
}

// hashBlocks divides a source that has just been added.
func (l *Level) hashBlocks(e *entry) {
	if e.Def.Tiles == nil {
		return
	}
	b := &e.blocks
	b.covered, b.cell = e.Def.Tiles.Bounds(), e.Def.Tiles.CellSize()
	// Tiles may overhang by far more than a cell, and the blocks must not multiply with that.
	const mostAcross = 1 << 10
	extent := b.covered.Size()
	b.size = physics.Vec2{X: max(blockCells*b.cell.X, extent.X/mostAcross), Y: max(blockCells*b.cell.Y, extent.Y/mostAcross)}
	b.columns, b.rows = int(math.Ceil(extent.X/b.size.X)), int(math.Ceil(extent.Y/b.size.Y))
	table.Extend(&b.hashes, b.columns*b.rows)
	b.overlapping(b.covered, func(index int, box physics.Bounds) {
		b.hashes[index] = l.hashBlock(e, box)
		b.sum += b.hashes[index]
	})
	l.fingerprint += b.sum
}

// Retile says that tiles have changed inside a box of the map's own frame.
func (l *Level) Retile(key int32, local physics.Bounds) {
	e := l.entries[key]
	l.rehash(key, local, false)
	l.changed(local.ToWorld(e.At.Pose))
}

// Compare finds the changes to a tile map of which any tile may have changed.
func (l *Level) Compare(key int32) { l.rehash(key, l.entries[key].blocks.covered, true) }

// rehash brings the blocks in a box up to date. With report, each that differs counts as a change.
func (l *Level) rehash(key int32, local physics.Bounds, report bool) {
	e := l.entries[key]
	b, tiles := &e.blocks, e.Def.Tiles
	if tiles.Bounds() != b.covered || tiles.CellSize() != b.cell {
		source := e.Source
		l.Remove(key)
		l.Put(key, &source)
		return
	}
	// A block's hash also covers the tiles that only touch it.
	b.overlapping(local.Inflate(float64(min(b.cell.X, b.cell.Y)/2)), func(index int, box physics.Bounds) {
		difference := l.hashBlock(e, box) - b.hashes[index]
		b.hashes[index] += difference
		b.sum += difference
		l.fingerprint += difference
		if difference != 0 && report {
			l.changed(box.ToWorld(e.At.Pose))
		}
	})
}

func (l *Level) hashBlock(e *entry, box physics.Bounds) uint64 {
	l.children = e.Def.Children(box, l.children[:0])
	h := Hasher(e.hash)
	for i := range l.children {
		h.child(&l.children[i])
	}
	return uint64(h)
}
