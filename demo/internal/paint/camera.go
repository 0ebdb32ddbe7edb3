package paint

// From the world to the screen.

import "github.com/tendon2d/tendon/physics"

// The size of the screen in points. A window of any size shows just this much.
const (
	Width  = 960
	Height = 540
)

// Camera says which part of the world is on the screen.
type Camera struct {
	Center physics.Vec2 // the point of the world at the middle of the screen
	Zoom   float64      // points for each unit of the world
}

// Screen returns the camera under which coordinates are the screen's own points.
func Screen() Camera { return Camera{physics.Vec2{X: Width / 2, Y: Height / 2}, 1} }

// Fit returns the camera that shows all of view, clear of the text at the top and bottom of the screen.
func Fit(view physics.Bounds) Camera {
	const margin = 52
	size := view.Size()
	return Camera{view.Center(), min(Width/size.X, (Height-2*margin)/size.Y)}
}

// ToScreen returns where a point of the world is on the screen.
func (c Camera) ToScreen(world physics.Vec2) physics.Vec2 {
	return Screen().Center.AddScaled(world.Sub(c.Center), c.Zoom)
}

// ToWorld returns the point of the world under a point of the screen.
func (c Camera) ToWorld(screen physics.Vec2) physics.Vec2 {
	return c.Center.AddScaled(screen.Sub(Screen().Center), 1/c.Zoom)
}

// View returns the part of the world that is on the screen.
func (c Camera) View() physics.Bounds {
	return physics.BoundsFromCenter(c.Center, physics.Vec2{X: Width / c.Zoom, Y: Height / c.Zoom})
}
