// Package window shows a session with Ebitengine. No other part of the demo needs a display.
package window

import (
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/systems/render"
)

var window = render.Window{Title: "Tendon", Width: paint.Width, Height: paint.Height, Sharp: true}

// Run shows a session until its window is closed. The session runs its own ticks, since it can also go backwards.
func Run(session *play.Session) error {
	painter, err := newPainter()
	if err != nil {
		return err
	}
	update := func(seconds float64) error { return session.Frame(readDevices(), seconds) }
	draw := func(screen *ebiten.Image) { painter.draw(screen, session) }
	return advise(window.Run(update, draw))
}

// advise adds what to do instead, if err says that there is no display.
func advise(err error) error {
	if errors.Is(err, render.ErrNoWindow) {
		return fmt.Errorf("%w\nWith no display, use -trace, which prints a scene as CSV", err)
	}
	return err
}
