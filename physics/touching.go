package physics

// Which convex parts hold together, and the connected pieces that they make.

import (
	"cmp"
	"math"
	"slices"
)

// seam is how far apart two sides may be and still count as one. It allows for a few welds of [MinSize].
const seam = 4 * MinSize

// holdTogether reports whether two convex parts overlap or share a stretch of a side. A shared corner is not enough.
func holdTogether(a, b Shape) bool {
	if a.Area() == 0 || b.Area() == 0 || a.g.radius > 0 || b.g.radius > 0 {
		return min(Distance(a, Pose{}, b, Pose{}), Distance(b, Pose{}, a, Pose{})) <= seam
	}
	gap := sideGap(a.g, b.g, seam)
	if gap <= seam {
		gap = max(gap, sideGap(b.g, a.g, seam))
	}
	return gap < -seam || gap <= seam && (shareSide(a.g, b.g) || shareSide(b.g, a.g))
}

// sideGap returns the greatest gap between a side of the polygon a and the polygon b, or any gap that is more than enough.
func sideGap(a, b *geometry, enough float64) float64 {
	gap := math.Inf(-1)
	for i, normal := range a.normals {
		least := math.Inf(1)
		for _, vertex := range b.vertices {
			if d := normal.Dot(vertex.Sub(a.vertices[i])); d < least {
				least = d
			}
		}
		if least > enough {
			return least
		}
		gap = max(gap, least)
	}
	return gap
}

// shareSide reports whether a side of b runs along one of a for some way.
func shareSide(a, b *geometry) bool {
	for i, normal := range a.normals {
		for j, other := range b.normals {
			if normal.Dot(other) > -0.5 {
				continue
			}
			// Both sides are taken to the frame in which a's lies along x from the origin. That of b runs backward.
			along, origin := normal.Perp(), a.vertices[i]
			from, to := b.vertices[b.next(j)].Sub(origin), b.vertices[j].Sub(origin)
			from, to = Vec2{along.Dot(from), normal.Dot(from)}, Vec2{along.Dot(to), normal.Dot(to)}
			start, end := max(from.X, 0), min(to.X, along.Dot(a.vertices[a.next(i)].Sub(origin)))
			gapAt := func(x float64) float64 { return math.Abs(from.Y + (to.Y-from.Y)*(x-from.X)/(to.X-from.X)) }
			if end-start > seam && gapAt(start) <= seam && gapAt(end) <= seam {
				return true
			}
		}
	}
	return false
}

// touchGraph remembers which parts of a set hold together, as far as that has been asked.
type touchGraph struct {
	holds    func(a, b Shape) bool
	nodes    map[Shape]*touchNode
	peak     int // the greatest length of nodes
	searches uint64
	queue    []*touchNode
	found    []*touchNode
}

type touchNode struct {
	part       Shape
	neighbours []*touchNode
	search     uint64 // the last search that reached it
	group      int32  // of the seed from which that one did
	known      bool   // neighbours is complete
	removed    bool
}

func newTouchGraph(holds func(a, b Shape) bool) *touchGraph {
	return &touchGraph{holds: holds, nodes: map[Shape]*touchNode{}}
}

func (g *touchGraph) node(part Shape) *touchNode {
	n := g.nodes[part]
	if n == nil {
		n = &touchNode{part: part}
		g.nodes[part] = n
		g.peak = max(g.peak, len(g.nodes))
	}
	return n
}

// neighbours returns the parts of a set that hold together with one of them.
func (g *touchGraph) neighbours(set *partSet, n *touchNode) []*touchNode {
	if n.known {
		return n.neighbours
	}
	g.found = g.found[:0]
	box := n.part.g.bounds.Inflate(2 * seam)
	set.root.visit(&box, 0, func(_ int, other Shape) bool {
		if other != n.part && g.holds(n.part, other) {
			g.found = append(g.found, g.node(other))
		}
		return true
	})
	n.neighbours, n.known = slices.Clone(g.found), true
	clear(g.found)
	return n.neighbours
}

