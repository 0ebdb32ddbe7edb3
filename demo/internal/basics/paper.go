package basics

// The grid against which a path can be read.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

func graphPaper(c *paint.Canvas) {
	const pitch = 100
	view, point := c.Camera.View(), 1/c.Camera.Zoom
	for x := math.Ceil(view.Min.X/pitch) * pitch; x < view.Max.X; x += pitch {
		c.Line(scene.XY(x, view.Min.Y), scene.XY(x, view.Max.Y), point, paint.Dusk)
		c.Text(fmt.Sprint(int(x)), scene.XY(x+4*point, view.Max.Y-66*point), 10, paint.Left, paint.Steel)
	}
	for y := math.Ceil(view.Min.Y/pitch) * pitch; y < view.Max.Y; y += pitch {
		c.Line(scene.XY(view.Min.X, y), scene.XY(view.Max.X, y), point, paint.Dusk)
		if onScreen := c.Camera.ToScreen(scene.XY(0, y)).Y; onScreen > 64 && onScreen < paint.Height-76 {
			c.Text(fmt.Sprint(int(y)), scene.XY(view.Min.X+16*point, y-8*point), 10, paint.Left, paint.Steel)
		}
	}
}
