package area

// Cutting a convex shape into what is in a pool and what is not.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// moments are integrals over a region, about the origin.
type moments struct {
	area, second    float64
	first           physics.Vec2
	lowest, highest float64 // how far it reaches along some direction
}

// add includes a convex polygon, with its area multiplied by a scale.
func (m *moments) add(polygon []physics.Vec2, scale float64, along physics.Vec2) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		area := float64(scale * a.Cross(b) / 2)
		m.area += area
		m.first = m.first.AddScaled(a.Add(b), area/3)
		m.second += float64(area * (a.LengthSquared() + a.Dot(b) + b.LengthSquared()) / 6)
		m.lowest, m.highest = min(m.lowest, a.Dot(along)), max(m.highest, a.Dot(along))
	}
}

// polygon is a run of a wetting's points.
type polygon struct{ from, to int }

// plane holds the points p for which normal·p is at most offset.
type plane struct {
	normal physics.Vec2
	offset float64
}

// wetting is one convex shape, and the pieces of it that no pool has covered so far.
type wetting struct {
	points    []physics.Vec2
	dry, next []polygon
	center    physics.Vec2 // of a circle round the shape
	radius    float64
	scale     float64 // its true area over that of its polygon

	outline []physics.Vec2 // of a pool
	planes  []plane
}

// begin starts on a shape that is all dry.
func (w *wetting) begin(shape physics.Shape, pose physics.Pose) {
	w.points = appendOutline(w.points[:0], shape, pose)
	w.dry = append(w.dry[:0], polygon{0, len(w.points)})
	box := shape.Bounds(pose)
	w.center, w.radius, w.scale = box.Center(), float64(box.Size().Length()/2), 1
	if shape.Radius() > 0 {
		var whole moments
		whole.add(w.points, 1, physics.Vec2{})
		w.scale = shape.Area() / whole.area
	}
}

// submerge adds to wet what a convex pool covers of the dry pieces, and leaves the rest of them.
func (w *wetting) submerge(pool *surface.Part, along physics.Vec2, wet *moments) {
	if len(w.dry) == 0 || !w.findPlanes(pool) {
		return
	}
	w.next = w.next[:0]
	for _, piece := range w.dry {
		inside, kept, used := piece, len(w.next), len(w.points)
		for i := 0; i < len(w.planes) && inside.to > inside.from; i++ {
			p := w.planes[i]
			if outside := w.cut(inside, plane{p.normal.Neg(), -p.offset}); outside.to > outside.from {
				w.next = append(w.next, outside)
				inside = w.cut(inside, p)
			}
		}
		if inside.to > inside.from {
			wet.add(w.points[inside.from:inside.to], w.scale, along)
		} else { // the pool misses it, so it stays whole
			w.next, w.points = append(w.next[:kept], piece), w.points[:used]
		}
	}
	w.dry, w.next = w.next, w.dry
}

// findPlanes lists those sides of a pool that may cut the shape. It reports false if the pool surely misses that.
func (w *wetting) findPlanes(pool *surface.Part) bool {
	w.planes = w.planes[:0]
	if shape := pool.Shape; shape.NumVertices() == 1 && shape.Radius() > tuning.FlatWater*w.radius {
		// The sea of a planet is flat under a small body, and a polygon's sides would be slopes.
		center := pool.Pose.ToWorld(shape.Vertex(0))
		up := w.center.Sub(center).Unit()
		return up == physics.Vec2{} || w.addPlane(plane{up, up.Dot(center) + shape.Radius()})
	}
	w.outline = appendOutline(w.outline[:0], pool.Shape, pool.Pose)
	for i, from := range w.outline {
		normal := w.outline[(i+1)%len(w.outline)].Sub(from).PerpBack().Unit()
		if normal != (physics.Vec2{}) && !w.addPlane(plane{normal, normal.Dot(from)}) {
			return false
		}
	}
	return pool.Shape.Area() > 0
}

func (w *wetting) addPlane(p plane) (reaches bool) {
	height := p.normal.Dot(w.center) - p.offset
	if height > -w.radius {
		w.planes = append(w.planes, p)
	}
	return height < w.radius
}

// cut returns the part of a polygon that a plane holds. It is empty if that has no area.
func (w *wetting) cut(whole polygon, p plane) polygon {
	from, within := len(w.points), false
	a := w.points[whole.to-1]
	heightA := p.normal.Dot(a) - p.offset
	for i := whole.from; i < whole.to; i++ {
		b := w.points[i]
		heightB := p.normal.Dot(b) - p.offset
		if heightA < 0 && heightB > 0 || heightA > 0 && heightB < 0 {
			w.points = append(w.points, a.Lerp(b, heightA/(heightA-heightB)))
		}
		if heightB <= 0 {
			w.points = append(w.points, b)
		}
		within = within || heightB < -tuning.SliverShare*w.radius
		a, heightA = b, heightB
	}
	if !within {
		w.points = w.points[:from]
	}
	return polygon{from, len(w.points)}
}

// compass has unit vectors at even steps round the circle. They are fixed to the world, so a ball's polygon does not turn with it.
var compass = func() (all [tuning.RoundSides]physics.Vec2) {
	for i := range all {
		all[i] = physics.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / tuning.RoundSides)
	}
	return all
}()

// appendOutline appends the corners of a convex shape, with any curve as a polygon inside it.
func appendOutline(dst []physics.Vec2, shape physics.Shape, pose physics.Pose) []physics.Vec2 {
	count, radius := shape.NumVertices(), shape.Radius()
	for i := range count {
		corner := pose.ToWorld(shape.Vertex(i))
		switch {
		case radius == 0:
			dst = append(dst, corner)
		case count == 1:
			for _, direction := range &compass {
				dst = append(dst, corner.AddScaled(direction, radius))
			}
		default:
			dst = appendArc(dst, corner, radius, pose.Rotation.Apply(shape.Normal((i+count-1)%count)), pose.Rotation.Apply(shape.Normal(i)))
		}
	}
	return dst
}

// appendArc appends the points round a corner from one normal to another, which is at most half a turn on.
func appendArc(dst []physics.Vec2, corner physics.Vec2, radius float64, from, to physics.Vec2) []physics.Vec2 {
	between := func(k int) bool {
		const spare = 1e-3 // of each end, so that no side is too short to have a direction
		return from.Cross(compass[k%len(compass)]) > spare && compass[k%len(compass)].Cross(to) > spare
	}
	dst = append(dst, corner.AddScaled(from, radius))
	first := 1
	for first <= len(compass) && (!between(first) || between(first-1)) {
		first++
	}
	for k := first; k < first+len(compass) && between(k); k++ {
		dst = append(dst, corner.AddScaled(compass[k%len(compass)], radius))
	}
	return append(dst, corner.AddScaled(to, radius))
}
