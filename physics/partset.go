package physics

// Large shapes, and adding and removing a few of their parts at a cost that does not depend on the rest.

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// fewParts is the most parts of a shape that is not large. A cut makes such a shape anew as a whole.
const fewParts = 64

// largeShape is what a shape of more than fewParts parts has in place of the plain tree.
type largeShape struct {
	partSet
	weigh sync.Once

	// These two only save time. They follow from the parts, and are found again if they are missing.
	connected atomic.Bool                // it is known to be in one piece
	touching  atomic.Pointer[touchGraph] // a cut takes it, and hands it on to its result
}

// partSet is a tree of parts, with the sums over them that do not depend on their order.
type partSet struct {
	root   partNode
	hash   uint64
	area   exactSum
	sorted bool // the parts are all different, and in the order of compareParts
}

func newPartSet(parts []Shape) partSet {
	set, leaves := partSet{sorted: true}, make([]partNode, len(parts))
	for i, part := range parts {
		leaves[i] = leafOf(part)
		set.tally(part, true)
		set.sorted = set.sorted && (i == 0 || compareParts(parts[i-1], part) < 0)
	}
	set.root = rootOf(appendParents(nil, leaves))
	return set
}

// sortedSet returns the sorted set of some parts, which it reorders.
func sortedSet(parts []Shape) partSet {
	slices.SortFunc(parts, compareParts)
	return newPartSet(slices.Compact(parts))
}

func (s *partSet) tally(part Shape, added bool) {
	if added {
		s.hash += hashPart(part)
		s.area.add(part.g.area)
	} else {
		s.hash -= hashPart(part)
		s.area.subtract(part.g.area)
	}
}

// shape returns the shape of a set that is not empty.
func (s *partSet) shape() Shape {
	if s.root.count > fewParts {
		return internLarge(*s, nil)
	}
	return join(s.root.appendParts(nil))
}

// partEdit adds a part to a set or removes it.
type partEdit struct {
	part Shape
	add  bool
}

// edited returns a sorted set, which is not empty, without some of its parts and then with some others.
func (s partSet) edited(removed, added []Shape) partSet {
	edits := make([]partEdit, 0, len(removed)+len(added))
	for _, part := range removed {
		edits = append(edits, partEdit{part, false})
	}
	for _, part := range added {
		edits = append(edits, partEdit{part, true})
	}
	slices.SortStableFunc(edits, func(a, b partEdit) int { return compareParts(a.part, b.part) })
	s.root = rootOf(s.appendEdited(nil, s.root.children, edits))
	return s
}

// appendEdited appends the nodes that take the place of the parent of these children. There may be none, or several.
func (s *partSet) appendEdited(dst, children []partNode, edits []partEdit) []partNode {
	var room [2 * fanOut]partNode
	if children[0].children == nil {
		return appendParents(dst, s.appendEditedLeaves(room[:0], children, edits))
	}
	nodes := room[:0]
	for i, child := range children {
		count := 0
		for count < len(edits) && (i+1 == len(children) || compareParts(edits[count].part, children[i+1].first) < 0) {
			count++
		}
		if count == 0 {
			nodes = append(nodes, child)
		} else {
			nodes = append(nodes, s.appendEdited(nil, child.children, edits[:count])...)
		}
		edits = edits[count:]
	}
	return appendParents(dst, nodes)
}

func (s *partSet) appendEditedLeaves(dst, leaves []partNode, edits []partEdit) []partNode {
	for _, edit := range edits {
		for len(leaves) > 0 && compareParts(leaves[0].first, edit.part) <= 0 {
			dst, leaves = append(dst, leaves[0]), leaves[1:]
		}
		present := len(dst) > 0 && dst[len(dst)-1].first == edit.part
		if present == edit.add {
			continue
		}
		s.tally(edit.part, edit.add)
		if edit.add {
			dst = append(dst, leafOf(edit.part))
		} else {
			dst = dst[:len(dst)-1]
		}
	}
	return append(dst, leaves...)
}

// exactSum adds areas in fixed point, so the result is the same in any order. Its words count 2⁻¹²⁸, 2⁻⁶⁴, 1 and 2⁶⁴.
type exactSum [4]uint64

// fixedPoint converts an area, which is less than 2⁶³.
func fixedPoint(area float64) (words exactSum) {
	for i := 2; i >= 0; i-- {
		whole := math.Floor(area)
		high := math.Floor(whole * 0x1p-32) // in halves, as machines differ on floats of 2⁶³ and more
		words[i] = uint64(high)<<32 | uint64(whole-float64(high*0x1p32))
		area = float64((area - whole) * 0x1p64)
	}
	return words
}

func (s *exactSum) add(area float64) {
	var carry uint64
	for i, word := range fixedPoint(area) {
		s[i], carry = bits.Add64(s[i], word, carry)
	}
}

func (s *exactSum) subtract(area float64) {
	var borrow uint64
	for i, word := range fixedPoint(area) {
		s[i], borrow = bits.Sub64(s[i], word, borrow)
	}
}

func (s *exactSum) value() (sum float64) {
	for _, word := range s {
		sum = float64(sum*0x1p-64) + float64(word)
	}
	return sum * 0x1p64
}
