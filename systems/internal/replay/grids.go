package replay

// Tile grids in a recording. Each has a number, from 1, which holds until the next snapshot.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// gridsOf returns the grids that a world's entities have, in the order in which a snapshot numbers them.
func gridsOf(w *bridge.World) (grids []*components.TileGrid) {
	listed := map[*components.TileGrid]bool{}
	for _, entity := range w.Entities.Ordered(donburi.NewQuery(filter.Contains(components.TileMap)), nil) {
		grid := bridge.ValueOf(w.Donburi.Entry(entity), components.TileMap).TileGrid
		if columns, _ := grid.Size(); columns > 0 && !listed[grid] {
			listed[grid], grids = true, append(grids, grid)
		}
	}
	return grids
}

type gridWriter struct {
	known map[*components.TileGrid]*knownGrid
	list  []*knownGrid
	cells []components.Cell // kept only to be used again
}

// knownGrid is a grid that the player has too, and how far it has followed that.
type knownGrid struct {
	grid     *components.TileGrid
	number   int
	revision uint64
	overhang float64
}

func (g *gridWriter) numberAll(w *bridge.World) {
	g.known, g.list = map[*components.TileGrid]*knownGrid{}, nil
	for _, grid := range gridsOf(w) {
		g.add(grid)
	}
}

func (g *gridWriter) add(grid *components.TileGrid) *knownGrid {
	k := &knownGrid{grid, len(g.list) + 1, grid.Revision(), grid.Overhang()}
	g.known[grid], g.list = k, append(g.list, k)
	return k
}

// introduceGrid writes a grid that the player does not have yet.
func (e *editWriter) introduceGrid(grid *components.TileGrid) {
	if columns, _ := grid.Size(); columns > 0 && e.grids.known[grid] == nil {
		e.writeWholeGrid(e.grids.add(grid))
	}
}

func (e *editWriter) writeWholeGrid(k *knownGrid) {
	e.data = appendGrid(wire.AppendCount(append(e.data, byte(opGrid)), k.number), k.grid)
}

func appendGrid(dst []byte, grid *components.TileGrid) []byte {
	dst, start := wire.BeginBlock(dst)
	dst, _ = grid.AppendBinary(dst) // only one without cells fails
	wire.EndBlock(dst, start)
	return dst
}

// writeGrids appends the changes to the known grids. The player's own log of changes would differ, as it
// skips the steps between, so the edits that wait for the engine are written too.
func (e *editWriter) writeGrids() {
	changed := false
	for _, k := range e.grids.list {
		if k.grid.Revision() == k.revision {
			continue
		}
		cells, known := k.grid.ChangedSince(k.revision, e.grids.cells[:0])
		if !known || k.grid.Overhang() != k.overhang || !e.writeCells(k, cells) {
			e.writeWholeGrid(k)
		}
		k.revision, k.overhang, e.grids.cells, changed = k.grid.Revision(), k.grid.Overhang(), cells, true
	}
	if changed {
		e.writeTileEdits()
	}
}

// writeCells appends some cells, with their tiles as a grid of one row. It reports false if there can be no such grid.
func (e *editWriter) writeCells(k *knownGrid, cells []components.Cell) bool {
	size := k.grid.CellSize()
	row, err := components.NewTileGrid(len(cells), 1, size.X, size.Y)
	for i := 0; i < len(cells) && err == nil; i++ {
		err = row.Set(components.Cell{Column: i}, k.grid.At(cells[i]))
	}
	if err == nil {
		e.data = appendGrid(appendCells(wire.AppendCount(append(e.data, byte(opCells)), k.number), cells), row)
	}
	return err == nil
}

func (e *editWriter) writeTileEdits() {
	var owners []bridge.Row
	var waiting [][]byte
	for o, edits := range e.world.TileMaps {
		if identity := e.world.Engine().IdentityOf(o); edits.All || len(edits.Cells) > 0 {
			owners = append(owners, bridge.Row{Serial: identity.Serial, Entity: donburi.Entity(identity.Owner), Index: int32(len(waiting))})
			waiting = append(waiting, appendCells([]byte{byte(wire.Bit(edits.All))}, edits.Cells))
		}
	}
	bridge.SortByCreation(owners) // so that the same run gives the same bytes
	e.data = wire.AppendCount(append(e.data, byte(opTileEdits)), len(owners))
	for _, owner := range owners {
		e.data = append(appendEntity(e.data, owner.Entity), waiting[owner.Index]...)
	}
}

func appendCells(dst []byte, cells []components.Cell) []byte {
	dst = wire.AppendCount(dst, len(cells))
	for _, cell := range cells {
		dst = wire.AppendCount(wire.AppendCount(dst, cell.Column), cell.Row)
	}
	return dst
}

func readCells(r *wire.Reader) (cells []components.Cell) {
	for range r.Index(components.MaxTileChanges + 1) {
		cells = append(cells, components.Cell{Column: r.Index(components.MaxTileCells), Row: r.Index(components.MaxTileCells)})
	}
	return cells
}

// readGrid reads a whole grid, into the one that has its number or as the next new one.
func (e *editReader) readGrid(r *wire.Reader) {
	number := r.Index(len(e.grids) + 2)
	if number > len(e.grids) {
		e.grids = append(e.grids, new(components.TileGrid))
	}
	if number == 0 {
		r.Fail("a tile grid has the number 0")
	} else if err := e.grids[number-1].UnmarshalBinary(r.Block()); err != nil {
		r.Fail("%w", err)
	}
}

func (e *editReader) readGridNumber(r *wire.Reader) *components.TileGrid {
	if number := r.Index(len(e.grids) + 1); number > 0 {
		return e.grids[number-1]
	}
	return nil
}

func (e *editReader) readChangedCells(r *wire.Reader) {
	grid, cells := e.readGridNumber(r), readCells(r)
	var row components.TileGrid
	err := row.UnmarshalBinary(r.Block())
	for i := 0; i < len(cells) && err == nil; i++ {
		err = grid.Set(cells[i], row.At(components.Cell{Column: i}))
	}
	if err != nil {
		r.Fail("%w", err)
	}
}

// readTileEdits replaces the waiting edits of every tile map.
func (e *editReader) readTileEdits(r *wire.Reader) {
	waiting := map[donburi.Entity]bridge.TileEdits{}
	for range r.Count(7) {
		entity := e.readEntity(r)
		waiting[entity] = bridge.TileEdits{All: r.Bool(), Cells: readCells(r)}
	}
	e.world.SetTileEdits(waiting)
}
