package tiled

// The sprites of a tile layer that are in view, in Tiled's order.

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/tendon2d/tendon/physics"
)

// cellLists keeps the lists in which cells are sorted, so that drawing a frame makes no garbage.
var cellLists = sync.Pool{New: func() any { return new([]cell) }}

func (l *Layer) cellSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	// A cell can show only if its corner lies in this box.
	box := physics.Bounds{Min: view.Min.Sub(l.reach.Max), Max: view.Max.Sub(l.reach.Min)}.Offset(shift.Add(l.Offset).Neg())
	var room [4]liveGrid
	grids := level.grids(l, room[:0])
	draw := func(c cell) bool {
		shown := &l.looks[c.slot]
		transform := shown.transform.moved(l.corner(c.column, c.row).Add(shift))
		if !transform.bounds(shown.tile.size).Overlaps(view) {
			return true
		}
		sprite := Sprite{Tile: shown.tile, Transform: transform, Flip: shown.flip, Opacity: 1, Column: c.column, Row: c.row}
		return yieldCell(grids, c, shift, &sprite, yield)
	}
	layout := &l.owner.layout
	if layout.drawsByRow() {
		l.cellsIn(box, draw)
		return
	}
	list := cellLists.Get().(*[]cell)
	defer cellLists.Put(list)
	*list = (*list)[:0]
	l.cellsIn(box, func(c cell) bool {
		if box.Contains(layout.corner(c.column, c.row)) {
			*list = append(*list, c)
		}
		return true
	})
	slices.SortFunc(*list, func(a, b cell) int {
		return cmp.Or(cmp.Compare(layout.corner(a.column, a.row).Y, layout.corner(b.column, b.row).Y), cmp.Compare(a.column, b.column))
	})
	for _, c := range *list {
		if !draw(c) {
			return
		}
	}
}

// cellsIn visits, row by row, at least those cells with a tile whose corner is in box.
func (l *Layer) cellsIn(box physics.Bounds, visit func(cell) bool) {
	layout := &l.owner.layout
	low, high := layout.rowsIn(box)
	first, end := between(len(l.runs), func(i int) float64 { return float64(l.runs[i].row) }, low, high)
	for rows := l.runs[first:end]; len(rows) > 0; {
		var row []run
		row, rows = splitRow(rows, layout.rises)
		number := row[0].row
		x := func(column int) float64 { return layout.corner(column, number).X }
		row = row[sort.Search(len(row), func(i int) bool { return x(row[i].end()-1) >= box.Min.X }):]
		row = row[:sort.Search(len(row), func(i int) bool { return x(row[i].column) > box.Max.X })]
		for k := range row {
			r := row[layout.inDrawingOrder(k, len(row))]
			from, to := between(len(r.slots), func(i int) float64 { return x(r.column + i) }, box.Min.X, box.Max.X)
			for n := range to - from {
				i := from + layout.inDrawingOrder(n, to-from)
				if r.slots[i] != 0 && !visit(cell{r.column + i, r.row, r.slots[i]}) {
					return
				}
			}
		}
	}
}

// inDrawingOrder returns which of count things in a row, from the left, is the i-th to be drawn.
func (l *layout) inDrawingOrder(i, count int) int {
	if l.leftward {
		return count - 1 - i
	}
	return i
}

// between returns the indices below count whose key, which never falls, is from low to high.
func between(count int, key func(int) float64, low, high float64) (first, end int) {
	first = sort.Search(count, func(i int) bool { return key(i) >= low })
	return first, max(first, sort.Search(count, func(i int) bool { return key(i) > high }))
}

// splitRow takes the first or the last row off runs.
func splitRow(runs []run, last bool) (row, rest []run) {
	if last {
		cut := sort.Search(len(runs), func(i int) bool { return runs[i].row == runs[len(runs)-1].row })
		return runs[cut:], runs[:cut]
	}
	cut := sort.Search(len(runs), func(i int) bool { return runs[i].row > runs[0].row })
	return runs[:cut], runs[cut:]
}
