package render

// Running a game: its ticks, its camera and its drawing.

import (
	"errors"
	"image/color"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Game is what [Run] runs. Only ECS is needed. Your systems may change any field but
// Window while it runs, such as ECS and Camera to start the next level.
type Game struct {
	// ECS has the systems and any renderers of your own, which draw over the sprites. Its
	// world must have been set up with systems.Install or systems.Configure.
	ECS    *ecs.ECS
	Window Window
	// Camera starts with the world's origin at the top left, unless you give it a Center, a Target or Bounds.
	Camera Camera
	// Background fills the screen, beneath any colour that a level has. The default is black.
	Background color.Color
	// Renderer holds the levels to draw. Run loads their images, and returns the error if one is
	// missing or broken. It also advances the Renderer's Time, except in a pause.
	Renderer Renderer
	// Inspector is what F1 shows.
	Inspector Inspector

	clock  systems.Clock
	frames stopwatch
	shown  *ecs.ECS // in the last frame
	behind float64  // the real time that the last tick has been on show, in ticks
	ending error
}

// Run opens a window, or fills the page in a browser, and runs the game until the window is closed
// or [Game.Stop] is called. Call it once, from the main goroutine.
//
// It calls ECS.Update Config.TickRate times a second, whatever the frame rate, and draws the
// sprites between the last two ticks. Ebitengine's TPS is set to that rate, so with a whole rate of
// up to 1,000 a system sees each of inpututil's presses exactly once.
func Run(game *Game) error {
	if game == nil || game.ECS == nil {
		return errNoECS
	}
	game.start()
	ebiten.SetTPS(game.updateRate())
	return game.Window.run(game.update, game.draw)
}

var errNoECS = errors.New("render: the Game has no ECS; make one with ecs.NewECS")

// Stop makes [Run] return err, which may be nil, when this tick has ended.
func (g *Game) Stop(err error) {
	g.ending = err
	if err == nil {
		g.ending = ebiten.Termination
	}
}

// Fraction says how far through the last tick this frame is drawn, from 0 to 1. Pass it
// to systems.DrawPose in a renderer of your own.
func (g *Game) Fraction() float64 { return within(g.behind, 0, 1) }

// Cursor returns the point of the world that the mouse is over.
func (g *Game) Cursor() physics.Vec2 { return g.Camera.ToWorld(g.Window.Cursor()) }

// start places the camera for the first tick.
func (g *Game) start() {
	corner := g.Camera.Center == physics.Vec2{}
	g.Camera.Screen = g.Window.size()
	if corner {
		g.Camera.Center = g.Camera.View().Max
	}
	g.Camera.Follow(g.ECS.World, 1, math.Inf(1))
}

// updateRate returns the number of times a second that Ebitengine is to call update.
func (g *Game) updateRate() int {
	const most = 1000 // beyond this, one update runs several ticks
	return int(min(math.Ceil(systems.Settings(g.ECS.World).TickRate), most))
}

func (g *Game) update(float64) error {
	rate := g.updateRate()
	ebiten.SetTPS(rate)
	if g.Inspector.Update(g.ECS.World, g.Camera, g.Window.Cursor()) {
		g.advance(1 / float64(rate))
	}
	switch {
	case g.ending != nil:
		return g.ending
	case g.ECS == nil:
		return errNoECS
	}
	return g.Renderer.Load()
}

// advance runs the ticks of some seconds.
func (g *Game) advance(seconds float64) {
	game := g.ECS // a system may replace it
	ticks := float64(g.clock.Advance(game, seconds))
	g.behind -= ticks
	if !game.IsPaused() {
		g.Renderer.Time += time.Duration(ticks * systems.TickDuration(game.World) * float64(time.Second))
	}
}

// beginFrame lets some seconds of real time pass on the screen.
func (g *Game) beginFrame(seconds float64) {
	// Ebitengine does not say how far it is between two updates. Clamping this estimate keeps it in phase with them.
	g.behind = within(g.behind+seconds*systems.Settings(g.ECS.World).TickRate, 0, 1)
	if g.shown != g.ECS {
		g.shown, seconds = g.ECS, math.Inf(1) // the camera does not glide from where it was in another world
	}
	g.Camera.Screen = g.Window.size()
	g.Camera.Follow(g.ECS.World, g.Fraction(), seconds)
}

func (g *Game) draw(screen *ebiten.Image) {
	g.beginFrame(g.frames.lap())
	if g.Background != nil {
		screen.Fill(g.Background)
	}
	g.Renderer.Draw(screen, g.ECS.World, g.Camera, g.Fraction())
	g.ECS.Draw(screen)
	g.Inspector.Draw(screen, g.ECS, g.Camera, g.Fraction())
}
