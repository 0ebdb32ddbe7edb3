package wire

// Writing and reading the values of a Go type, by a list of steps that is worked out once.

import (
	"reflect"
	"slices"
	"unsafe"
)

// ReferenceWriter writes the values of the types that [Compile] was told are
// references, which it names by their place in that list. Each takes at least one byte.
type ReferenceWriter interface {
	AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte
	// Refuse is told that a value's own [Encoding] has failed, which leaves the data useless.
	Refuse(err error)
}

// ReferenceReader reads what a [ReferenceWriter] wrote.
type ReferenceReader interface {
	// ReadReference only checks the data if value is nil.
	ReadReference(r *Reader, kind int, value unsafe.Pointer)
}

// Codec writes and reads the values of one type. The zero value has no data.
type Codec struct {
	// Form describes the data, such as "{f64 [2]i32 []{s}}", without the names of fields.
	Form string
	// Fields is how many fields of a struct the data holds. A value of any other type, or a reference, counts as one.
	Fields int

	steps []step
	least int // the fewest bytes that a value takes
	flat  int // if not 0, a value is this many bytes, as they lie in memory
}

type action uint8

const (
	numbers action = iota // count numbers of size bytes each
	boolean
	signed   // an int, widened to 64 bits
	unsigned // a uint, likewise
	text
	reference // of the kind count
	array     // of count elements of size bytes each
	slice
	encoded // by its own Encoding
	absent  // a field that the data lacks, and that reading zeroes
)

type step struct {
	action       action
	offset, size uintptr
	count        int
	element      *Codec
	typ          reflect.Type // of a slice, an encoded value or an absent field
	encoding     *Encoding
}

// Append appends the value that p points to.
func (c *Codec) Append(dst []byte, p unsafe.Pointer, references ReferenceWriter) []byte {
	switch c.flat {
	case 0:
	case 8:
		return AppendUint64(dst, (*Word)(p).Bits())
	case 16:
		return AppendUint64(AppendUint64(dst, (*Word)(p).Bits()), (*[2]Word)(p)[1].Bits())
	default:
		return append(dst, unsafe.Slice((*byte)(p), c.flat)...)
	}
	for i := range c.steps {
		s := &c.steps[i]
		if s.action == array && s.count*s.element.least == 0 {
			continue // An empty array's offset may lie beyond the value.
		}
		at := unsafe.Add(p, s.offset)
		switch s.action {
		case numbers:
			first := len(dst)
			dst = append(dst, unsafe.Slice((*byte)(at), int(s.size)*s.count)...)
			s.swap(dst[first:])
		case boolean:
			dst = append(dst, byte(Bit(*(*bool)(at))))
		case signed:
			dst = AppendUint64(dst, uint64(*(*int)(at)))
		case unsigned:
			dst = AppendUint64(dst, uint64(*(*uint)(at)))
		case text:
			dst = AppendString(dst, *(*string)(at))
		case reference:
			dst = references.AppendReference(dst, s.count, at)
		case array:
			dst = s.appendElements(dst, at, s.count, references)
		case encoded:
			dst = s.appendEncoded(dst, at, references)
		case slice:
			header := (*sliceHeader)(at)
			if header.data == nil {
				dst = append(dst, 0)
			} else {
				dst = s.appendElements(AppendCount(dst, header.length+1), header.data, header.length, references)
			}
		}
	}
	return dst
}

type sliceHeader struct {
	data      unsafe.Pointer
	length, _ int
}

func (s *step) appendElements(dst []byte, first unsafe.Pointer, count int, references ReferenceWriter) []byte {
	if s.element.flat != 0 {
		return append(dst, unsafe.Slice((*byte)(first), s.element.flat*count)...)
	}
	for i := range count {
		dst = s.element.Append(dst, unsafe.Add(first, uintptr(i)*s.size), references)
	}
	return dst
}

