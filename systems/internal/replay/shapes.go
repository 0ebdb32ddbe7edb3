package replay

// Recording only the parts that a cut has changed in a large shape, so that a crater does not cost the whole terrain.
//
// A changed shape is written as a new shape with no bytes. Then come the place of its earlier
// version, which it takes over, the indices of the parts that have gone, and the new parts with their indices.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// appendChangedShape appends a shape as a change to the last one that was written for the same entity, if that is shorter.
func (e *editWriter) appendChangedShape(dst []byte, shape physics.Shape) (_ []byte, written bool) {
	if shape.NumParts() == 1 {
		return dst, false
	}
	before := e.lastShapes[e.owner]
	e.lastShapes[e.owner] = shape
	place, known := e.shapes[before]
	if !known {
		return dst, false
	}
	removed, added := physics.ChangedParts(before, shape)
	if len(removed)+len(added) > shape.NumParts()/2 {
		return dst, false
	}
	delete(e.shapes, before)
	e.shapes[shape] = place
	dst, start := wire.BeginBlock(append(dst, newShape))
	wire.EndBlock(dst, start)
	dst = wire.AppendCount(wire.AppendCount(dst, place), len(removed))
	for _, index := range removed {
		dst = wire.AppendCount(dst, index)
	}
	dst = wire.AppendCount(dst, len(added))
	for _, index := range added {
		dst = appendShapeBytes(wire.AppendCount(dst, index), shape.Part(index))
	}
	return dst, true
}

func appendShapeBytes(dst []byte, shape physics.Shape) []byte {
	dst, start := wire.BeginBlock(dst)
	dst, _ = shape.AppendBinary(dst) // it is valid
	wire.EndBlock(dst, start)
	return dst
}

// readChangedShape reads what follows the empty bytes.
func (e *editReader) readChangedShape(r *wire.Reader) (shape physics.Shape) {
	place := r.Index(len(e.shapes))
	if r.Err() != nil {
		return shape
	}
	before := e.shapes[place]
	gone := make([]bool, before.NumParts())
	for range r.Count(1) {
		if index := r.Index(len(gone)); r.Err() == nil {
			gone[index] = true
		}
	}
	data, count, next := []byte{0}, 0, 0
	keepUntil := func(total int) {
		for ; next < len(gone) && count < total; next++ {
			if !gone[next] {
				data, _ = before.Part(next).AppendBinary(data)
				count++
			}
		}
	}
	for range r.Count(2) {
		keepUntil(r.Index(physics.MaxCutParts))
		data = append(data, r.Block()...)
		count++
	}
	keepUntil(physics.MaxCutParts)
	if count <= physics.MaxParts { // only a larger shape starts with a zero
		data = data[1:]
	}
	if err := shape.UnmarshalBinary(data); err != nil {
		r.Fail("%w", err)
	}
	e.shapes[place] = shape
	return shape
}
