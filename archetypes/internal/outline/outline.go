// Package outline turns what is drawn in an editor into shapes, and mends outlines
// that were drawn a little off the grid.
package outline

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Figure is a drawn shape. A circle or capsule has a Radius, and Points that trace it.
type Figure struct {
	Points []physics.Vec2
	Open   bool // a line through Points, and not the area inside them
	Curved bool // Points are samples of a curve, and not corners

	Radius float64
	Core   [2]physics.Vec2 // the centres of a round figure's ends
}

// roundEnough is how far two radii may differ and still make a circle.
const roundEnough = 0.02

// Rectangle returns the rectangle from the origin to size, or a line if it has no area.
func Rectangle(size physics.Vec2) Figure {
	if size.X == 0 || size.Y == 0 {
		return Figure{Points: []physics.Vec2{{}, size}, Open: true}
	}
	return Figure{Points: []physics.Vec2{{}, {X: size.X}, size, {Y: size.Y}}}
}

// Ellipse returns the ellipse that fills Rectangle(size).
func Ellipse(size physics.Vec2) Figure { return rounded(size, size.Scale(0.5)) }

// Capsule returns the capsule that fills Rectangle(size).
func Capsule(size physics.Vec2) Figure {
	radius := float64(min(size.X, size.Y) / 2)
	return rounded(size, physics.Vec2{X: radius, Y: radius})
}

// rounded returns Rectangle(size) with corners that are quarter ellipses.
func rounded(size, radii physics.Vec2) Figure {
	if size.X == 0 || size.Y == 0 {
		return Rectangle(size)
	}
	// A chord across the angle a lies r·a²/8 inside its arc: keep that to 0.1.
	steps := int(min(max(math.Ceil(math.Pi/2*math.Sqrt(max(radii.X, radii.Y)/0.8)), 6), 24))
	f := Figure{Curved: true, Core: [2]physics.Vec2{radii, size.Sub(radii)}}
	if math.Abs(radii.X-radii.Y) <= roundEnough {
		f.Radius = float64((radii.X + radii.Y) / 2)
	}
	for quarter, center := range [4]physics.Vec2{f.Core[1], {X: f.Core[0].X, Y: f.Core[1].Y}, f.Core[0], {X: f.Core[1].X, Y: f.Core[0].Y}} {
		for step := range steps + 1 {
			along := Heading(float64(90*(quarter*steps+step)) / float64(steps))
			f.Points = append(f.Points, center.Add(physics.Vec2{X: float64(along.X * radii.X), Y: float64(along.Y * radii.Y)}))
		}
	}
	return f
}

// Heading returns the unit vector at an angle in degrees. Right angles are exact.
func Heading(degrees float64) physics.Vec2 {
	degrees = math.Mod(degrees, 360)
	if math.Mod(degrees, 90) == 0 {
		return [4]physics.Vec2{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[(int(degrees/90)+4)%4]
	}
	return physics.Vec2{X: 1}.Rotate(float64(degrees * (math.Pi / 180)))
}

// Map returns f under an affine map.
func (f Figure) Map(to func(physics.Vec2) physics.Vec2) Figure {
	mapped := Figure{Points: make([]physics.Vec2, len(f.Points)), Open: f.Open, Curved: f.Curved}
	for i, point := range f.Points {
		mapped.Points[i] = to(point)
	}
	if f.Radius > 0 {
		origin := to(physics.Vec2{})
		x, y := to(physics.Vec2{X: f.Radius}).Sub(origin), to(physics.Vec2{Y: f.Radius}).Sub(origin)
		if math.Abs(x.Length()-y.Length()) <= roundEnough && math.Abs(x.Unit().Dot(y)) <= roundEnough {
			mapped.Radius, mapped.Core = x.Length(), [2]physics.Vec2{to(f.Core[0]), to(f.Core[1])}
		}
	}
	return mapped
}

// Clone returns f with points of its own.
func (f Figure) Clone() Figure {
	f.Points = slices.Clone(f.Points)
	return f
}

// Bounds returns the box around f's points, of which it must have one.
func (f Figure) Bounds() physics.Bounds {
	bounds := physics.Bounds{Min: f.Points[0], Max: f.Points[0]}
	for _, point := range f.Points {
		bounds = bounds.Union(physics.Bounds{Min: point, Max: point})
	}
	return bounds
}

// Shape returns f as a solid. If it cannot be filled, the error says why and
// the shape is the hollow line around it, or else the zero Shape.
func (f Figure) Shape() (physics.Shape, error) {
	var shape physics.Shape
	var err error
	switch {
	case f.Radius > 0 && f.Core[0].Distance(f.Core[1]) < physics.MinSize:
		shape = physics.Circle(f.Radius).Offset(f.Core[0].X, f.Core[0].Y)
	case f.Radius > 0:
		shape = physics.Segment(f.Core[0], f.Core[1]).Inflate(f.Radius)
	case f.Open || len(f.Points) < 3:
		shape, err = physics.Chain(f.Points...)
	default:
		if shape, err = physics.Outline(canonical(f.Points)...); err != nil {
			shape, _ = physics.Loop(f.Points...)
		}
	}
	if shape.Err() != nil {
		return physics.Shape{}, cmp.Or(err, shape.Err())
	}
	return shape, err
}

// canonical returns ring wound positively from its top left, so that a
// symmetrical outline and its mirror image make the same Shape.
func canonical(ring []physics.Vec2) []physics.Vec2 {
	ring = slices.Clone(ring)
	area := 0.0
	for i := 2; i < len(ring); i++ {
		area += ring[i-1].Sub(ring[0]).Cross(ring[i].Sub(ring[0]))
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	first := slices.Index(ring, slices.MinFunc(ring, func(a, b physics.Vec2) int {
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	}))
	first = max(first, 0)
	return slices.Concat(ring[first:], ring[:first])
}
