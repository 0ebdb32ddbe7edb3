package physics

// Making convex shapes.

import (
	"fmt"
	"math"
	"slices"
)

// These are the limits on shapes. A shape that exceeds one is invalid.
const (
	MinSize          = 1e-6    // the smallest radius, width or height
	MaxSize          = 1e8     // the largest radius, and the largest distance of a vertex from the origin on either axis
	MaxVertices      = 128     // the most vertices in one convex polygon
	MaxOutlinePoints = 4096    // the most points in a concave outline
	MaxParts         = 1 << 16 // the most convex parts in a compound or chain
	MaxCutParts      = 1 << 20 // the most convex parts in a shape that has been traced or cut
)

// Circle returns a circle of radius r, centred on its origin.
func Circle(r float64) Shape {
	if !validSize(r) {
		return badSize("Circle", "radius", r)
	}
	return convex(r, Vec2{})
}

// Box returns a w by h rectangle, centred on its origin.
func Box(w, h float64) Shape { return roundedBox("Box", w, h, 0) }

// RoundedBox returns a w by h rectangle, centred on its origin, with corners of
// radius r. The radius can be at most half the shorter side.
func RoundedBox(w, h, r float64) Shape { return roundedBox("RoundedBox", w, h, r) }

// Capsule returns a capsule that fills a w by h rectangle, centred on its origin.
// Its two shorter sides are half circles.
func Capsule(w, h float64) Shape { return roundedBox("Capsule", w, h, min(w, h)/2) }

func roundedBox(name string, w, h, r float64) Shape {
	switch {
	case !validSize(w):
		return badSize(name, "width", w)
	case !validSize(h):
		return badSize(name, "height", h)
	case !(r >= 0 && r <= min(w, h)/2):
		return invalid("%s: corner radius %g is not between 0 and half the shorter side, %g", name, r, min(w, h)/2)
	}
	x, y := float64(w/2)-r, float64(h/2)-r
	switch {
	case r > 0 && x < MinSize && y < MinSize:
		return convex(r, Vec2{})
	case r > 0 && x < MinSize:
		return convex(r, Vec2{0, -y}, Vec2{0, y})
	case r > 0 && y < MinSize:
		return convex(r, Vec2{-x, 0}, Vec2{x, 0})
	}
	return convex(r, Vec2{-x, -y}, Vec2{x, -y}, Vec2{x, y}, Vec2{-x, y})
}

// Segment returns the line from a to b. It has no thickness and is solid from both sides.
func Segment(a, b Vec2) Shape {
	if err := checkPoints("Segment", []Vec2{a, b}); err != nil {
		return Shape{&geometry{err: err}}
	}
	if a.Distance(b) < MinSize {
		return invalid("Segment: both ends are at %v", a)
	}
	return convex(0, a, b)
}

// Polygon returns the convex polygon through points, which may be in either
// winding order. The polygon is not recentred. Duplicate points and points in the
// middle of a straight side are dropped. For a concave polygon, use [Outline].
func Polygon(points ...Vec2) (Shape, error) {
	ring, err := simpleRing("Polygon", points)
	if err != nil {
		return failed(err)
	}
	if i := reflexCorner(ring); i >= 0 {
		return failed(fmt.Errorf("physics: Polygon: concave at %v; Outline takes concave shapes", ring[i]))
	}
	if len(ring) > MaxVertices {
		return failed(fmt.Errorf("physics: Polygon: %d corners, and the limit is %d; Outline takes more", len(ring), MaxVertices))
	}
	s := convex(0, ring...)
	return s, s.Err()
}

// convex returns the part with this core, which must be wound positively.
func convex(radius float64, vertices ...Vec2) Shape {
	if radius > 0 && radius < rounding { // too little to matter, and a segment's weight would underflow
		radius = 0
	}
	var buffer [128]byte
	key := appendPart(buffer[:0], radius, vertices)
	if s, ok := interned(key); ok {
		return s
	}
	g := newCore(len(vertices))
	g.radius = radius + 0
	for i, vertex := range vertices {
		g.vertices[i] = vertex.Add(Vec2{}) // adding 0 turns -0 into 0, as the key does
	}
	if err := g.check(); err != nil {
		return Shape{&geometry{err: err}}
	}
	g.bounds = Bounds{g.vertices[0], g.vertices[0]}
	for i, vertex := range g.vertices {
		g.bounds = g.bounds.Union(Bounds{vertex, vertex})
		if len(vertices) > 1 {
			g.normals = append(g.normals, g.vertices[g.next(i)].Sub(vertex).PerpBack().Unit())
		}
	}
	if x, y := g.bounds.Max.X, g.bounds.Max.Y; slices.Equal(g.vertices, []Vec2{{-x, -y}, {x, -y}, {x, y}, {-x, y}}) {
		g.boxy = true
	}
	g.inscribe()
	g.bounds = g.bounds.Inflate(radius)
	g.weighConvex()
	return intern(key, g)
}

