package engine

// The convex pieces of a body.

import "github.com/tendon2d/tendon/physics"

// Tiles is a grid of pieces. Its values must be comparable.
type Tiles interface {
	// Bounds holds every tile, in the body's frame.
	Bounds() physics.Bounds
	// CellSize is the width and height of one cell.
	CellSize() physics.Vec2
	// Pieces appends, in order of ID, those that may overlap a box in the body's
	// frame. A piece with no Material of its own takes the one given.
	Pieces(local physics.Bounds, material physics.Material, dst []Piece) []Piece
}

// Tile names a tile: its cell, and the game's label for it.
type Tile struct{ Column, Row, Label int32 }

// Piece is one convex part of a body.
type Piece struct {
	ID       uint32
	Tile     Tile
	Sensor   bool
	Shape    physics.Shape
	Offset   physics.Vec2 // of Shape's origin, in the body's frame
	Side     physics.Vec2 // as in Def
	Material physics.Material
}

// Pieces appends, in order of ID, those of b that may overlap a box in its own frame.
func (b *Body) Pieces(local physics.Bounds, dst []Piece) []Piece {
	d, first := &b.Def, len(dst)
	if d.Tiles == nil {
		d.Shape.PartsIn(local, func(i int) bool {
			dst = append(dst, b.part(i))
			return true
		})
		return dst
	}
	dst = d.Tiles.Pieces(local, d.Material, dst)
	for i := first; i < len(dst); i++ {
		piece := &dst[i]
		if piece.Sensor = piece.Sensor || d.Sensor; piece.Side == (physics.Vec2{}) {
			piece.Side = d.Side
		}
	}
	return dst
}

func (b *Body) part(i int) Piece {
	d := &b.Def
	return Piece{ID: uint32(i), Sensor: d.Sensor, Shape: d.Shape.Part(i), Side: d.Side, Material: d.Material}
}

// piecesNear appends the pieces of b that may meet a box of the world in this tick.
func (w *World) piecesNear(b *Body, box physics.Bounds, dst []Piece) []Piece {
	if !b.pieced {
		return append(dst, b.part(0))
	}
	box = physics.Bounds{Min: box.Min.Sub(b.travel.Max), Max: box.Max.Sub(b.travel.Min)}
	box = box.Inflate(w.Lengths.Pad + float64(b.whirl*min(b.turned, 2)))
	return b.Pieces(box.ToLocal(b.poseAt(b.origin)), dst)
}
