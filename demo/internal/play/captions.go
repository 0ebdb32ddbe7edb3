package play

// The text round the edge of the screen.

import (
	"fmt"
	"strings"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

// DrawCaptions paints what lies over the scene: title, keys, plot and menu.
func (s *Session) DrawCaptions(c *paint.Canvas) {
	c.Camera = paint.Screen()
	if s.menu {
		s.drawMenu(c)
		return
	}
	shown := s.Stage.Scene
	if s.rewinding {
		c.Rect(c.Camera.View(), 0, paint.Violet.Fade(0.12))
	}
	if s.Stage.Art != nil { // a level's own images may be of any colour
		c.Rect(scene.Area(0, 0, paint.Width, 42), 0, paint.Night.Fade(0.8))
	}
	c.Text(shown.Name, scene.XY(16, 22), 20, paint.Left, paint.Cream)
	c.Text(shown.About, scene.XY(28+c.Measure(shown.Name, 20), 24), 13, paint.Left, paint.Mist)
	c.Text(s.status(), scene.XY(paint.Width-16, 24), 14, paint.Right, paint.Cream)

	if s.Playback != nil {
		s.drawTimeline(c)
	} else {
		drawSceneKeys(c, shown)
	}
	if s.recording != nil {
		c.Circle(scene.XY(24, 52), 6, paint.Coral)
		c.Text("Recording; C plays it", scene.XY(38, 52), 13, paint.Left, paint.Coral)
	}
	if s.plotting {
		s.drawPlot(c)
	}
	switch {
	case s.refusal != nil:
		drawNotice(c, paint.Coral, s.refusal.Error())
	case s.Playback != nil && s.Playback.Problem() != nil:
		drawNotice(c, paint.Coral, s.Playback.Problem().Error())
	case s.problem != nil && s.current == 0:
		drawNotice(c, paint.Coral, "Not reloaded: "+s.problem.Error())
	case s.rewinding:
		drawNotice(c, paint.Violet, fmt.Sprintf("Back to %.2f s", s.Stage.Time))
	case s.paused:
		drawNotice(c, paint.Gold, fmt.Sprintf("Paused at tick %d", s.Stage.Ticks))
	}
}

func drawSceneKeys(c *paint.Canvas, shown scene.Scene) {
	top := paint.Height - 30.0
	if len(shown.Keys) > 0 {
		top -= 24
	}
	c.Rect(scene.Area(0, top, paint.Width, paint.Height), 0, paint.Night.Fade(0.8))
	drawKeys(c, paint.Height-39, paint.Cream, shown.Keys)
	keys := []scene.Key{
		{Name: "M", Does: "scenes"}, {Name: "Tab", Does: "next"}, {Name: "P", Does: "pause"}, {Name: "N", Does: "step"},
		{Name: "R", Does: "restart"}, {Name: "O", Does: "inspect"}, {Name: "E", Does: "energy"}, {Name: "C", Does: "record"},
	}
	mouse := scene.Key{Name: "Click", Does: "drop, drag"}
	if shown.ClickCaption != "" {
		mouse.Does = shown.ClickCaption
	}
	if shown.OwnsClick {
		mouse = scene.Key{Name: "Right click", Does: "drop"}
	}
	if !shown.Shared {
		keys = append(keys, scene.Key{Name: "B", Does: "backwards"}, mouse)
	}
	drawKeys(c, paint.Height-15, paint.Mist, keys)
}

func (s *Session) status() string {
	if s.Playback != nil {
		return fmt.Sprintf("tick %d of %d", s.Stage.Ticks, s.Playback.Replay.Len())
	}
	if s.Stage.Status != nil {
		return s.Stage.Status()
	}
	status := fmt.Sprintf("tick %d", s.Stage.Ticks)
	if pace := s.Stage.Scene.Pace; pace != 0 {
		status += fmt.Sprintf("  ·  %g× speed", pace)
	}
	return status
}

// drawKeys paints a centred row of key caps, each with what it does.
func drawKeys(c *paint.Canvas, y float64, color paint.Color, keys []scene.Key) {
	const size, padding, gap = 12, 6, 16
	x := float64(paint.Width+gap) / 2
	for _, key := range keys {
		x -= (c.Measure(key.Name, size) + c.Measure(key.Does, size) + 3*padding + gap) / 2
	}
	for _, key := range keys {
		right := x + c.Measure(key.Name, size) + 2*padding
		c.Rect(scene.Area(x, y-8, right, y+9), 4, paint.Slate)
		c.Text(key.Name, scene.XY(x+padding, y), size, paint.Left, paint.Cream)
		c.Text(key.Does, scene.XY(right+padding, y), size, paint.Left, color)
		x = right + padding + c.Measure(key.Does, size) + gap
	}
}

// drawNotice paints a message under the title, on as many lines as it needs.
func drawNotice(c *paint.Canvas, color paint.Color, message string) {
	const size = 14
	var lines []string
	for word := range strings.FieldsSeq(message) {
		if last := len(lines) - 1; last >= 0 && c.Measure(lines[last]+" "+word, size) < paint.Width-80 {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		at := scene.XY(paint.Width/2, float64(62+26*i))
		c.Rect(physics.BoundsFromCenter(at, scene.XY(c.Measure(line, size)+24, 24)), 8, color)
		c.Text(line, at, size, paint.Middle, paint.Night)
	}
}
