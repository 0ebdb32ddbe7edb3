package physics

// The byte form of a shape.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// AppendBinary appends the binary encoding of s to b. The encoding is the same on
// every architecture. Each part is stored as its number of vertices in one byte,
// followed by its radius and each vertex's x and y as little-endian float64
// values. A shape of more than [MaxParts] parts starts with a zero byte.
func (s Shape) AppendBinary(b []byte) ([]byte, error) {
	if s.NumParts() > MaxParts {
		b = append(b, 0)
	}
	for i := range s.NumParts() {
		part := s.Part(i).g
		b = appendPart(b, part.radius, part.vertices)
	}
	return b, s.Err()
}

// MarshalBinary returns the binary encoding of s. See [Shape.AppendBinary].
func (s Shape) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// UnmarshalBinary decodes data into s. If it returns an error, s is unchanged.
func (s *Shape) UnmarshalBinary(data []byte) error {
	if known, ok := interned(data); ok {
		*s = known
		return nil
	}
	if len(data) == 0 {
		return errors.New("physics: shape data is empty")
	}
	most := MaxParts
	if data[0] == 0 && len(data) > MaxParts {
		most, data = MaxCutParts, data[1:]
	}
	var parts []Shape
	for len(data) > 0 {
		count := int(data[0])
		size := 9 + 16*count
		switch {
		case count == 0 || count > MaxVertices:
			return fmt.Errorf("physics: shape data: a part has %d vertices, not 1 to %d", count, MaxVertices)
		case len(data) < size:
			return errors.New("physics: shape data is cut off")
		case len(parts) == most:
			return fmt.Errorf("physics: shape data has more than %d parts", most)
		}
		number := func(i int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data[1+8*i:])) }
		vertices := make([]Vec2, count)
		for i := range vertices {
			vertices[i] = Vec2{number(1 + 2*i), number(2 + 2*i)}
		}
		parts = append(parts, convex(number(0), vertices...))
		data = data[size:]
	}
	whole := join(parts)
	if whole.Err() == nil {
		*s = whole
	}
	return whole.Err()
}

func appendPart(b []byte, radius float64, vertices []Vec2) []byte {
	b = appendNumber(append(b, byte(len(vertices))), radius)
	for _, v := range vertices {
		b = appendNumber(appendNumber(b, v.X), v.Y)
	}
	return b
}

func appendNumber(b []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(x+0)) // adding 0 turns -0 into 0
}
