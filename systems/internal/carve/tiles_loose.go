package carve

// Finding the pieces that a cut parts from a tile map. The tiles round the cut are
// united and cut as one shape, in a window that grows until it is plain what is loose.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// The window reaches this many cells beyond the cut at most, and has no more cells than this. What is larger stays in the map.
const mostWindowMargin, mostWindowCells = 32, 1 << 14

// loosePieces returns what is to leave the map beside the cut itself: crumbs and, if the game wants them to fall, larger pieces.
func (e *tileEdit) loosePieces(cut physics.Shape) (loose []physics.Shape) {
	size, box := e.grid.CellSize(), cut.Bounds(physics.Pose{})
	for margin := 1.0; margin <= mostWindowMargin; margin *= 2 {
		reach := size.Scale(margin)
		window := physics.Bounds{Min: box.Min.Sub(reach), Max: box.Max.Add(reach)}
		if extent := window.Size(); extent.X/size.X*extent.Y/size.Y > mostWindowCells {
			break
		}
		var certain bool
		loose, certain = e.looseWithin(window, cut)
		if certain || !e.debris.Fall {
			break
		}
	}
	return slices.DeleteFunc(loose, func(piece physics.Shape) bool { return !e.debris.Fall && piece.Area() >= e.debris.MinArea })
}

// looseWithin returns the loose pieces that lie inside a window, and whether a larger window would show no others.
func (e *tileEdit) looseWithin(window physics.Bounds, cut physics.Shape) (loose []physics.Shape, certain bool) {
	var tiles []physics.Shape
	for cell := range cellsIn(e.grid, window) {
		if tile, shape := e.grid.At(cell), e.grid.ShapeAt(cell); admitsTile(e.filter, tile) && !tile.Sensor && shape.Area() > 0 {
			center := e.grid.Center(cell)
			tiles = append(tiles, shape.Offset(center.X, center.Y))
		}
	}
	regions, _ := physics.Union(tiles...) // if they are too complex, nothing comes loose
	certain = true
	for _, region := range regions {
		if !overlaps(region, cut) {
			continue
		}
		pieces, _ := physics.Subtract(region, cut)
		for i, piece := range pieces {
			// The largest piece stays, as it does of any terrain. One that leaves the window may be the largest.
			switch enclosed := window.ContainsBounds(piece.Bounds(physics.Pose{}).Inflate(physics.MinSize)); {
			case enclosed && (i > 0 || piece.Area() < e.debris.MinArea):
				loose = append(loose, piece)
			case !enclosed && i > 0:
				certain = false
			}
		}
	}
	return loose, certain
}
