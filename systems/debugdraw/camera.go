package debugdraw

// From the world to the screen and back.

import "github.com/tendon2d/tendon/physics"

// Camera says which part of the world is on screen. With the zero value, world
// coordinates are screen pixels.
type Camera struct {
	Position physics.Vec2 // the point of the world that is drawn at pixel (0, 0)
	Zoom     float64      // pixels for each unit of the world; 0 or less means 1
}

// ToScreen returns the pixel at which a point of the world is drawn.
func (c Camera) ToScreen(point physics.Vec2) physics.Vec2 {
	return point.Sub(c.Position).Scale(c.zoom())
}

// ToWorld returns the point of the world that is drawn at a pixel.
func (c Camera) ToWorld(pixel physics.Vec2) physics.Vec2 {
	return c.Position.AddScaled(pixel, 1/c.zoom())
}

func (c Camera) zoom() float64 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return 1
}
