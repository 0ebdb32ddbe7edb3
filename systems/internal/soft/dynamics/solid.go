package dynamics

// Building a soft body from a mesh, and finding its outline and pieces.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/soft/mesh"
)

// NewSolid returns a soft body of unit mass that fills a mesh, at rest in the mesh's coordinates.
func NewSolid(m mesh.Mesh) Body {
	b := Body{Spacing: m.Spacing, Mass: 1, Nodes: make([]Node, len(m.Points)), Elements: make([]Element, len(m.Triangles))}
	for i, t := range m.Triangles {
		b.Elements[i].Nodes = t
	}
	b.connectElements()
	// The nodes lie one Radius inside the outline, so that the body has the size of its shape. A thin shape gets a thinner skin.
	const mostHalvings = 16
	b.Radius = skin * m.Spacing
	for range mostHalvings {
		if b.inset(m.Points) {
			break
		}
		b.Radius /= 2
	}
	b.Connect()
	return b
}

// inset places the nodes a Radius inside the outline of some points, and reports whether every triangle keeps a fair part of its area.
func (b *Body) inset(points []Vec2) (fits bool) {
	for i, p := range points {
		b.Nodes[i].Position = p
	}
	offsets := make([]Vec2, len(points))
	for i, e := range b.Edges {
		offsets[e.B] = b.Offset(int32(i))
	}
	for i, p := range points {
		n := &b.Nodes[i]
		n.Rest = p.Sub(offsets[i])
		n.Position = n.Rest
	}
	fits = true
	for i := range b.Elements {
		e := &b.Elements[i]
		n0, n1, n2 := b.corners(e)
		first, second := n1.Rest.Sub(n0.Rest), n2.Rest.Sub(n0.Rest)
		twice, origin := first.Cross(second), points[e.Nodes[0]]
		e.Area = twice / 2
		e.Gradients = [2]Vec2{second.PerpBack().Scale(1 / twice), first.Perp().Scale(1 / twice)}
		fits = fits && twice > points[e.Nodes[1]].Sub(origin).Cross(points[e.Nodes[2]].Sub(origin))/3
	}
	return fits
}

// Offset returns the way from the node at the end of a soft body's edge to its visible outline.
func (b *Body) Offset(edge int32) Vec2 {
	return b.miter(edge, func(n *Node) Vec2 { return n.Position })
}

// RestOffset is Offset in the body's shape.
func (b *Body) RestOffset(edge int32) Vec2 {
	return b.miter(edge, func(n *Node) Vec2 { return n.Rest })
}

func (b *Body) miter(edge int32, place func(*Node) Vec2) Vec2 {
	e := b.Edges[edge]
	at := place(&b.Nodes[e.B])
	before := at.Sub(place(&b.Nodes[e.A])).PerpBack().Unit()
	after := before
	if e.Next >= 0 {
		after = place(&b.Nodes[b.Edges[e.Next].B]).Sub(at).PerpBack().Unit()
	}
	const sharpest = 0.5 // keeps the miter of a spike within two radii
	return before.Add(after).Scale(b.Radius / max(1+before.Dot(after), sharpest))
}

// side is one of an element's three, from its corner of this number to the next.
type side struct{ from, to, element, corner int32 }

func bySide(a, b side) int {
	return cmp.Compare(int64(a.from)<<32|int64(a.to), int64(b.from)<<32|int64(b.to))
}

// sides returns those of all the elements, sorted for twinOf.
func (b *Body) sides() []side {
	all := make([]side, 0, 3*len(b.Elements))
	for i := range b.Elements {
		nodes := &b.Elements[i].Nodes
		for corner := range int32(3) {
			all = append(all, side{nodes[corner], nodes[(corner+1)%3], int32(i), corner})
		}
	}
	slices.SortStableFunc(all, bySide)
	return all
}

// twinOf returns the side that runs the other way, if s is between two elements.
func twinOf(s side, all []side) (twin side, found bool) {
	at, found := slices.BinarySearchFunc(all, side{from: s.to, to: s.from}, bySide)
	if found {
		twin = all[at]
	}
	return twin, found
}

