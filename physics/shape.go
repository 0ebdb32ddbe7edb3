package physics

// The Shape type and what it can say about itself.

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Shape is an immutable collision shape. It is the size of a pointer, so it is
// cheap to copy and share. Two shapes are equal under == if they have the same
// parts and vertices in the same order.
//
// A shape has one or more convex parts. Each part is a set of vertices, called its
// core, grown outward by a radius. One vertex makes a circle, two make a capsule
// or a segment, and more make a polygon.
//
// The zero Shape is invalid, and so is a shape made with bad dimensions.
// [Shape.Err] says why. An invalid shape has no parts and touches nothing.
type Shape struct{ g *geometry }

type geometry struct {
	radius   float64
	vertices []Vec2  // wound so that Cross of successive edges is positive
	normals  []Vec2  // normals[i] is the outward normal from vertices[i] to the next
	boxy     bool    // the core is a box about the origin, as Box makes it
	middle   Vec2    // of a disc inside the core
	inside   float64 // its radius, less room for rounding
	bounds   Bounds
	centroid Vec2
	area     float64
	gyration float64 // inertia about the centroid for a mass of 1

	parts []Shape     // nil for a convex shape, and for a large one that was made by an edit
	tree  []Bounds    // of runs of parts, unless it is large; see buildTree
	large *largeShape // nil unless it has more than fewParts

	err error
}

var noGeometry = geometry{err: errors.New("physics: the zero Shape is empty; make one with Circle, Box, Polygon or the like")}

func (s Shape) geometry() *geometry {
	if s.g == nil {
		return &noGeometry
	}
	return s.g
}

// Err returns the reason why s is invalid, or nil if it is valid.
func (s Shape) Err() error { return s.geometry().err }

// Area returns s's area. Where the parts of a compound overlap, the overlap is
// counted once for each part.
func (s Shape) Area() float64 { return s.geometry().area }

// Centroid returns s's centre of mass in its local coordinates. A shape with no
// area, such as a chain, is treated as a uniform wire.
func (s Shape) Centroid() Vec2 { return s.geometry().weighed().centroid }

// Inertia returns s's moment of inertia about its centroid, for the given mass.
func (s Shape) Inertia(mass float64) float64 { return float64(mass * s.geometry().weighed().gyration) }

// Bounds returns the smallest axis-aligned box that contains s when it is placed at pose.
func (s Shape) Bounds(pose Pose) Bounds {
	g := s.geometry()
	if pose.Rotation == (Rotation{}) || g.err != nil {
		return g.bounds.Offset(pose.Position)
	}
	if g.large != nil {
		bounds := g.large.root.first.Bounds(pose)
		g.large.root.widen(&bounds, pose)
		return bounds
	}
	if g.parts != nil {
		bounds := g.parts[0].Bounds(pose)
		for _, part := range g.parts[1:] {
			bounds = bounds.Union(part.Bounds(pose))
		}
		return bounds
	}
	low, high := g.turnedCore(pose.Rotation)
	return Bounds{low, high}.Inflate(g.radius).Offset(pose.Position)
}

// turnedCore returns the corners of the least box that holds g's core, turned about the origin.
func (g *geometry) turnedCore(rotation Rotation) (low, high Vec2) {
	if g.boxy {
		sin, cos, corner := math.Abs(rotation.sin), math.Abs(rotation.cosLess1+1), g.vertices[2]
		high = Vec2{corner.Dot(Vec2{cos, sin}), corner.Dot(Vec2{sin, cos})}
		return high.Neg(), high
	}
	low = rotation.Apply(g.vertices[0])
	high = low
	for _, vertex := range g.vertices[1:] {
		v := rotation.Apply(vertex)
		low, high = Vec2{min(low.X, v.X), min(low.Y, v.Y)}, Vec2{max(high.X, v.X), max(high.Y, v.Y)}
	}
	return low, high
}

// Contains reports whether point is inside s when s is placed at pose. Points on
// the edge count as inside.
func (s Shape) Contains(pose Pose, point Vec2) bool {
	return Overlap(s, pose, dot, Pose{Position: point})
}

// NumParts returns how many convex parts s has.
func (s Shape) NumParts() int {
	g := s.geometry()
	if g.err != nil {
		return 0
	}
	if g.large != nil {
		return g.large.root.count
	}
	return max(1, len(g.parts))
}

// Part returns s's i-th convex part, in s's local coordinates. A convex shape has
// one part, which is the shape itself.
func (s Shape) Part(i int) Shape {
	g := s.geometry()
	if g.parts != nil {
		return g.parts[i]
	}
	if g.large != nil {
		return g.large.root.part(i)
	}
	return s
}

// allParts returns s's convex parts in a new slice.
func (s Shape) allParts() []Shape {
	g := s.geometry()
	switch {
	case g.err != nil:
		return nil
	case g.parts != nil:
		return slices.Clone(g.parts)
	case g.large != nil:
		return g.large.root.appendParts(make([]Shape, 0, g.large.root.count))
	}
	return []Shape{s}
}

// NumVertices returns the number of vertices in a convex shape's core. It returns
// 0 for a shape with several parts.
func (s Shape) NumVertices() int { return len(s.geometry().vertices) }

// Vertex returns the i-th vertex of a convex shape's core. Vertices are ordered in
// the direction of positive angles, which is clockwise when y points down.
func (s Shape) Vertex(i int) Vec2 { return s.geometry().vertices[i] }

// Normal returns the outward unit normal of the face from Vertex(i) to the next
// vertex. A circle has no faces.
func (s Shape) Normal(i int) Vec2 { return s.geometry().normals[i] }

// Radius returns the distance by which a convex shape extends beyond its core.
func (s Shape) Radius() float64 { return s.geometry().radius }

// String describes s in a few words.
func (s Shape) String() string {
	g := s.geometry()
	size := g.bounds.Size()
	switch {
	case g.err != nil:
		return "invalid shape"
	case s.NumParts() > 1:
		return fmt.Sprintf("%g×%g shape of %d parts", size.X, size.Y, s.NumParts())
	case len(g.vertices) == 1:
		return fmt.Sprintf("circle of radius %g", g.radius)
	}
	return fmt.Sprintf("%g×%g shape of %d vertices", size.X, size.Y, len(g.vertices))
}

// next returns the index of the vertex after i.
func (g *geometry) next(i int) int {
	if i+1 == len(g.vertices) {
		return 0
	}
	return i + 1
}

// previous returns the index of the vertex before i.
func (g *geometry) previous(i int) int {
	if i == 0 {
		return len(g.vertices) - 1
	}
	return i - 1
}

// lowest returns the vertex that reaches least far along direction, and how far that is.
func (g *geometry) lowest(direction Vec2) (index int, reach float64) {
	reach = math.Inf(1)
	for i, vertex := range g.vertices {
		if d := direction.Dot(vertex); d < reach {
			index, reach = i, d
		}
	}
	return index, reach
}

// dot is a point, as a shape.
var dot = Shape{&geometry{vertices: []Vec2{{}}}}
