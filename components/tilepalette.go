package components

// The distinct tiles of a grid, each kept for as long as some cell holds it.

import "github.com/tendon2d/tendon/physics"

// emptyTile is the index of the zero Tile, which is never forgotten.
const emptyTile = 0

// remember gives a new tile an index. The caller then puts it in a cell.
func (g *TileGrid) remember(tile Tile, shape physics.Shape) (index uint16) {
	if last := len(g.free) - 1; last >= 0 {
		index = g.free[last]
		g.free = g.free[:last]
		g.tiles[index], g.shapes[index] = tile, shape
	} else {
		index = uint16(len(g.tiles))
		g.tiles = append(g.tiles, tile)
		g.shapes = append(g.shapes, shape)
		g.uses = append(g.uses, 0)
	}
	g.index[tile] = index
	return index
}

// release notes that one cell fewer holds a tile, and forgets the tile if that was the last.
func (g *TileGrid) release(index uint16) {
	g.uses[index]--
	if index != emptyTile && g.uses[index] == 0 {
		delete(g.index, g.tiles[index])
		g.tiles[index], g.shapes[index] = Tile{}, physics.Shape{}
		g.free = append(g.free, index)
	}
}

// holdsAlone reports whether emptying a cell would make the grid forget a tile.
func (g *TileGrid) holdsAlone(cell Cell) bool {
	index := g.cells[cell.Row*g.columns+cell.Column]
	return index != emptyTile && g.uses[index] == 1
}
