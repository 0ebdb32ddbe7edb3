package wire_test

// The expected bytes are written out from the definitions of LEB128 and IEEE 754.

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

func fromHex(text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return data
}

func readerOf(text string) *wire.Reader {
	r := wire.NewReader(fromHex(text))
	return &r
}

func TestValuesHaveTheirDocumentedBytes(t *testing.T) {
	floats := func(r *wire.Reader) any {
		numbers := make([]float64, 2)
		r.Finite(numbers)
		return numbers
	}
	index := func(r *wire.Reader) any { return r.Index(math.MaxInt32) }
	prefix := []byte{0xAA}
	for _, c := range []struct {
		written []byte
		bytes   string
		read    func(*wire.Reader) any
		want    string
	}{
		{wire.AppendCount(prefix, 0), "00", index, "0"},
		{wire.AppendCount(prefix, 127), "7f", index, "127"},
		{wire.AppendCount(prefix, 128), "80 01", index, "128"},
		{wire.AppendCount(prefix, 624485), "e5 8e 26", index, "624485"},
		{wire.AppendUint32(prefix, 0x01020304), "04 03 02 01", func(r *wire.Reader) any { return r.Uint32() }, "16909060"},
		{wire.AppendUint64(prefix, 1<<63+2), "02 00 00 00 00 00 00 80", func(r *wire.Reader) any { return r.Uint64() }, "9223372036854775810"},
		{wire.AppendString(prefix, "né"), "03 6e c3 a9", func(r *wire.Reader) any { return string(r.Text()) }, "né"},
		{wire.AppendString(prefix, ""), "00", func(r *wire.Reader) any { return string(r.Text()) }, ""},
		{wire.AppendFloats(prefix, 1, -2.5), "000000000000f03f 00000000000004c0", floats, "[1 -2.5]"},
		{wire.AppendFloats(prefix, math.Copysign(0, -1), 5e-324), "0000000000000080 0100000000000000", floats, "[-0 5e-324]"},
		{append(prefix, byte(wire.Bit(true))), "01", func(r *wire.Reader) any { return r.Bool() }, "true"},
		{append(prefix, byte(wire.Bit(false))), "00", func(r *wire.Reader) any { return r.Bool() }, "false"},
		{append(prefix, 200), "c8", func(r *wire.Reader) any { return r.Byte() }, "200"},
	} {
		if !bytes.Equal(c.written, fromHex("aa"+c.bytes)) {
			t.Errorf("%s is appended as % x, want aa %s", c.want, c.written, c.bytes)
		}
		r := readerOf(c.bytes)
		if got := fmt.Sprint(c.read(r)); got != c.want || r.Close() != nil {
			t.Errorf("%s is read as %s with the error %v, want %s", c.bytes, got, r.Close(), c.want)
		}
		for size := range len(fromHex(c.bytes)) {
			cut := wire.NewReader(fromHex(c.bytes)[:size])
			c.read(&cut)
			if cut.Err() == nil {
				t.Errorf("the first %d bytes of %s are accepted", size, c.bytes)
			}
		}
	}
}

func TestBlocksNestAndHoldTheirLength(t *testing.T) {
	data, outer := wire.BeginBlock([]byte{9})
	data, inner := wire.BeginBlock(append(data, 1))
	data = append(data, 2, 3)
	wire.EndBlock(data, inner)
	wire.EndBlock(data, outer)
	if want := fromHex("09 07000000 01 02000000 02 03"); !bytes.Equal(data, want) {
		t.Fatalf("the bytes are % x, want % x", data, want)
	}
	r := wire.NewReader(data[1:])
	if got := r.Block(); !bytes.Equal(got, data[5:]) || r.Close() != nil {
		t.Errorf("the block is % x, with the error %v", got, r.Close())
	}
}

