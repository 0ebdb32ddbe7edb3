package debugdraw

// From the world to the screen and back.

import "github.com/tendon2d/tendon/physics"

// Camera chooses which part of the world is on screen. With the zero value, world
// coordinates equal screen pixels.
type Camera struct {
	Position physics.Vec2 // the world position that is drawn at pixel (0, 0)
	Zoom     float64      // pixels per world unit; 0 or less means 1
}

// ToScreen converts a point from world coordinates to screen pixels.
func (c Camera) ToScreen(point physics.Vec2) physics.Vec2 {
	return point.Sub(c.Position).Scale(c.zoom())
}

// ToWorld converts a point from screen pixels to world coordinates.
func (c Camera) ToWorld(pixel physics.Vec2) physics.Vec2 {
	return c.Position.AddScaled(pixel, 1/c.zoom())
}

func (c Camera) zoom() float64 {
	if c.Zoom > 0 {
		return c.Zoom
	}
	return 1
}
