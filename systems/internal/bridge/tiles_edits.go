package bridge

// Telling the engine of the grids that the game has edited in place, which no column shows.

import (
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// TileEdits are the changes to a grid that the engine has not been told of.
type TileEdits struct {
	All   bool              // any cell may have changed
	Cells []components.Cell // otherwise these have, at most components.MaxTileChanges
}

// seenGrid is how far the engine has followed a tile map's grid.
type seenGrid struct {
	revision uint64
	restored TileEdits // those that were waiting in a snapshot, and that the grid's own log lacks
}

// edits returns what is new in a grid. It reuses the memory of buffer.
func (seen *seenGrid) edits(grid *components.TileGrid, buffer []components.Cell) TileEdits {
	if grid.Revision() != seen.revision { // room for the most at once, so that no later tick allocates
		buffer = slices.Grow(buffer[:0], components.MaxTileChanges)
	}
	cells, known := grid.ChangedSince(seen.revision, append(buffer[:0], seen.restored.Cells...))
	// The limit is on the sum, so that a restored world decides as the saved one does.
	if seen.restored.All || !known || len(cells) > components.MaxTileChanges {
		return TileEdits{All: true, Cells: cells[:0]}
	}
	return TileEdits{Cells: cells}
}

// updateTiles passes on the edits to the grids of one table.
func (s *bodySet) updateTiles(t *bodyTable) {
	for row, entity := range t.entities {
		o, grid := s.world.objectOf(entity), t.tiles.seen[row].TileGrid
		seen, known := s.grids[o.Collider]
		// If the game has put another grid in its place, reading the row deals with that.
		if !known || s.world.engine.Colliders.Of(o.Collider).Tiles != (TileSource{grid}) {
			continue
		}
		edits := seen.edits(grid, s.editedCells)
		s.editedCells = edits.Cells
		if edits.All || len(edits.Cells) > 0 {
			s.grids[o.Collider] = seenGrid{revision: grid.Revision()}
			s.retile(o, grid, edits)
		}
	}
}

func (s *bodySet) retile(o edit.Object, grid *components.TileGrid, edits TileEdits) {
	sim := s.world.engine
	sim.ChangeBounds(o)
	if edits.All {
		sim.Retile(o)
		return
	}
	sim.Remeasure(o)
	// A tile bears on the seams of the tiles that touch it, and those on what is within a margin of them.
	reach := float64(2*grid.Overhang()) + float64(2*sim.Lengths.Margin)
	for _, cell := range edits.Cells {
		sim.RetileNear(o, physics.BoundsFromCenter(grid.Center(cell), grid.CellSize()).Inflate(reach))
	}
}

// TilesEdited reports whether a body is a tile map, and returns the edits to its
// grid that the engine has not been told of. They are good until the next call.
func (s Saved) TilesEdited(o edit.Object) (isTileMap bool, edits TileEdits) {
	source, isTileMap := s.w.engine.Colliders.Of(o.Collider).Tiles.(TileSource)
	if isTileMap {
		seen := s.w.bodies.grids[o.Collider]
		edits = seen.edits(source.Grid, s.w.bodies.editedCells)
		s.w.bodies.editedCells = edits.Cells
	}
	return isTileMap, edits
}

// restoreTileEdits is the reverse of TilesEdited.
func (s *bodySet) restoreTileEdits(o edit.Object, edits TileEdits) {
	if source, ok := s.world.engine.Colliders.Of(o.Collider).Tiles.(TileSource); ok {
		first := len(s.restoredCells)
		s.restoredCells = append(s.restoredCells, edits.Cells...)
		s.grids[o.Collider] = seenGrid{source.Grid.Revision(), TileEdits{edits.All, s.restoredCells[first:]}}
	}
}
