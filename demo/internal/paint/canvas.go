// Package paint turns shapes into one batch of smooth-edged triangles, for a
// window to draw. It needs no display itself.
package paint

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/render"
)

// Canvas collects one frame. Later things cover earlier ones, and all lengths
// are in the units of the present Camera.
type Canvas struct {
	Camera   Camera  // set it to Screen() to draw in points
	Scale    float64 // pixels for each point
	Vertices []Vertex
	Indices  []uint32 // three to a triangle
	Labels   []Label
	Worlds   []World
	// Measure returns the width of a text. Whoever draws the Labels sets it.
	Measure func(text string, size float64) float64

	outline, pixels []physics.Vec2 // scratch
}

// Vertex is a corner of a triangle, in pixels.
type Vertex struct {
	X, Y  float32
	Color Color
}

// Align says which part of a text is at its position.
type Align uint8

// The alignments. Vertically a text is always centred.
const (
	Left Align = iota
	Middle
	Right
)

// Label is a line of text, in pixels.
type Label struct {
	Text  string
	At    physics.Vec2
	Size  float64
	Align Align
	Color Color
	After int // how many of the Indices lie beneath it
}

// World is a place in the frame at which package render draws a world's sprites.
type World struct {
	Renderer *render.Renderer // nil for one with no levels
	World    donburi.World
	Camera   Camera
	Fraction float64
	After    int // how many of the Indices lie beneath it
	Labels   int // likewise
}

// Reset empties the canvas for a frame of scale pixels to the point.
func (c *Canvas) Reset(scale float64) {
	c.Camera, c.Scale = Screen(), scale
	c.Vertices, c.Indices, c.Labels, c.Worlds = c.Vertices[:0], c.Indices[:0], c.Labels[:0], c.Worlds[:0]
}

// Sprites draws the entities of a world that have a render.Sprite, a fraction of the way through the last tick.
func (c *Canvas) Sprites(world donburi.World, fraction float64) { c.Render(nil, world, fraction) }

// Render is like Sprites, but also draws the levels of a renderer.
func (c *Canvas) Render(renderer *render.Renderer, world donburi.World, fraction float64) {
	c.Worlds = append(c.Worlds, World{renderer, world, c.Camera, fraction, len(c.Indices), len(c.Labels)})
}

// Text writes one line. Its size is in points, whatever the zoom.
func (c *Canvas) Text(text string, at physics.Vec2, size float64, align Align, color Color) {
	c.Labels = append(c.Labels, Label{text, c.toPixels(at), size * c.Scale, align, color, len(c.Indices)})
}

// Gradient fills a rectangle with a blend from its top to its bottom.
func (c *Canvas) Gradient(box physics.Bounds, top, bottom Color) {
	low, high, first := c.toPixels(box.Min), c.toPixels(box.Max), uint32(len(c.Vertices))
	c.vertex(low, top)
	c.vertex(physics.Vec2{X: high.X, Y: low.Y}, top)
	c.vertex(high, bottom)
	c.vertex(physics.Vec2{X: low.X, Y: high.Y}, bottom)
	c.Indices = append(c.Indices, first, first+1, first+2, first, first+2, first+3)
}

// Polygon fills a convex polygon of either winding. Its edge fades outward over
// a pixel, so that polygons that abut show no seam.
func (c *Canvas) Polygon(color Color, points ...physics.Vec2) {
	c.pixels = c.pixels[:0]
	for _, point := range points {
		c.pixels = append(c.pixels, c.toPixels(point))
	}
	n, area := len(points), 0.0
	if n < 3 || !c.onScreen(c.pixels) {
		return
	}
	for i, p := range c.pixels {
		area += p.Cross(c.pixels[(i+1)%n])
	}
	first, outward := uint32(len(c.Vertices)), math.Copysign(1, area)
	before := c.pixels[0].Sub(c.pixels[n-1]).Unit()
	for i, p := range c.pixels {
		after := c.pixels[(i+1)%n].Sub(p).Unit()
		miter := before.Add(after).Scale(outward / max(1+before.Dot(after), 0.5))
		c.vertex(p, color)
		c.vertex(p.Add(physics.Vec2{X: miter.Y, Y: -miter.X}), color&^0xff)
		this, next := first+uint32(2*i), first+uint32(2*((i+1)%n))
		c.Indices = append(c.Indices, this, this+1, next+1, this, next+1, next)
		if i > 0 && i < n-1 {
			c.Indices = append(c.Indices, first, this, next)
		}
		before = after
	}
}

func (c *Canvas) onScreen(pixels []physics.Vec2) bool {
	box := physics.Bounds{Min: pixels[0], Max: pixels[0]}
	for _, p := range pixels {
		box = box.Union(physics.Bounds{Min: p, Max: p})
	}
	return box.Overlaps(physics.Bounds{Max: physics.Vec2{X: Width, Y: Height}.Scale(c.Scale)})
}

func (c *Canvas) vertex(at physics.Vec2, color Color) {
	c.Vertices = append(c.Vertices, Vertex{float32(at.X), float32(at.Y), color})
}

func (c *Canvas) toPixels(point physics.Vec2) physics.Vec2 {
	return c.Camera.ToScreen(point).Scale(c.Scale)
}

// pixel returns the size of a pixel in the camera's units.
func (c *Canvas) pixel() float64 { return 1 / (c.Camera.Zoom * c.Scale) }
