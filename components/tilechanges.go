package components

// Which cells of a grid have changed.

// MaxTileChanges is how many of its latest changes a [TileGrid] remembers.
const MaxTileChanges = 256

// changeLog holds the cells of a grid's latest changes, each at its revision modulo the length.
type changeLog struct {
	cells [MaxTileChanges]int32
	since uint64 // the revision at which the whole grid was last replaced
}

// put changes a cell, which must be in the grid, to one of the grid's tiles.
func (g *TileGrid) put(cell Cell, index uint16) {
	if at := cell.Row*g.columns + cell.Column; g.cells[at] != index {
		g.uses[index]++
		g.release(g.cells[at])
		g.cells[at] = index
		g.changes.cells[g.revision%MaxTileChanges] = int32(at)
		g.revision++
	}
}

// ChangedSince appends to dst the cell of each change since g had the given
// [TileGrid.Revision], oldest first. Use it to redraw only those cells. It appends
// nothing and returns false if any cell may have changed: after more than
// [MaxTileChanges] changes, or after UnmarshalBinary.
func (g *TileGrid) ChangedSince(revision uint64, dst []Cell) (cells []Cell, known bool) {
	if g == nil {
		return dst, revision == 0
	}
	if revision < g.changes.since || revision > g.revision || g.revision-revision > MaxTileChanges {
		return dst, false
	}
	for ; revision < g.revision; revision++ {
		at := int(g.changes.cells[revision%MaxTileChanges])
		dst = append(dst, Cell{at % g.columns, at / g.columns})
	}
	return dst, true
}
