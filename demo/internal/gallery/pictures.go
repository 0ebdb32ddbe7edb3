package gallery

// Pictures that are both a sprite and, by tracing, a collider.

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

// picture is a sprite with a shape for each of its opaque regions. Their origin is at its middle.
type picture struct {
	sprite render.SpriteData
	shapes []physics.Shape
}

// paintPicture asks for the colour at each pixel of a picture, by its place from the top left corner. A game would load a PNG instead.
func paintPicture(size physics.Vec2, pixelsPerUnit float64, colorAt func(at physics.Vec2) paint.Color) picture {
	img := image.NewNRGBA(image.Rect(0, 0, int(size.X*pixelsPerUnit), int(size.Y*pixelsPerUnit)))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			c := colorAt(xy(float64(x)+0.5, float64(y)+0.5).Scale(1 / pixelsPerUnit))
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)})
		}
	}
	p := picture{sprite: render.SpriteData{Image: ebiten.NewImageFromImage(img), Size: size, Smooth: true}}
	for _, shape := range scene.Must(physics.Trace(img, 1)) {
		p.shapes = append(p.shapes, shape.Scale(1/pixelsPerUnit).Offset(-size.X/2, -size.Y/2))
	}
	return p
}

func (p picture) shown() archetypes.Option { return archetypes.Set(render.Sprite, p.sprite) }

// keepSprites stores each sprite as its place in a list of pictures, so that what comes back in a rewind can be seen.
func keepSprites(pictures func() []picture) systems.Kept {
	encode := func(dst []byte, sprite *render.SpriteData) ([]byte, error) {
		return append(dst, byte(slices.IndexFunc(pictures(), func(p picture) bool { return p.sprite == *sprite }))), nil
	}
	decode := func(data []byte, sprite *render.SpriteData) error {
		if len(data) != 1 || int(data[0]) >= len(pictures()) {
			return errors.New("it is not one of the scene's pictures")
		}
		*sprite = pictures()[data[0]].sprite
		return nil
	}
	return systems.KeepWith("sprite", render.Sprite, encode, decode)
}

// speckle returns a number from 0 to 1 that looks random, and is the same for the same arguments.
func speckle(a, b int) float64 {
	hash := (uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca6b) * 0xc2b2ae35
	hash = (hash ^ hash>>15) * 0x27d4eb2f
	return float64(hash>>8) / (1 << 24)
}

// cratePicture paints a square of planks with a frame and a brace.
func cratePicture(side float64) picture {
	return paintPicture(xy(side, side), 2, func(at physics.Vec2) paint.Color {
		u, v := at.X/side, at.Y/side
		if min(u, v, 1-u, 1-v) < 0.14 || max(u-v, v-u) < 0.1 {
			return paint.Amber
		}
		return paint.Amber.Mix(paint.Night, 0.3+0.12*float64(int(6*v)%2))
	})
}
