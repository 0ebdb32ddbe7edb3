package physics

// Making shapes from the opaque pixels of an image.

import (
	"errors"
	"fmt"
	"image"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// These are the limits on [Trace].
const (
	MaxTracePixels  = 1 << 26 // the most pixels in the image, as in 8192×8192
	MaxTraceCorners = 1 << 19 // the most corners in the outlines of its pixels, before they are simplified
)

// Trace returns a shape for each opaque region of an image, with its holes, the largest
// first. A pixel is opaque if its alpha is a half or more. Pixels that meet only at a corner
// are not connected. An image with no opaque pixel gives no shapes and no error.
//
// The shapes are in pixels from the top left corner of the image's bounds, so spawn them all
// where that corner is drawn. Their edges stay within tolerance of the pixels' edges: 0
// follows every step, and 1 is enough to turn steps into slopes. No region or hole
// vanishes or joins another, whatever the tolerance.
func Trace(img image.Image, tolerance float64) ([]Shape, error) {
	if img == nil {
		return nil, errors.New("physics: Trace: the image is nil")
	}
	if err := checkTolerance("Trace", tolerance); err != nil {
		return nil, err
	}
	if img.Bounds().Empty() {
		return nil, nil
	}
	size := img.Bounds().Size()
	if size.X <= 0 || size.Y <= 0 || size.X > MaxTracePixels/size.Y { // a size that overflows is negative
		return nil, fmt.Errorf("physics: Trace: the image has %d×%d pixels, and the limit is %d in all", size.X, size.Y, MaxTracePixels)
	}
	rings, ok := polygon.Bitmap(size.X, size.Y, opacityOf(img), MaxTraceCorners)
	if !ok {
		return nil, fmt.Errorf("physics: Trace: the outlines of the opaque pixels have more than %d corners; smooth the image or trace it in pieces", MaxTraceCorners)
	}
	var overlay polygon.Overlay
	for _, ring := range polygon.SimplifyPixels(rings, tolerance) {
		overlay.Add(polygon.Subject, ring)
	}
	rings, err := overlay.Rings(polygon.Union)
	if err != nil {
		return nil, named("Trace", err)
	}
	parts, err := partsOf(rings)
	return piecesOf(parts), named("Trace", err)
}

// opacityOf returns a test of whether a pixel, counted from the image's corner, is opaque.
func opacityOf(img image.Image) func(x, y int) bool {
	const half = 0x8000
	corner := img.Bounds().Min
	if direct, ok := img.(image.RGBA64Image); ok { // At allocates a colour for each pixel
		return func(x, y int) bool { return direct.RGBA64At(corner.X+x, corner.Y+y).A >= half }
	}
	return func(x, y int) bool {
		_, _, _, alpha := img.At(corner.X+x, corner.Y+y).RGBA()
		return alpha >= half
	}
}
