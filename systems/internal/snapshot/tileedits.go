package snapshot

// The stored form of the edits to a tile map that wait for the next tick.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// The first byte says which cells have changed.
const (
	noCells = iota
	allCells
	listedCells // a count follows, and then the column and row of each
)

func appendTileEdits(dst []byte, edits bridge.TileEdits) []byte {
	switch {
	case edits.All:
		return append(dst, allCells)
	case len(edits.Cells) == 0:
		return append(dst, noCells)
	}
	dst = wire.AppendCount(append(dst, listedCells), len(edits.Cells))
	for _, cell := range edits.Cells {
		dst = wire.AppendCount(wire.AppendCount(dst, cell.Column), cell.Row)
	}
	return dst
}

// readTileEdits appends to a list, and uses again the memory of the item that was last in that place.
func readTileEdits(r *wire.Reader, list []bridge.TileEdits) []bridge.TileEdits {
	var edits bridge.TileEdits
	if len(list) < cap(list) {
		edits.Cells = list[:cap(list)][len(list)].Cells[:0]
	}
	switch form := r.Byte(); form {
	case noCells:
	case allCells:
		edits.All = true
	case listedCells:
		for range r.Index(components.MaxTileChanges + 1) {
			edits.Cells = append(edits.Cells, components.Cell{Column: r.Index(components.MaxTileCells), Row: r.Index(components.MaxTileCells)})
		}
	default:
		r.Fail("a tile map's edits have the unknown form %d", form)
	}
	return append(list, edits)
}
