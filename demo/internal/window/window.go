// Package window shows a session with Ebitengine. No other part of the demo needs a display.
package window

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
)

type window struct {
	session *play.Session
	painter *painter
	scale   float64   // pixels for each point
	last    time.Time // of the last frame; zero until the window has opened
}

// Run shows a session until its window is closed.
func Run(session *play.Session) error {
	w := &window{session: session, scale: 1}
	return w.run(w)
}

func (w *window) run(game ebiten.Game) (err error) {
	if w.painter, err = newPainter(); err != nil {
		return err
	}
	ebiten.SetWindowTitle("Tendon")
	ebiten.SetWindowSize(paint.Width, paint.Height)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the session has its own clock
	if err = ebiten.RunGame(game); err != nil && w.last.IsZero() {
		return fmt.Errorf("cannot open a window: %w\nWith no display, use -trace, which prints a scene as CSV", err)
	}
	return err
}

func (w *window) Update() error {
	const longestFrame = 100 * time.Millisecond
	now := time.Now()
	elapsed := min(now.Sub(w.last), longestFrame)
	w.last = now
	return w.session.Frame(readDevices(w.scale), elapsed.Seconds())
}

func (w *window) Draw(screen *ebiten.Image) { w.painter.draw(screen, w.session) }

// Layout gives the screen the display's own pixels, so that it is sharp at any size.
func (w *window) Layout(width, height int) (int, int) {
	w.scale = max(min(float64(width)/paint.Width, float64(height)/paint.Height)*ebiten.Monitor().DeviceScaleFactor(), 0.1)
	return int(paint.Width * w.scale), int(paint.Height * w.scale)
}
