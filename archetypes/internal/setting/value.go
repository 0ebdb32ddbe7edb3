package setting

// Reading the text of a property as a number, a flag or a colour.

import (
	"image/color"
	"math"
	"strconv"
	"strings"
)

// ParseNumber reads a finite decimal number.
func ParseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x + 0, err == nil && math.Abs(x) <= math.MaxFloat64 && !strings.ContainsAny(text, "_xX") // adding 0 turns -0 into 0
}

// ParseFlag reads true, 1 or yes, or their opposites.
func ParseFlag(text string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1", "yes":
		return true, true
	case "false", "0", "no":
		return false, true
	}
	return false, false
}

// value is the text of a property. Each method stores it and returns true, or else notes what it should have been.
type value struct{ text, wanted string }

func (v *value) flag(target *bool) bool {
	flag, ok := ParseFlag(v.text)
	if !ok {
		v.wanted = "true or false"
		return false
	}
	*target = flag
	return true
}

func (v *value) number(target *float64, least, most float64) bool {
	x, ok := ParseNumber(v.text)
	if !ok || x < least || x > most {
		v.wanted = "a number from " + strconv.FormatFloat(least, 'f', -1, 64) + " to " + strconv.FormatFloat(most, 'f', -1, 64)
		return false
	}
	*target = x
	return true
}

func whole[T int32 | int64 | uint64](v *value, target *T, least, most float64) bool {
	var x float64
	if !v.number(&x, least, most) {
		return false
	}
	if x != math.Floor(x) {
		v.wanted = "a whole number"
		return false
	}
	*target = T(x)
	return true
}

// ParseColor reads #RRGGBB or #AARRGGBB. The # is optional.
func ParseColor(text string) (color.NRGBA, bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "#")
	bits, err := strconv.ParseUint(text, 16, 32)
	if len(text) == 6 {
		bits |= 0xff << 24
	}
	return color.NRGBA{R: uint8(bits >> 16), G: uint8(bits >> 8), B: uint8(bits), A: uint8(bits >> 24)},
		err == nil && (len(text) == 6 || len(text) == 8)
}