// connectElements finds the Edges and the pieces.
func (b *Body) connectElements() {
	all, joined := b.sides(), newSets(len(b.Nodes))
	b.Edges = b.Edges[:0]
	for i := range b.Nodes {
		b.Nodes[i].outer = false
	}
	for _, s := range all {
		joined.join(s.from, s.to)
		if _, inner := twinOf(s, all); !inner {
			b.Edges = append(b.Edges, Edge{A: s.from, B: s.to, Next: -1})
			b.Nodes[s.from].outer = true
		}
	}
	for i := range b.Edges {
		if at, found := slices.BinarySearchFunc(b.Edges, b.Edges[i].B, func(e Edge, node int32) int { return cmp.Compare(e.A, node) }); found {
			b.Edges[i].Next = int32(at)
		}
	}
	b.pieces, b.restArea = b.pieces[:0], 0
	for i := range b.Nodes {
		if root := joined.root(int32(i)); root == int32(i) {
			b.Nodes[i].piece = int32(len(b.pieces))
			b.pieces = append(b.pieces, piece{})
		} else {
			b.Nodes[i].piece = b.Nodes[root].piece
		}
	}
	for i := range b.Elements {
		e := &b.Elements[i]
		e.toRatio = 1 / (2 * e.Area)
		b.pieces[b.Nodes[e.Nodes[0]].piece].restArea += e.Area
		b.pieces[b.Nodes[e.Nodes[0]].piece].count++
		b.restArea += e.Area
	}
	for _, e := range b.Edges {
		b.pieces[b.Nodes[e.A].piece].restOutline += b.Nodes[e.A].Rest.Distance(b.Nodes[e.B].Rest)
	}
}

// RestArea returns that of a soft body with its skin.
func (b *Body) RestArea() (sum float64) {
	for i := range b.pieces {
		sum += b.pieces[i].restArea + float64(b.Radius*b.pieces[i].restOutline)
	}
	return sum
}

// Pieces returns the number of the body's connected parts.
func (b *Body) Pieces() int {
	count := max(len(b.pieces), 1)
	for i := range b.Links {
		if b.Links[i].Cut {
			count++
		}
	}
	return count
}

// sets is a union-find structure in which the root of a set is its lowest member.
type sets []int32

func newSets(count int) sets {
	s := make(sets, count)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func (s sets) root(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s sets) join(a, b int32) {
	a, b = s.root(a), s.root(b)
	s[max(a, b)] = min(a, b)
}

// Locate returns the point of a soft body that is nearest to one of its shape, or with inWorld of the world.
func (b *Body) Locate(point Vec2, inWorld bool) (at Point) {
	least := math.Inf(1)
	for i := range b.Elements {
		n0, n1, n2 := b.corners(&b.Elements[i])
		p0, p1, p2 := n0.Rest, n1.Rest, n2.Rest
		if inWorld {
			p0, p1, p2 = n0.Position, n1.Position, n2.Position
		}
		weights := [3]float64{p1.Sub(point).Cross(p2.Sub(point)), p2.Sub(point).Cross(p0.Sub(point)), p0.Sub(point).Cross(p1.Sub(point))}
		if sum := weights[0] + weights[1] + weights[2]; min(weights[0], weights[1], weights[2]) >= 0 && sum > 0 {
			return Point{Nodes: [3]*Node{n0, n1, n2}, Weights: [3]float64{weights[0] / sum, weights[1] / sum, weights[2] / sum}}
		}
		corners, nodes := [3]Vec2{p0, p1, p2}, [3]*Node{n0, n1, n2}
		for k := range corners {
			from, to := corners[k], corners[(k+1)%3]
			t := clamp(along(point, from, to), 0, 1)
			if distance := point.DistanceSquared(from.Lerp(to, t)); distance < least || at.Nodes[0] == nil {
				least = distance
				at = Point{Nodes: [3]*Node{nodes[k], nodes[(k+1)%3], nodes[(k+2)%3]}, Weights: [3]float64{1 - t, t, 0}}
			}
		}
	}
	return at
}

// Place puts a new soft body in the world, so that its shape has this centroid and this angle.
func (b *Body) Place(center physics.Vec2, angle float64) {
	b.Displace(center.Sub(b.Motion().Center), angle)
	b.Mark()
}

// Mark makes each node's Previous its Position.
func (b *Body) Mark() {
	for i := range b.Nodes {
		b.Nodes[i].Previous = b.Nodes[i].Position
	}
}

// along returns the share of the way from a to b at which the line is nearest to a point.
func along(point, a, b Vec2) float64 {
	line := b.Sub(a)
	if square := line.LengthSquared(); square > 0 {
		return point.Sub(a).Dot(line) / square
	}
	return 0
}
