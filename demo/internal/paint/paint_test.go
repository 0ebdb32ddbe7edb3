package paint

// Triangles cover what they should.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func TestAShapesSolidTrianglesCoverItsArea(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(30), physics.Box(40, 20), physics.Capsule(60, 20), physics.RoundedBox(50, 40, 8)} {
		var c Canvas
		c.Reset(2)
		c.Camera = Camera{Center: physics.Vec2{X: 1e6}, Zoom: 3}
		c.Shape(shape, physics.At(1e6, 0).Turned(1), Coral)
		area := 0.0
		for i := 0; i < len(c.Indices); i += 3 {
			p, q, r := c.Vertices[c.Indices[i]], c.Vertices[c.Indices[i+1]], c.Vertices[c.Indices[i+2]]
			if p.Color == Coral && q.Color == Coral && r.Color == Coral {
				area += math.Abs(float64((q.X-p.X)*(r.Y-p.Y)-(q.Y-p.Y)*(r.X-p.X))) / 2
			}
		}
		if want := shape.Area() * 36; math.Abs(area/want-1) > 0.005 {
			t.Errorf("%v covers %g pixels, want %g", shape, area, want)
		}
		c.Reset(2)
		if c.Shape(shape, physics.At(-100, 0), Coral); len(c.Indices) > 0 {
			t.Errorf("%v is drawn though off the screen", shape)
		}
	}
}
