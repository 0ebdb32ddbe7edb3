package group

// Giving the iterated joints their graph colours and their vector lanes.

import (
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// coloring is the iterated joints' part of the layout.
type coloring struct {
	firstMesh int // of the constraints
	// blocks has the mesh first, and then the articulations, several to a block.
	blocks          []block
	revolutes       []revolute
	revoluteMembers []int32
	wides           int32 // how many wide constraints those take

	colorsUsed []uint64 // by member
	colorOf    []uint8  // by joint
}

// block is some revolutes that share no movable body with the others. They fit in the cache together.
type block struct {
	revolutes, members span
	plain, angular     kernel.Range
	strained           bool // one of them has been marked so in this tick
}

// revolute is a passive hinge that is iterated, and its lane.
type revolute struct {
	joint, lane int32
	a, b        int32   // its members
	id          int32   // of the joint in its store
	allowed     float32 // the square of the gap at which it is strained
	angle       float64 // as in its Settings
}

// noColor is the colour of a joint whose bodies have used up all 64. It shares a wide constraint with no other.
const noColor = 64

// beginBlocks makes the mesh's block, and gives its other joints constraints, which follow those of the sets.
func (y *layout) beginBlocks(members int) {
	y.firstMesh = len(y.order)
	y.colorsUsed = cleared(y.colorsUsed, members)
	y.colorOf = table.Resize(y.colorOf, len(y.builtFrom))
	y.blocks, y.revolutes, y.revoluteMembers, y.wides = y.blocks[:0], y.revolutes[:0], y.revoluteMembers[:0], 0
	y.color(y.dense)
	y.rest, y.found = y.rest[:0], y.found[:0]
	for _, j := range y.dense {
		if y.builtFrom[j].passive {
			y.rest = append(y.rest, j)
		} else {
			y.found = append(y.found, j)
		}
	}
	slices.SortStableFunc(y.found, func(a, b int32) int { return int(y.colorOf[a]) - int(y.colorOf[b]) })
	y.order = append(y.order, y.found...)
	y.addBlock(y.rest, true)
}

// color gives each joint the first colour that neither of its movable bodies has.
func (y *layout) color(joints []int32) {
	for _, j := range joints {
		e := &y.builtFrom[j]
		color := bits.TrailingZeros64(^(y.colorsUsed[e.a] | y.colorsUsed[e.b]))
		y.colorsUsed[e.a] |= uint64(table.Bit(e.movesA)) << color
		y.colorsUsed[e.b] |= uint64(table.Bit(e.movesB)) << color
		y.colorOf[j] = uint8(color)
	}
}

// addBlock makes a block of some passive hinges that have colours. Only in the mesh do plain ones go
// without an angular part, as those of an articulation need one for their dampers.
func (y *layout) addBlock(joints []int32, mesh bool) {
	b := block{revolutes: span{first: int32(len(y.revolutes))}, members: span{first: int32(len(y.revoluteMembers))}}
	kind := func(j int32) uint8 { return table.Bit(!mesh || !y.builtFrom[j].plain) }
	width := func(color uint8) int32 { return 1 + (kernel.Lanes-1)*int32(table.Bit(color == noColor)) }
	var next [2][noColor + 1]int32 // how many lanes each colour takes, and then its next lane
	for _, j := range joints {
		next[kind(j)][y.colorOf[j]] += width(y.colorOf[j])
	}
	for k, wides := range [2]*kernel.Range{&b.plain, &b.angular} {
		wides.First = y.wides
		for color, lanes := range next[k] {
			next[k][color] = y.wides * kernel.Lanes
			y.wides += int32(kernel.Blocks(int(lanes)))
		}
		wides.End = y.wides
	}
	for _, j := range joints {
		lane := &next[kind(j)][y.colorOf[j]]
		y.revolutes = append(y.revolutes, revolute{joint: j, lane: *lane, a: y.builtFrom[j].a, b: y.builtFrom[j].b})
		*lane += width(y.colorOf[j])
	}
	y.revoluteMembers = y.appendEnds(y.revoluteMembers, joints)
	b.revolutes.end, b.members.end = int32(len(y.revolutes)), int32(len(y.revoluteMembers))
	y.blocks = append(y.blocks, b)
}
