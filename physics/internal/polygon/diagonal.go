package polygon

// Choosing the cut from a reflex corner. A short cut that leaves no sharp angle
// keeps the pieces compact, and one that ends at a corner keeps them few.

import (
	"math"
	"slices"
)

// The cost of a diagonal is its length times one of these, and more if it leaves a sharp angle.
const (
	costToReflex = 0.25 // it ends at another reflex corner, which then needs no cut of its own
	costToCorner = 0.6
	costAhead    = 1.0 // it halves the corner's angle, and ends on an edge
	costAside    = 1.2 // it leans to one side of that
)

// diagonal is a possible cut.
type diagonal struct {
	end     Point
	target  int32 // the vertex at which it ends, or on whose edge it does
	midEdge bool
	cost    float64
}

// bestDiagonal returns the cheapest cut, no longer than reach, that leaves no reflex angle at v.
func (p *partition) bestDiagonal(v int32, reach float64) (diagonal, bool) {
	p.options = p.options[:0]
	before, at, after := p.corner(v)
	first, second := at.minus(before).unit(), at.minus(after).unit() // the two edges, carried on past the corner
	ahead := first.plus(second).plus(first.minus(second).left()).unit()
	if first.dot(second) < 0 { // the corner is blunt, so these run too near the other edge
		first, second = ahead.minus(ahead.left()), ahead.plus(ahead.left())
	}
	cheapest := min(p.offerRay(v, ahead, costAhead, reach), p.offerRay(v, first, costAside, reach), p.offerRay(v, second, costAside, reach))
	longest := min(reach, cheapest/costToReflex)
	for _, w := range p.near {
		end := p.vertices[w].at
		if line := end.minus(at); line.squared() <= longest*longest && line.dot(ahead) > 0 && p.mends(v, end) {
			cheapest = min(cheapest, p.offerCorner(v, w, cheapest))
		}
	}
	return p.cheapestClear(v)
}

// anyDiagonal returns a cut from v where bestDiagonal has found none. It may leave a smaller reflex angle.
func (p *partition) anyDiagonal(v int32) (diagonal, bool) {
	p.options = p.options[:0]
	for _, w := range p.near {
		p.offerCorner(v, w, math.Inf(1))
	}
	return p.cheapestClear(v)
}

// opensToward reports whether the way from v to a point starts inside v's piece.
func (p *partition) opensToward(v int32, point Point) bool {
	before, at, after := p.corner(v)
	if orient(before, at, after) > 0 {
		return orient(before, at, point) > 0 && orient(at, after, point) > 0
	}
	return orient(before, at, point) > 0 || orient(at, after, point) > 0
}

// mends reports whether a cut from v to a point leaves no reflex angle at v.
func (p *partition) mends(v int32, point Point) bool {
	before, at, after := p.corner(v)
	return !isReflex(before, at, point) && !isReflex(point, at, after)
}

// offerCorner adds the cut from v to the vertex w, if it starts and ends inside, and returns its cost.
// It leaves out one that costs far more than the cheapest so far.
func (p *partition) offerCorner(v, w int32, cheapest float64) float64 {
	before, at, after := p.corner(v)
	beforeEnd, end, afterEnd := p.corner(w)
	line := end.minus(at)
	cost := line.length() * costToCorner
	if isReflex(beforeEnd, end, afterEnd) && p.mends(w, at) {
		cost = line.length() * costToReflex
	}
	if cost > 2*cheapest || !p.opensToward(v, end) || !p.opensToward(w, at) {
		return math.Inf(1)
	}
	cost *= max(sharpness(line, before.minus(at)), sharpness(line, after.minus(at)), sharpness(line, end.minus(beforeEnd)), sharpness(line, end.minus(afterEnd)))
	p.options = append(p.options, diagonal{end: end, target: w, cost: cost})
	return cost
}

// offerRay adds the cut from v in a direction to the first edge in its way, if that is within reach, and returns its cost.
func (p *partition) offerRay(v int32, direction Point, weight, reach float64) float64 {
	at := p.vertices[v].at
	best, nearest := diagonal{midEdge: true}, math.Inf(1)
	p.looks += len(p.near)
	for _, w := range p.near {
		a, b := p.edge(w)
		right := direction.cross(a.minus(at))
		if right > 0 {
			continue
		}
		left := direction.cross(b.minus(at))
		if left < 0 || left == right || orient(a, b, at) <= 0 {
			continue
		}
		end := a.plus(b.minus(a).times(right / (right - left)))
		if distance := end.minus(at).squared(); distance < nearest {
			best.end, best.target, nearest = end, w, distance
		}
	}
	a, b := p.edge(best.target)
	length := math.Sqrt(nearest)
	if length >= reach || min(best.end.minus(a).squared(), best.end.minus(b).squared()) < Weld*Weld {
		return math.Inf(1)
	}
	best.cost = length * weight * max(sharpness(direction, a.minus(b)), sharpness(direction, b.minus(a)))
	p.options = append(p.options, best)
	return best.cost
}

// sharpness is 1 for two directions that are 30° or more apart, and grows without bound as they close.
func sharpness(u, v Point) float64 {
	if u.dot(v) <= 0 {
		return 1
	}
	cross := u.cross(v)
	return max(1, u.squared()*v.squared()/(4*cross*cross))
}

// cheapestClear returns the cheapest of the options that nothing is in the way of.
func (p *partition) cheapestClear(v int32) (diagonal, bool) {
	for len(p.options) > 0 {
		best := 0
		for i := range p.options {
			if p.options[i].cost < p.options[best].cost {
				best = i
			}
		}
		if p.isClear(p.vertices[v].at, p.options[best]) {
			return p.options[best], true
		}
		p.options = slices.Delete(p.options, best, best+1)
	}
	return diagonal{}, false
}

// isClear reports whether a cut from a point crosses no edge, and grazes no corner.
func (p *partition) isClear(from Point, d diagonal) bool {
	p.looks += len(p.near) + len(p.options)
	line := d.end.minus(from)
	grazing := float64(Weld * line.length())
	for _, w := range p.near {
		a, b := p.edge(w)
		side := line.cross(a.minus(from))
		if side > grazing {
			continue
		}
		if side > -grazing && a != from && a != d.end && squaredToSegment(a, from, d.end) < snap*snap/4 && p.opensToward(w, from) {
			return false
		}
		if (w != d.target || !d.midEdge) && orient(from, d.end, b) > 0 && orient(from, d.end, a) < 0 && orient(a, b, from) > 0 && orient(a, b, d.end) < 0 {
			return false
		}
	}
	return true
}
