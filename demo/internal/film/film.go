// Package film turns frames of mostly flat colour into a small animated GIF.
package film

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"math"
	"slices"
)

// FrameRate is in frames a second.
const FrameRate = 25

// Encode writes opaque frames of one size as a looping GIF. Each frame stores only the pixels that changed.
func Encode(out io.Writer, frames []*image.RGBA) error {
	palette := append(choosePalette(frames, 255), color.RGBA{})
	unchanged := uint8(len(palette) - 1)
	nearest := map[color.RGBA]uint8{}
	var animation gif.GIF
	var shown []uint8
	for n, frame := range frames {
		picture := image.NewPaletted(frame.Rect, palette)
		if n == 0 {
			shown = slices.Repeat([]uint8{unchanged}, len(picture.Pix))
		}
		for i := range picture.Pix {
			pixel := pixelAt(frame, i)
			index, known := nearest[pixel]
			if !known {
				index = uint8(palette[:unchanged].Index(pixel))
				nearest[pixel] = index
			}
			if picture.Pix[i] = unchanged; index != shown[i] {
				picture.Pix[i], shown[i] = index, index
			}
		}
		animation.Image = append(animation.Image, picture)
		animation.Delay = append(animation.Delay, 100/FrameRate)
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		animation.Config = image.Config{ColorModel: palette, Width: frame.Rect.Dx(), Height: frame.Rect.Dy()}
	}
	return gif.EncodeAll(out, &animation)
}

func pixelAt(frame *image.RGBA, i int) color.RGBA {
	return color.RGBA{frame.Pix[4*i], frame.Pix[4*i+1], frame.Pix[4*i+2], 255}
}

// choosePalette keeps taking the colour whose pixels are, in all, farthest from those already taken.
func choosePalette(frames []*image.RGBA, size int) (palette color.Palette) {
	counts := map[color.RGBA]float64{}
	for n := 0; n < len(frames); n += 1 + len(frames)/16 {
		for i := range len(frames[n].Pix) / 4 {
			counts[pixelAt(frames[n], i)]++
		}
	}
	colors := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return slices.Compare([]uint8{a.R, a.G, a.B}, []uint8{b.R, b.G, b.B})
	})
	harm := slices.Repeat([]float64{math.Inf(1)}, len(colors))
	for len(palette) < min(size, len(colors)) {
		taken := colors[slices.Index(harm, slices.Max(harm))]
		palette = append(palette, taken)
		for i, c := range colors {
			r, g, b := float64(c.R)-float64(taken.R), float64(c.G)-float64(taken.G), float64(c.B)-float64(taken.B)
			harm[i] = min(harm[i], counts[c]*(r*r+g*g+b*b))
		}
	}
	return palette
}
