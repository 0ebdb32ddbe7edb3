package debugdraw

// Tile maps, at a cost that depends on the view and not on the map's size.

import (
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// leastCell is the size in pixels below which cells are too small to draw one
// by one. One cell then stands for a block of them of about this size.
const leastCell = 4

func (r *Renderer) tileMap(grid *components.TileGrid, pose physics.Pose, s style) {
	columns, rows := grid.Size()
	size := grid.CellSize()
	extent := physics.Bounds{Max: physics.Vec2{X: float64(size.X * float64(columns)), Y: float64(size.Y * float64(rows))}}
	view := r.view.ToLocal(pose).Inflate(grid.Overhang())
	if columns == 0 || !view.Overlaps(extent) {
		return
	}
	if r.shows(Bounds) {
		r.box(extent.ToWorld(pose), 0, boundsInk)
	}
	if !r.shows(Shapes) {
		return
	}
	first, _ := grid.CellAt(view.Min)
	last, _ := grid.CellAt(view.Max)
	across, down := r.stride(size.X, columns), r.stride(size.Y, rows)
	// Starting on a multiple of the stride keeps the blocks still as the camera pans.
	for row := first.Row / down * down; row <= last.Row; row += down {
		for column := first.Column / across * across; column <= last.Column; column += across {
			cell := components.Cell{Column: column, Row: row}
			shape := grid.ShapeAt(cell)
			if shape == (physics.Shape{}) {
				continue
			}
			tileStyle := s.ofTile(grid.At(cell))
			if across == 1 && down == 1 {
				r.shape(shape, physics.Pose{Position: pose.ToWorld(grid.Center(cell)), Rotation: pose.Rotation}, tileStyle)
				continue
			}
			end := components.Cell{Column: min(column+across, columns), Row: min(row+down, rows)}
			block := corners(physics.Bounds{Min: grid.Center(cell), Max: grid.Center(end)}.Offset(size.Scale(-0.5)))
			for i, corner := range block {
				block[i] = r.Camera.ToScreen(pose.ToWorld(corner))
			}
			r.mesh.polygon(block[:], tileStyle.ink, 0)
		}
	}
}

// stride returns how many of count cells, each of the given size, make a block.
func (r *Renderer) stride(size float64, count int) int {
	return int(max(1, min(math.Ceil(leastCell/(size*r.Camera.zoom())), float64(count))))
}

func (s style) ofTile(tile components.Tile) style {
	s.spoke = false
	if tile.Sensor {
		s.ink = sensorInk
	}
	if tile.OneWay {
		s.oneSided = false
		s.solidSide = solidSide(tile.Side)
	}
	return s
}
