package bridge

// Presenting a tile grid to the engine as convex pieces.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// TileSource is a tile grid as the engine reads it.
type TileSource struct{ Grid *components.TileGrid }

// Bounds returns a box round every tile, in the frame of the map.
func (s TileSource) Bounds() physics.Bounds {
	columns, rows := s.Grid.Size()
	size := s.Grid.CellSize()
	return physics.Bounds{Max: physics.Vec2{X: float64(float64(columns) * size.X), Y: float64(float64(rows) * size.Y)}}.Inflate(s.Grid.Overhang())
}

// CellSize returns the size of one cell.
func (s TileSource) CellSize() physics.Vec2 { return s.Grid.CellSize() }

// Pieces appends the convex pieces that may overlap a box in the frame of the map.
// Tiles without a material of their own take the one given.
func (s TileSource) Pieces(local physics.Bounds, material physics.Material, dst []engine.Piece) []engine.Piece {
	grid := s.Grid
	columns, _ := grid.Size()
	search := local.Inflate(grid.Overhang())
	first, _ := grid.CellAt(search.Min)
	last, _ := grid.CellAt(search.Max)
	for row := first.Row; row <= last.Row; row++ {
		for column := first.Column; column <= last.Column; column++ {
			cell := components.Cell{Column: column, Row: row}
			shape := grid.ShapeAt(cell)
			if shape == (physics.Shape{}) {
				continue
			}
			tile := grid.At(cell)
			piece := engine.Piece{
				Tile:   engine.Tile{Column: int32(column), Row: int32(row), Label: tile.Kind},
				Sensor: tile.Sensor, Offset: grid.Center(cell), Material: material,
			}
			if tile.HasMaterial {
				piece.Material = tile.Material
			}
			if tile.OneWay {
				piece.Side = solidSide(tile.Side)
			}
			shape.PartsIn(local.Offset(piece.Offset.Neg()), func(part int) bool {
				piece.ID = uint32((row*columns+column)*components.MaxTileParts + part)
				piece.Shape = shape.Part(part)
				dst = append(dst, piece)
				return true
			})
		}
	}
	return dst
}

func cellOf(tile engine.Tile) components.Cell {
	return components.Cell{Column: int(tile.Column), Row: int(tile.Row)}
}
