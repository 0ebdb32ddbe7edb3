package tiled

// The blend modes of layers.

import (
	"slices"

	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
)

// Blend says how a layer's colours combine with what is behind it.
type Blend uint8

// The blend modes of Tiled. BlendAdd sums the colours, and the others are those of CSS.
const (
	BlendNormal Blend = iota
	BlendAdd
	BlendMultiply
	BlendScreen
	BlendOverlay
	BlendDarken
	BlendLighten
	BlendColorDodge
	BlendColorBurn
	BlendHardLight
	BlendSoftLight
	BlendDifference
	BlendExclusion
)

// blend returns a layer's mode. One that is normal takes its group's.
func (r *reader) blend(e *document.Element, ofGroup Blend) Blend {
	names := []string{
		"normal", "add", "multiply", "screen", "overlay", "darken", "lighten",
		"color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion",
	}
	name := e.Get("mode")
	index := slices.Index(names, name)
	if index > 0 {
		return Blend(index)
	}
	if index < 0 && name != "" {
		r.skip(r.at(e), "the blend mode %.40q is unknown, and is left out", name)
	}
	return ofGroup
}