func TestWordsAreWrittenAndReadInPlaceAtAnyAlignment(t *testing.T) {
	data, words := wire.AppendWords([]byte{7}, 2)
	words[0].Set(1)
	words[1].Set(-2.5)
	if want := fromHex("07 000000000000f03f 00000000000004c0"); !bytes.Equal(data, want) {
		t.Fatalf("the bytes are % x, want % x", data, want)
	}
	r := wire.NewReader(data)
	r.Byte()
	read := r.Words(2)
	if len(read) != 2 || read[0].Bits() != 0x3FF<<52 || read[1].Float() != -2.5 || &read[0] != &words[0] {
		t.Errorf("the words are %v", read)
	}
	if r.Words(1) != nil || r.Err() == nil {
		t.Error("a word was read past the end")
	}
}

func TestImpossibleValuesAreRefused(t *testing.T) {
	one := make([]float64, 1)
	for _, c := range []struct {
		bytes string
		read  func(*wire.Reader)
		want  string
	}{
		{"02", func(r *wire.Reader) { r.Bool() }, "impossible"},
		{"04", func(r *wire.Reader) { r.Index(5) }, "<nil>"},
		{"05", func(r *wire.Reader) { r.Index(5) }, "5 is not below 5"},
		{"00", func(r *wire.Reader) { r.Index(0) }, "0 is not below 0"},
		{"ac 02", func(r *wire.Reader) { r.Index(300) }, "300 is not below 300"},
		{"ff ff ff ff ff ff ff ff ff 7f", func(r *wire.Reader) { r.Index(9) }, "impossible"},
		{"02 00000000 00000000", func(r *wire.Reader) { r.Bytes(4 * r.Count(4)) }, "<nil>"},
		{"03 00000000 00000000", func(r *wire.Reader) { r.Count(4) }, "3 is not below 3"},
		{"ffffffff 00", func(r *wire.Reader) { r.Block() }, "past the end"},
		{"00", func(r *wire.Reader) { r.Bytes(-1) }, "impossible"},
		{"000000000000f07f", func(r *wire.Reader) { r.Finite(one) }, "not finite"},
		{"000000000000f0ff", func(r *wire.Reader) { r.Finite(one) }, "not finite"},
		{"010000000000f87f", func(r *wire.Reader) { r.Finite(one) }, "not finite"},
		{"ffffffffffffef7f", func(r *wire.Reader) { r.Finite(one) }, "<nil>"},
		{"010000000000f87f", func(r *wire.Reader) { r.Floats(one) }, "<nil>"},
		{"01 02 03", func(r *wire.Reader) { r.Byte() }, "2 bytes are left over"},
	} {
		r := readerOf(c.bytes)
		c.read(r)
		if err := r.Close(); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: the error is %v, want %q", c.bytes, err, c.want)
		}
	}
}

func TestAReaderKeepsItsFirstErrorAndThenGivesZeros(t *testing.T) {
	for want, fail := range map[string]func(*wire.Reader){
		"bad 7":        func(r *wire.Reader) { r.Fail("bad %d", 7) },
		"past the end": func(r *wire.Reader) { r.Bytes(100) },
	} {
		r, numbers := readerOf(strings.Repeat("01", 40)), []float64{1, 2}
		fail(r)
		r.Fail("a later error")
		r.Floats(numbers)
		if r.Left() != 0 || r.Byte() != 0 || r.Bool() || r.Uint32() != 0 || r.Uint64() != 0 || r.Index(9) != 0 ||
			len(r.Text()) != 0 || len(r.Block()) != 0 || !slices.Equal(numbers, []float64{0, 0}) {
			t.Errorf("%s: it still gives data", want)
		}
		if err := r.Close(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestModerateAgreesWithAComparisonAtEveryExponent(t *testing.T) {
	numbers := []float64{math.NaN(), math.Inf(1), math.MaxFloat64}
	for exponent := -1074; exponent <= 1023; exponent++ {
		power := math.Ldexp(1, exponent)
		numbers = append(numbers, power, math.Nextafter(power, 0))
	}
	for i, x := range numbers {
		for _, sign := range []float64{1, -1} {
			words := make([]wire.Word, 3)
			words[i%3].Set(sign * x)
			if got, want := wire.Moderate(words), x < 0x1p160; got != want {
				t.Errorf("Moderate is %v for %g", got, sign*x)
			}
		}
	}
}
