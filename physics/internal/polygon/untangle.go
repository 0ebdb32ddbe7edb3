package polygon

// Splitting edges until they meet only at their ends. A rounded crossing bends
// both edges a little, which may make new crossings, so this takes several passes.

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

// The limits on an overlay, which bound its time and memory.
const (
	// MaxCrossings is the most places at which edges may cross or meet in mid-edge.
	MaxCrossings = 1 << 18
	// maxTests limits the pairs of edges that are looked at. A pair whose bounds overlap counts closeTest times.
	maxTests, closeTest = 1 << 30, 32
	maxPasses           = 64
)

// ErrTooComplex says that the input is beyond a limit.
var ErrTooComplex = errors.New("the outlines have too many edges that cross or lie close together; simplify them, or work on smaller pieces")

// split is a point through which an edge must pass.
type split struct {
	edge  int
	along float64
	at    Point
}

func compareEdges(a, b edge) int {
	if a.from != b.from {
		return comparePoints(a.from, b.from)
	}
	return comparePoints(a.to, b.to)
}

// untangle leaves the edges in order, each running toward greater x, with no vertex near another or near an edge.
func (o *Overlay) untangle() error {
	for range maxPasses {
		o.merge()
		if !o.findMeetings() {
			return ErrTooComplex
		}
		if len(o.splits)+len(o.welds) == 0 {
			return nil
		}
		o.applySplits()
		o.applyWelds()
	}
	return ErrTooComplex
}

// merge sorts the edges and adds up those that coincide. The seam between two parts of a layer cancels out.
func (o *Overlay) merge() {
	for i := range o.edges {
		if e := &o.edges[i]; e.to.before(e.from) {
			e.from, e.to = e.to, e.from
			e.step = winding{-e.step[0], -e.step[1]}
		}
	}
	slices.SortFunc(o.edges, compareEdges)
	merged := o.edges[:0]
	for _, e := range o.edges {
		last := len(merged) - 1
		if last >= 0 && merged[last].from == e.from && merged[last].to == e.to {
			merged[last].step = merged[last].step.plus(e.step)
			merged[last].fresh = merged[last].fresh || e.fresh
		} else if e.from != e.to {
			merged = append(merged, e)
		}
	}
	o.edges = slices.DeleteFunc(merged, func(e edge) bool { return e.step == winding{} })
}

// findMeetings notes the splits and welds that the fresh edges need. It reports false if that is too much work.
func (o *Overlay) findMeetings() bool {
	for i := range o.edges {
		e := &o.edges[i]
		right, low, high := e.to.X+Weld, min(e.from.Y, e.to.Y)-Weld, max(e.from.Y, e.to.Y)+Weld
		j := i + 1
		for ; j < len(o.edges) && o.edges[j].from.X <= right; j++ {
			f := &o.edges[j]
			if (e.fresh || f.fresh) && (f.from.Y <= high || f.to.Y <= high) && (f.from.Y >= low || f.to.Y >= low) {
				o.meet(i, j)
				o.tests += closeTest
			}
		}
		e.fresh = false
		o.tests += j - i
		if o.tests > maxTests || len(o.splits) > 2*MaxCrossings {
			return false
		}
	}
	return true
}

// meet notes what two edges need so that they meet at their ends or not at all.
func (o *Overlay) meet(i, j int) {
	e, f := &o.edges[i], &o.edges[j]
	notes := len(o.splits)
	welded := o.attract(i, f.from)
	welded = o.attract(i, f.to) || welded
	welded = o.attract(j, e.from) || welded
	welded = o.attract(j, e.to) || welded
	if welded || len(o.splits) > notes || e.from == f.from || e.to == f.from || e.to == f.to {
		return
	}
	if orient(e.from, e.to, f.from)*orient(e.from, e.to, f.to) >= 0 || orient(f.from, f.to, e.from)*orient(f.from, f.to, e.to) >= 0 {
		return
	}
	at := crossing(e.from, e.to, f.from, f.to)
	o.addSplit(i, at)
	o.addSplit(j, at)
}

// crossing returns where the segment ab crosses the line through c and d.
func crossing(a, b, c, d Point) Point {
	side := d.minus(c)
	before, after := math.Abs(side.cross(a.minus(c))), math.Abs(side.cross(b.minus(c)))
	at := a
	if before > 0 {
		at = a.plus(b.minus(a).times(before / (before + after)))
	}
	// A line along an axis stays exactly on it.
	if side.X == 0 {
		at.X = c.X
	}
	if side.Y == 0 {
		at.Y = c.Y
	}
	return at
}

// attract notes a weld if a point is near an end of an edge, and reports that. If it is near the rest, it notes a split.
func (o *Overlay) attract(i int, p Point) (welded bool) {
	e := &o.edges[i]
	for _, end := range [2]Point{e.from, e.to} {
		if end != p && end.minus(p).squared() < Weld*Weld {
			o.addWeld(p, end)
			welded = true
		}
	}
	if !welded && p != e.from && p != e.to && squaredToSegment(p, e.from, e.to) < snap*snap {
		o.addSplit(i, p)
	}
	return welded
}

func (o *Overlay) addSplit(i int, at Point) {
	e := &o.edges[i]
	o.splits = append(o.splits, split{i, at.minus(e.from).dot(e.to.minus(e.from)), at})
}

// addWeld has the later of two points move to the earlier, so that no chain of welds is a loop.
func (o *Overlay) addWeld(p, q Point) {
	p, q = o.welded(p), o.welded(q)
	if o.welds == nil {
		o.welds = map[Point]Point{}
	}
	switch {
	case p.before(q):
		o.welds[q] = p
	case q.before(p):
		o.welds[p] = q
	}
}

// welded returns where the welds take a point.
func (o *Overlay) welded(p Point) Point {
	for {
		next, moves := o.welds[p]
		if !moves {
			return p
		}
		p = next
	}
}

func (o *Overlay) applySplits() {
	slices.SortFunc(o.splits, func(a, b split) int {
		if a.edge != b.edge {
			return a.edge - b.edge
		}
		return cmp.Or(cmp.Compare(a.along, b.along), comparePoints(a.at, b.at))
	})
	for _, s := range slices.Compact(o.splits) {
		e := &o.edges[s.edge]
		first := edge{e.from, s.at, e.step, true}
		e.from, e.fresh = s.at, true
		o.edges = append(o.edges, first)
	}
	o.splits = o.splits[:0]
}

func (o *Overlay) applyWelds() {
	if len(o.welds) == 0 {
		return
	}
	for i := range o.edges {
		e := &o.edges[i]
		from, to := o.welded(e.from), o.welded(e.to)
		if from != e.from || to != e.to {
			*e = edge{from, to, e.step, true}
		}
	}
	clear(o.welds)
}
