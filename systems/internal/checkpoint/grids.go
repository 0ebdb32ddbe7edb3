package checkpoint

// Copies of tile grids. A grid logs its latest changes, so only those cells are copied, in either direction.

import (
	"maps"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

type gridCopies struct {
	of    map[*components.TileGrid]*gridCopy
	saves uint64
	cells []components.Cell // kept only to be used again, like data
	data  []byte
}

type gridCopy struct {
	grid     components.TileGrid
	revision uint64 // of the original, when the two were last the same
	save     uint64 // the last that needed it
}

func (g *gridCopies) save(w *bridge.World, values *catalog.Copy) {
	g.saves++
	for grid := range values.Grids {
		g.saveGrid(grid)
	}
	for o := range w.TileMaps { // the engine may have a grid that the game has just replaced
		g.saveGrid(w.Engine().Colliders.Of(o.Collider).Tiles.(bridge.TileSource).Grid)
	}
	maps.DeleteFunc(g.of, func(_ *components.TileGrid, c *gridCopy) bool { return c.save != g.saves })
}

func (g *gridCopies) saveGrid(grid *components.TileGrid) {
	if columns, _ := grid.Size(); columns == 0 {
		return
	}
	c := g.of[grid]
	if c == nil {
		if g.of == nil {
			g.of = map[*components.TileGrid]*gridCopy{}
		}
		c = &gridCopy{}
		g.of[grid] = c
		g.copyAll(&c.grid, grid)
	} else {
		g.copyChanges(&c.grid, grid, grid, c.revision)
	}
	c.revision, c.save = grid.Revision(), g.saves
}

func (g *gridCopies) restore() {
	for grid, c := range g.of {
		g.copyChanges(grid, &c.grid, grid, c.revision)
		c.revision = grid.Revision()
	}
}

// copyChanges makes dst equal to src. One of them is the original, and they were equal at the given revision of that.
func (g *gridCopies) copyChanges(dst, src, original *components.TileGrid, revision uint64) {
	if original.Revision() == revision {
		return
	}
	var known bool
	g.cells, known = original.ChangedSince(revision, g.cells[:0])
	for _, cell := range g.cells {
		known = known && dst.Set(cell, src.At(cell)) == nil
	}
	if !known || dst.Overhang() != src.Overhang() {
		g.copyAll(dst, src)
	}
}

func (g *gridCopies) copyAll(dst, src *components.TileGrid) {
	g.data, _ = src.AppendBinary(g.data[:0]) // only a grid without cells fails
	_ = dst.UnmarshalBinary(g.data)          // which takes all that AppendBinary writes
}