// replace edits a set and brings g up to date. It returns the new parts and the neighbours
// of the old ones. If the set was in one piece, each piece of the result has one of those.
func (g *touchGraph) replace(set *partSet, removed, added []Shape) (seeds []*touchNode) {
	if len(removed) == 0 {
		seeds = append(seeds, g.node(set.root.first))
	}
	for _, part := range removed {
		n := g.node(part)
		n.removed = true
		seeds = append(seeds, g.neighbours(set, n)...)
	}
	isRemoved := func(n *touchNode) bool { return n.removed }
	seeds = slices.DeleteFunc(seeds, isRemoved)
	for _, n := range seeds {
		n.neighbours = slices.DeleteFunc(n.neighbours, isRemoved)
	}
	g.forget(removed)

	*set = set.edited(removed, added)
	for _, part := range added {
		n := g.node(part)
		for _, other := range g.neighbours(set, n) {
			if other.known && !slices.Contains(other.neighbours, n) {
				other.neighbours = append(other.neighbours, n)
			}
		}
		seeds = append(seeds, n)
	}
	return seeds
}

func (g *touchGraph) forget(parts []Shape) {
	for _, part := range parts {
		delete(g.nodes, part)
	}
	g.nodes, g.peak = shrunk(g.nodes, g.peak)
}

// everyNode returns a seed for each part of a set.
func (g *touchGraph) everyNode(set *partSet) []*touchNode {
	seeds := make([]*touchNode, set.root.count)
	for i, part := range set.root.appendParts(nil) {
		seeds[i] = g.node(part)
	}
	return seeds
}

// searchGroup is a member of a union-find structure over the seeds of a search.
type searchGroup struct {
	parent  int32
	waiting int32 // how many of its nodes are in the queue
}

// separate returns the parts of all the connected pieces of a set but one. Each piece must have a seed.
// It searches outward from all seeds at once, and stops when only one group of them is still
// growing. So it never walks through the whole of the largest piece.
func (g *touchGraph) separate(set *partSet, seeds []*touchNode) (pieces [][]Shape) {
	g.searches++
	queue, groups := g.queue[:0], make([]searchGroup, 0, len(seeds))
	reach := func(n *touchNode, group int32) {
		n.search, n.group = g.searches, group
		groups[group].waiting++
		queue = append(queue, n)
	}
	find := func(group int32) int32 {
		for groups[group].parent != group {
			groups[group].parent = groups[groups[group].parent].parent
			group = groups[group].parent
		}
		return group
	}
	for _, n := range seeds {
		if n.search != g.searches {
			group := int32(len(groups))
			groups = append(groups, searchGroup{parent: group})
			reach(n, group)
		}
	}
	for next, growing := 0, len(groups); growing > 1; next++ {
		own := find(queue[next].group)
		for _, n := range g.neighbours(set, queue[next]) {
			if n.search != g.searches {
				reach(n, own)
			} else if other := find(n.group); other != own {
				groups[own].waiting += groups[other].waiting
				groups[other].parent = own
				growing--
			}
		}
		groups[own].waiting--
		if groups[own].waiting == 0 {
			growing--
		}
	}
	places := map[int32]int{}
	for _, n := range queue {
		if group := find(n.group); groups[group].waiting == 0 {
			if _, listed := places[group]; !listed {
				places[group], pieces = len(pieces), append(pieces, nil)
			}
			pieces[places[group]] = append(pieces[places[group]], n.part)
		}
	}
	clear(queue)
	g.queue = queue[:0]
	return pieces
}

// pieces returns the connected pieces of a sorted set, the largest first. Each must have a seed. One of them may keep g.
func (g *touchGraph) pieces(set partSet, seeds []*touchNode, keepGraph bool) (shapes []Shape) {
	var taken []Shape
	for _, parts := range g.separate(&set, seeds) {
		taken = append(taken, parts...)
		piece := sortedSet(parts)
		shapes = append(shapes, piece.shape())
	}
	if len(taken) > 0 {
		g.forget(taken)
		set = set.edited(taken, nil)
	}
	if set.root.count > 0 {
		rest := set.shape()
		if rest.g.large != nil && keepGraph {
			rest.g.large.touching.Store(g)
		}
		shapes = append(shapes, rest)
	}
	for _, piece := range shapes {
		if piece.g.large != nil {
			piece.g.large.connected.Store(true)
		}
	}
	sortPieces(shapes)
	return shapes
}

// sortPieces puts the largest first.
func sortPieces(pieces []Shape) {
	slices.SortFunc(pieces, func(a, b Shape) int {
		if a.Area() != b.Area() {
			return cmp.Compare(b.Area(), a.Area())
		}
		return compareParts(a.Part(0), b.Part(0))
	})
}

// piecesOf returns the connected pieces that some parts make, the largest first. It reorders the parts.
func piecesOf(parts []Shape) []Shape {
	if len(parts) <= 1 {
		return parts
	}
	set, graph := sortedSet(parts), newTouchGraph(holdTogether)
	return graph.pieces(set, graph.everyNode(&set), true)
}
