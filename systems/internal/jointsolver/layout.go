package jointsolver

// Sorting joints into groups and choosing the order in which each is factored.
// The layout follows from which joints share which bodies, and is kept while that stays the same.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// ends is what the layout knows of a joint.
type ends struct {
	a, b           int32
	movesA, movesB bool // whether the joint can move that body
	plain          bool // a hinge with no limit, motor or spring
}

// group is a run of links that are solved together.
type group struct {
	first, end    int32
	bodies, fixed []int32 // those that it moves, and those that it cannot
	couplings     []coupling
	factored      bool // whether its factors are those of its last solve
}

// coupling is a body that two links share, and the block that this fills.
type coupling struct{ later, earlier, body, block int32 }

// row is one link's part of the matrix. Its blocks below the diagonal are [first, end).
type row struct {
	first, end int32
	diagonal   block
	floor      triple
	pivot      pivot
}

type layout struct {
	shape          []ends
	degree         []int32 // for each body, how many joints move it
	groups         []group
	order          []int32 // the joint of each link: the groups' first, then the mesh's
	grouped        int     // how many links are in groups
	pins           []pin   // in order of joint
	lanes          int32   // that those take
	linked, pinned []int32 // the bodies that have links, and pins
	rows           []row
	below          []int32 // for each block, the link of its row

	// Working space.
	start, joints  []int32   // the joints that move body n are joints[start[n]:start[n+1]]
	meets          [][]int32 // for each joint, those that it is coupled to and that outlast it
	rank           []int32   // for each joint its link, or one of the marks below
	seen           []bool
	members, queue []int32
	mesh, bodyPool []int32
	couplingPool   []coupling
	colors, sorted []uint64
}

// What a joint is while it has no link.
const (
	unvisited = -1 - iota
	gathered
	meshed
)

func (y *layout) build(shape []ends, bodies int) {
	y.shape = append(y.shape[:0], shape...)
	y.index(bodies)
	y.groups, y.order, y.rows, y.below, y.mesh = y.groups[:0], y.order[:0], y.rows[:0], y.below[:0], y.mesh[:0]
	y.bodyPool, y.couplingPool = y.bodyPool[:0], y.couplingPool[:0]
	y.rank, y.seen = resize(y.rank, len(shape)), resize(y.seen, bodies)
	clear(y.seen)
	for len(y.meets) < len(shape) {
		y.meets = append(y.meets, nil)
	}
	for j := range y.rank {
		y.rank[j] = unvisited
	}
	for j := range int32(len(shape)) {
		for y.rank[j] == unvisited {
			y.gather(j)
			if y.eliminate() {
				y.addGroup()
				break
			}
			// Too dense. The chains that hang in it can still be groups of their own.
			for _, m := range y.members {
				y.rank[m] = unvisited
				if e := shape[m]; y.degree[e.a] > 2 || y.degree[e.b] > 2 {
					y.rank[m] = meshed
					y.mesh = append(y.mesh, m)
				}
			}
		}
	}
	y.grouped = len(y.order)
	y.color(bodies)
}

// index lists the joints of each body.
func (y *layout) index(bodies int) {
	y.degree, y.start = resize(y.degree, bodies), resize(y.start, bodies+1)
	clear(y.degree)
	for _, e := range y.shape {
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
	y.start[bodies], y.joints = total, resize(y.joints, int(total))
	for j, e := range slices.Backward(y.shape) {
		for _, n := range [2]int32{e.a, e.b} {
			if y.degree[n] > 0 {
				y.start[n]--
				y.joints[y.start[n]] = int32(j)
			}
		}
	}
}

func (y *layout) jointsOf(body int32) []int32 { return y.joints[y.start[body]:y.start[body+1]] }

// gather finds the joints that can be reached from one.
func (y *layout) gather(from int32) {
	y.members, y.rank[from] = append(y.members[:0], from), gathered
	for i := 0; i < len(y.members); i++ {
		e := y.shape[y.members[i]]
		for _, n := range [2]int32{e.a, e.b} {
			if y.seen[n] {
				continue
			}
			y.seen[n] = true
			for _, j := range y.jointsOf(n) {
				if y.rank[j] == unvisited {
					y.members, y.rank[j] = append(y.members, j), gathered
				}
			}
		}
	}
	y.forgetBodies()
}

func (y *layout) forgetBodies() {
	for _, j := range y.members {
		y.seen[y.shape[j].a], y.seen[y.shape[j].b] = false, false
	}
}

// eliminate orders the members, those that meet the fewest others first, which
// keeps the factors sparse. It gives up if they would not be sparse enough.
func (y *layout) eliminate() bool {
	for _, j := range y.members {
		meets := y.meets[j][:0]
		for _, n := range [2]int32{y.shape[j].a, y.shape[j].b} {
			for _, other := range y.jointsOf(n) {
				if other != j && y.rank[other] == gathered && !slices.Contains(meets, other) {
					if meets = append(meets, other); len(meets) > 2*tuning.MaxFront {
						return false
					}
				}
			}
		}
		y.meets[j] = meets
	}
	first, budget := len(y.order), tuning.BaseWork+tuning.WorkPerJoint*len(y.members)
	for front := 1; front <= tuning.MaxFront && budget >= 0; front++ {
		y.queue = append(y.queue[:0], y.members...)
		for i := 0; i < len(y.queue) && budget >= 0; i++ {
			if j := y.queue[i]; y.rank[j] == gathered && len(y.meets[j]) <= front {
				budget -= len(y.meets[j]) * (len(y.meets[j]) + 1) / 2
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

// remove gives a joint the next link, and couples all that it met to each other.
func (y *layout) remove(j int32) {
	y.rank[j], y.order = int32(len(y.order)), append(y.order, j)
	for _, other := range y.meets[j] {
		meets := y.meets[other]
		at := slices.Index(meets, j)
		meets = slices.Delete(meets, at, at+1)
		for _, third := range y.meets[j] {
			if third != other && !slices.Contains(meets, third) {
				meets = append(meets, third)
			}
		}
		y.meets[other], y.queue = meets, append(y.queue, other)
	}
}

// addGroup lays out the matrix of the members that were just ordered.
func (y *layout) addGroup() {
	g := group{first: int32(len(y.rows)), end: int32(len(y.order))}
	firstCoupling := len(y.couplingPool)
	for i := g.first; i < g.end; i++ {
		j, first := y.order[i], len(y.below)
		for _, other := range y.meets[j] {
			y.below = append(y.below, y.rank[other])
		}
		slices.Sort(y.below[first:])
		y.rows = append(y.rows, row{first: int32(first), end: int32(len(y.below))})
		for _, n := range [2]int32{y.shape[j].a, y.shape[j].b} {
			for _, other := range y.jointsOf(n) {
				if later := y.rank[other]; later > i {
					y.couplingPool = append(y.couplingPool, coupling{later, i, n, int32(first + slices.Index(y.below[first:], later))})
				}
			}
		}
	}
	g.couplings, g.bodies, g.fixed = y.couplingPool[firstCoupling:], y.listBodies(true), y.listBodies(false)
	y.groups = append(y.groups, g)
}

func (y *layout) listBodies(moved bool) []int32 {
	first := len(y.bodyPool)
	for _, j := range y.members {
		for _, n := range [2]int32{y.shape[j].a, y.shape[j].b} {
			if !y.seen[n] && (y.degree[n] > 0) == moved {
				y.seen[n], y.bodyPool = true, append(y.bodyPool, n)
			}
		}
	}
	y.forgetBodies()
	return y.bodyPool[first:]
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
