package physics

// Turning round edges into straight ones, and shapes into rings and back.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// The number of sides that stand for a whole circle, and the tolerance that chooses between them.
const (
	fewestSides, usualSides = 12, 24
	usualTolerance          = 0.1
)

// Flatten returns a copy of s whose round edges are polygons of the same area. They stay
// within tolerance of the true edges, but a whole circle gets no fewer than 12 sides and no
// more than 128, which are within 0.02% of its radius. A shape with no round edge is returned as it is.
//
// [Subtract] and the other functions that cut a shape flatten it themselves, to within 0.1
// units and with at least 24 sides to a circle. Call Flatten first to choose otherwise.
func (s Shape) Flatten(tolerance float64) Shape {
	if s.Err() != nil {
		return s
	}
	if !(tolerance >= 0) {
		return invalid("Flatten: the tolerance is %g, and must be 0 or more", tolerance)
	}
	var parts []Shape
	for _, part := range s.allParts() {
		if part.g.radius == 0 {
			parts = append(parts, part)
			continue
		}
		pieces, err := partsOf([]polygon.Ring{polygon.Hull(part.g.appendRing(nil, tolerance, fewestSides))})
		if err != nil {
			return invalid("Flatten: %w", err)
		}
		parts = append(parts, pieces...)
	}
	if len(parts) == 0 || len(parts) > MaxCutParts {
		return invalid("Flatten: the %v is too small or has too many parts", s)
	}
	return join(parts)
}

// appendRing appends the corners of a convex part, with its round edges flattened.
func (g *geometry) appendRing(ring polygon.Ring, tolerance float64, leastSides int) polygon.Ring {
	r := g.radius
	if r == 0 {
		for _, vertex := range g.vertices {
			ring = append(ring, polygon.Point(vertex))
		}
		return ring
	}
	// A side that spans the angle φ strays by rφ²/12 from the arc of equal area. A multiple of four keeps a circle symmetric.
	sides := 4 * math.Ceil(max(float64(leastSides), min(2*math.Pi*math.Sqrt(r/(11.5*tolerance)), MaxVertices))/4)
	if len(g.vertices) == 1 {
		step := 2 * math.Pi / sides
		sin, _ := sincos(step)
		return appendArc(ring, g.vertices[0], Vec2{r * math.Sqrt(step/sin), 0}, step, int(sides))
	}
	for i, vertex := range g.vertices {
		from, to := g.normals[g.previous(i)], g.normals[i]
		angle := math.Abs(from.AngleTo(to))
		count := max(1, math.Ceil(angle*sides/(2*math.Pi)-1e-9))
		step := angle / count
		// The arc ends on the true edge. Its other corners lie at r·x, where a·x² + b·x is the sector's area over r².
		sin, _ := sincos(step)
		b, _ := sincos(step / 2)
		a := float64((count - 1) * sin / 2)
		x := angle / (b + math.Sqrt(float64(b*b)+float64(2*a*angle)))
		ring = append(ring, polygon.Point(vertex.AddScaled(from, r)))
		ring = appendArc(ring, vertex, from.Scale(r*x), step, int(count))
		ring = append(ring, polygon.Point(vertex.AddScaled(to, r)))
	}
	return ring
}

// appendArc appends an arm from a centre, turned by half a step, one and a half steps, and so on.
func appendArc(ring polygon.Ring, center, arm Vec2, step float64, count int) polygon.Ring {
	for i := range count {
		ring = append(ring, polygon.Point(center.Add(arm.Rotate((float64(i)+0.5)*step))))
	}
	return ring
}

// ringsOf returns the outlines of what a rule selects from two lists of convex parts.
func ringsOf(subject, clip []Shape, rule polygon.Rule) ([]polygon.Ring, error) {
	var overlay polygon.Overlay
	overlay.Expect(5 * (len(subject) + len(clip)))
	addParts(&overlay, polygon.Subject, subject)
	addParts(&overlay, polygon.Clip, clip)
	return overlay.Rings(rule)
}

func addParts(overlay *polygon.Overlay, layer polygon.Layer, parts []Shape) {
	ring := make(polygon.Ring, 0, 32)
	for _, part := range parts {
		ring = part.g.appendRing(ring[:0], usualTolerance, usualSides)
		overlay.Add(layer, ring)
	}
}

// partsOf returns convex parts that fill the rings of an overlay.
func partsOf(rings []polygon.Ring) ([]Shape, error) {
	pieces, err := polygon.Partition(rings, MaxVertices)
	if err != nil {
		return nil, err
	}
	if len(pieces) > MaxCutParts {
		return nil, errTooManyParts
	}
	parts, vertices := make([]Shape, len(pieces)), make([]Vec2, 0, 16)
	for i, piece := range pieces {
		vertices = appendVectors(vertices[:0], piece)
		parts[i] = convex(0, vertices...)
		if parts[i].Err() != nil {
			return nil, parts[i].Err()
		}
	}
	return parts, nil
}

var errTooManyParts = fmt.Errorf("the result would have more than %d parts", MaxCutParts)

// overlayParts returns convex parts that fill what a rule selects from two lists of convex parts.
func overlayParts(subject, clip []Shape, rule polygon.Rule) ([]Shape, error) {
	rings, err := ringsOf(subject, clip, rule)
	if err != nil {
		return nil, err
	}
	return partsOf(rings)
}

func appendVectors(dst []Vec2, ring polygon.Ring) []Vec2 {
	for _, p := range ring {
		dst = append(dst, Vec2(p))
	}
	return dst
}

func ringOf(points []Vec2) polygon.Ring {
	ring := make(polygon.Ring, len(points))
	for i, p := range points {
		ring[i] = polygon.Point(p)
	}
	return ring
}
