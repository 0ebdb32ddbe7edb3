package snapshot

// The list of shapes, in which each distinct shape is written once.

import (
	"bytes"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// shapeList is the shapes of the snapshot at hand.
type shapeList struct {
	shapes     []physics.Shape
	shapeIndex map[physics.Shape]int
	lastShape  int // the next is likely to be this one or the one after it

	// The list that was last written, which the next is likely to repeat.
	priorShapes []physics.Shape
	priorData   []byte
}

// A shape's number is one of these, or its place in the list plus firstShape.
const (
	zeroShape = iota
	invalidShape
	firstShape
)

func (s *shapeList) forgetShapes() {
	clear(s.shapeIndex)
	s.shapes = bridge.Resize(s.shapes, 0)
	s.lastShape = 0
}

// AppendShape appends a shape's number, and lists the shape if it is new.
func (s *shapeList) AppendShape(dst []byte, shape physics.Shape) []byte {
	switch {
	case s.lastShape < len(s.shapes) && s.shapes[s.lastShape] == shape:
	case s.lastShape+1 < len(s.shapes) && s.shapes[s.lastShape+1] == shape:
		s.lastShape++
	case shape == physics.Shape{}:
		return append(dst, zeroShape)
	case shape.Err() != nil:
		return append(dst, invalidShape)
	default:
		var known bool
		s.lastShape, known = s.shapeIndex[shape]
		if !known {
			if s.shapeIndex == nil {
				s.shapeIndex = map[physics.Shape]int{}
			}
			s.lastShape, s.shapeIndex[shape] = len(s.shapes), len(s.shapes)
			s.shapes = append(s.shapes, shape)
		}
	}
	return wire.AppendCount(dst, firstShape+s.lastShape)
}

// ReadShape reads what AppendShape wrote.
func (s *shapeList) ReadShape(r *wire.Reader) physics.Shape {
	switch number := r.Index(firstShape + len(s.shapes)); number {
	case zeroShape:
		return physics.Shape{}
	case invalidShape:
		return physics.Circle(-1)
	default:
		return s.shapes[number-firstShape]
	}
}

func (s *shapeList) appendShapes(dst []byte) []byte {
	if len(s.priorData) == 0 || !slices.Equal(s.shapes, s.priorShapes) {
		data := wire.AppendCount(s.priorData[:0], len(s.shapes))
		for _, shape := range s.shapes {
			var start int
			data, start = wire.BeginBlock(data)
			data, _ = shape.AppendBinary(data) // only valid ones are listed
			wire.EndBlock(data, start)
		}
		s.priorShapes = append(bridge.Resize(s.priorShapes, 0), s.shapes...)
		s.priorData = data
	}
	return append(dst, s.priorData...)
}

func (s *shapeList) readShapes(r *wire.Reader, section []byte) {
	if len(section) > 0 && bytes.Equal(section, s.priorData) {
		s.shapes = append(s.shapes, s.priorShapes...)
		r.Bytes(len(section))
		return
	}
	for range r.Count(4) {
		var shape physics.Shape
		if err := shape.UnmarshalBinary(r.Block()); err != nil {
			r.Fail("%w", err)
			return
		}
		s.shapes = append(s.shapes, shape)
	}
}
