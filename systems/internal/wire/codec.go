package wire

// Writing and reading the values of any plain Go type, by a list of steps that
// is worked out once.

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// References writes and reads the values of the types that [Compile] was told
// are references, which it names by their place in that list. Each takes at
// least one byte.
type References interface {
	AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte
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
	absent // a field that the data lacks, and that reading zeroes
)

type step struct {
	action       action
	offset, size uintptr
	count        int
	element      *Codec
	typ          reflect.Type // of a slice, or of an absent field
}

// Compile returns the codec of t, or an error that names the field that has none.
func Compile(t reflect.Type, references []reflect.Type) (*Codec, error) {
	return CompileFirst(t, countFields(t, references), references)
}

// CompileFirst is Compile for data that was written when t had only its first few
// fields. Reading such data zeroes the others. t must have at least that many.
func CompileFirst(t reflect.Type, fields int, references []reflect.Type) (*Codec, error) {
	k := compiler{references: references}
	if fields == countFields(t, references) {
		return k.compile(t, t.String())
	}
	c := &Codec{Fields: fields}
	if fields == 0 {
		c.steps = []step{{action: absent, typ: t}}
		return c, nil
	}
	form := &strings.Builder{}
	if err := k.addFields(c, form, t, fields, 0, t.String()); err != nil {
		return nil, err
	}
	c.Form = form.String()
	for i := fields; i < t.NumField(); i++ {
		if field := t.Field(i); field.Type.Size() > 0 { // An empty field's offset may lie beyond the value.
			c.steps = append(c.steps, step{action: absent, offset: field.Offset, typ: field.Type})
		}
	}
	return c, nil
}

func countFields(t reflect.Type, references []reflect.Type) int {
	if t.Kind() != reflect.Struct || slices.Contains(references, t) {
		return 1
	}
	return t.NumField()
}

type compiler struct {
	references []reflect.Type
	enclosing  []reflect.Type // the slices that are being compiled
}

func (k compiler) compile(t reflect.Type, path string) (*Codec, error) {
	c := &Codec{Fields: countFields(t, k.references)}
	form := &strings.Builder{}
	if err := k.add(c, form, t, 0, path); err != nil {
		return nil, err
	}
	c.Form = form.String()
	if len(c.steps) == 1 && c.steps[0].action == numbers && c.least == int(t.Size()) && littleEndian() {
		c.flat = c.least
	}
	return c, nil
}

func (k compiler) add(c *Codec, form *strings.Builder, t reflect.Type, offset uintptr, path string) error {
	simple := func(name string, s step, least int) {
		form.WriteString(name)
		s.offset = offset
		c.least += least
		if len(c.steps) > 0 && s.action == numbers { // Adjacent numbers of one size are copied in one step.
			last := &c.steps[len(c.steps)-1]
			if last.action == numbers && last.size == s.size && last.offset+last.size*uintptr(last.count) == offset {
				last.count += s.count
				return
			}
		}
		c.steps = append(c.steps, s)
	}
	kind := slices.Index(k.references, t)
	if kind >= 0 {
		simple(fmt.Sprint("r", kind), step{action: reference, count: kind}, 1)
		return nil
	}
	size := t.Size()
	switch t.Kind() {
	case reflect.Bool:
		simple("b", step{action: boolean}, 1)
	case reflect.Int:
		simple("i64", step{action: signed}, 8)
	case reflect.Uint:
		simple("u64", step{action: unsigned}, 8)
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Float32, reflect.Float64:
		simple(fmt.Sprint(t.Kind().String()[:1], 8*size), step{size: size, count: 1}, int(size))
	case reflect.Complex64, reflect.Complex128:
		simple(fmt.Sprint("c", 8*size), step{size: size / 2, count: 2}, int(size))
	case reflect.String:
		simple("s", step{action: text}, 1)
	case reflect.Struct:
		return k.addFields(c, form, t, t.NumField(), offset, path)
	case reflect.Array:
		element, err := k.compile(t.Elem(), path+"[i]")
		if err != nil {
			return err
		}
		simple(fmt.Sprintf("[%d]%s", t.Len(), element.Form),
			step{action: array, size: t.Elem().Size(), count: t.Len(), element: element}, t.Len()*element.least)
	case reflect.Slice:
		if slices.Contains(k.enclosing, t) {
			return fmt.Errorf("%s is a slice that holds its own type", path)
		}
		k.enclosing = append(k.enclosing, t)
		element, err := k.compile(t.Elem(), path+"[i]")
		if err != nil {
			return err
		}
		if element.least == 0 {
			return fmt.Errorf("%s is a slice whose elements hold no data", path)
		}
		simple("[]"+element.Form, step{action: slice, size: t.Elem().Size(), element: element, typ: t}, 1)
	default:
		return fmt.Errorf("%s has the type %v, which is not plain data", path, t)
	}
	return nil
}

func (k compiler) addFields(c *Codec, form *strings.Builder, t reflect.Type, fields int, offset uintptr, path string) error {
	form.WriteByte('{')
	for i := range fields {
		if i > 0 {
			form.WriteByte(' ')
		}
		field := t.Field(i)
		if err := k.add(c, form, field.Type, offset+field.Offset, path+"."+field.Name); err != nil {
			return err
		}
	}
	form.WriteByte('}')
	return nil
}

// Append appends the value that p points to.
func (c *Codec) Append(dst []byte, p unsafe.Pointer, references References) []byte {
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

func (s *step) appendElements(dst []byte, first unsafe.Pointer, count int, references References) []byte {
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
func (c *Codec) Read(r *Reader, p unsafe.Pointer, references References) {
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
			store(at, r.Bool())
		case signed:
			store(at, narrow[int](r, int64(r.Uint64())))
		case unsigned:
			store(at, narrow[uint](r, r.Uint64()))
		case text:
			data := r.Text()
			if at != nil && *(*string)(at) != string(data) {
				store(at, string(data))
			}
		case reference:
			references.ReadReference(r, s.count, at)
		case array:
			s.readElements(r, at, s.count, references)
		case slice:
			s.readSlice(r, at, references)
		case absent:
			if at != nil {
				reflect.NewAt(s.typ, at).Elem().SetZero()
			}
		}
	}
}

func store[T any](at unsafe.Pointer, value T) {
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

func (s *step) readSlice(r *Reader, at unsafe.Pointer, references References) {
	length := r.Index(r.Left()/s.element.least+2) - 1
	var first unsafe.Pointer
	if at != nil && length < 0 {
		store(at, sliceHeader{})
	} else if at != nil {
		made := reflect.MakeSlice(s.typ, length, length)
		reflect.NewAt(s.typ, at).Elem().Set(made)
		first = made.UnsafePointer()
	}
	s.readElements(r, first, length, references)
}

func (s *step) readElements(r *Reader, first unsafe.Pointer, count int, references References) {
	for i := 0; i < count && r.Err() == nil; i++ {
		var at unsafe.Pointer
		if first != nil {
			at = unsafe.Add(first, uintptr(i)*s.size)
		}
		s.element.Read(r, at, references)
	}
}
