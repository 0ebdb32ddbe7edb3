package space

// Convex outlines, and their Minkowski sums.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// convex is a core of vertices, counterclockwise, grown by a radius.
type convex struct {
	core   []physics.Vec2
	radius float64
}

// appendCore appends the vertices of a convex shape in these axes, counterclockwise.
func (a *Axes) appendCore(dst []physics.Vec2, shape physics.Shape, pose physics.Pose) []physics.Vec2 {
	start := len(dst)
	for i := range shape.NumVertices() {
		dst = append(dst, a.ToLocal(pose.ToWorld(shape.Vertex(i))))
	}
	core, area := dst[start:], 0.0
	for i := 2; i < len(core); i++ {
		area += core[i-1].Sub(core[0]).Cross(core[i].Sub(core[0]))
	}
	if area < 0 {
		slices.Reverse(core)
	}
	return dst
}

func (c convex) bounds() physics.Bounds {
	box := physics.Bounds{Min: c.core[0], Max: c.core[0]}
	for _, vertex := range c.core[1:] {
		box = box.Union(physics.Bounds{Min: vertex, Max: vertex})
	}
	return box.Inflate(c.radius)
}

// lowest returns the index of the lowest vertex, and of those the leftmost.
func lowest(core []physics.Vec2) (found int) {
	for i, vertex := range core {
		if vertex.Y < core[found].Y || vertex.Y == core[found].Y && vertex.X < core[found].X {
			found = i
		}
	}
	return found
}

// parallelSine is the sine of the angle within which two faces are parallel, but for rounding.
const parallelSine = 1e-9

// appendSum appends the Minkowski sum of two cores. It merges their faces in the order of their directions.
func appendSum(dst, a, b []physics.Vec2) []physics.Vec2 {
	if len(a) == 1 {
		a, b = b, a
	}
	if len(b) == 1 {
		for _, vertex := range a {
			dst = append(dst, vertex.Add(b[0]))
		}
		return dst
	}
	firstA, firstB := lowest(a), lowest(b)
	for i, k := 0, 0; i < len(a) || k < len(b); {
		fromA, fromB := a[(firstA+i)%len(a)], b[(firstB+k)%len(b)]
		faceA, faceB := a[(firstA+i+1)%len(a)].Sub(fromA), b[(firstB+k+1)%len(b)].Sub(fromB)
		dst = append(dst, fromA.Add(fromB))
		switch {
		case k == len(b):
			i++
		case i == len(a):
			k++
		case sameDirection(faceA, faceB):
			i++
			k++
		case turnsSooner(faceA, faceB):
			i++
		default:
			k++
		}
	}
	return dst
}

func sameDirection(a, b physics.Vec2) bool {
	cross, dot := a.Cross(b), a.Dot(b)
	return max(cross, -cross) < parallelSine*dot
}

// turnsSooner reports whether a's angle, from 0 up to a whole turn, is less than b's.
func turnsSooner(a, b physics.Vec2) bool {
	upper := func(v physics.Vec2) bool { return v.Y > 0 || v.Y == 0 && v.X > 0 }
	if upper(a) != upper(b) {
		return upper(a)
	}
	return a.Cross(b) > 0
}

// face is one side of a grown shape.
type face struct {
	from, to, normal physics.Vec2
	// rise is the upward part of the normal, where that is least. Along a chord of an arc it varies.
	rise float64
	// round says that the face is such a chord, and top is then the height of the whole circle's top.
	round bool
	top   float64
}

// appendFaces appends the faces of c, with each arc as chords that stray from it by about tolerance at most.
func (c convex) appendFaces(dst []face, tolerance float64) []face {
	if len(c.core) == 1 {
		circle := arc{c.core[0], c.radius, tolerance}
		return circle.appendChords(circle.appendChords(dst, physics.V(1, 0), physics.V(-1, 0)), physics.V(-1, 0), physics.V(1, 0))
	}
	before := c.core[0].Sub(c.core[len(c.core)-1]).Unit().PerpBack()
	for i, from := range c.core {
		to := c.core[(i+1)%len(c.core)]
		normal := to.Sub(from).Unit().PerpBack()
		dst = arc{from, c.radius, tolerance}.appendChords(dst, before, normal)
		dst = append(dst, face{from: from.AddScaled(normal, c.radius), to: to.AddScaled(normal, c.radius), normal: normal, rise: normal.Y})
		before = normal
	}
	return dst
}

type arc struct {
	center            physics.Vec2
	radius, tolerance float64
}

// finestCosine bounds the chords of a huge arc: it is the cosine of half the least angle that one spans.
const finestCosine = 1 - 1e-6

// appendChords appends the chords between two normals, which are at most half a turn apart.
func (a arc) appendChords(dst []face, from, to physics.Vec2) []face {
	if a.radius == 0 || sameDirection(from, to) {
		return dst
	}
	middle := from.Add(to).Add(to.Sub(from).PerpBack()).Unit() // either term alone vanishes at one extreme
	cosine := middle.Dot(from)
	if a.radius*(1-cosine) > a.tolerance && cosine < finestCosine || cosine <= 0.5 {
		return a.appendChords(a.appendChords(dst, from, middle), middle, to)
	}
	return append(dst, face{
		from: a.center.AddScaled(from, a.radius), to: a.center.AddScaled(to, a.radius), normal: middle,
		rise: min(from.Y, to.Y), round: true, top: a.center.Y + a.radius,
	})
}
