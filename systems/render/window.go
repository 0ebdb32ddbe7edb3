package render

// The window, or the page in a browser.

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/physics"
)

// ErrNoWindow is wrapped in the error from a window that could not be opened, as on a machine with no display.
var ErrNoWindow = errors.New("cannot open a window")

// Window describes a window that the player can resize. In a browser it fills the page.
type Window struct {
	Title string
	// Width and Height are the size of the screen, and at first of the window too. The
	// screen is scaled to fit the window. The defaults are 960 and 540.
	Width, Height int
	// Sharp draws at the display's own resolution. The image that you draw on, and
	// ebiten.CursorPosition, are then larger or smaller than Width and Height. Cameras allow for that.
	Sharp bool
}

// Run opens the window, and calls update and then draw for each frame until the window
// is closed or update returns an error. Return ebiten.Termination to end with no error.
// Call Run once, from the main goroutine. It is for a game that runs its own ticks:
// most games call the function [Run] instead.
//
// update is given the seconds since its last call, up to a tenth of a second.
func (w Window) Run(update func(seconds float64) error, draw func(screen *ebiten.Image)) error {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return w.run(update, draw)
}

func (w Window) run(update func(seconds float64) error, draw func(screen *ebiten.Image)) error {
	if w.Width < 0 || w.Height < 0 {
		return fmt.Errorf("render: the window is %d by %d; give a positive size, or 0 for the default", w.Width, w.Height)
	}
	size := w.size()
	ebiten.SetWindowTitle(w.Title)
	ebiten.SetWindowSize(int(size.X), int(size.Y))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	game := &loop{window: w, update: update, draw: draw}
	err := ebiten.RunGame(game)
	if err != nil && !game.watch.started() {
		return fmt.Errorf("%w: %w", ErrNoWindow, err)
	}
	return err
}

// Cursor returns where the mouse is on a screen of Width by Height, even if the window is Sharp.
func (w Window) Cursor() physics.Vec2 {
	x, y := ebiten.CursorPosition()
	width, _ := ebiten.ScreenSize()
	return physics.V(float64(x), float64(y)).Scale(w.size().X / float64(max(width, 1)))
}

func (w Window) size() physics.Vec2 {
	return physics.V(float64(cmp.Or(w.Width, 960)), float64(cmp.Or(w.Height, 540)))
}

// loop is the ebiten.Game of a Window.
type loop struct {
	window Window
	update func(seconds float64) error
	draw   func(screen *ebiten.Image)
	watch  stopwatch
}

func (l *loop) Update() error { return l.update(l.watch.lap()) }

func (l *loop) Draw(screen *ebiten.Image) { l.draw(screen) }

func (l *loop) Layout(width, height int) (int, int) {
	size := l.window.size()
	if l.window.Sharp {
		size = size.Scale(min(float64(width)/size.X, float64(height)/size.Y) * ebiten.Monitor().DeviceScaleFactor())
	}
	return max(int(size.X), 1), max(int(size.Y), 1)
}

// stopwatch measures the time between calls.
type stopwatch struct{ last time.Time }

func (s *stopwatch) started() bool { return !s.last.IsZero() }

// lap returns the seconds since the last lap. They are capped, so that a game does not leap ahead after a stall.
func (s *stopwatch) lap() float64 {
	const longest = 100 * time.Millisecond
	now := time.Now()
	elapsed := min(now.Sub(s.last), longest)
	s.last = now
	return elapsed.Seconds()
}
