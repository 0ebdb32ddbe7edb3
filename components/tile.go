package components

// What one cell of a tile map holds.

import (
	"errors"
	"fmt"
	"math"

	"github.com/tendon2d/tendon/physics"
)

// TileForm is a ready-made tile shape that fits any size of cell.
type TileForm uint8

// The forms, as seen on a screen whose y points down.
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

// MaxTileParts is the most convex parts that a tile's Shape may have.
const MaxTileParts = 64

// Tile is what a cell holds. The zero value is empty.
type Tile struct {
	Form TileForm
	// Shape, if set, replaces Form. Its origin is the cell's centre, and it may overhang.
	Shape physics.Shape

	// Material replaces the map's own if HasMaterial is set.
	Material    physics.Material
	HasMaterial bool

	// OneWay makes the tile solid only from Side, whose zero value is above (-y).
	OneWay bool
	Side   physics.Vec2

	// Sensor makes the tile report what enters it, and stop nothing.
	Sensor bool
	// Kind is the game's own label: spikes, ice, a block to bump. Each kind that a
	// body touches has its own begin and end events.
	Kind int32
}

// solid returns t's shape about the centre of a cell of the given size; the zero Shape if it is empty.
func (t Tile) solid(size physics.Vec2) (physics.Shape, error) {
	m := t.Material
	switch {
	case !(m.Friction >= 0 && m.Friction <= 1e6 && m.Restitution >= 0 && m.Restitution <= 1):
		return physics.Shape{}, fmt.Errorf("its Material is %+v; Friction must be 0 to 1e6 and Restitution 0 to 1", m)
	case !(math.Abs(t.Side.X)+math.Abs(t.Side.Y) <= math.MaxFloat64):
		return physics.Shape{}, fmt.Errorf("its Side is %v", t.Side)
	case t.Shape.NumParts() > MaxTileParts:
		return physics.Shape{}, fmt.Errorf("its Shape has %d parts, and the limit is %d", t.Shape.NumParts(), MaxTileParts)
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
