package direct

// Choosing the order in which a group's bodies are eliminated, by minimum degree.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Matrices holds the matrices of some groups that share no movable body. The zero value has none.
type Matrices struct {
	nodeOf []int32 // by body: its node, or 0 if it is in no group
	nodes  []node
	below  []int32  // for each block under the diagonal, the node of its row
	blocks []matrix // those blocks

	ordering
	scratch Scratch
}

// Scratch is the working space of a solve. The zero value is ready.
type Scratch struct {
	releases []release
	bounds   []bounds
}

// node is a body's row and column of blocks. The blocks under its diagonal are [first, end).
type node struct {
	body       int32
	first, end int32
	delta      Vec // the right-hand side, and then the change of velocity
	pivot      pivot
	diagonal   symmetric
	excess     float64 // of its most overloaded row, during a review
	reached    Vec     // the change of velocity that the interior-point method has reached
}

// Group is some constraints and the movable bodies that they connect.
type Group struct {
	Constraints []*Constraint
	// Factored says that no Jacobian, mass or constraint has changed since the last solve. The caller must clear it if one does.
	Factored bool
	// Trials counts the linear solves so far.
	Trials int

	// Scratch starts as that of its Matrices. Groups that are solved at the same time each need their own.
	Scratch *Scratch

	lastTrial int  // of the present solve's pivoting
	rubs      bool // a contact of the present solve has friction
	lenient   bool // a row of the last trial was
	cycled    bool // pivoting failed in the last solve

	in *Matrices
	// Its nodes are (first, end). The node first stands for all immovable bodies. What is added to it, or to its one block, is never read.
	first, end int32
}

// Restart forgets the solves so far, so that the group is as it was when it was added.
func (g *Group) Restart() { g.Factored, g.cycled, g.Trials = false, false, 0 }

// Size returns how many movable bodies the group has.
func (g *Group) Size() int { return int(g.end - g.first - 1) }

// Body returns the i-th of those.
func (g *Group) Body(i int) int32 { return g.in.nodes[int(g.first)+1+i].body }

// ordering is the working space for one group, whose bodies are numbered as they first appear.
type ordering struct {
	vertices []vertex
	links    []link
	queue    []int32
}

type vertex struct {
	body   int32
	first  int32 // of its links, plus 1
	degree int32 // how many of its neighbours are not yet eliminated
	node   int32 // 0 until it is eliminated
}

// link is an item in a vertex's list of neighbours.
type link struct{ to, next int32 }

// Clear removes every group.
func (m *Matrices) Clear() {
	for i := range m.nodes {
		if body := m.nodes[i].body; body >= 0 {
			m.nodeOf[body] = 0
		}
	}
	m.nodes, m.below = m.nodes[:0], m.below[:0]
}

// Add makes a group of some constraints. It reports false, and adds nothing, if they are too
// densely connected to be worth factoring, for which needed allows far more. The result depends on their order, and not on the indices of the bodies.
func (m *Matrices) Add(bodies []Body, constraints []*Constraint, needed bool) (g Group, ok bool) {
	table.Extend(&m.nodeOf, len(bodies))
	m.vertices, m.links = m.vertices[:0], m.links[:0]
	for _, c := range constraints {
		if a, b := m.vertexFor(bodies, c.A), m.vertexFor(bodies, c.B); a >= 0 && b >= 0 {
			m.connect(a, b)
		}
	}
	g = Group{Constraints: constraints, Scratch: &m.scratch, in: m, first: int32(len(m.nodes))}
	blocks := len(m.below)
	m.nodes = append(m.nodes, node{body: -1, first: int32(blocks), end: int32(blocks) + 1})
	m.below = append(m.below, g.first)
	work := tuning.WorkPerConstraint
	if needed {
		work = tuning.MostWorkPerConstraint
	}
	ok = m.eliminateAll(tuning.BaseWork + work*len(constraints))
	if !ok {
		m.nodes, m.below = m.nodes[:g.first], m.below[:blocks]
		for _, v := range m.vertices {
			m.nodeOf[v.body] = 0
		}
		return Group{}, false
	}
	for _, v := range m.vertices {
		m.nodeOf[v.body] = v.node
		below := m.below[m.nodes[v.node].first:m.nodes[v.node].end]
		for i, other := range below {
			below[i] = m.vertices[other].node
		}
		slices.Sort(below)
	}
	g.end = int32(len(m.nodes))
	m.blocks = slices.Grow(m.blocks, max(len(m.below)-len(m.blocks), 0))[:len(m.below)]
	for _, c := range constraints {
		g.locate(c)
	}
	return g, true
}

