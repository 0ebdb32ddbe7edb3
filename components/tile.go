package components

// What one cell of a tile map holds.

import (
	"errors"
	"fmt"
	"math"

	"github.com/tendon2d/tendon/physics"
)

// TileForm is a built-in tile shape that scales to fit any cell size.
type TileForm uint8

// The built-in tile shapes, as seen on a screen whose y axis points down.
const (
	TileEmpty            TileForm = iota // nothing, unless the tile has a Shape
	TileSolid                            // the whole cell
	TileSlopeUp                          // ◢ a floor that rises toward +x
	TileSlopeDown                        // ◣ a floor that falls toward +x
	TileCeilingSlopeUp                   // ◤ a ceiling that rises toward +x
	TileCeilingSlopeDown                 // ◥ a ceiling that falls toward +x
	TileLowerHalf                        // ▄
	TileUpperHalf                        // ▀
)

// MaxTileParts is the largest number of convex parts in a tile's Shape.
const MaxTileParts = 64

// Tile is the content of one cell of a tile map. The zero value is an empty cell.
type Tile struct {
	Form TileForm
	// Shape, if set, is used in place of Form. Its origin is the cell's centre, and it
	// may extend beyond the cell.
	Shape physics.Shape

	// Material overrides the tile map's Material if HasMaterial is set.
	Material    physics.Material
	HasMaterial bool

	// OneWay makes the tile solid only from the direction of Side. A zero Side means
	// from above (-y).
	OneWay bool
	Side   physics.Vec2

	// Sensor makes the tile report what enters it, without blocking anything.
	Sensor bool
	// Kind is a label that you choose, for example to mark spikes or ice. A body gets
	// separate begin and end events for each kind of tile that it touches.
	Kind int32

	// BreakImpulse, unless it is 0, makes the tile break as if its map had a [Breakable] with this Impulse.
	BreakImpulse float64
	// EventsPerCell gives each cell with this tile its own begin and end events, as a coin needs.
	// Otherwise all the tiles of one Kind count as one, as water should.
	EventsPerCell bool
}

// solid returns t's shape about the centre of a cell of the given size; the zero Shape if it is empty.
func (t Tile) solid(size physics.Vec2) (physics.Shape, error) {
	m := t.Material
	switch {
	case !(m.Friction >= 0 && m.Friction <= 1e6 && m.Restitution >= 0 && m.Restitution <= 1):
		return physics.Shape{}, fmt.Errorf("its Material is %+v; Friction must be 0 to 1e6 and Restitution 0 to 1", m)
	case !(math.Abs(t.Side.X)+math.Abs(t.Side.Y) <= math.MaxFloat64):
		return physics.Shape{}, fmt.Errorf("its Side is %v", t.Side)
	case !(t.BreakImpulse >= 0):
		return physics.Shape{}, fmt.Errorf("its BreakImpulse is %v; it must be 0 or more", t.BreakImpulse)
	case t.Shape.NumParts() > MaxTileParts:
		return physics.Shape{}, fmt.Errorf("its Shape has %d parts, and the limit is %d", t.Shape.NumParts(), MaxTileParts)
	case t.Form >= perCellForm:
		return physics.Shape{}, fmt.Errorf("its Form, %d, is unknown", t.Form)
	case t.Shape != physics.Shape{}:
		return t.Shape, t.Shape.Err()
	}
	x, y := size.X/2, size.Y/2
	topLeft, topRight := physics.Vec2{X: -x, Y: -y}, physics.Vec2{X: x, Y: -y}
	bottomLeft, bottomRight := physics.Vec2{X: -x, Y: y}, physics.Vec2{X: x, Y: y}
	switch t.Form {
	case TileEmpty:
		if t != (Tile{}) {
			return physics.Shape{}, errors.New("it has settings but no Form or Shape")
		}
		return physics.Shape{}, nil
	case TileSolid:
		return physics.Box(size.X, size.Y), nil
	case TileSlopeUp:
		return physics.Polygon(bottomLeft, topRight, bottomRight)
	case TileSlopeDown:
		return physics.Polygon(topLeft, bottomRight, bottomLeft)
	case TileCeilingSlopeUp:
		return physics.Polygon(topLeft, topRight, bottomLeft)
	case TileCeilingSlopeDown:
		return physics.Polygon(topLeft, topRight, bottomRight)
	case TileLowerHalf:
		return physics.Box(size.X, y).Offset(0, y/2), nil
	case TileUpperHalf:
		return physics.Box(size.X, y).Offset(0, -y/2), nil
	}
	return physics.Shape{}, fmt.Errorf("its Form, %d, is unknown", t.Form)
}
