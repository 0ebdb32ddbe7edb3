// Package window shows a session with Ebitengine. No other part of the demo needs a display.
package window

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems/render"
)

var window = render.Window{Title: "Tendon", Width: paint.Width, Height: paint.Height, Sharp: true}

// Run shows a session until its window is closed. The session runs its own ticks, since it can also go backwards.
func Run(session *play.Session) error {
	painter, err := newPainter()
	if err != nil {
		return err
	}
	update := func(seconds float64) error {
		if err := watchDroppedFile(session); err != nil {
			session.Refuse(err)
		}
		return session.Frame(readDevices(), seconds)
	}
	draw := func(screen *ebiten.Image) { painter.draw(screen, session) }
	return advise(window.Run(update, draw))
}

// watchDroppedFile opens a recording that has been dropped on the window in this frame, if there is one.
func watchDroppedFile(session *play.Session) error {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return nil
	}
	files, err := fs.ReadDir(dropped, ".")
	if err != nil || len(files) == 0 {
		return err
	}
	data, err := scene.ReadRecording(dropped, files[0].Name())
	if err != nil {
		return err
	}
	return session.Watch(files[0].Name(), data)
}

// advise adds what to do instead, if err says that there is no display.
func advise(err error) error {
	if errors.Is(err, render.ErrNoWindow) {
		return fmt.Errorf("%w\nWith no display, use -trace, which prints a scene as CSV", err)
	}
	return err
}
