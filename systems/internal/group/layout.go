package group

// Sorting joints into the sets that are solved directly, the mesh and the iterated articulations.
// The layout follows from the edges alone, and is kept while they stay the same.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// edge is a joint in the graph of members, which is all that the layout knows of it.
type edge struct {
	a, b           int32
	movesA, movesB bool // whether the joint can move that body
	plain          bool // a hinge with no limit, motor or spring
	passive        bool // a hinge with no motor but friction
	converges      bool // a passive hinge that an articulation may have
	strained       bool
	heaped         bool
	pins           bool // it fixes a point of one body to an immovable one
}

// span is a range of indices.
type span struct{ first, end int32 }

type layout struct {
	builtFrom []edge
	degree    []int32 // by member: how many joints move it
	// order has the joint of each constraint: those of the sets, and then the mesh's that are not revolutes.
	order    []int32
	sets     []span  // of order. The joints of a set are connected, and sparse enough to factor
	setOf    []int32 // by member: 1 + its set, or 0
	inMesh   []bool  // by member
	inHeap   []bool  // by member: its articulation leaves its contacts to the contact solver
	strained []bool  // by set: a joint of it is
	// tolerances has, for each joint of the mesh, the gap at which it is strained, as a share of its size.
	tolerances []float32
	posed      []int32 // the members that have a constraint
	// loose has a span of looseMembers for each connected set of joints that nothing pins.
	loose         []span
	looseMembers  []int32
	articulations []articulation
	articulated   []int32 // their joints
	coloring

	// Working space.
	start, incident []int32 // the joints that move member n are incident[start[n]:start[n+1]]
	taken           []bool  // by joint
	seen            []bool  // by member
	found, rest     []int32
	reached, dense  []int32
	trial           direct.Matrices
	trialEdges      []direct.Constraint
	trialList       []*direct.Constraint
}

// build makes a set of each connected set of joints that is sparse enough, and gives the rest to the mesh.
func (y *layout) build(edges []edge, bodies []direct.Body) {
	y.builtFrom = append(y.builtFrom[:0], edges...)
	y.order, y.sets, y.dense = y.order[:0], y.sets[:0], y.dense[:0]
	y.strained = y.strained[:0]
	y.tolerances = table.Resize(y.tolerances, len(edges))
	y.loose, y.looseMembers = y.loose[:0], y.looseMembers[:0]
	y.articulations, y.articulated = y.articulations[:0], y.articulated[:0]
	y.taken = cleared(y.taken, len(edges))
	y.seen = cleared(y.seen, len(bodies))
	y.inMesh = cleared(y.inMesh, len(bodies))
	y.inHeap = cleared(y.inHeap, len(bodies))
	y.setOf = cleared(y.setOf, len(bodies))
	y.index(len(bodies))
	for j := range int32(len(edges)) {
		if y.taken[j] {
			continue
		}
		y.gather(j)
		y.addLoose()
		switch {
		case y.addArticulation():
		case y.sparse(bodies):
			y.addSet(y.found, y.reached, y.anyStrained())
		default:
			y.divide()
		}
	}
	y.addDirectArticulations()
	slices.Sort(y.dense)
	y.beginBlocks(len(bodies))
	y.addIteratedArticulations()
	y.posed = y.appendEnds(y.posed[:0], y.order)
}

func cleared[T any](list []T, length int) []T {
	list = table.Resize(list, length)
	clear(list)
	return list
}

// index lists the joints of each member.
func (y *layout) index(members int) {
	y.degree = cleared(y.degree, members)
	y.start = table.Resize(y.start, members+1)
	for _, e := range y.builtFrom {
		y.degree[e.a] += int32(table.Bit(e.movesA))
		y.degree[e.b] += int32(table.Bit(e.movesB))
	}
	total := int32(0)
	for n, count := range y.degree {
		total += count
		y.start[n] = total
	}
	y.start[members] = total
	y.incident = table.Resize(y.incident, int(total))
	for j := len(y.builtFrom) - 1; j >= 0; j-- {
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			if y.degree[n] > 0 {
				y.start[n]--
				y.incident[y.start[n]] = int32(j)
			}
		}
	}
}

