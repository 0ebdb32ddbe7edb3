package dynamics

// Rays, casts and overlaps against a body.
//
// Making a shape allocates, so each edge is tested as a row of copies of one short capsule.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Probe has the shapes that a body's edges are covered with.
type Probe struct {
	disc, capsule physics.Shape
	length        float64 // of the capsule's core
}

// NewProbe returns the probe for a body.
func NewProbe(b *Body) Probe {
	radius, length := max(b.Radius, physics.MinSize), max(b.Spacing/2, 4*physics.MinSize)
	return Probe{physics.Circle(radius), physics.Segment(Vec2{}, Vec2{X: length}).Inflate(radius), length}
}

// Hit is where a query met a body.
type Hit struct {
	Point, Normal   Vec2 // Normal points out of the body
	Fraction, Depth float64
}

// cover calls visit with convex shapes that together make up the edges of a body which may reach into a box.
func (p *Probe) cover(b *Body, box physics.Bounds, visit func(physics.Shape, physics.Pose)) {
	const mostCopies = 1024 // an edge that is stretched further has gaps
	box = box.Inflate(b.Radius)
	for _, e := range b.Edges {
		from, to := b.Nodes[e.A].Position, b.Nodes[e.B].Position
		if !physics.BoundsFromCorners(from, to).Overlaps(box) {
			continue
		}
		unit, length := direction(to.Sub(from))
		shape, covered, pitch := p.capsule, p.length, p.length
		if length < p.length {
			shape, covered, pitch = p.disc, 0, b.Radius/4
		}
		rotation := physics.Turn(unit.Angle())
		gaps := clamp(math.Ceil((length-covered)/pitch), 1, mostCopies)
		for i := 0.0; i <= gaps; i++ {
			visit(shape, physics.Pose{Position: from.AddScaled(unit, (length-covered)*i/gaps), Rotation: rotation})
		}
	}
}

// Overlap reports whether a shape overlaps a body, and where it is deepest in the outline.
func (p *Probe) Overlap(b *Body, shape physics.Shape, at physics.Pose) (hit Hit, found bool) {
	box := shape.Bounds(at)
	if !box.Overlaps(b.Bounds) {
		return hit, false
	}
	p.cover(b, box, func(part physics.Shape, pose physics.Pose) {
		if m, ok := physics.Collide(part, pose, shape, at); ok && (!found || m.Depth > hit.Depth) {
			hit, found = Hit{Point: m.Points[0].Position, Normal: m.Normal, Depth: m.Depth}, true
		}
	})
	for i := range shape.NumParts() {
		part := shape.Part(i)
		for v := range part.NumVertices() {
			if point := at.ToWorld(part.Vertex(v)); b.Bounds.Contains(point) && b.Contains(point) {
				if inner := b.Nearest(point); !found || inner.Depth+part.Radius() > hit.Depth {
					hit, found = inner, true
					hit.Depth += part.Radius()
				}
			}
		}
	}
	return hit, found
}

// Nearest returns the point of the body's surface that is nearest to another. Depth is negative if that is outside.
func (b *Body) Nearest(point Vec2) (hit Hit) {
	least := math.Inf(1)
	for _, e := range b.Edges {
		from, to := b.Nodes[e.A].Position, b.Nodes[e.B].Position
		if on := from.Lerp(to, clamp(along(point, from, to), 0, 1)); on.DistanceSquared(point) < least {
			least, hit.Point = on.DistanceSquared(point), on
		}
	}
	normal, distance := direction(point.Sub(hit.Point))
	if b.Contains(point) {
		normal, distance = normal.Neg(), -distance
	}
	return Hit{Point: hit.Point.AddScaled(normal, b.Radius), Normal: normal, Depth: b.Radius - distance}
}

// Ray returns where a ray enters a body. One that starts inside does not.
func (p *Probe) Ray(b *Body, from, by Vec2) (hit Hit, found bool) {
	to := from.Add(by)
	box := physics.BoundsFromCorners(from, to)
	if !box.Overlaps(b.Bounds) || b.Bounds.Contains(from) && b.Nearest(from).Depth > 0 {
		return hit, false
	}
	p.cover(b, box, func(part physics.Shape, pose physics.Pose) {
		if impact, ok := part.Raycast(pose, from, to); ok && (!found || impact.Time < hit.Fraction) {
			hit, found = Hit{Point: impact.Point, Normal: impact.Normal, Fraction: impact.Time}, true
		}
	})
	return hit, found
}

// Cast is Ray for a shape. One that starts more than some depth inside does not hit.
func (p *Probe) Cast(b *Body, shape physics.Shape, from physics.Pose, by Vec2, depth float64) (hit Hit, found bool) {
	box := shape.Bounds(from)
	box = box.Union(box.Offset(by))
	if !box.Overlaps(b.Bounds) {
		return hit, false
	}
	if start, touches := p.Overlap(b, shape, from); touches && (start.Depth > depth || start.Normal.Dot(by) >= 0) {
		return hit, false
	} else if touches {
		return Hit{Point: start.Point, Normal: start.Normal}, true
	}
	path := physics.Motion{Position: from.Position, Velocity: by, Angle: from.Rotation.Angle()}
	p.cover(b, box, func(part physics.Shape, pose physics.Pose) {
		impact, ok := physics.TimeOfImpact(part, physics.Motion{Position: pose.Position, Angle: pose.Rotation.Angle()}, shape, path, 1)
		if ok && (!found || impact.Time < hit.Fraction) {
			hit, found = Hit{Point: impact.Point, Normal: impact.Normal, Fraction: impact.Time}, true
		}
	})
	return hit, found
}

// OverlapsBox reports whether the body overlaps a box.
func (b *Body) OverlapsBox(box physics.Bounds) bool {
	if !box.Overlaps(b.Bounds) {
		return false
	}
	corners := [4]Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
	for _, e := range b.Edges {
		from, to := b.Nodes[e.A].Position, b.Nodes[e.B].Position
		for _, end := range [2]Vec2{from, to} {
			if end.Distance(Vec2{X: clamp(end.X, box.Min.X, box.Max.X), Y: clamp(end.Y, box.Min.Y, box.Max.Y)}) <= b.Radius {
				return true
			}
		}
		for i, corner := range corners {
			if _, crosses := crossing(from, to, corner, corners[(i+1)%4]); crosses || squareToSegment(corner, from, to) <= b.Radius*b.Radius {
				return true
			}
		}
	}
	return b.Contains(box.Min)
}
