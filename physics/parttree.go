package physics

// The tree that holds the parts of a large shape. It is a B-tree whose nodes know their
// bounds and never change, so an edit copies only the paths to the parts that it adds or removes.
// The form of a tree depends on its history, and no result depends on that form.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// fanOut is the most children of a node.
const fanOut = 8

// partNode is a run of parts. A leaf is one part, and has no children. All leaves are at one depth, and the root is not one.
type partNode struct {
	bounds   Bounds
	children []partNode
	first    Shape
	count    int
}

func leafOf(part Shape) partNode { return partNode{bounds: part.g.bounds, first: part, count: 1} }

// appendParents shares nodes evenly among as few parents as can hold them.
func appendParents(dst, nodes []partNode) []partNode {
	for parents := (len(nodes) + fanOut - 1) / fanOut; parents > 0; parents-- {
		children := make([]partNode, len(nodes)/parents)
		nodes = nodes[copy(children, nodes):]
		parent := partNode{bounds: children[0].bounds, children: children, first: children[0].first}
		for i := range children {
			parent.bounds = parent.bounds.Union(children[i].bounds)
			parent.count += children[i].count
		}
		dst = append(dst, parent)
	}
	return dst
}

// rootOf returns the tree over some nodes of one depth, which are not leaves.
func rootOf(nodes []partNode) partNode {
	if len(nodes) == 0 {
		return partNode{}
	}
	for len(nodes) > 1 {
		nodes = appendParents(nil, nodes)
	}
	root := nodes[0]
	for len(root.children) == 1 && root.children[0].children != nil {
		root = root.children[0]
	}
	return root
}

// part returns the i-th part under n.
func (n *partNode) part(i int) Shape {
	for i != 0 {
		k := 0
		for ; i >= n.children[k].count; k++ {
			i -= n.children[k].count
		}
		n = &n.children[k]
	}
	return n.first
}

func (n *partNode) appendParts(dst []Shape) []Shape {
	for i := range n.children {
		if child := &n.children[i]; child.children == nil {
			dst = append(dst, child.first)
		} else {
			dst = child.appendParts(dst)
		}
	}
	return dst
}

// visit calls yield for each part whose bounds overlap a box, in order, until that returns false. The first part under n has the given index.
func (n *partNode) visit(box *Bounds, index int, yield func(int, Shape) bool) bool {
	for i := range n.children {
		child := &n.children[i]
		if child.bounds.Overlaps(*box) {
			if child.children == nil && !yield(index, child.first) || !child.visit(box, index, yield) {
				return false
			}
		}
		index += child.count
	}
	return true
}

// widen makes bounds hold every part under n, placed at a pose. It skips the nodes that are well inside already.
func (n *partNode) widen(bounds *Bounds, pose Pose) {
	for i := range n.children {
		child := &n.children[i]
		if child.children == nil {
			*bounds = bounds.Union(child.first.Bounds(pose))
			continue
		}
		box := child.bounds.ToWorld(pose)
		if !bounds.ContainsBounds(box.Inflate(float64(1e-12 * (child.bounds.extent() + box.extent())))) {
			child.widen(bounds, pose)
		}
	}
}

// compareParts orders convex parts by the place of their centres on a Z-order curve, so
// that those which are near in a list are near in space. It returns 0 only for equal parts.
func compareParts(a, b Shape) int {
	if a == b {
		return 0
	}
	ax, ay := a.g.gridCell()
	bx, by := b.g.gridCell()
	switch {
	case bits.Len32(ay^by) > bits.Len32(ax^bx):
		return cmp.Compare(ay, by)
	case ax != bx:
		return cmp.Compare(ax, bx)
	}
	byVertex := slices.CompareFunc(a.g.vertices, b.g.vertices, func(p, q Vec2) int { return cmp.Or(cmp.Compare(p.X, q.X), cmp.Compare(p.Y, q.Y)) })
	return cmp.Or(byVertex, cmp.Compare(a.g.radius, b.g.radius))
}

// gridCell returns where the centre of g's bounds is, in sixteenths of a unit from a point beyond -MaxSize.
func (g *geometry) gridCell() (x, y uint32) {
	const origin = 1 << 28
	return uint32((g.bounds.Min.X + g.bounds.Max.X + origin) * 8), uint32((g.bounds.Min.Y + g.bounds.Max.Y + origin) * 8)
}

// partCursor walks through a tree in order, and can step over whole nodes.
type partCursor struct {
	stack [][]partNode // what is left at each depth
	index int          // of the first part under the present node
}

func newPartCursor(root *partNode) partCursor {
	return partCursor{stack: append(make([][]partNode, 0, 12), root.children)}
}

// node returns the present node, or nil at the end.
func (c *partCursor) node() *partNode {
	for ; len(c.stack) > 0; c.stack = c.stack[:len(c.stack)-1] {
		if left := c.stack[len(c.stack)-1]; len(left) > 0 {
			return &left[0]
		}
	}
	return nil
}

// skip goes past the present node, and returns it.
func (c *partCursor) skip() *partNode {
	node := c.node()
	c.stack[len(c.stack)-1] = c.stack[len(c.stack)-1][1:]
	c.index += node.count
	return node
}

// open goes to the first child of the present node.
func (c *partCursor) open() {
	node := c.skip()
	c.index -= node.count
	c.stack = append(c.stack, node.children)
}

// skipShared moves two cursors past all that they have in common, and returns the first parts that differ. One at its end gives the zero Shape.
func skipShared(a, b *partCursor) (nextA, nextB Shape) {
	for {
		p, q := a.node(), b.node()
		switch {
		case p != nil && q != nil && p.first == q.first && (p.count == 1 && q.count == 1 || p.children != nil && q.children != nil && &p.children[0] == &q.children[0]):
			a.skip()
			b.skip()
		case p != nil && p.count > 1 && (q == nil || p.count >= q.count):
			a.open()
		case q != nil && q.count > 1:
			b.open()
		default:
			if p != nil {
				nextA = p.first
			}
			if q != nil {
				nextB = q.first
			}
			return nextA, nextB
		}
	}
}

// sameParts reports whether two trees have the same parts in the same order.
func sameParts(a, b *partNode) bool {
	first, second := newPartCursor(a), newPartCursor(b)
	p, q := skipShared(&first, &second)
	return p == q
}

// hashPart returns a digest of a convex part.
func hashPart(part Shape) uint64 {
	hash := math.Float64bits(part.g.radius)
	for _, v := range part.g.vertices {
		for _, x := range [2]float64{v.X, v.Y} {
			hash = (hash ^ math.Float64bits(x)) * 0x9E3779B97F4A7C15
			hash ^= hash >> 29
		}
	}
	return hash
}
