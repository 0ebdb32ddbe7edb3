// Package wire writes and reads the values of a snapshot, in a form that is
// the same on every architecture.
package wire

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"unsafe"
)

// AppendCount appends n, which is not negative, as an unsigned LEB128.
func AppendCount(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

// AppendUint32 appends x in little-endian order.
func AppendUint32(dst []byte, x uint32) []byte { return binary.LittleEndian.AppendUint32(dst, x) }

// AppendUint64 appends x in little-endian order.
func AppendUint64(dst []byte, x uint64) []byte { return binary.LittleEndian.AppendUint64(dst, x) }

// AppendString appends the length of s, then s.
func AppendString(dst []byte, s string) []byte { return append(AppendCount(dst, len(s)), s...) }

// AppendFloats appends the bits of each number in little-endian order.
func AppendFloats(dst []byte, numbers ...float64) []byte {
	if littleEndian() {
		return append(dst, bytesOf(numbers)...)
	}
	for _, x := range numbers {
		dst = AppendUint64(dst, math.Float64bits(x))
	}
	return dst
}

// Word is one number of a record whose size is fixed.
type Word [8]byte

// AppendWords appends n words, for the caller to set.
func AppendWords(dst []byte, n int) (extended []byte, words []Word) {
	start := len(dst)
	dst = slices.Grow(dst, 8*n)[:start+8*n]
	return dst, asWords(dst[start:])
}

// Set stores the bits of x in little-endian order.
func (w *Word) Set(x float64) { binary.LittleEndian.PutUint64(w[:], math.Float64bits(x)) }

// Float returns what Set stored.
func (w *Word) Float() float64 { return math.Float64frombits(w.Bits()) }

// Bits returns the word as a whole number.
func (w *Word) Bits() uint64 { return binary.LittleEndian.Uint64(w[:]) }

// Words returns the next n words without copying them, or nil if there are fewer. n must be at least 1.
func (r *Reader) Words(n int) []Word { return asWords(r.Bytes(8 * n)) }

func asWords(data []byte) []Word {
	return unsafe.Slice((*Word)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/8)
}

// Checksum returns the CRC-32C of data, which guards both snapshots and recordings.
func Checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Bit returns 1 for true.
func Bit(flag bool) uint32 {
	if flag {
		return 1
	}
	return 0
}

// BeginBlock leaves room for a length, which [EndBlock] fills in.
func BeginBlock(dst []byte) (extended []byte, start int) { return AppendUint32(dst, 0), len(dst) + 4 }

// EndBlock sets the length of the block that began at start.
func EndBlock(dst []byte, start int) {
	binary.LittleEndian.PutUint32(dst[start-4:], uint32(len(dst)-start))
}

func littleEndian() bool { return binary.NativeEndian.Uint16([]byte{1, 0}) == 1 }

func bytesOf(numbers []float64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 8*len(numbers))
}

// Reader reads what the Append functions wrote. It keeps its first error, and
// gives zeros from then on.
type Reader struct {
	data    []byte
	at      int
	err     error
	overran bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Err returns the first error.
func (r *Reader) Err() error {
	if r.overran && r.err == nil {
		return overrunError{}
	}
	return r.err
}

type overrunError struct{}

func (overrunError) Error() string { return "a value is impossible or runs past the end" }

// Left returns how many bytes are unread.
func (r *Reader) Left() int { return len(r.data) - r.at }

// Fail records an error, unless there is one already.
func (r *Reader) Fail(format string, args ...any) {
	r.at = len(r.data)
	if r.Err() == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// Close returns the first error, and counts unread bytes as one.
func (r *Reader) Close() error {
	if r.Left() > 0 {
		r.Fail("%d bytes are left over", r.Left())
	}
	return r.Err()
}

// Bytes returns the next n bytes, or nil if there are fewer.
func (r *Reader) Bytes(n int) []byte {
	if uint(n) > uint(len(r.data)-r.at) {
		r.overrun()
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

// overrun is Fail with a fixed message. It is small enough for its callers to be inlined.
func (r *Reader) overrun() {
	r.at = len(r.data)
	r.overran = true
}

// Block reads what lies between [BeginBlock] and [EndBlock].
func (r *Reader) Block() []byte { return r.Bytes(int(r.Uint32())) }

// Text reads what [AppendString] wrote.
func (r *Reader) Text() []byte { return r.Bytes(r.Count(1)) }

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if r.at == len(r.data) {
		r.overrun()
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

// Bool reads a byte that is 0 or 1.
func (r *Reader) Bool() bool {
	if r.at == len(r.data) || r.data[r.at] > 1 {
		r.overrun()
		return false
	}
	r.at++
	return r.data[r.at-1] == 1
}

// Uint32 reads a little-endian number.
func (r *Reader) Uint32() uint32 {
	b := r.Bytes(4)
	if b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

// Uint64 reads a little-endian number.
func (r *Reader) Uint64() uint64 {
	b := r.Bytes(8)
	if b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Index reads what [AppendCount] wrote, which must be less than limit.
func (r *Reader) Index(limit int) int {
	if r.at < len(r.data) && int(r.data[r.at]) < min(limit, 0x80) {
		r.at++
		return int(r.data[r.at-1])
	}
	n, size := binary.Uvarint(r.data[r.at:])
	switch {
	case size <= 0:
		r.overrun()
	case n >= uint64(limit):
		r.Fail("the number %d is not below %d", n, limit)
	default:
		r.at += size
		return int(n)
	}
	return 0
}

// Count reads how many items follow, each of at least size bytes. So a false
// count cannot ask for memory out of proportion to the data.
func (r *Reader) Count(size int) int { return r.Index(r.Left()/size + 1) }

// Floats fills numbers.
func (r *Reader) Floats(numbers []float64) {
	data := r.Bytes(8 * len(numbers))
	switch {
	case data == nil:
		clear(numbers)
	case littleEndian():
		copy(bytesOf(numbers), data)
	default:
		for i := range numbers {
			numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		}
	}
}

// Finite fills numbers, none of which may be a NaN or an infinity.
func (r *Reader) Finite(numbers []float64) {
	r.Floats(numbers)
	for _, x := range numbers {
		if !(math.Abs(x) <= math.MaxFloat64) {
			r.Fail("a number is not finite")
		}
	}
}

// Moderate reports whether each word is a number whose size is below 2^160.
func Moderate(words []Word) bool {
	const exponent, beyond = 0x7FF << 52, (1023 + 160) << 52
	var carries uint64 // A larger exponent carries into the sign bit.
	for i := range words {
		carries |= words[i].Bits()&exponent + (1<<63 - beyond)
	}
	return carries>>63 == 0
}
