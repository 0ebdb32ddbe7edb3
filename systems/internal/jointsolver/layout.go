package jointsolver

// Sorting joints into groups and choosing the order in which each is factored.
// The layout follows from which joints share which bodies, and is kept while that stays the same.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// edge is a joint in the graph of bodies, which is all that the layout knows of it.
type edge struct {
	a, b           int32
	movesA, movesB bool // whether the joint can move that body
	plain          bool // a hinge with no limit, motor or spring
}

// group is a run of constraints that are solved together.
type group struct {
	first, end    int32
	bodies, fixed []int32 // those that it moves, and those that it cannot
	couplings     []coupling
	factored      bool // whether its factors are those of its last solve
}

// coupling is a body that two constraints share, and the block of the matrix that this fills.
type coupling struct{ later, earlier, body, block int32 }

// row is one constraint's part of the matrix. Its blocks below the diagonal are [first, end).
type row struct {
	first, end int32
	diagonal   mat3
	floor      vec3
	pivot      pivot
}

// layout is the order of the constraints and the sparsity of their matrices.
type layout struct {
	builtFrom                    []edge
	degree                       []int32 // for each body, how many joints move it
	groups                       []group
	order                        []int32    // the joint of each constraint: those in groups first, then the dense ones
	grouped                      int        // how many constraints are in groups
	revolutes                    []revolute // in the order of their joints
	lanes                        int32      // how many lanes the revolutes take, with padding
	scalarBodies, revoluteBodies []int32    // the bodies of the constraints, and of the revolutes
	rows                         []row
	below                        []int32 // for each block, the constraint of its row

	// Working space.
	start, joints   []int32   // the joints that move body n are joints[start[n]:start[n+1]]
	neighbours      [][]int32 // for each joint, those coupled to it that are eliminated later
	rank            []int32   // for each joint its constraint, or one of the marks below
	seen            []bool
	members, queue  []int32
	dense, bodyPool []int32
	couplingPool    []coupling
	colors, sorted  []uint64
}

// The rank of a joint that has no constraint yet.
const (
	unvisited = -1 - iota
	gathered
	tooDense
)

// build makes a group of each connected set of joints that is sparse enough, and colours the rest.
func (y *layout) build(edges []edge, bodies int) {
	y.builtFrom = append(y.builtFrom[:0], edges...)
	y.index(bodies)
	y.groups = y.groups[:0]
	y.order = y.order[:0]
	y.rows = y.rows[:0]
	y.below = y.below[:0]
	y.dense = y.dense[:0]
	y.bodyPool = y.bodyPool[:0]
	y.couplingPool = y.couplingPool[:0]
	y.rank = resize(y.rank, len(edges))
	y.seen = resize(y.seen, bodies)
	clear(y.seen)
	for len(y.neighbours) < len(edges) {
		y.neighbours = append(y.neighbours, nil)
	}
	for j := range y.rank {
		y.rank[j] = unvisited
	}
	for j := range int32(len(edges)) {
		for y.rank[j] == unvisited {
			y.gather(j)
			if y.eliminate() {
				y.addGroup()
				break
			}
			// The set is too dense, but the chains that hang from it can still be groups of their own.
			for _, m := range y.members {
				y.rank[m] = unvisited
				if e := edges[m]; y.degree[e.a] > 2 || y.degree[e.b] > 2 {
					y.rank[m] = tooDense
					y.dense = append(y.dense, m)
				}
			}
		}
	}
	y.grouped = len(y.order)
	y.color(bodies)
}

// index lists the joints of each body.
func (y *layout) index(bodies int) {
	y.degree = resize(y.degree, bodies)
	y.start = resize(y.start, bodies+1)
	clear(y.degree)
	for _, e := range y.builtFrom {
		if e.movesA {
			y.degree[e.a]++
		}
		if e.movesB {
			y.degree[e.b]++
		}
	}
	total := int32(0)
	for n, count := range y.degree {
		total += count
		y.start[n] = total
	}
	y.start[bodies] = total
	y.joints = resize(y.joints, int(total))
	for j, e := range slices.Backward(y.builtFrom) {
		for _, n := range [2]int32{e.a, e.b} {
			if y.degree[n] > 0 {
				y.start[n]--
				y.joints[y.start[n]] = int32(j)
			}
		}
	}
}

