package wire

// Working out the steps of a type's codec.

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Compile returns the codec of t, or an error that names the field that has none.
// A part of t uses its own MarshalBinary only if it is not plain data.
func Compile(t reflect.Type, references []reflect.Type) (*Codec, error) {
	return compiler{references: references}.compile(t, t.String())
}

// CompileFirst is Compile for data that was written when t had only its first few
// fields. Reading such data zeroes the others. t must have at least that many.
func CompileFirst(t reflect.Type, fields int, references []reflect.Type) (*Codec, error) {
	if fields == countFields(t, references) {
		return Compile(t, references)
	}
	c := &Codec{Fields: fields}
	if fields == 0 {
		c.steps = []step{{action: absent, typ: t}}
		return c, nil
	}
	return c, compiler{references: references}.addFields(c, t, fields, 0, t.String())
}

// CompileStored is Compile for data of the given [Codec.Form]. Each struct in t may have
// gained fields at its end since that was written, and reading zeroes those.
func CompileStored(t reflect.Type, form string, references []reflect.Type) (*Codec, error) {
	if form == "" { // it was a tag
		return CompileFirst(t, 0, references)
	}
	left := form
	c, err := compiler{references: references, stored: &left}.compile(t, t.String())
	if err == nil && left != "" {
		return nil, errOtherForm
	}
	return c, err
}

var errOtherForm = errors.New("the stored data is of another type")

func countFields(t reflect.Type, references []reflect.Type) int {
	if t.Kind() != reflect.Struct || slices.Contains(references, t) {
		return 1
	}
	return t.NumField()
}

type compiler struct {
	references []reflect.Type
	enclosing  []reflect.Type // the slices that are being compiled
	stored     *string        // what is left of the form that the steps must follow, or nil
}

// comes reports whether the stored form goes on with this text.
func (k compiler) comes(text string) bool {
	return k.stored != nil && strings.HasPrefix(*k.stored, text)
}

// spell adds text to c's form, and passes it in the stored one.
func (k compiler) spell(c *Codec, text string) error {
	c.Form += text
	switch {
	case k.comes(text):
		*k.stored = (*k.stored)[len(text):]
	case k.stored != nil:
		return errOtherForm
	}
	return nil
}

func (k compiler) compile(t reflect.Type, path string) (*Codec, error) {
	c := &Codec{Fields: countFields(t, k.references)}
	if err := k.add(c, t, 0, path); err != nil {
		return nil, err
	}
	if len(c.steps) == 1 && c.steps[0].action == numbers && c.least == int(t.Size()) && littleEndian() {
		c.flat = c.least
	}
	return c, nil
}

// add adds the steps of a value that lies at offset.
func (k compiler) add(c *Codec, t reflect.Type, offset uintptr, path string) error {
	own := encodingOf(t)
	if own != nil && k.stored == nil {
		trial := &Codec{}
		if k.addPlain(trial, t, offset, path) == nil && !strings.Contains(trial.Form, encodedForm) {
			own = nil
		}
	}
	if own == nil || k.stored != nil && !k.comes(encodedForm) {
		return k.addPlain(c, t, offset, path)
	}
	c.addStep(encodedStep(t, own), offset, leastEncoded)
	return k.spell(c, encodedForm)
}

func (k compiler) addPlain(c *Codec, t reflect.Type, offset uintptr, path string) error {
	simple := func(name string, s step, least int) error {
		c.addStep(s, offset, least)
		return k.spell(c, name)
	}
	if kind := slices.Index(k.references, t); kind >= 0 {
		return simple(fmt.Sprint("r", kind), step{action: reference, count: kind}, 1)
	}
	size := t.Size()
	switch t.Kind() {
	case reflect.Bool:
		return simple("b", step{action: boolean}, 1)
	case reflect.Int:
		return simple("i64", step{action: signed}, 8)
	case reflect.Uint:
		return simple("u64", step{action: unsigned}, 8)
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Float32, reflect.Float64:
		return simple(fmt.Sprint(t.Kind().String()[:1], 8*size), step{size: size, count: 1}, int(size))
	case reflect.Complex64, reflect.Complex128:
		return simple(fmt.Sprint("c", 8*size), step{size: size / 2, count: 2}, int(size))
	case reflect.String:
		return simple("s", step{action: text}, 1)
	case reflect.Struct:
		return k.addFields(c, t, t.NumField(), offset, path)
	case reflect.Array, reflect.Slice:
		return k.addList(c, t, offset, path)
	}
	return fmt.Errorf("%s has the type %v, which is not plain data and has no MarshalBinary and UnmarshalBinary of its own", path, t)
}

func (c *Codec) addStep(s step, offset uintptr, least int) {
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

// addList adds the step of an array or a slice.
func (k compiler) addList(c *Codec, t reflect.Type, offset uintptr, path string) error {
	brackets := "[]"
	if t.Kind() == reflect.Array {
		brackets = fmt.Sprintf("[%d]", t.Len())
	} else if slices.Contains(k.enclosing, t) {
		return fmt.Errorf("%s is a slice that holds its own type", path)
	}
	if err := k.spell(c, brackets); err != nil {
		return err
	}
	k.enclosing = append(k.enclosing, t)
	element, err := k.compile(t.Elem(), path+"[i]")
	switch {
	case err != nil:
		return err
	case t.Kind() == reflect.Array && element.least == 0 && t.Size() > 0: // its elements were empty when it was stored
		c.addStep(step{action: absent, typ: t}, offset, 0)
	case t.Kind() == reflect.Array:
		c.addStep(step{action: array, size: t.Elem().Size(), count: t.Len(), element: element}, offset, t.Len()*element.least)
	case element.least == 0:
		return fmt.Errorf("%s is a slice whose elements hold no data", path)
	default:
		c.addStep(step{action: slice, size: t.Elem().Size(), element: element, typ: t}, offset, 1)
	}
	c.Form += element.Form
	return nil
}

// addFields adds the steps of a struct, of which the data holds at most this many fields.
func (k compiler) addFields(c *Codec, t reflect.Type, fields int, offset uintptr, path string) error {
	if err := k.spell(c, "{"); err != nil {
		return err
	}
	for i := range t.NumField() {
		field := t.Field(i)
		if i >= fields || k.comes("}") {
			if field.Type.Size() > 0 { // An empty field's offset may lie beyond the value.
				c.addStep(step{action: absent, typ: field.Type}, offset+field.Offset, 0)
			}
			continue
		}
		if i > 0 {
			if err := k.spell(c, " "); err != nil {
				return err
			}
		}
		if err := k.add(c, field.Type, offset+field.Offset, path+"."+field.Name); err != nil {
			return err
		}
	}
	return k.spell(c, "}")
}
