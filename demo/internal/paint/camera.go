package paint

// From the world to the screen.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/render"
)

// The size of the screen in points. A window of any size shows just this much.
const (
	Width  = 960
	Height = 540
)

// Camera says which part of the world is on the screen. Start from [Screen] or [Fit], which set its size.
type Camera = render.Camera

// Screen returns the camera under which coordinates are the screen's own points.
func Screen() Camera {
	return Camera{Center: physics.V(Width/2, Height/2), Zoom: 1, Screen: physics.V(Width, Height)}
}

// Fit returns the camera that shows all of view, clear of the text at the top and bottom of the screen.
func Fit(view physics.Bounds) Camera {
	const margin = 52
	camera := Camera{Screen: physics.V(Width, Height-2*margin)}
	camera.Fit(view)
	camera.Screen.Y = Height
	return camera
}