func (y *layout) jointsOf(body int32) []int32 { return y.joints[y.start[body]:y.start[body+1]] }

// gather lists in y.members the joints that are connected to one through movable bodies.
func (y *layout) gather(from int32) {
	y.members = append(y.members[:0], from)
	y.rank[from] = gathered
	for i := 0; i < len(y.members); i++ {
		e := y.builtFrom[y.members[i]]
		for _, n := range [2]int32{e.a, e.b} {
			if y.seen[n] {
				continue
			}
			y.seen[n] = true
			for _, j := range y.jointsOf(n) {
				if y.rank[j] == unvisited {
					y.members = append(y.members, j)
					y.rank[j] = gathered
				}
			}
		}
	}
	y.forgetBodies()
}

// forgetBodies clears y.seen for the members' bodies.
func (y *layout) forgetBodies() {
	for _, j := range y.members {
		y.seen[y.builtFrom[j].a], y.seen[y.builtFrom[j].b] = false, false
	}
}

// eliminate orders the members by minimum degree: those with the fewest neighbours come first, which
// keeps the factors sparse. It reports false if they would not be sparse enough.
func (y *layout) eliminate() bool {
	for _, j := range y.members {
		neighbours := y.neighbours[j][:0]
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			for _, other := range y.jointsOf(n) {
				if other != j && y.rank[other] == gathered && !slices.Contains(neighbours, other) {
					neighbours = append(neighbours, other)
					if len(neighbours) > 2*tuning.MaxFront {
						return false
					}
				}
			}
		}
		y.neighbours[j] = neighbours
	}
	first, budget := len(y.order), tuning.BaseWork+tuning.WorkPerJoint*len(y.members)
	for front := 1; front <= tuning.MaxFront && budget >= 0; front++ {
		y.queue = append(y.queue[:0], y.members...)
		for i := 0; i < len(y.queue) && budget >= 0; i++ {
			if j := y.queue[i]; y.rank[j] == gathered && len(y.neighbours[j]) <= front {
				budget -= len(y.neighbours[j]) * (len(y.neighbours[j]) + 1) / 2
				y.remove(j)
			}
		}
		if len(y.order)-first == len(y.members) {
			return true
		}
	}
	y.order = y.order[:first]
	return false
}

// remove eliminates a joint: it becomes the next constraint, and its neighbours are coupled to each
// other (fill-in).
func (y *layout) remove(j int32) {
	y.rank[j] = int32(len(y.order))
	y.order = append(y.order, j)
	for _, other := range y.neighbours[j] {
		neighbours := y.neighbours[other]
		at := slices.Index(neighbours, j)
		neighbours = slices.Delete(neighbours, at, at+1)
		for _, third := range y.neighbours[j] {
			if third != other && !slices.Contains(neighbours, third) {
				neighbours = append(neighbours, third)
			}
		}
		y.neighbours[other] = neighbours
		y.queue = append(y.queue, other)
	}
}

// addGroup lays out the matrix of the members that were just ordered.
func (y *layout) addGroup() {
	g := group{first: int32(len(y.rows)), end: int32(len(y.order))}
	firstCoupling := len(y.couplingPool)
	for i := g.first; i < g.end; i++ {
		j, first := y.order[i], len(y.below)
		for _, other := range y.neighbours[j] {
			y.below = append(y.below, y.rank[other])
		}
		slices.Sort(y.below[first:])
		y.rows = append(y.rows, row{first: int32(first), end: int32(len(y.below))})
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			for _, other := range y.jointsOf(n) {
				if later := y.rank[other]; later > i {
					y.couplingPool = append(y.couplingPool, coupling{later, i, n, int32(first + slices.Index(y.below[first:], later))})
				}
			}
		}
	}
	g.couplings = y.couplingPool[firstCoupling:]
	g.bodies = y.listBodies(true)
	g.fixed = y.listBodies(false)
	y.groups = append(y.groups, g)
}

// listBodies returns the members' movable bodies, or their immovable ones.
func (y *layout) listBodies(moved bool) []int32 {
	first := len(y.bodyPool)
	for _, j := range y.members {
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			if !y.seen[n] && (y.degree[n] > 0) == moved {
				y.seen[n] = true
				y.bodyPool = append(y.bodyPool, n)
			}
		}
	}
	y.forgetBodies()
	return y.bodyPool[first:]
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
