package carve

// Finding the pieces that a cut has parted from a tile map. The search spreads from all sides
// of the cut at once, from one convex part to the next, and stops as soon as it is plain what is loose.

import (
	"cmp"
	"iter"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const (
	// mostSearched is how many parts the search visits beyond those at the cut. A piece that it cannot go round stays in the map.
	mostSearched = 4096
	// seam is how far apart two sides may be and still hold together.
	seam = 4 * physics.MinSize
)

// fragment is one convex part of a cell's tile, as it is now or as it was before the cut.
type fragment struct {
	cell  components.Cell
	shape physics.Shape
	old   bool
}

// group is a member of a union-find structure, with a place for each fragment that the search has reached.
type group struct {
	parent  int
	waiting int // how many of its fragments have neighbours that are yet to be looked at
	area    float64
}

type looseSearch struct {
	*tileEdit
	reached []fragment
	groups  []group
	places  map[fragment]int
}

// takeLoose removes from the map the crumbs and, if the game wants them to fall, the larger loose pieces, and returns them, the largest first.
func (e *tileEdit) takeLoose() (pieces []physics.Shape) {
	s := looseSearch{tileEdit: e, places: map[fragment]int{}}
	for before := range e.cutFragments() {
		for f := range e.neighbours(before, false) {
			if e.debris.Fall || f.shape.Area() < e.debris.MinArea {
				s.placeOf(f)
			}
		}
	}
	s.spread()
	for _, fragments := range s.loose() {
		pieces = append(pieces, e.take(fragments)...)
	}
	slices.SortStableFunc(pieces, func(p, q physics.Shape) int { return cmp.Compare(q.Area(), p.Area()) })
	return pieces
}

// cutFragments yields the parts that the solid tiles which have been cut had before.
func (e *tileEdit) cutFragments() iter.Seq[fragment] {
	return func(yield func(fragment) bool) {
		for _, cell := range e.cutCells {
			for i := range e.before[cell].NumParts() {
				if !yield(fragment{cell, e.before[cell].Part(i), true}) {
					return
				}
			}
		}
	}
}

// neighbours yields the present fragments that hold together with f, or else the old ones.
func (e *tileEdit) neighbours(f fragment, old bool) iter.Seq[fragment] {
	pose := physics.Pose{Position: e.grid.Center(f.cell)}
	box := f.shape.Bounds(pose).Inflate(seam)
	return func(yield func(fragment) bool) {
		more := true
		for cell := range e.grid.CellsIn(box) {
			shape, at := e.grid.ShapeAt(cell), physics.Pose{Position: e.grid.Center(cell)}
			if old {
				shape = e.before[cell]
			} else if tile := e.grid.At(cell); tile.Sensor || !admitsTile(e.filter, tile) {
				continue
			}
			shape.PartsIn(box.Offset(at.Position.Neg()), func(i int) bool {
				other := fragment{cell, shape.Part(i), old}
				if other != f && other.shape.Area() > 0 && holdTogether(f.shape, pose, other.shape, at) {
					more = yield(other)
				}
				return more
			})
			if !more {
				return
			}
		}
	}
}

// holdTogether reports whether two convex shapes overlap or share a stretch of a side. A shared corner is not enough.
func holdTogether(a physics.Shape, poseA physics.Pose, b physics.Shape, poseB physics.Pose) bool {
	m := physics.Nearest(a, poseA, b, poseB, seam)
	if m.Depth > seam || a.Radius()+b.Radius() > 0 {
		return m.Depth >= -seam
	}
	return m.Depth >= -seam && m.Count == 2 && m.Points[0].Position.Distance(m.Points[1].Position) > seam
}

// placeOf returns a fragment's place, and gives a new one a group of its own.
func (s *looseSearch) placeOf(f fragment) int {
	place, known := s.places[f]
	if !known {
		place = len(s.reached)
		s.places[f] = place
		s.reached, s.groups = append(s.reached, f), append(s.groups, group{parent: place, waiting: 1, area: f.shape.Area()})
	}
	return place
}

func (s *looseSearch) root(place int) int {
	for s.groups[place].parent != place {
		s.groups[place].parent = s.groups[s.groups[place].parent].parent
		place = s.groups[place].parent
	}
	return place
}

// join makes the group of other a part of the group of own, and returns 1 if they were apart.
func (s *looseSearch) join(own, other int) (joined int) {
	own, other = s.root(own), s.root(other)
	if own == other {
		return 0
	}
	s.groups[other].parent = own
	s.groups[own].waiting += s.groups[other].waiting
	s.groups[own].area += s.groups[other].area
	return 1
}

// spread grows the groups. Afterwards, one with nothing waiting is a whole piece, and any other stays in the map.
func (s *looseSearch) spread() {
	ended, largest := 0, s.debris.MinArea // how many groups have been joined or completed, and the area of the largest piece
	for next, last := 0, len(s.reached)+mostSearched; next < min(len(s.reached), last); next++ {
		own := &s.groups[s.root(next)]
		if !s.debris.Fall && own.area >= s.debris.MinArea {
			continue
		}
		if len(s.reached)-ended == 1 && own.area > largest {
			return
		}
		for f := range s.neighbours(s.reached[next], false) {
			ended += s.join(next, s.placeOf(f))
		}
		own = &s.groups[s.root(next)]
		own.waiting--
		if own.waiting == 0 {
			ended, largest = ended+1, max(largest, own.area)
		}
	}
}

// loose returns the fragments of each piece that is to leave the map. As of any terrain, the
// largest piece of what was connected before the cut stays, unless it is a crumb.
func (s *looseSearch) loose() (pieces [][]fragment) {
	members, groups := make([][]fragment, len(s.reached)), slices.Clone(s.groups)
	var whole []int
	for place, f := range s.reached {
		if root := s.root(place); groups[root].waiting == 0 {
			members[root] = append(members[root], f)
		}
		if groups[place].parent == place && groups[place].waiting == 0 {
			whole = append(whole, place)
		}
	}
	if len(whole) == 0 {
		return nil
	}
	if s.debris.Fall {
		s.undoCut()
	}
	held := map[int]bool{} // by root: something in it stays
	for place, g := range groups {
		if g.parent == place && g.waiting > 0 {
			held[s.root(place)] = true
		}
	}
	slices.SortStableFunc(whole, func(p, q int) int { return cmp.Compare(groups[q].area, groups[p].area) })
	for _, place := range whole {
		if groups[place].area < s.debris.MinArea || s.debris.Fall && held[s.root(place)] {
			pieces = append(pieces, members[place])
		}
		held[s.root(place)] = true
	}
	return pieces
}

// undoCut joins the groups that the material which has gone held together.
func (s *looseSearch) undoCut() {
	for before := range s.cutFragments() {
		for _, old := range [2]bool{false, true} {
			for f := range s.neighbours(before, old) {
				s.join(s.placeOf(before), s.placeOf(f))
			}
		}
	}
}

// take removes fragments from their tiles, and returns them in the map's frame, with as few parts as they need.
func (e *tileEdit) take(fragments []fragment) []physics.Shape {
	parts := make([]physics.Shape, len(fragments))
	for i, f := range fragments {
		center := e.grid.Center(f.cell)
		parts[i] = f.shape.Offset(center.X, center.Y)
	}
	pieces, err := physics.Union(parts...)
	if err != nil { // then they stay
		return nil
	}
	for _, f := range fragments {
		isTaken := func(part physics.Shape) bool { return part == f.shape }
		e.set(f.cell, slices.DeleteFunc(partsOf(e.grid.ShapeAt(f.cell)), isTaken), nil)
	}
	return pieces
}
