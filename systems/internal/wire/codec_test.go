package wire_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// name is a reference, which is stored as its place in a table.
type name string

type table []name

func (t table) AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte {
	for i, n := range t {
		if kind == 1 && n == *(*name)(value) {
			return wire.AppendCount(dst, i)
		}
	}
	panic("an unknown reference")
}

func (t table) ReadReference(r *wire.Reader, kind int, value unsafe.Pointer) {
	i := r.Index(len(t))
	if kind == 1 && value != nil {
		*(*name)(value) = t[i]
	}
}

func (table) Refuse(err error) { panic(err) }

var (
	names          = table{"ann", "bob", "cy"}
	referenceTypes = []reflect.Type{reflect.TypeFor[*int](), reflect.TypeFor[name]()}
)

func compile[T any](t *testing.T) *wire.Codec {
	t.Helper()
	codec, err := wire.Compile(reflect.TypeFor[T](), referenceTypes)
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// checkCodec checks a value's form and bytes, that it is read back, and that every cut is refused.
func checkCodec[T any](t *testing.T, value T, form string, want []byte) {
	t.Helper()
	codec := compile[T](t)
	if codec.Form != form {
		t.Errorf("%T has the form %q, want %q", value, codec.Form, form)
	}
	if got := codec.Append([]byte{0xAA}, unsafe.Pointer(&value), names); got[0] != 0xAA || !bytes.Equal(got[1:], want) {
		t.Errorf("%+v is appended as % x, want aa % x", value, got, want)
	}
	var read T
	for _, into := range []unsafe.Pointer{nil, unsafe.Pointer(&read)} {
		for size := range len(want) + 1 {
			r := wire.NewReader(want[:size])
			codec.Read(&r, into, names)
			if err := r.Close(); (err == nil) != (size == len(want)) {
				t.Errorf("%T: %d of %d bytes give the error %v", value, size, len(want), err)
			}
		}
	}
	if !reflect.DeepEqual(read, value) {
		t.Errorf("%#v is read as %#v", value, read)
	}
}

// checkAgainstBinary takes the bytes of a value of fixed size from encoding/binary.
func checkAgainstBinary[T any](t *testing.T, value T, form string) {
	t.Helper()
	want, err := binary.Append(nil, binary.LittleEndian, value)
	if err != nil {
		t.Fatal(err)
	}
	checkCodec(t, value, form, want)
}

func TestFixedSizeValuesAreTheirFieldsWithNoPadding(t *testing.T) {
	type point struct{ X, Y float64 }
	type padded struct {
		A uint8
		B int64
		C bool
		D int16
		E float32
	}
	type endPadded struct {
		A uint64
		B uint8
	}
	checkAgainstBinary(t, true, "b")
	checkAgainstBinary(t, int8(-2), "i8")
	checkAgainstBinary(t, uint16(0xBEEF), "u16")
	checkAgainstBinary(t, int32(-70000), "i32")
	checkAgainstBinary(t, -0.1, "f64")
	checkAgainstBinary(t, complex64(1-2i), "c64")
	checkAgainstBinary(t, 3+0.5i, "c128")
	checkAgainstBinary(t, point{1, -2}, "{f64 f64}")
	checkAgainstBinary(t, struct{ A, B point }{point{1, 2}, point{3, 4}}, "{{f64 f64} {f64 f64}}")
	checkAgainstBinary(t, padded{1, -2, true, -4, 5.5}, "{u8 i64 b i16 f32}")
	checkAgainstBinary(t, [3]uint32{1, 2, 3}, "[3]u32")
	checkAgainstBinary(t, [2]endPadded{{1, 2}, {3, 4}}, "[2]{u64 u8}")
	checkAgainstBinary(t, [2][2]bool{{true, false}, {false, true}}, "[2][2]b")
}

func TestOtherValuesHaveTheirDocumentedBytes(t *testing.T) {
	type item struct {
		label string
		owner name
	}
	type emptyLast struct {
		A uint8
		B [0]int64
	}
	checkCodec(t, -2, "i64", fromHex("feffffffffffffff"))
	checkCodec(t, uint(258), "u64", fromHex("0201000000000000"))
	checkCodec(t, "hi", "s", fromHex("02 68 69"))
	checkCodec(t, struct{}{}, "{}", nil)
	checkCodec(t, emptyLast{A: 5}, "{u8 [0]i64}", fromHex("05"))
	checkCodec(t, []uint16(nil), "[]u16", fromHex("00"))
	checkCodec(t, []uint16{}, "[]u16", fromHex("01"))
	checkCodec(t, []uint16{1, 0x203}, "[]u16", fromHex("03 0100 0302"))
	checkCodec(t, [][]bool{{true}, nil, {}}, "[][]b", fromHex("04 02 01 00 01"))
	checkCodec(t, name("cy"), "r1", fromHex("02"))
	checkCodec(t, []item{{"a", "bob"}, {"", "ann"}}, "[]{s r1}", fromHex("03 01 61 01 00 00"))
}

func TestReadingASliceLeavesTheOldMemoryAlone(t *testing.T) {
	codec, shared := compile[[]uint8](t), []uint8{1, 2, 3}
	value := shared
	codec.Read(readerOf("03 08 09"), unsafe.Pointer(&value), names)
	if !bytes.Equal(value, []byte{8, 9}) || !bytes.Equal(shared, []byte{1, 2, 3}) {
		t.Errorf("the slice is %v, and the old one %v", value, shared)
	}
	codec.Read(readerOf("00"), unsafe.Pointer(&value), names)
	if value != nil {
		t.Errorf("a nil slice is read as %v", value)
	}
}

func TestAFalseLengthAsksForNoMemory(t *testing.T) {
	var value [][64]uint64
	r := readerOf("ff ff ff 7f" + strings.Repeat("00", 600))
	compile[[][64]uint64](t).Read(r, unsafe.Pointer(&value), names)
	if r.Err() == nil || cap(value) != 0 {
		t.Errorf("it made room for %d elements, with the error %v", cap(value), r.Err())
	}
}

func TestWhatIsNotPlainDataIsRefusedByItsPath(t *testing.T) {
	type tree struct{ Children []tree }
	type bag struct {
		Items [2]struct{ Tags map[string]bool }
	}
	for _, c := range []struct {
		value any
		want  string
	}{
		{bag{}, "wire_test.bag.Items[i].Tags has the type map[string]bool"},
		{struct{ Next *bool }{}, ".Next has the type *bool"},
		{struct{ Any any }{}, ".Any has the type interface {}"},
		{[]func(){}, "[i] has the type func()"},
		{struct{ Wait chan int }{}, ".Wait has the type chan int"},
		{uintptr(0), "not plain data"},
		{tree{}, "wire_test.tree.Children[i].Children is a slice that holds its own type"},
		{[]struct{}{}, "elements hold no data"},
	} {
		if _, err := wire.Compile(reflect.TypeOf(c.value), referenceTypes); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%T: the error is %v, want %q", c.value, err, c.want)
		}
	}
}

func TestDataFromBeforeFieldsWereAppendedLeavesThemZero(t *testing.T) {
	type grown struct {
		A, B  float64
		Who   name
		Notes []string
	}
	full := grown{1, 2, "bob", []string{"x"}}
	for fields, want := range []grown{{}, {A: 1}, {A: 1, B: 2}, {A: 1, B: 2, Who: "bob"}, full} {
		codec, err := wire.CompileFirst(reflect.TypeFor[grown](), fields, referenceTypes)
		if err != nil {
			t.Fatal(err)
		}
		data := codec.Append(nil, unsafe.Pointer(&full), names)
		got, r := grown{7, 8, "cy", []string{"old"}}, wire.NewReader(data)
		codec.Read(&r, unsafe.Pointer(&got), names)
		if size := []int{0, 8, 16, 17, 20}[fields]; r.Close() != nil || len(data) != size || codec.Fields != fields || !reflect.DeepEqual(got, want) {
			t.Errorf("%d fields take %d bytes and are read as %+v (%v), want %d and %+v", fields, len(data), got, r.Close(), size, want)
		}
	}
}
