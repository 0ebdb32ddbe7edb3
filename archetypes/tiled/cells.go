package tiled

// Reading and storing the cells of a tile layer.

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sort"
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

// longestGap is the most empty cells in a row within a run. It keeps the runs of a speckled layer few.
const longestGap = 256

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
		whole := in.block(e, data, data)
		l.extent = whole.cells
		in.readBand([]block{whole}, data)
	}
	var band []block
	for _, chunk := range chunks {
		next := in.block(chunk, chunk, data)
		if len(band) > 0 && !next.follows(band[len(band)-1]) {
			in.readBand(band, data)
			band = band[:0]
		}
		band = append(band, next)
	}
	in.readBand(band, data)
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

// block is the data of a whole layer or of a chunk.
type block struct {
	cells   image.Rectangle
	content *document.Element
}

func (b block) follows(left block) bool {
	return b.cells.Min == image.Pt(left.cells.Max.X, left.cells.Min.Y) && b.cells.Dy() == left.cells.Dy()
}

func (r *cellReader) block(box, content, data *document.Element) block {
	corner := image.Pt(r.integer(box, "x", -source.MaxCoordinate), r.integer(box, "y", -source.MaxCoordinate))
	size := image.Pt(r.integer(box, "width", 0), r.integer(box, "height", 0))
	b := block{image.Rectangle{Min: corner, Max: corner.Add(size)}, content}
	if err := r.Cells.Spend(int64(size.X) * int64(size.Y)); err != nil {
		r.refuse(r.placeOfBlock(b, data), "%w", err)
	}
	return b
}

func (r *cellReader) placeOfBlock(b block, data *document.Element) Error {
	at := r.at(b.content)
	if b.content != data {
		at.Place += fmt.Sprintf(", chunk at %d, %d", b.cells.Min.X, b.cells.Min.Y)
	}
	return at
}

// decode returns a block's global tile ids, in room if that is large enough.
func (r *cellReader) decode(room []uint32, b block, data *document.Element) []uint32 {
	ids, err := r.decoder.Decode(room, b.content.Text, data.Get("encoding"), data.Get("compression"), b.cells.Dx()*b.cells.Dy())
	if err != nil {
		r.refuse(r.placeOfBlock(b, data), "%w", err)
	}
	return ids
}

// readBand reads blocks that lie side by side as one, so that their rows make long runs.
func (r *cellReader) readBand(band []block, data *document.Element) {
	if len(band) == 0 || r.err != nil {
		return
	}
	corner := band[0].cells.Min
	columns := band[len(band)-1].cells.Max.X - corner.X
	var ids []uint32
	if len(band) == 1 {
		ids = r.decode(nil, band[0], data)
	} else {
		ids = make([]uint32, columns*band[0].cells.Dy())
		var chunk []uint32
		for _, b := range band {
			chunk = r.decode(chunk, b, data)
			for row, width := 0, b.cells.Dx(); row*width < len(chunk); row++ {
				copy(ids[row*columns+b.cells.Min.X-corner.X:], chunk[row*width:][:width])
			}
		}
	}
	l, used := r.layer, 0
	first := len(l.runs)
	for row := 0; row*columns < len(ids) && r.err == nil; row++ {
		r.readRow(ids[row*columns:][:columns], corner.Y+row, band)
	}
	for _, added := range l.runs[first:] {
		used += len(added.slots)
	}
	if 2*used < len(ids) { // a few runs must not keep a large, empty block in memory
		for i := first; i < len(l.runs); i++ {
			l.runs[i].slots = slices.Clone(l.runs[i].slots)
		}
	}
}

// readRow turns a row's global tile ids into slots, in place, and adds its runs to the layer.
func (r *cellReader) readRow(ids []uint32, row int, band []block) {
	left := band[0].cells.Min.X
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
				holder := band[sort.Search(len(band), func(b int) bool { return band[b].cells.Max.X > left+i })]
				if !r.addLook(id, left+i, row, r.at(holder.content)) {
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