// locate tells a constraint where it is in the matrix.
func (g *Group) locate(c *Constraint) {
	m := g.in
	c.nodeA, c.nodeB = max(m.nodeOf[c.A], g.first), max(m.nodeOf[c.B], g.first)
	earlier, later := min(c.nodeA, c.nodeB), max(c.nodeA, c.nodeB)
	c.block = m.nodes[earlier].first
	for earlier != g.first && m.below[c.block] != later {
		c.block++
	}
}

// vertexFor returns a body's vertex, or -1 if it is immovable. Meanwhile nodeOf holds that plus 1.
func (m *Matrices) vertexFor(bodies []Body, body int32) int32 {
	if m.nodeOf[body] == 0 && bodies[body].Movable() {
		m.vertices = append(m.vertices, vertex{body: body})
		m.nodeOf[body] = int32(len(m.vertices))
	}
	return m.nodeOf[body] - 1
}

// connect makes two vertices neighbours, unless they are. It searches the shorter list, as the other may be a hub's.
func (o *ordering) connect(a, b int32) {
	if o.vertices[a].degree > o.vertices[b].degree {
		a, b = b, a
	}
	for at := o.vertices[a].first; at != 0; at = o.links[at-1].next {
		if o.links[at-1].to == b {
			return
		}
	}
	for _, ends := range [2][2]int32{{a, b}, {b, a}} {
		v := &o.vertices[ends[0]]
		o.links = append(o.links, link{ends[1], v.first})
		v.first = int32(len(o.links))
		v.degree++
	}
}

// eliminateAll gives each vertex a node, those with the fewest neighbours first, which keeps
// the factors sparse. A chain goes from both ends in turn, so that the processor can work on two nodes at once.
// It reports whether factoring would take at most work products of blocks.
func (m *Matrices) eliminateAll(work int) bool {
	left := len(m.vertices)
	for front := int32(1); left > 0 && work >= 0; front++ {
		m.queue = m.queue[:0]
		for v := range int32(len(m.vertices)) {
			if m.vertices[v].degree <= front {
				m.queue = append(m.queue, v)
			}
		}
		for i := 0; i < len(m.queue) && work >= 0; i++ {
			if v := &m.vertices[m.queue[i]]; v.node == 0 && v.degree <= front {
				work -= int(v.degree * (v.degree + 1) / 2)
				left--
				m.eliminate(v)
			}
		}
	}
	return left == 0
}

// eliminate makes a vertex the next node, and couples its neighbours to each other (fill-in).
// Until all have nodes, m.below holds vertices.
func (m *Matrices) eliminate(v *vertex) {
	first := len(m.below)
	for at := v.first; at != 0; at = m.links[at-1].next {
		if other := m.links[at-1].to; m.vertices[other].node == 0 {
			m.below = append(m.below, other)
			m.vertices[other].degree--
		}
	}
	v.node = int32(len(m.nodes))
	m.nodes = append(m.nodes, node{body: v.body, first: int32(first), end: int32(len(m.below))})
	for i, a := range m.below[first:] {
		for _, b := range m.below[first:][:i] {
			m.connect(a, b)
		}
	}
	m.queue = append(m.queue, m.below[first:]...)
}
