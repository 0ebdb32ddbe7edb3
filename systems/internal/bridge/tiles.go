package bridge

// Presenting a tile grid to the engine as convex children.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// The engine finds a child's cell from its number.
var _ [collider.MaxTileChildren]int = [components.MaxTileParts]int{}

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

// Children appends the convex children that may overlap a box in the frame of the map.
// Tiles without a material of their own take the one given.
func (s TileSource) Children(local physics.Bounds, material physics.Material, dst []collider.Child) []collider.Child {
	grid := s.Grid
	columns, _ := grid.Size()
	for cell := range grid.CellsIn(local) {
		shape := grid.ShapeAt(cell)
		if shape == (physics.Shape{}) {
			continue
		}
		tile, center := grid.At(cell), grid.Center(cell)
		shape.PartsIn(local.Offset(center.Neg()), func(part int) bool {
			dst = append(dst, collider.Child{}) // and filled in place, which is quicker than a copy
			child := &dst[len(dst)-1]
			child.Number = uint32((cell.Row*columns+cell.Column)*components.MaxTileParts + part)
			child.Shape, child.Offset = shape.Part(part), center
			child.Tile = event.Tile{Column: int32(cell.Column), Row: int32(cell.Row), Kind: tile.Kind, PerCell: tile.EventsPerCell}
			child.Sensor, child.Material, child.Strength = tile.Sensor, material, tile.BreakImpulse
			if tile.HasMaterial {
				child.Material = tile.Material
			}
			if tile.OneWay {
				child.Side = solidSide(tile.Side)
			}
			return true
		})
	}
	return dst
}

func cellOf(tile event.Tile) components.Cell {
	return components.Cell{Column: int(tile.Column), Row: int(tile.Row)}
}
