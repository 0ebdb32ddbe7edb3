package polygon

// Splitting a region, which may have holes, into convex pieces. Each reflex corner
// gets one cut, so r such corners give at most r+1 pieces. diagonal.go chooses the cuts.

import (
	"math"
	"slices"
)

const (
	// fewVertices is the most for which looking at every edge is quicker than a grid.
	fewVertices = 192
	// maxLooks limits how many edges a partition looks at.
	maxLooks = 1 << 27
)

// vertex is a corner of one piece, and the edge from there to the next. A cut gives each side its own.
type vertex struct {
	at             Point
	previous, next int32
}

type partition struct {
	vertices []vertex
	grid     *grid   // of the edges; nil if they are few
	near     []int32 // the edges round the corner that is being cut
	options  []diagonal
	looks    int
}

// Partition returns convex rings, of at most so many points each, that fill what the rings of an [Overlay] enclose.
func Partition(rings []Ring, mostPoints int) ([]Ring, error) {
	p := newPartition(rings)
	limit := 8 * len(p.vertices)
	for v := int32(0); int(v) < len(p.vertices); v++ {
		for isReflex(p.corner(v)) {
			if !p.cutCorner(v) || p.looks > maxLooks || len(p.vertices) > limit {
				return nil, ErrTooComplex
			}
		}
	}
	return p.pieces(mostPoints), nil
}

func newPartition(rings []Ring) *partition {
	count := 0
	for _, ring := range rings {
		count += len(ring)
	}
	p := &partition{vertices: make([]vertex, 0, 3*count)}
	for _, ring := range rings {
		first, n := len(p.vertices), len(ring)
		for i, at := range ring {
			p.vertices = append(p.vertices, vertex{at, int32(first + (i+n-1)%n), int32(first + (i+1)%n)})
		}
	}
	if count > fewVertices {
		p.grid = newGrid(rings)
	}
	for v := range int32(count) {
		p.list(v)
	}
	return p
}

// list makes the edge from v one that searches find.
func (p *partition) list(v int32) {
	if p.grid == nil {
		p.near = append(p.near, v)
		return
	}
	a, b := p.edge(v)
	p.grid.add(v, a, b)
}

func (p *partition) edge(v int32) (from, to Point) {
	return p.vertices[v].at, p.vertices[p.vertices[v].next].at
}

func (p *partition) corner(v int32) (before, at, after Point) {
	here := &p.vertices[v]
	return p.vertices[here.previous].at, here.at, p.vertices[here.next].at
}

// cutCorner makes one cut from a reflex corner, and reports whether it could.
func (p *partition) cutCorner(v int32) bool {
	if p.grid != nil {
		at := p.vertices[v].at
		for reach := p.grid.cell; reach < 4*p.grid.span(); reach *= 2 {
			p.near = p.grid.near(at, at, reach, p.near[:0])
			if d, found := p.bestDiagonal(v, reach); found {
				p.cut(v, d)
				return true
			}
		}
	}
	d, found := p.bestDiagonal(v, math.Inf(1))
	if !found {
		d, found = p.anyDiagonal(v)
	}
	if found {
		p.cut(v, d)
	}
	return found
}

// cut adds a diagonal from v, as an edge in each direction. It splits a ring in two, or joins two into one.
func (p *partition) cut(v int32, d diagonal) {
	w := d.target
	if d.midEdge {
		w = p.insert(d.end, d.target, p.vertices[d.target].next)
	}
	beforeV, beforeW := p.vertices[v].previous, p.vertices[w].previous
	p.insert(p.vertices[v].at, beforeV, w)
	p.insert(d.end, beforeW, v)
}

func (p *partition) insert(at Point, previous, next int32) int32 {
	v := int32(len(p.vertices))
	p.vertices = append(p.vertices, vertex{at, previous, next})
	p.vertices[previous].next = v
	p.vertices[next].previous = v
	p.list(v)
	return v
}

// pieces returns the rings, which are all convex by now.
func (p *partition) pieces(mostPoints int) (pieces []Ring) {
	used, points := make([]bool, len(p.vertices)), make(Ring, 0, len(p.vertices))
	for first := range int32(len(p.vertices)) {
		start := len(points)
		for v := first; !used[v]; v = p.vertices[v].next {
			used[v] = true
			points = append(points, p.vertices[v].at)
		}
		pieces = appendConvex(pieces, points[start:], mostPoints)
	}
	return pieces
}

// appendConvex appends a convex ring, in halves if it has too many points, or not at all if it is too thin to be a shape.
func appendConvex(pieces []Ring, ring Ring, mostPoints int) []Ring {
	ring = ring.without(isNoCorner)
	switch half := len(ring) / 2; {
	case len(ring) < 3:
		return pieces
	case len(ring) > mostPoints:
		second := slices.Concat(ring[half:], ring[:1])
		return appendConvex(appendConvex(pieces, ring[:half+1], mostPoints), second, mostPoints)
	}
	// It starts at its least point, so that equal pieces are equal shapes.
	least := slices.Index(ring, slices.MinFunc(ring, comparePoints))
	slices.Reverse(ring[:least])
	slices.Reverse(ring[least:])
	slices.Reverse(ring)
	return append(pieces, slices.Clip(ring))
}

// isNoCorner reports whether b cannot be a corner of a convex shape between a and c.
func isNoCorner(a, b, c Point) bool {
	return b.minus(a).squared() < Weld*Weld || orient(a, b, c) <= 0 || inLine(a, b, c)
}
