package components

// The byte form of a tile grid.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/tendon2d/tendon/physics"
)

// longestRun keeps the memory that a byte form asks for in proportion to its length.
const longestRun = 256

// These are added to the Form of a tile whose BreakImpulse follows its shape, and of one with EventsPerCell.
const breakableForm, perCellForm = 0x80, 0x40

type gridHeader struct {
	Columns, Rows           uint32
	Width, Height, Overhang float64
}

type tileHeader struct {
	Form                        TileForm
	HasMaterial, OneWay, Sensor bool
	Kind                        int32
	Material                    physics.Material
	Side                        physics.Vec2
	ShapeLength                 uint32
}

// AppendBinary appends the binary encoding of g to b. The encoding is the same on
// every architecture, and is described in docs/snapshot-format.md.
func (g *TileGrid) AppendBinary(b []byte) ([]byte, error) {
	if g.orEmpty().cells == nil {
		return b, errors.New("components: the tile grid has no cells; make it with NewTileGrid or ParseTileGrid")
	}
	b = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(b, uint32(g.columns)), uint32(g.rows))
	b = appendNumbers(b, g.size.X, g.size.Y, g.overhang)

	// Tiles are numbered as they first appear, whatever the grid held before.
	var few [1024]uint32
	numbers, used := few[:], uint32(0)
	if len(g.tiles) > len(few) {
		numbers = make([]uint32, len(g.tiles))
	}
	for cells := g.cells; len(cells) > 0; {
		index, run := cells[0], 1
		for run < min(len(cells), longestRun) && cells[run] == index {
			run++
		}
		if b, cells = append(b, byte(run-1)), cells[run:]; numbers[index] != 0 {
			b = binary.AppendUvarint(b, uint64(numbers[index]-1))
			continue
		}
		b = g.tiles[index].appendBinary(binary.AppendUvarint(b, uint64(used)))
		used++
		numbers[index] = used
	}
	return b, nil
}

func (t *Tile) appendBinary(b []byte) []byte {
	b = append(b, byte(t.Form))
	if t.BreakImpulse != 0 {
		b[len(b)-1] |= breakableForm
	}
	if t.EventsPerCell {
		b[len(b)-1] |= perCellForm
	}
	for _, flag := range [...]bool{t.HasMaterial, t.OneWay, t.Sensor} {
		if b = append(b, 0); flag {
			b[len(b)-1] = 1
		}
	}
	b = binary.LittleEndian.AppendUint32(b, uint32(t.Kind))
	b = append(appendNumbers(b, t.Material.Friction, t.Material.Restitution, t.Side.X, t.Side.Y), 0, 0, 0, 0)
	start := len(b)
	b, _ = t.Shape.AppendBinary(b) // the zero Shape has no bytes, and Set takes no other invalid one
	binary.LittleEndian.PutUint32(b[start-4:], uint32(len(b)-start))
	if t.BreakImpulse != 0 {
		b = appendNumbers(b, t.BreakImpulse)
	}
	return b
}

func appendNumbers(b []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		b = binary.LittleEndian.AppendUint64(b, math.Float64bits(x+0)) // adding 0 turns -0 into 0
	}
	return b
}

// MarshalBinary returns the binary encoding of g. See [TileGrid.AppendBinary].
func (g *TileGrid) MarshalBinary() ([]byte, error) { return g.AppendBinary(nil) }

// UnmarshalBinary decodes data into g, and increases g's Revision. If it returns
// an error, g is unchanged.
func (g *TileGrid) UnmarshalBinary(data []byte) error {
	if g == nil {
		return errors.New("components: UnmarshalBinary on a nil tile grid")
	}
	cutOff := errors.New("components: tile grid data is cut off")
	var header gridHeader
	size, err := binary.Decode(data, binary.LittleEndian, &header)
	if data = data[size:]; err != nil || uint64(header.Columns)*uint64(header.Rows) > uint64(len(data)/2)*longestRun {
		return cutOff
	}
	read, err := NewTileGrid(int(header.Columns), int(header.Rows), header.Width, header.Height)
	if err != nil {
		return err
	}
	var indices []uint16
	for at := 0; at < len(read.cells); {
		if len(data) < 2 {
			return cutOff
		}
		run := int(data[0]) + 1
		number, size := binary.Uvarint(data[1:])
		if size <= 0 || number > uint64(len(indices)) || run > len(read.cells)-at {
			return fmt.Errorf("components: tile grid data: the run at cell %d is too long or names no tile", at)
		}
		if data = data[1+size:]; number == uint64(len(indices)) {
			var tile Tile
			if data, err = tile.readBinary(data); err != nil {
				return err
			}
			if err := read.Set(Cell{at % read.columns, at / read.columns}, tile); err != nil {
				return err
			}
			indices = append(indices, read.cells[at])
		}
		for end := at + run; at < end; at++ {
			if read.cells[at] == emptyTile { // Set has filled the first cell of a new tile
				read.cells[at] = indices[number]
				read.uses[indices[number]]++
			}
		}
	}
	if len(data) > 0 {
		return fmt.Errorf("components: tile grid data: %d bytes are left over", len(data))
	}
	if !(header.Overhang >= read.overhang && header.Overhang <= 2*physics.MaxSize) {
		return fmt.Errorf("components: tile grid data: an overhang of %g, where its tiles have %g", header.Overhang, read.overhang)
	}
	read.overhang, read.revision = header.Overhang, g.revision+1
	read.changes.since = read.revision
	*g = *read
	return nil
}

func (t *Tile) readBinary(data []byte) (rest []byte, err error) {
	var h tileHeader
	size, err := binary.Decode(data, binary.LittleEndian, &h)
	if data = data[size:]; err != nil || uint64(h.ShapeLength) > uint64(len(data)) {
		return nil, errors.New("components: tile grid data is cut off")
	}
	*t = Tile{Form: h.Form, Material: h.Material, HasMaterial: h.HasMaterial, OneWay: h.OneWay, Side: h.Side, Sensor: h.Sensor, Kind: h.Kind}
	t.Form, t.EventsPerCell = t.Form&^perCellForm, t.Form&perCellForm != 0
	if h.ShapeLength > 0 {
		err = t.Shape.UnmarshalBinary(data[:h.ShapeLength])
	}
	data = data[h.ShapeLength:]
	if err == nil && t.Form&breakableForm != 0 {
		if len(data) < 8 {
			return nil, errors.New("components: tile grid data is cut off")
		}
		t.Form, t.BreakImpulse, data = t.Form&^breakableForm, math.Float64frombits(binary.LittleEndian.Uint64(data)), data[8:]
	}
	return data, err
}
