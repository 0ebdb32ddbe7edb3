package snapshot

// Finding the first field in which two values differ.

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// compareWith compares two values that have a codec. One with its own encoding is compared as a whole, by its bytes.
func (p *pair) compareWith(codec *wire.Codec, values [2]reflect.Value) *Difference {
	if !codec.Opaque() {
		return p.compareValues("", values)
	}
	a, b := codec.Append(nil, addressOf(values[0]), p[0].store), codec.Append(nil, addressOf(values[1]), p[1].store)
	return differenceIf(!bytes.Equal(a, b), "", values[0], values[1])
}

// compareValues compares two addressable values of one type, which are at this path in their components.
func (p *pair) compareValues(path string, values [2]reflect.Value) *Difference {
	t := values[0].Type()
	a, b := reflect.NewAt(t, addressOf(values[0])).Elem(), reflect.NewAt(t, addressOf(values[1])).Elem() // unexported fields can be read so
	if kind := slices.Index(catalog.ReferenceTypes(), t); kind >= 0 {
		return p.compareReferences(path, kind, addressOf(a), addressOf(b))
	}
	if codec := wire.OwnCodec(t, catalog.ReferenceTypes()); codec != nil {
		d := p.compareWith(codec, [2]reflect.Value{a, b})
		if d != nil {
			d.Field = path
		}
		return d
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if d := p.compareValues(joinPath(path, t.Field(i).Name), [2]reflect.Value{a.Field(i), b.Field(i)}); d != nil {
				return d
			}
		}
		return nil
	case reflect.Array, reflect.Slice:
		for i := range min(a.Len(), b.Len()) {
			if d := p.compareValues(fmt.Sprintf("%s[%d]", path, i), [2]reflect.Value{a.Index(i), b.Index(i)}); d != nil {
				return d
			}
		}
		return differenceIf(a.Len() != b.Len(), "len("+path+")", a.Len(), b.Len())
	case reflect.Float32, reflect.Float64:
		return differenceIf(math.Float64bits(a.Float()) != math.Float64bits(b.Float()), path, a, b)
	}
	return differenceIf(!a.Equal(b), path, a, b)
}

func addressOf(v reflect.Value) unsafe.Pointer { return v.Addr().UnsafePointer() }

func joinPath(path, field string) string {
	if path == "" {
		return field
	}
	return path + "." + field
}

func differenceIf[T any](differ bool, path string, a, b T) *Difference {
	if !differ {
		return nil
	}
	return &Difference{Field: path, ValueA: fmt.Sprintf("%+v", a), ValueB: fmt.Sprintf("%+v", b)}
}

func (p *pair) compareReferences(path string, kind int, a, b unsafe.Pointer) *Difference {
	switch kind {
	case catalog.ShapeReference:
		first, second := describeShape(*(*physics.Shape)(a)), describeShape(*(*physics.Shape)(b))
		return differenceIf(first != second, path, first, second)
	case catalog.GridReference:
		return compareGrids(path, *(**components.TileGrid)(a), *(**components.TileGrid)(b))
	}
	placeA, savedA := p[0].identify(catalog.EntityAt(kind, a))
	placeB, savedB := p[1].identify(catalog.EntityAt(kind, b))
	return differenceIf(placeA != placeB, path, savedA, savedB)
}

// identify returns a number that is the same for entities that stand for each other, and a description.
func (s *side) identify(entity donburi.Entity) (place int, name string) {
	place, saved := s.places[entity]
	switch {
	case saved:
		return place, s.members[place].Saved.String()
	case entity == donburi.Null:
		return -1, "no entity"
	}
	return -2, "an entity that is not saved"
}

func describeShape(shape physics.Shape) string {
	data, err := shape.AppendBinary(nil)
	if err != nil {
		return "no valid shape"
	}
	return fmt.Sprintf("a shape within %+v, of %s", shape.Bounds(physics.Pose{}), describeBytes(data))
}

func compareGrids(path string, a, b *components.TileGrid) *Difference {
	describe := func(grid *components.TileGrid) string {
		columns, rows := grid.Size()
		return fmt.Sprintf("%d×%d cells of %v", columns, rows, grid.CellSize())
	}
	if describe(a) != describe(b) {
		return differenceIf(true, path, describe(a), describe(b))
	}
	columns, rows := a.Size()
	for row := range rows {
		for column := range columns {
			if cell := (components.Cell{Column: column, Row: row}); a.At(cell) != b.At(cell) {
				return differenceIf(true, fmt.Sprintf("%s.At(%d, %d)", path, column, row), a.At(cell), b.At(cell))
			}
		}
	}
	return nil
}
