package render

// The value of any component as short text.

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// lineLength is the most letters on a line of an entity's description.
const lineLength = 56

// describeComponent returns a component's name and value. The fields of a struct
// are listed, except those that are zero, on as many lines as they need.
func describeComponent(entry *donburi.Entry, component donburi.IComponentType) []string {
	line := "  " + cmp.Or(component.Name(), component.Typ().String())
	data := entry.Component(component)
	if data == nil || component.Typ() == reflect.TypeFor[donburi.Tag]() || component.Typ().Size() == 0 {
		return []string{line}
	}
	value := reflect.NewAt(component.Typ(), data).Elem()
	words := []string{text(value)}
	if hasFieldsToList(value) {
		words = fields(value)
	}
	var lines []string
	for _, word := range words {
		if len(line)+1+len(word) > lineLength {
			lines = append(lines, line)
			line = "   "
		}
		line += " " + word
	}
	return append(lines, line)
}

func hasFieldsToList(value reflect.Value) bool {
	return value.Kind() == reflect.Struct && value.Type() != reflect.TypeFor[physics.Vec2]() && value.Type() != reflect.TypeFor[physics.Shape]()
}

func fields(value reflect.Value) (words []string) {
	for i := range value.NumField() {
		if field := value.Field(i); !field.IsZero() {
			words = append(words, value.Type().Field(i).Name+"="+text(field))
		}
	}
	return words
}

// text describes a value. It follows no pointer and lists no container, as a game's data may be huge or have cycles.
func text(value reflect.Value) string {
	switch value.Type() {
	case reflect.TypeFor[physics.Vec2]():
		return "(" + number(value.Field(0).Float()) + ", " + number(value.Field(1).Float()) + ")"
	case reflect.TypeFor[donburi.Entity]():
		return label(donburi.Entity(value.Uint()))
	case reflect.TypeFor[physics.Shape]():
		if value.CanInterface() {
			return fmt.Sprint(value)
		}
	}
	switch value.Kind() {
	case reflect.Float32, reflect.Float64:
		return number(value.Float())
	case reflect.String:
		return fmt.Sprintf("%.60q", value.String())
	case reflect.Struct:
		return "{" + strings.Join(fields(value), " ") + "}"
	case reflect.Slice, reflect.Array, reflect.Map:
		return fmt.Sprintf("[%d items]", value.Len())
	case reflect.Interface, reflect.Pointer, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if value.IsNil() {
			return "nil"
		}
		if value.Kind() == reflect.Interface {
			return text(value.Elem())
		}
		return value.Type().String()
	}
	return fmt.Sprint(value)
}

// number keeps about four digits, and all of the whole part.
func number(x float64) string {
	if size := math.Abs(x); size >= 1000 && size < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x+0, 'g', 4, 64) // adding 0 turns -0 into 0
}
