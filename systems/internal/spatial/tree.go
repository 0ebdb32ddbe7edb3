package spatial

// A tree of boxes, kept in balance as a scapegoat tree is: a subtree that becomes
// unbalanced is built again from its leaves.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Tree holds boxes that seldom move. The zero value is empty.
type Tree struct {
	nodes   []treeNode // nodes[0] is unused, so that 0 means none
	root    int32
	free    []int32
	leafOf  []int32 // by id
	pending []int32 // leaves that are not yet in the tree, as building many at once is cheaper than inserting each
	leaves  []int32 // scratch
}

type treeNode struct {
	box      physics.Bounds
	children [2]int32 // 0 in a leaf
	parent   int32    // in a pending leaf, -1 less its place in pending
	size     int32    // the leaves under it
	id       int32
}

// Put adds the box of id, or moves it.
func (t *Tree) Put(id int32, box physics.Bounds) {
	t.Remove(id)
	for int(id) >= len(t.leafOf) {
		t.leafOf = append(t.leafOf, 0)
	}
	leaf := t.add(treeNode{box: box, size: 1, id: id, parent: int32(-1 - len(t.pending))})
	t.leafOf[id] = leaf
	t.pending = append(t.pending, leaf)
}

// Remove takes out the box of id, if it is there.
func (t *Tree) Remove(id int32) {
	if int(id) >= len(t.leafOf) || t.leafOf[id] == 0 {
		return
	}
	leaf := t.leafOf[id]
	t.leafOf[id] = 0
	t.free = append(t.free, leaf)
	parent := t.nodes[leaf].parent
	switch {
	case parent < 0:
		last := t.pending[len(t.pending)-1]
		t.pending[-1-parent] = last
		t.nodes[last].parent = parent
		t.pending = t.pending[:len(t.pending)-1]
	case parent == 0:
		t.root = 0
	default:
		node := t.nodes[parent]
		t.replace(node.parent, parent, node.children[0]+node.children[1]-leaf)
		t.free = append(t.free, parent)
		t.refit(node.parent)
	}
}

// Query appends the id of each box that overlaps box, in no fixed order.
func (t *Tree) Query(box physics.Bounds, dst []int32) []int32 {
	t.prepare()
	if t.root == 0 {
		return dst
	}
	return t.collect(t.root, &box, dst)
}

func (t *Tree) collect(at int32, box *physics.Bounds, dst []int32) []int32 {
	for node := &t.nodes[at]; Overlap(&node.box, box); node = &t.nodes[node.children[1]] {
		if node.size == 1 {
			return append(dst, node.id)
		}
		first := &t.nodes[node.children[0]]
		switch {
		case !Overlap(&first.box, box):
		case first.size == 1:
			dst = append(dst, first.id)
		default:
			dst = t.collect(node.children[0], box, dst)
		}
	}
	return dst
}

func (t *Tree) prepare() {
	if len(t.pending) > 0 {
		t.insertPending()
	}
}

// insertPending builds the whole tree again if many leaves are pending, and otherwise inserts each.
func (t *Tree) insertPending() {
	if t.root == 0 || len(t.pending) > int(t.nodes[t.root].size)/4 {
		t.leaves = append(t.leaves[:0], t.pending...)
		if t.root != 0 {
			t.collectLeaves(t.root)
		}
		t.replace(0, t.root, t.build(t.leaves))
	} else {
		for _, leaf := range t.pending {
			t.insert(leaf)
		}
	}
	t.pending = t.pending[:0]
}

// insert pairs leaf with the leaf that it finds by always taking the child that grows least.
func (t *Tree) insert(leaf int32) {
	growth := func(at int32) float64 {
		before, after := t.nodes[at].box.Size(), t.nodes[at].box.Union(t.nodes[leaf].box).Size()
		return after.X + after.Y - before.X - before.Y
	}
	at := t.root
	for t.nodes[at].size > 1 {
		children := t.nodes[at].children
		at = children[0]
		if growth(children[1]) < growth(at) {
			at = children[1]
		}
	}
	parent := t.nodes[at].parent
	t.replace(parent, at, t.join(at, leaf))
	t.refit(parent)
}

// refit corrects the boxes and sizes from at to the root, and builds the
// highest unbalanced subtree again.
func (t *Tree) refit(at int32) {
	unbalanced := int32(0)
	for ; at != 0; at = t.nodes[at].parent {
		node := &t.nodes[at]
		left, right := &t.nodes[node.children[0]], &t.nodes[node.children[1]]
		node.box = left.box.Union(right.box)
		node.size = left.size + right.size
		if max(left.size, right.size) > 4*min(left.size, right.size)+2 {
			unbalanced = at
		}
	}
	if unbalanced != 0 {
		parent := t.nodes[unbalanced].parent
		t.leaves = t.leaves[:0]
		t.collectLeaves(unbalanced)
		t.replace(parent, unbalanced, t.build(t.leaves))
	}
}

// collectLeaves frees the inner nodes under at, and adds its leaves to t.leaves.
func (t *Tree) collectLeaves(at int32) {
	if t.nodes[at].size == 1 {
		t.leaves = append(t.leaves, at)
		return
	}
	t.collectLeaves(t.nodes[at].children[0])
	t.collectLeaves(t.nodes[at].children[1])
	t.free = append(t.free, at)
}

// build halves the leaves along the axis on which their centres spread most.
func (t *Tree) build(leaves []int32) int32 {
	if len(leaves) == 1 {
		return leaves[0]
	}
	first := t.nodes[leaves[0]].box.Center()
	spread := physics.Bounds{Min: first, Max: first}
	for _, leaf := range leaves[1:] {
		center := t.nodes[leaf].box.Center()
		spread = spread.Union(physics.Bounds{Min: center, Max: center})
	}
	wide := spread.Size().X >= spread.Size().Y
	slices.SortFunc(leaves, func(i, j int32) int {
		a, b := &t.nodes[i].box, &t.nodes[j].box
		if wide {
			return cmp.Compare(a.Min.X+a.Max.X, b.Min.X+b.Max.X)
		}
		return cmp.Compare(a.Min.Y+a.Max.Y, b.Min.Y+b.Max.Y)
	})
	return t.join(t.build(leaves[:len(leaves)/2]), t.build(leaves[len(leaves)/2:]))
}

func (t *Tree) join(left, right int32) int32 {
	a, b := t.nodes[left], t.nodes[right]
	at := t.add(treeNode{box: a.box.Union(b.box), children: [2]int32{left, right}, size: a.size + b.size})
	t.nodes[left].parent, t.nodes[right].parent = at, at
	return at
}

// replace puts next in the place of old, which is a child of parent or, if that is 0, the root.
func (t *Tree) replace(parent, old, next int32) {
	t.nodes[next].parent = parent
	switch {
	case parent == 0:
		t.root = next
	case t.nodes[parent].children[0] == old:
		t.nodes[parent].children[0] = next
	default:
		t.nodes[parent].children[1] = next
	}
}

func (t *Tree) add(node treeNode) int32 {
	last := len(t.free) - 1
	if last >= 0 {
		at := t.free[last]
		t.free = t.free[:last]
		t.nodes[at] = node
		return at
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, treeNode{})
	}
	t.nodes = append(t.nodes, node)
	return int32(len(t.nodes) - 1)
}
