package film

// What is encoded can be played back.

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
)

func TestFramesOfFewColorsPlayBackExactly(t *testing.T) {
	var frames []*image.RGBA
	for n := range 5 {
		frame := image.NewRGBA(image.Rect(0, 0, 32, 16))
		draw.Draw(frame, frame.Rect, image.NewUniform(color.RGBA{20, 30, 40, 255}), image.Point{}, draw.Src)
		draw.Draw(frame, image.Rect(3*n, 4, 3*n+8, 12), image.NewUniform(color.RGBA{uint8(50 * n), 200, 0, 255}), image.Point{}, draw.Src)
		frames = append(frames, frame)
	}
	var file bytes.Buffer
	if err := Encode(&file, frames); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil || len(animation.Image) != len(frames) {
		t.Fatalf("the frames do not decode: %v", err)
	}
	screen := image.NewRGBA(frames[0].Rect)
	for n, picture := range animation.Image {
		if draw.Draw(screen, screen.Rect, picture, image.Point{}, draw.Over); !bytes.Equal(screen.Pix, frames[n].Pix) {
			t.Errorf("frame %d differs", n)
		}
	}
}
