package ldtk

// Fitting an image into a box, for entities and for the backgrounds of levels.

import (
	"image"
	"math"
	"slices"

	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
)

// span is a stretch of an image along one axis, and where it is drawn.
type span struct {
	from, to     int // pixels of the image
	start, scale float64
}

// axis is the image and the box along x or y.
type axis struct {
	from, to int     // pixels of the image
	length   float64 // of the box, which starts at 0
	pivot    float64 // the fraction of both the image and the box at which they line up
}

func (a axis) pixels() float64 { return float64(a.to - a.from) }

// scaled returns the whole image.
func (a axis) scaled(scale float64) []span {
	return []span{{a.from, a.to, float64((a.length - float64(a.pixels()*scale)) * a.pivot), scale}}
}

// cropped returns as much of the image as the box holds, to the nearest pixel.
func (a axis) cropped(scale float64) []span {
	shown := max(1, math.Round(a.length/scale))
	if shown >= a.pixels() {
		return a.scaled(min(scale, a.length/a.pixels()))
	}
	from := a.from + int(math.Round((a.pixels()-shown)*min(max(a.pivot, 0), 1)))
	return []span{{from, from + int(shown), 0, a.length / shown}}
}

// maxRepeats bounds the copies of an image along one axis.
const maxRepeats = 1 << 12

// repeated fills start to end with copies of the pixels from to to. It leaves out the first few pixels of the first copy.
func repeated(from, to, skipped int, start, end float64) []span {
	var spans []span
	for from < to && start < end && len(spans) < maxRepeats {
		count := min(to-from-skipped, int(math.Ceil(end-start)))
		spans = append(spans, span{from + skipped, from + skipped + count, start, 1})
		start += float64(count)
		skipped = 0
	}
	return spans
}

// sliced keeps a border at each end of the image, and repeats what lies between them.
func (a axis) sliced(first, last int32) []span {
	before, after := int(first), int(last)
	if min(before, after) < 0 || float64(before)+float64(after) > min(a.pixels(), a.length) {
		return a.scaled(a.length / a.pixels())
	}
	end := a.length - float64(after)
	return slices.Concat(
		repeated(a.from, a.from+before, 0, 0, float64(before)),
		repeated(a.from+before, a.to-after, 0, float64(before), end),
		repeated(a.to-after, a.to, 0, end, a.length),
	)
}

// fit returns the spans for one of LDtk's tile render modes.
func fit(def schema.EntityDef, x, y axis) (columns, rows []span) {
	scaleX, scaleY := x.length/x.pixels(), y.length/y.pixels()
	switch def.TileMode {
	case "Stretch":
		return x.scaled(scaleX), y.scaled(scaleY)
	case "Cover":
		return x.cropped(max(scaleX, scaleY)), y.cropped(max(scaleX, scaleY))
	case "FullSizeCropped":
		return x.cropped(1), y.cropped(1)
	case "FullSizeUncropped":
		return x.scaled(1), y.scaled(1)
	case "Repeat":
		return repeated(x.from, x.to, 0, 0, x.length), repeated(y.from, y.to, 0, 0, y.length)
	case "NineSlice":
		return x.sliced(def.Borders[3], def.Borders[1]), y.sliced(def.Borders[0], def.Borders[2])
	}
	return x.scaled(min(scaleX, scaleY)), y.scaled(min(scaleX, scaleY)) // FitInside
}

// spritesOf returns a sprite for each pair of a column and a row, in a box that starts at corner.
func (r *reader) spritesOf(set *tileset, columns, rows []span, corner physics.Vec2, at Error) []tiled.Sprite {
	if !r.spend(&r.Sprites, int64(len(columns)*len(rows)), at) {
		return nil
	}
	if max(len(columns), len(rows)) >= maxRepeats {
		r.skip(at, "its image is repeated only %d times each way", maxRepeats)
	}
	var sprites []tiled.Sprite
	for _, y := range rows {
		for _, x := range columns {
			sprites = append(sprites, tiled.Sprite{
				Tile: set.tile(-1, image.Rect(x.from, y.from, x.to, y.to)), Opacity: 1,
				Transform: scaledAt(corner.Add(physics.V(x.start, y.start)), physics.V(x.scale, y.scale)),
			})
		}
	}
	return sprites
}

// readBackground adds a layer for a level's background image.
func (r *reader) readBackground(m *Map, level schema.Level, at Error) {
	place := level.ImagePlace
	if level.Image == "" || place == nil {
		return
	}
	numbers := slices.Concat(place.Crop[:], place.Scale[:], place.TopLeft[:], []float64{level.ImagePivotX, level.ImagePivotY})
	if !r.inRange(at, "the place of its background image", numbers...) {
		return
	}
	size, pivot := m.Bounds.Size(), [2]float64{level.ImagePivotX, level.ImagePivotY}
	var spans [2][]span
	for i, length := range [2]float64{size.X, size.Y} {
		// The crop is in fractions of a pixel. The nearest whole ones are stretched over the same area.
		from := int(max(0, math.Round(place.Crop[i])))
		pixels := max(1, math.Round(place.Crop[2+i]))
		to := from + int(pixels)
		spans[i] = []span{{from, to, place.TopLeft[i], float64(place.Scale[i]*place.Crop[2+i]) / pixels}}
		if level.ImageMode == "Repeat" { // with one copy lined up with the level at the pivot
			before := math.Mod(math.Round((length-pixels)*pivot[i]), pixels)
			spans[i] = repeated(from, to, int(math.Mod(pixels-before, pixels)), 0, length)
		}
	}
	set := newTileset("", source.Resolve(r.file, level.Image))
	corner := m.Bounds.Min
	build.AddLayer(m, newLayer("Background", "Image", corner), corner, r.spritesOf(set, spans[0], spans[1], corner, at))
}
