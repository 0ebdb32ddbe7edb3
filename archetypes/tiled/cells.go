package tiled

// Reading and storing the cells of a tile layer.

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// run is a stretch of one row that begins and ends with a tile.
type run struct {
	column, row int
	// slots has, for each cell, the index of its tile in the layer's ids. That of an empty cell is 0.
	slots []uint32
}

func (r run) end() int { return r.column + len(r.slots) }

// longestGap is the most empty cells in a row within a run. More take more memory than a new run does.
const longestGap = 10

// cell is a cell that holds a tile.
type cell struct {
	column, row int
	slot        uint32
}

// cells yields those that hold a tile, by row and then column.
func (l *Layer) cells(yield func(cell) bool) {
	for _, r := range l.runs {
		for i, slot := range r.slots {
			if slot != 0 && !yield(cell{r.column + i, r.row, slot}) {
				return
			}
		}
	}
}

// cellReader holds the state of reading one layer's cells.
type cellReader struct {
	*reader
	layer *Layer
	slots map[uint32]uint32 // by global tile id
	// recent holds some of slots, as a look-up in a map for each of millions of cells is slow.
	recent [256]struct{ id, slot uint32 }
}

func (r *reader) readCells(l *Layer, e *document.Element) {
	data := e.Child("data")
	if data == nil {
		r.refuse(l.place, "the layer has no data")
		return
	}
	l.looks, l.ids = []look{{}}, []uint32{0}
	in := cellReader{reader: r, layer: l, slots: map[uint32]uint32{}}
	chunks := data.All("chunk")
	if len(chunks) == 0 && (!r.infinite || strings.TrimSpace(data.Text) != "") {
		l.extent = in.readBlock(e, data, data)
	}
	for _, chunk := range chunks {
		in.readBlock(chunk, chunk, data)
	}
	slices.SortFunc(l.runs, func(a, b run) int { return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column)) })
	in.mergeOverlaps()
	l.extent = l.extent.Union(l.filled())
}

// filled returns the least rectangle that holds every tile.
func (l *Layer) filled() (all image.Rectangle) {
	for _, r := range l.runs {
		all = all.Union(image.Rect(r.column, r.row, r.end(), r.row+1))
	}
	return all
}

// readBlock reads a whole layer or a chunk, and returns the cells that it covers.
func (r *cellReader) readBlock(box, content, data *document.Element) image.Rectangle {
	left, top := r.integer(box, "x", -source.MaxCoordinate), r.integer(box, "y", -source.MaxCoordinate)
	columns, rows := r.integer(box, "width", 0), r.integer(box, "height", 0)
	at := r.at(content)
	if content != data {
		at.Place += fmt.Sprintf(", chunk at %d, %d", left, top)
	}
	if !r.spend(&r.Cells, int64(columns)*int64(rows), at) {
		return image.Rectangle{}
	}
	ids, err := r.decoder.Decode(content.Text, data.Get("encoding"), data.Get("compression"), columns*rows)
	if err != nil {
		r.refuse(at, "%w", err)
	}
	l, used := r.layer, 0
	first := len(l.runs)
	for row := 0; row*columns < len(ids) && r.err == nil; row++ {
		r.readRow(ids[row*columns:][:columns], left, top+row, content)
	}
	for _, added := range l.runs[first:] {
		used += len(added.slots)
	}
	if 2*used < len(ids) { // a few runs must not keep a large, empty block in memory
		for i := first; i < len(l.runs); i++ {
			l.runs[i].slots = slices.Clone(l.runs[i].slots)
		}
	}
	return image.Rect(left, top, left+columns, top+rows)
}

// readRow turns a row's global tile ids into slots, in place, and adds its runs to the layer.
func (r *cellReader) readRow(ids []uint32, left, row int, content *document.Element) {
	unused := uint32(flagHexagonal)
	if r.result.layout.orientation == hexagonal {
		unused = 0
	}
	start, end := 0, 0
	finishRun := func() {
		if end > start {
			r.layer.runs = append(r.layer.runs, run{left + start, row, ids[start:end:end]})
		}
	}
	for i, id := range ids {
		if id&idBits == 0 {
			ids[i] = 0
			continue
		}
		id &^= unused
		recent := &r.recent[uint8(id+id>>24)]
		if recent.id != id {
			slot, known := r.slots[id]
			if !known {
				slot = uint32(len(r.layer.ids))
				if !r.addLook(id, left+i, row, r.at(content)) {
					return
				}
				r.slots[id], r.layer.ids = slot, append(r.layer.ids, id)
			}
			recent.id, recent.slot = id, slot
		}
		ids[i] = recent.slot
		if end == 0 || i-end > longestGap {
			finishRun()
			start = i
		}
		end = i + 1
	}
	finishRun()
}

// mergeOverlaps joins the runs of chunks that overlap, which they may where only one has a tile.
func (r *cellReader) mergeOverlaps() {
	l := r.layer
	merged := l.runs[:0]
	for _, next := range l.runs {
		if len(merged) == 0 || merged[len(merged)-1].row != next.row || merged[len(merged)-1].end() <= next.column {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		shared := min(last.end()-next.column, len(next.slots))
		for i, slot := range next.slots[:shared] {
			held := &last.slots[next.column+i-last.column]
			if slot != 0 && *held != 0 {
				r.refuse(l.place, "two chunks hold column %d, row %d", next.column+i, next.row)
			}
			*held = max(*held, slot)
		}
		last.slots = append(last.slots, next.slots[shared:]...)
	}
	l.runs = merged
}

// addLook works out how a tile is shown, about the top left corner of its cell.
func (r *cellReader) addLook(id uint32, column, row int, at Error) bool {
	at.Place += fmt.Sprintf(", column %d, row %d", column, row)
	tile, err := r.palette.tile(id)
	if err != nil {
		r.refuse(at, "%w", err)
		return false
	}
	size, layout := tile.size, &r.result.layout
	if tile.set.fitsGrid {
		size = r.result.TileSize
	}
	shown := layout.show(tile, id, size, physics.Vec2{Y: layout.size.Y})
	r.layer.looks = append(r.layer.looks, shown)
	r.layer.reach = r.layer.reach.Union(shown.transform.bounds(tile.size))
	return r.spend(&r.Tiles, 1, at)
}
