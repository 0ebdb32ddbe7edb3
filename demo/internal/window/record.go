package window

// Filming a session.

import (
	"errors"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/demo/internal/film"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
)

// Record returns the first frames of a session, with the devices untouched and
// the camera held still, which keeps an animation small.
func Record(session *play.Session, wanted int) ([]*image.RGBA, error) {
	painter, err := newPainter()
	if err != nil {
		return nil, err
	}
	var frames []*image.RGBA
	picture := ebiten.NewImage(paint.Width, paint.Height)
	update := func(float64) error {
		session.Stage.Aim = nil
		if err := session.Frame(play.Controls{}, 1.0/film.FrameRate); err != nil {
			return err
		}
		painter.draw(picture, session)
		frame := image.NewRGBA(picture.Bounds())
		picture.ReadPixels(frame.Pix)
		frames = append(frames, frame)
		if len(frames) >= wanted {
			return ebiten.Termination
		}
		return nil
	}
	preview := window
	preview.Sharp = false
	if err := preview.Run(update, func(screen *ebiten.Image) { screen.DrawImage(picture, nil) }); err != nil {
		return nil, advise(err)
	}
	if len(frames) < wanted {
		return nil, errors.New("the window was closed before the recording ended")
	}
	return frames, nil
}
