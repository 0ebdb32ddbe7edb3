package window

// Filming a session.

import (
	"errors"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/demo/internal/film"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
)

type recorder struct {
	window
	screen *ebiten.Image
	frames []*image.RGBA
	wanted int
}

// Record returns the first frames of a session, with the devices untouched and
// the camera held still, which keeps an animation small.
func Record(session *play.Session, frames int) ([]*image.RGBA, error) {
	r := &recorder{window: window{session: session}, screen: ebiten.NewImage(paint.Width, paint.Height), wanted: frames}
	if err := r.run(r); err != nil {
		return nil, err
	}
	if len(r.frames) < frames {
		return nil, errors.New("the window was closed before the recording ended")
	}
	return r.frames, nil
}

func (r *recorder) Update() error {
	r.last, r.session.Stage.Aim = time.Now(), nil
	if err := r.session.Frame(play.Controls{}, 1.0/film.FrameRate); err != nil {
		return err
	}
	r.painter.draw(r.screen, r.session)
	frame := image.NewRGBA(r.screen.Bounds())
	r.screen.ReadPixels(frame.Pix)
	if r.frames = append(r.frames, frame); len(r.frames) >= r.wanted {
		return ebiten.Termination
	}
	return nil
}

func (r *recorder) Draw(screen *ebiten.Image) { screen.DrawImage(r.screen, nil) }

func (r *recorder) Layout(int, int) (int, int) { return paint.Width, paint.Height }
