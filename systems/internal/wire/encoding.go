package wire

// Values that turn themselves into bytes.

import (
	"bytes"
	"encoding"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unsafe"
)

// Encoding is a type's own way to and from bytes.
type Encoding struct {
	Append func(dst []byte, value unsafe.Pointer) ([]byte, error)
	// Decode is given a zero value, and may keep the data.
	Decode func(data []byte, value unsafe.Pointer) error
}

const (
	encodedForm  = "x"
	leastEncoded = 4 // the length of its block
)

// Encoded returns the codec that writes all of a value by an Encoding.
func Encoded(t reflect.Type, own *Encoding) *Codec {
	return &Codec{Form: encodedForm, Fields: 1, steps: []step{encodedStep(t, own)}, least: leastEncoded}
}

func encodedStep(t reflect.Type, own *Encoding) step {
	return step{action: encoded, typ: t, encoding: own}
}

func (s *step) appendEncoded(dst []byte, at unsafe.Pointer, references ReferenceWriter) []byte {
	dst, start := BeginBlock(dst)
	data, err := s.encoding.Append(dst, at)
	if err != nil {
		references.Refuse(fmt.Errorf("encoding a %v: %w", s.typ, err))
		return dst
	}
	EndBlock(data, start)
	return data
}

// readEncoded decodes into a new value, so that nothing of the old one, such as a map's entries, is left in it.
func (s *step) readEncoded(r *Reader, at unsafe.Pointer) {
	data := r.Block()
	if r.Err() != nil {
		return
	}
	fresh := reflect.New(s.typ)
	if err := s.encoding.Decode(bytes.Clone(data), fresh.UnsafePointer()); err != nil {
		r.Fail("decoding a %v: %w", s.typ, err)
	} else if at != nil {
		reflect.NewAt(s.typ, at).Elem().Set(fresh.Elem())
	}
}

// marshaler is a pointer to a value that has both methods.
type marshaler interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// encodingOf returns the Encoding that the methods of t give, or those of what it points to, or else nil.
func encodingOf(t reflect.Type) *Encoding {
	if t.Kind() == reflect.Pointer {
		return pointerEncoding(t.Elem())
	}
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[marshaler]()) || inheritsMarshaling(t) {
		return nil
	}
	methods := func(value unsafe.Pointer) marshaler { return reflect.NewAt(t, value).Interface().(marshaler) }
	// An AppendBinary that comes from an embedded field would write that field alone.
	appends := reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.BinaryAppender]()) && !embedsMarshaler(t)
	return &Encoding{
		Append: func(dst []byte, value unsafe.Pointer) ([]byte, error) {
			if appends {
				return methods(value).(encoding.BinaryAppender).AppendBinary(dst)
			}
			data, err := methods(value).MarshalBinary()
			return append(dst, data...), err
		},
		Decode: func(data []byte, value unsafe.Pointer) error { return methods(value).UnmarshalBinary(data) },
	}
}

// pointerEncoding writes nothing for nil, and otherwise a byte and then the value.
func pointerEncoding(target reflect.Type) *Encoding {
	if target.Kind() == reflect.Pointer {
		return nil
	}
	own := encodingOf(target)
	if own == nil {
		return nil
	}
	return &Encoding{
		Append: func(dst []byte, value unsafe.Pointer) ([]byte, error) {
			if pointer := *(*unsafe.Pointer)(value); pointer != nil {
				return own.Append(append(dst, 1), pointer)
			}
			return dst, nil
		},
		Decode: func(data []byte, value unsafe.Pointer) error {
			if len(data) == 0 {
				return nil
			}
			pointer := reflect.New(target).UnsafePointer()
			*(*unsafe.Pointer)(value) = pointer
			return own.Decode(data[1:], pointer)
		},
	}
}

func embedsMarshaler(t reflect.Type) bool {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		field, wanted := t.Field(i), reflect.TypeFor[encoding.BinaryMarshaler]()
		if field.Anonymous && (field.Type.Implements(wanted) || reflect.PointerTo(field.Type).Implements(wanted)) {
			return true
		}
	}
	return false
}

// inheritsMarshaling reports whether a struct's MarshalBinary may be that of an embedded field, which would lose its other fields.
// Reflection does not tell, but the compiler writes an inherited method itself, so that has no source file.
func inheritsMarshaling(t reflect.Type) bool {
	if !embedsMarshaler(t) {
		return false
	}
	method, byValue := t.MethodByName("MarshalBinary")
	if !byValue {
		method, _ = reflect.PointerTo(t).MethodByName("MarshalBinary")
	}
	code := runtime.FuncForPC(method.Func.Pointer())
	if code == nil {
		return true
	}
	file, _ := code.FileLine(code.Entry())
	return !strings.HasSuffix(file, ".go") || !strings.Contains(code.Name(), t.Name())
}

// Opaque reports whether the codec writes all of a value by an Encoding.
func (c *Codec) Opaque() bool { return c.Form == encodedForm }

// OwnCodec returns the codec of t if [Compile] would use the type's own methods for it, and otherwise nil.
func OwnCodec(t reflect.Type, references []reflect.Type) *Codec {
	if encodingOf(t) == nil {
		return nil
	}
	if c, err := Compile(t, references); err == nil && c.Opaque() {
		return c
	}
	return nil
}
