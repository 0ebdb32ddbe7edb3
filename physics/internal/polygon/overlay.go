package polygon

// Union, intersection and difference: choosing the edges that have the result on just one side.

import (
	"slices"
)

// Layer is one of the two operands of an overlay.
type Layer int

// The layers.
const (
	Subject Layer = iota
	Clip
)

// Rule says whether a point belongs to the result, given whether it is in each layer.
type Rule func(inSubject, inClip bool) bool

// Union is the Rule for what is in either layer.
func Union(inSubject, inClip bool) bool { return inSubject || inClip }

// Intersection is the Rule for what is in both layers.
func Intersection(inSubject, inClip bool) bool { return inSubject && inClip }

// Difference is the Rule for what is in the subject alone.
func Difference(inSubject, inClip bool) bool { return inSubject && !inClip }

// Either is the Rule for what is in one layer and not in the other.
func Either(inSubject, inClip bool) bool { return inSubject != inClip }

// winding counts, for each layer, how often its rings go round a point.
type winding [2]int32

func (w winding) plus(v winding) winding { return winding{w[0] + v[0], w[1] + v[1]} }

// edge is a straight piece of one or more rings.
type edge struct {
	from, to Point
	step     winding // how much greater the winding is on its left than on its right
	fresh    bool    // it has yet to be tested against the others
}

// Overlay is two layers of rings, which may overlap. A point is in a layer if its winding there is positive. The zero value is empty.
type Overlay struct {
	edges  []edge
	splits []split
	welds  map[Point]Point
	tests  int
}

// Expect makes room for rings with this many points in all.
func (o *Overlay) Expect(points int) { o.edges = slices.Grow(o.edges, points+points/2) }

// Add puts a ring in a layer.
func (o *Overlay) Add(layer Layer, ring Ring) {
	var step winding
	step[layer] = 1
	for i, p := range ring {
		o.edges = append(o.edges, edge{p, ring[(i+1)%len(ring)], step, true})
	}
}

// Rings returns the outlines of what a rule selects. They cross nowhere, and have no point at which they go straight on.
func (o *Overlay) Rings(rule Rule) ([]Ring, error) {
	if err := o.untangle(); err != nil {
		return nil, err
	}
	return link(o.boundary(rule)), nil
}

// boundary returns the edges that have the result on one side only, turned so that this is their left.
// It sweeps along x. The winding below a vertex is the sum of the steps of the edges that pass under it.
func (o *Overlay) boundary(rule Rule) []edge {
	inside := func(w winding) bool { return rule(w[Subject] > 0, w[Clip] > 0) }
	kept, passing := make([]edge, 0, len(o.edges)), make([]*edge, 0, 32)
	for rest := o.edges; len(rest) > 0; {
		vertex, count := rest[0].from, 1
		for count < len(rest) && rest[count].from == vertex {
			count++
		}
		leaving := rest[:count]
		rest = rest[count:]
		slices.SortFunc(leaving, func(a, b edge) int { return orient(vertex, b.to, a.to) })

		var right winding
		passing, right = windingBelow(vertex, passing)
		for i := range leaving {
			e := &leaving[i]
			left := right.plus(e.step)
			switch onLeft, onRight := inside(left), inside(right); {
			case onLeft && !onRight:
				kept = append(kept, edge{from: e.from, to: e.to})
			case onRight && !onLeft:
				kept = append(kept, edge{from: e.to, to: e.from})
			}
			right = left
			passing = append(passing, e)
		}
	}
	return kept
}

// windingBelow drops the edges that end by a vertex, and adds up those that pass under it.
func windingBelow(vertex Point, edges []*edge) (passing []*edge, sum winding) {
	passing = edges[:0]
	for _, e := range edges {
		if !vertex.before(e.to) {
			continue
		}
		passing = append(passing, e)
		if e.from.Y > vertex.Y && e.to.Y > vertex.Y {
			continue
		}
		if e.from.Y < vertex.Y && e.to.Y < vertex.Y || orient(e.from, e.to, vertex) > 0 {
			sum = sum.plus(e.step)
		}
	}
	return passing, sum
}

// link joins edges into rings.
func link(edges []edge) (rings []Ring) {
	slices.SortFunc(edges, compareEdges)
	used, points := make([]bool, len(edges)), make(Ring, 0, len(edges))
	for first := range edges {
		start := len(points)
		for i := first; i < len(edges) && !used[i]; i = following(edges, i) {
			used[i] = true
			points = append(points, edges[i].from)
		}
		ring := points[start:].without(goesStraight)
		if len(ring) >= 3 {
			rings = append(rings, slices.Clip(ring))
		}
	}
	return rings
}

// following returns the edge that goes on from edges[i]. Of several it takes
// the one that turns farthest left, so that regions which touch at a corner stay apart.
func following(edges []edge, i int) int {
	from, at := edges[i].from, edges[i].to
	best, _ := slices.BinarySearchFunc(edges, at, func(e edge, p Point) int { return comparePoints(e.from, p) })
	for next := best + 1; next < len(edges) && edges[next].from == at; next++ {
		turn, bestTurn := orient(from, at, edges[next].to), orient(from, at, edges[best].to)
		if turn > bestTurn || turn == bestTurn && orient(at, edges[best].to, edges[next].to) > 0 {
			best = next
		}
	}
	return best
}
