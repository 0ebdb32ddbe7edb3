package render

// Which part of the world is on the screen.

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Camera chooses which part of the world is on the screen. With the zero value, world
// coordinates equal screen pixels.
type Camera struct {
	// Center is the point of the world that is drawn in the middle of the screen.
	Center physics.Vec2
	// Zoom is the number of pixels for each unit of the world. 0 or less means 1.
	Zoom float64
	// Screen is the size of the screen, in pixels. [Run] sets it. If you draw on an image of
	// another width, the picture is scaled to that width.
	Screen physics.Vec2

	// Target is the entity that [Camera.Follow] keeps in view. If there is none, or it
	// has been removed, the camera stays where it is.
	Target donburi.Entity
	// Lead is added to the target's position, to look ahead of it. It is in the world's units.
	Lead physics.Vec2
	// Lag is the number of seconds in which the camera covers 63% of its way to the
	// target. The default is to stay exactly on it.
	Lag float64
	// Bounds is the part of the world that Follow keeps the view within. Along an axis on which
	// it is smaller than the view, it is centred. The default is no limit.
	Bounds physics.Bounds
}

// ToScreen converts a point from world coordinates to screen pixels.
func (c Camera) ToScreen(point physics.Vec2) physics.Vec2 {
	return c.Screen.Scale(0.5).AddScaled(point.Sub(c.Center), c.zoom())
}

// ToWorld converts a point from screen pixels to world coordinates.
func (c Camera) ToWorld(pixel physics.Vec2) physics.Vec2 {
	return c.Center.AddScaled(pixel.AddScaled(c.Screen, -0.5), 1/c.zoom())
}

// View returns the part of the world that is on the screen.
func (c Camera) View() physics.Bounds {
	return physics.BoundsFromCenter(c.Center, c.Screen.Scale(1/c.zoom()))
}

// Fit sets Center and Zoom so that all of area is on the screen, as large as it can be.
// Set Screen first. For an area of no size it keeps the zoom.
func (c *Camera) Fit(area physics.Bounds) {
	size := area.Size()
	if zoom := min(c.Screen.X/size.X, c.Screen.Y/size.Y); positive(zoom) {
		c.Zoom = zoom
	}
	c.moveTo(area.Center())
}

// ZoomAt multiplies the zoom by factor, and keeps the same point of the world under
// a pixel, such as the mouse's. It ignores a factor that is not positive.
func (c *Camera) ZoomAt(pixel physics.Vec2, factor float64) {
	if zoom := c.zoom() * factor; positive(zoom) {
		fixed := c.ToWorld(pixel)
		c.Zoom = zoom
		c.moveTo(c.Center.Add(fixed.Sub(c.ToWorld(pixel))))
	}
}

// Follow moves the camera toward its Target and keeps it within its Bounds. [Run] calls
// it for you. Otherwise call it once before you draw each frame, with the fraction that
// you draw at (see [Renderer.Draw]) and the seconds since the last frame. Pass
// math.Inf(1) as the seconds to jump straight to the target.
func (c *Camera) Follow(world donburi.World, fraction, seconds float64) {
	if exists(world, c.Target) && world.Entry(c.Target).HasComponent(components.Position) {
		goal := c.confine(systems.DrawPose(world.Entry(c.Target), fraction).Position.Add(c.Lead))
		if c.Lag > 0 && finite(c.Center) {
			goal = goal.Lerp(c.Center, math.Exp(-max(seconds, 0)/c.Lag))
		}
		c.moveTo(goal)
	}
	c.moveTo(c.confine(c.Center))
}

// confine returns the nearest point to center from which the view stays within Bounds.
func (c Camera) confine(center physics.Vec2) physics.Vec2 {
	if c.Bounds == (physics.Bounds{}) {
		return center
	}
	half := c.Screen.Scale(0.5 / c.zoom())
	low, high := c.Bounds.Min.Add(half), c.Bounds.Max.Sub(half)
	return physics.V(within(center.X, low.X, high.X), within(center.Y, low.Y, high.Y))
}

// within clamps x, or returns the middle of the limits if they have crossed.
func within(x, low, high float64) float64 {
	if low > high {
		return (low + high) / 2
	}
	return max(low, min(x, high))
}

// moveTo ignores a bad value, which would otherwise blank the screen for good.
func (c *Camera) moveTo(center physics.Vec2) {
	if finite(center) {
		c.Center = center
	}
}

func (c Camera) zoom() float64 {
	if positive(c.Zoom) {
		return c.Zoom
	}
	return 1
}

// on returns the camera that converts to the pixels of an image, or of part of one, with the given bounds.
func (c Camera) on(area physics.Bounds) Camera {
	scale := 1.0
	if c.Screen.X > 0 {
		scale = area.Size().X / c.Screen.X
	}
	zoom := c.zoom() * scale
	return Camera{Center: c.ToWorld(physics.Vec2{}).AddScaled(area.Min, -1/zoom), Zoom: zoom}
}

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

func finite(v physics.Vec2) bool { return math.Abs(v.X)+math.Abs(v.Y) <= math.MaxFloat64 }

// exists is like world.Valid, which can panic on an entity of another world, such as that of the last level.
func exists(world donburi.World, entity donburi.Entity) bool {
	if entity == donburi.Null {
		return false
	}
	for _, archetype := range world.Archetypes() {
		if slices.Contains(archetype.Entities(), entity) {
			return true
		}
	}
	return false
}