// gather takes the joints that are connected to one through movable members. It lists them in y.found, and those members in y.reached.
func (y *layout) gather(from int32) {
	y.found, y.reached = append(y.found[:0], from), y.reached[:0]
	y.taken[from] = true
	for i := 0; i < len(y.found); i++ {
		e := y.builtFrom[y.found[i]]
		for _, n := range [2]int32{e.a, e.b} {
			if y.seen[n] || y.degree[n] == 0 {
				continue
			}
			y.seen[n] = true
			y.reached = append(y.reached, n)
			for _, j := range y.incident[y.start[n]:y.start[n+1]] {
				if !y.taken[j] {
					y.found = append(y.found, j)
					y.taken[j] = true
				}
			}
		}
	}
	for _, n := range y.reached {
		y.seen[n] = false
	}
}

func (y *layout) addLoose() {
	for _, j := range y.found {
		if y.builtFrom[j].pins {
			return
		}
	}
	first := len(y.looseMembers)
	y.looseMembers = append(y.looseMembers, y.reached...)
	y.loose = append(y.loose, span{int32(first), int32(len(y.looseMembers))})
}

// sparse reports whether the joints in y.found are worth factoring. A tree always is.
func (y *layout) sparse(bodies []direct.Body) bool {
	if len(y.found) <= len(y.reached) {
		return true
	}
	y.trialEdges = table.Resize(y.trialEdges, len(y.found))
	y.trialList = y.trialList[:0]
	for i, j := range y.found {
		c := &y.trialEdges[i]
		c.A, c.B = y.builtFrom[j].a, y.builtFrom[j].b
		y.trialList = append(y.trialList, c)
	}
	y.trial.Clear()
	_, ok := y.trial.Add(bodies, y.trialList, y.anyStrained())
	return ok
}

func (y *layout) anyStrained() bool {
	return slices.ContainsFunc(y.found, func(j int32) bool { return y.builtFrom[j].strained })
}

func (y *layout) addSet(joints, members []int32, strained bool) {
	y.strained = append(y.strained, strained)
	first := len(y.order)
	y.order = append(y.order, joints...)
	y.sets = append(y.sets, span{int32(first), int32(len(y.order))})
	for _, n := range members {
		y.setOf[n] = int32(len(y.sets))
	}
}

// divide gives the mesh the joints in y.found, but for the chains that hang from it or run through it, which become sets.
func (y *layout) divide() {
	tolerance := float32(math.Inf(1))
	switch {
	case y.anyStrained(): // it is too dense even so
	case len(y.found) <= tuning.SmallMesh:
		tolerance = tuning.SmallMeshStrain
	case len(y.found) <= tuning.LargeMesh:
		tolerance = tuning.LargeMeshStrain
	}
	y.rest = y.rest[:0]
	for _, j := range y.found {
		y.tolerances[j] = tolerance
		if e := y.builtFrom[j]; y.degree[e.a] > 2 || y.degree[e.b] > 2 {
			y.dense = append(y.dense, j)
			y.inMesh[e.a], y.inMesh[e.b] = true, true
		} else {
			y.rest = append(y.rest, j)
			y.taken[j] = false
		}
	}
	for _, j := range y.rest {
		if !y.taken[j] {
			y.gather(j)
			y.addSet(y.found, y.reached, y.anyStrained())
		}
	}
}

// appendEnds appends, once each, the members that some joints hold.
func (y *layout) appendEnds(dst, joints []int32) []int32 {
	first := len(dst)
	for _, j := range joints {
		for _, n := range [2]int32{y.builtFrom[j].a, y.builtFrom[j].b} {
			if !y.seen[n] {
				y.seen[n] = true
				dst = append(dst, n)
			}
		}
	}
	for _, n := range dst[first:] {
		y.seen[n] = false
	}
	return dst
}
