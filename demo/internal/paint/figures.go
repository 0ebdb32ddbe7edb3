package paint

// Figures made of convex polygons.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Circle fills a disc.
func (c *Canvas) Circle(center physics.Vec2, radius float64, color Color) {
	c.outline = c.arc(c.outline[:0], center, physics.Vec2{X: radius}, 2*math.Pi)
	c.Polygon(color, c.outline[1:]...)
}

// Ring draws the edge of a disc.
func (c *Canvas) Ring(center physics.Vec2, radius, width float64, color Color) {
	c.outline = c.arc(c.outline[:0], center, physics.Vec2{X: radius}, 2*math.Pi)
	c.Path(width, color, c.outline...)
}

// Rect fills a rectangle whose corners are rounded by radius.
func (c *Canvas) Rect(box physics.Bounds, radius float64, color Color) {
	size := box.Size()
	radius = min(radius, size.X/2, size.Y/2)
	core, spoke := box.Inflate(-radius), physics.Vec2{X: radius}
	c.outline = c.outline[:0]
	for _, corner := range [...]physics.Vec2{core.Max, {X: core.Min.X, Y: core.Max.Y}, core.Min, {X: core.Max.X, Y: core.Min.Y}} {
		c.outline = c.arc(c.outline, corner, spoke, math.Pi/2)
		spoke = physics.Vec2{X: -spoke.Y, Y: spoke.X}
	}
	c.Polygon(color, c.outline...)
}

// Line draws a straight stroke with square ends.
func (c *Canvas) Line(from, to physics.Vec2, width float64, color Color) {
	// The soft edge is a pixel of the width.
	side := to.Sub(from).Unit().Perp().Scale(max(width-c.pixel(), c.pixel()/16) / 2)
	c.Polygon(color, from.Add(side), to.Add(side), to.Sub(side), from.Sub(side))
}

// Path draws lines from each point to the next.
func (c *Canvas) Path(width float64, color Color, points ...physics.Vec2) {
	for i := 1; i < len(points); i++ {
		c.Line(points[i-1], points[i], width, color)
	}
}

// Shape fills any shape. Segments and chains are drawn as lines.
func (c *Canvas) Shape(shape physics.Shape, pose physics.Pose, color Color) {
	for i := range shape.NumParts() {
		part := shape.Part(i)
		n, radius := part.NumVertices(), part.Radius()
		if n == 1 {
			c.Circle(pose.ToWorld(part.Vertex(0)), radius, color)
			continue
		}
		if n == 2 {
			radius = max(radius, 1.5/c.Camera.Zoom)
		}
		c.outline = c.outline[:0]
		for j := range n {
			before, after := part.Normal((j+n-1)%n), part.Normal(j)
			spoke := pose.Rotation.Apply(before).Scale(radius)
			c.outline = c.arc(c.outline, pose.ToWorld(part.Vertex(j)), spoke, math.Abs(before.AngleTo(after)))
		}
		c.Polygon(color, c.outline...)
	}
}

// arc appends the points that the tip of spoke passes as it turns by angle about center.
func (c *Canvas) arc(points []physics.Vec2, center, spoke physics.Vec2, angle float64) []physics.Vec2 {
	points = append(points, center.Add(spoke))
	// This many chords stay within an eighth of a pixel of the arc.
	chords := min(math.Ceil(angle*math.Sqrt(spoke.Length()/c.pixel())), 256)
	if !(chords > 0) {
		return points
	}
	turn := physics.Turn(angle / chords)
	for range int(chords) {
		spoke = turn.Apply(spoke)
		points = append(points, center.Add(spoke))
	}
	return points
}