// newCore returns a geometry with so many vertices and room for their normals. A few lie right behind it in memory.
func newCore(count int) (g *geometry) {
	var points []Vec2
	switch {
	case count <= 1:
		both := new(struct {
			geometry
			points [2]Vec2
		})
		g, points = &both.geometry, both.points[:]
	case count <= 4:
		both := new(struct {
			geometry
			points [8]Vec2
		})
		g, points = &both.geometry, both.points[:]
	case count <= 8:
		both := new(struct {
			geometry
			points [16]Vec2
		})
		g, points = &both.geometry, both.points[:]
	default:
		g, points = &geometry{}, make([]Vec2, 2*count)
	}
	g.vertices, g.normals = points[:count:count], points[count:count]
	return g
}

// inscribe finds a disc inside g's core.
func (g *geometry) inscribe() {
	for _, vertex := range g.vertices {
		g.middle = g.middle.AddScaled(vertex, 1/float64(len(g.vertices)))
	}
	for i, normal := range g.normals {
		if depth := normal.Dot(g.vertices[i].Sub(g.middle)); i == 0 || depth < g.inside {
			g.inside = depth
		}
	}
	g.inside -= MinSize
}

// check refuses a core that the collision routines cannot work with.
func (g *geometry) check() error {
	if err := checkPoints("shape", g.vertices); err != nil {
		return err
	}
	n := len(g.vertices)
	if !(g.radius >= 0 && g.radius <= MaxSize) || n == 1 && g.radius < MinSize/2 {
		return fmt.Errorf("physics: shape: radius %g is not between %g and %g", g.radius, MinSize, MaxSize)
	}
	laps := 0
	for i, a := range g.vertices {
		b, c := g.vertices[g.next(i)], g.vertices[g.next(g.next(i))]
		// These limits are looser than the makers', so that a shape survives the rounding of a move.
		if n > 1 && a.Distance(b) < MinSize/2 || n > 2 && b.Sub(a).Unit().Cross(c.Sub(b).Unit()) < straight/1000 {
			return fmt.Errorf("physics: shape: the corner at %v is too fine, or not convex", b)
		}
		if b.Y <= a.Y && c.Y > b.Y {
			laps++
		}
	}
	if laps > 1 {
		return fmt.Errorf("physics: shape: its %d vertices go round more than once", n)
	}
	return nil
}

// Offset returns a copy of s that is moved by (x, y) relative to its origin. For
// example, Box(w, h).Offset(0, -h/2) has its origin at a character's feet.
func (s Shape) Offset(x, y float64) Shape {
	if !At(x, y).finite() {
		return invalid("Offset: (%g, %g) is not within ±%g", x, y, MaxSize)
	}
	return s.reshape(1, At(x, y), 0)
}

// Rotate returns a copy of s that is rotated about its origin by angle radians.
func (s Shape) Rotate(angle float64) Shape {
	pose := Pose{}.Turned(angle)
	if !pose.finite() {
		return invalid("Rotate: angle %g is not finite", angle)
	}
	return s.reshape(1, pose, 0)
}

// Inflate returns a copy of s that is grown by r on every side, which rounds its corners.
func (s Shape) Inflate(r float64) Shape {
	if !(r >= 0 && r <= MaxSize) {
		return invalid("Inflate: radius %g is not between 0 and %g", r, MaxSize)
	}
	return s.reshape(1, Pose{}, r)
}

// Scale returns a copy of s that is factor times as large, about its origin. Use it
// to fit a shape from [Trace] to a sprite that is not drawn at one unit to the pixel.
func (s Shape) Scale(factor float64) Shape {
	if !(factor > 0 && factor <= MaxSize/MinSize) {
		return invalid("Scale: the factor %g is not above 0 and at most %g", factor, MaxSize/MinSize)
	}
	return s.reshape(factor, Pose{}, 0)
}

func (s Shape) reshape(scale float64, pose Pose, grow float64) Shape {
	if s.Err() != nil {
		return s
	}
	if s.NumParts() > 1 {
		parts := s.allParts()
		for i, part := range parts {
			parts[i] = part.reshape(scale, pose, grow)
		}
		return join(parts)
	}
	vertices := make([]Vec2, 0, 8)
	for _, vertex := range s.g.vertices {
		vertices = append(vertices, pose.ToWorld(vertex.Scale(scale)))
	}
	return convex(float64(s.g.radius*scale)+grow, vertices...)
}

func validSize(size float64) bool { return size >= MinSize && size <= MaxSize }

func badSize(maker, name string, size float64) Shape {
	return invalid("%s: %s %g is not between %g and %g", maker, name, size, MinSize, MaxSize)
}

func invalid(format string, args ...any) Shape {
	return Shape{&geometry{err: fmt.Errorf("physics: "+format, args...)}}
}

// failed returns err with a shape that repeats it to whoever ignores it.
func failed(err error) (Shape, error) { return Shape{&geometry{err: err}}, err }

func checkPoints(maker string, points []Vec2) error {
	for i, p := range points {
		if !(math.Abs(p.X) <= MaxSize && math.Abs(p.Y) <= MaxSize) {
			return fmt.Errorf("physics: %s: point %d is %v; coordinates must lie within ±%g", maker, i, p, MaxSize)
		}
	}
	return nil
}
