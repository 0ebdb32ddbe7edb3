package debugdraw

// Triangles from dots, lines and convex polygons, all in screen pixels.

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/physics"
)

// clipMargin is how far beyond the screen things are kept, in pixels, so that
// markers slide off its edge and the cuts through large shapes do not show.
const clipMargin = 16

// mesh is one frame's triangles. What it is given is clipped in float64, since
// a float32 vertex far off screen would bend the part of an edge that shows.
// Whatever is not finite is dropped.
type mesh struct {
	vertices []ebiten.Vertex
	indices  []uint32
	clip     physics.Bounds
	cut      [2][]physics.Vec2 // scratch for clipped
}

func (m *mesh) reset(screen physics.Bounds) {
	m.vertices, m.indices, m.clip = m.vertices[:0], m.indices[:0], screen.Inflate(clipMargin)
}

// painted returns a vertex of the given colour, to be placed by add.
func painted(i ink) ebiten.Vertex {
	return ebiten.Vertex{
		SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(uint8(i>>24)) / 255, ColorG: float32(uint8(i>>16)) / 255,
		ColorB: float32(uint8(i>>8)) / 255, ColorA: float32(uint8(i)) / 255,
	}
}

func (m *mesh) add(vertex *ebiten.Vertex, at physics.Vec2) {
	m.vertices = append(m.vertices, *vertex)
	last := &m.vertices[len(m.vertices)-1]
	last.DstX, last.DstY = float32(at.X), float32(at.Y)
}

// fan fills a convex polygon, unclipped.
func (m *mesh) fan(i ink, points ...physics.Vec2) {
	vertex, first := painted(i), uint32(len(m.vertices))
	for n, point := range points {
		m.add(&vertex, point)
		if n >= 2 {
			m.indices = append(m.indices, first, first+uint32(n-1), first+uint32(n))
		}
	}
}

func corners(box physics.Bounds) [4]physics.Vec2 {
	return [4]physics.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// dot draws a square of the given side.
func (m *mesh) dot(center physics.Vec2, side float64, i ink) {
	if m.clip.Contains(center) {
		square := corners(physics.Bounds{Min: center, Max: center}.Inflate(float64(side / 2)))
		m.fan(i, square[:]...)
	}
}

func (m *mesh) line(from, to physics.Vec2, width float64, i ink) {
	ends := m.clipped([]physics.Vec2{from, to})
	if len(ends) < 2 {
		return
	}
	from, to = ends[0], ends[0]
	for _, end := range ends { // a cut end is listed twice
		if end.DistanceSquared(from) > to.DistanceSquared(from) {
			to = end
		}
	}
	side := to.Sub(from).Unit().Perp().Scale(width / 2)
	m.fan(i, from.Sub(side), to.Sub(side), to.Add(side), from.Add(side))
}

func (m *mesh) arrow(from, to physics.Vec2, i ink) {
	m.line(from, to, 1, i)
	if length := from.Distance(to); m.clip.Contains(to) && length <= math.MaxFloat64 {
		back := from.Sub(to).Unit().Scale(min(5, length/2))
		m.fan(i, to, to.Add(back).AddScaled(back.Perp(), 0.5), to.Add(back).AddScaled(back.Perp(), -0.5))
	}
}

// polygon draws a convex polygon, wound positively, with a border a pixel wide
// just inside it. Either ink may be 0, for none.
func (m *mesh) polygon(points []physics.Vec2, fill, border ink) {
	if points = m.clipped(points); len(points) < 3 {
		return
	}
	if fill != 0 {
		m.fan(fill, points...)
	}
	if border == 0 {
		return
	}
	vertex, first, count := painted(border), uint32(len(m.vertices)), uint32(len(points))
	before := points[0].Sub(points[count-1]).Unit()
	for n := range count {
		next := (n + 1) % count
		after := points[next].Sub(points[n]).Unit()
		// The mitre is capped, or that of a sharp corner would reach out of the far side.
		inward := before.Add(after).Perp().Scale(1 / max(1+before.Dot(after), 0.25))
		m.add(&vertex, points[n])
		m.add(&vertex, points[n].Add(inward))
		a, b := first+2*n, first+2*next
		m.indices = append(m.indices, a, b, b+1, a, b+1, a+1)
		before = after
	}
}

// clipped returns the part of a convex polygon that lies in the clip box, by
// Sutherland and Hodgman's method. The result is valid until the next call.
func (m *mesh) clipped(points []physics.Vec2) []physics.Vec2 {
	inside := true
	for _, point := range points {
		if m.clip.Contains(point) {
			continue
		}
		if !(math.Abs(point.X)+math.Abs(point.Y) < 1e15) { // also too far to cut to a pixel
			return nil
		}
		inside = false
	}
	if inside {
		return points
	}
	m.cut[0] = keepBelow(m.cut[0][:0], points, physics.Vec2{X: 1}, m.clip.Max.X)
	m.cut[1] = keepBelow(m.cut[1][:0], m.cut[0], physics.Vec2{X: -1}, -m.clip.Min.X)
	m.cut[0] = keepBelow(m.cut[0][:0], m.cut[1], physics.Vec2{Y: 1}, m.clip.Max.Y)
	m.cut[1] = keepBelow(m.cut[1][:0], m.cut[0], physics.Vec2{Y: -1}, -m.clip.Min.Y)
	return m.cut[1]
}

// keepBelow appends the part of a convex polygon where axis·point <= limit.
func keepBelow(dst, points []physics.Vec2, axis physics.Vec2, limit float64) []physics.Vec2 {
	for n, point := range points {
		next := points[(n+1)%len(points)]
		here, there := axis.Dot(point)-limit, axis.Dot(next)-limit
		if here <= 0 {
			dst = append(dst, point)
		}
		if here < 0 && there > 0 || here > 0 && there < 0 {
			dst = append(dst, point.Lerp(next, here/(here-there)))
		}
	}
	return dst
}