// swap turns the step's numbers between this machine's order and little-endian.
func (s *step) swap(data []byte) {
	for ; !littleEndian() && len(data) > 0; data = data[s.size:] {
		slices.Reverse(data[:s.size])
	}
}

// Read sets the value that p points to. If p is nil it only checks the data.
// Slices are made anew, as the old ones may be shared.
func (c *Codec) Read(r *Reader, p unsafe.Pointer, references ReferenceReader) {
	if c.flat != 0 {
		data := r.Bytes(c.flat)
		switch {
		case p == nil:
		case len(data) == 8:
			*(*[8]byte)(p) = [8]byte(data)
		case len(data) == 16:
			*(*[16]byte)(p) = [16]byte(data)
		default:
			copy(unsafe.Slice((*byte)(p), c.flat), data)
		}
		return
	}
	for i := range c.steps {
		s := &c.steps[i]
		if s.action == array && s.count*s.element.least == 0 {
			continue
		}
		var at unsafe.Pointer
		if p != nil {
			at = unsafe.Add(p, s.offset)
		}
		switch s.action {
		case numbers:
			data := r.Bytes(int(s.size) * s.count)
			if at != nil {
				memory := unsafe.Slice((*byte)(at), len(data))
				copy(memory, data)
				s.swap(memory)
			}
		case boolean:
			Store(at, r.Bool())
		case signed:
			Store(at, narrow[int](r, int64(r.Uint64())))
		case unsigned:
			Store(at, narrow[uint](r, r.Uint64()))
		case text:
			data := r.Text()
			if at != nil && *(*string)(at) != string(data) {
				Store(at, string(data))
			}
		case reference:
			references.ReadReference(r, s.count, at)
		case array:
			s.readElements(r, at, s.count, references)
		case slice:
			s.readSlice(r, at, references)
		case encoded:
			s.readEncoded(r, at)
		case absent:
			if at != nil {
				reflect.NewAt(s.typ, at).Elem().SetZero()
			}
		}
	}
}

// Store sets the value that at points to, unless that is nil.
func Store[T any](at unsafe.Pointer, value T) {
	if at != nil {
		*(*T)(at) = value
	}
}

func narrow[To int | uint, From int64 | uint64](r *Reader, x From) To {
	if From(To(x)) != x {
		r.Fail("%d does not fit this machine's int", x)
	}
	return To(x)
}

func (s *step) readSlice(r *Reader, at unsafe.Pointer, references ReferenceReader) {
	length := r.Index(r.Left()/s.element.least+2) - 1
	var first unsafe.Pointer
	if at != nil && length < 0 {
		Store(at, sliceHeader{})
	} else if at != nil {
		made := reflect.MakeSlice(s.typ, length, length)
		reflect.NewAt(s.typ, at).Elem().Set(made)
		first = made.UnsafePointer()
	}
	s.readElements(r, first, length, references)
}

func (s *step) readElements(r *Reader, first unsafe.Pointer, count int, references ReferenceReader) {
	for i := 0; i < count && r.Err() == nil; i++ {
		var at unsafe.Pointer
		if first != nil {
			at = unsafe.Add(first, uintptr(i)*s.size)
		}
		s.element.Read(r, at, references)
	}
}

// Plain reports whether a copy of a value's memory shares nothing with it but references and strings.
func (c *Codec) Plain() bool {
	return !slices.ContainsFunc(c.steps, func(s step) bool {
		return s.action == slice || s.action == encoded || s.action == array && !s.element.Plain()
	})
}

// Offsets returns where the references of one kind lie in a value, apart from any in its slices.
func (c *Codec) Offsets(kind int) (offsets []uintptr) {
	for _, s := range c.steps {
		switch {
		case s.action == reference && s.count == kind:
			offsets = append(offsets, s.offset)
		case s.action == array:
			for _, inner := range s.element.Offsets(kind) {
				for i := range uintptr(s.count) {
					offsets = append(offsets, s.offset+i*s.size+inner)
				}
			}
		}
	}
	return offsets
}
