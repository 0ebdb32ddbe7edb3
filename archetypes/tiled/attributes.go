package tiled

// Reading an element's attributes as numbers, flags and colours.

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

func (r *reader) number(e *document.Element, name string, fallback float64) float64 {
	text, present := e.Lookup(name)
	if !present {
		return fallback
	}
	x, ok := setting.ParseNumber(text)
	if !ok || math.Abs(x) > source.MaxCoordinate {
		r.refuse(r.at(e), "%s is %.40q; it must be a number within ±%.0f", name, text, source.MaxCoordinate)
		return fallback
	}
	return x
}

func (r *reader) vector(e *document.Element, x, y string, fallback float64) physics.Vec2 {
	return physics.Vec2{X: r.number(e, x, fallback), Y: r.number(e, y, fallback)}
}

func (r *reader) opacity(e *document.Element, fallback float64) float64 {
	return min(max(r.number(e, "opacity", fallback), 0), 1)
}

// integer returns a whole number no less than least. An absent one is 0.
func (r *reader) integer(e *document.Element, name string, least int) int {
	x := r.number(e, name, 0)
	if x != math.Floor(x) || x < float64(least) {
		if text, present := e.Lookup(name); present {
			r.refuse(r.at(e), "%s is %q; it must be a whole number, at least %d", name, text, least)
		} else {
			r.refuse(r.at(e), "%s is missing", name)
		}
		return max(least, 0)
	}
	return int(x)
}

// globalID returns a tile id with its flips. An absent one is 0.
func (r *reader) globalID(e *document.Element, name string) uint32 {
	text, present := e.Lookup(name)
	x, ok := setting.ParseNumber(text)
	if present && (!ok || x != math.Floor(x) || x < 0 || x > math.MaxUint32) {
		r.refuse(r.at(e), "%s is %.40q, which is not a tile id", name, text)
		return 0
	}
	return uint32(x)
}

func (r *reader) flag(e *document.Element, name string, fallback bool) bool {
	text, present := e.Lookup(name)
	if !present {
		return fallback
	}
	value, ok := setting.ParseFlag(text)
	if !ok {
		r.refuse(r.at(e), "%s is %.40q; it must be 1, 0, true or false", name, text)
	}
	return value
}

func (r *reader) color(e *document.Element, name string, fallback color.NRGBA) color.NRGBA {
	if e.Get(name) == "" {
		return fallback
	}
	value, ok := setting.ParseColor(e.Get(name))
	if !ok {
		r.refuse(r.at(e), "%s is %.40q; it must be #RRGGBB or #AARRGGBB", name, e.Get(name))
	}
	return value
}

// choice returns one of the given words; the first if the attribute is absent.
func (r *reader) choice(e *document.Element, name string, words ...string) string {
	word := cmp.Or(e.Get(name), words[0])
	if !slices.Contains(words, word) {
		r.refuse(r.at(e), "%s is %.40q; it must be one of %s", name, word, strings.Join(words, ", "))
	}
	return word
}

// classOf returns an element's class, which most versions of Tiled save as type.
func classOf(e *document.Element) string { return cmp.Or(e.Get("class"), e.Get("type")) }
