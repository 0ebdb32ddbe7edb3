package outline

// Mending tile outlines. A coordinate that is a whole number was meant, and
// never moves. Any other may move by less than the tolerance: onto a line of
// the grid, or to agree with a coordinate that it nearly equals.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// tolerance is a pixel, less on tiny tiles, and more on large ones, which are drawn zoomed out.
func tolerance(cell physics.Vec2) float64 {
	side := min(cell.X, cell.Y)
	return max(min(1, float64(side/8)), float64(side/64))
}

func whole(x float64) bool { return math.Abs(x-math.Round(x)) < 1e-9 }

// coordinate returns the x of point for axis 0, and its y for axis 1.
func coordinate(point *physics.Vec2, axis int) *float64 {
	if axis == 0 {
		return &point.X
	}
	return &point.Y
}

// level is a set of coordinates that will be given one value. Each is
// measured from the grid line before it.
type level struct {
	parent    int
	low, high float64
	fixed     bool // at value
	value     float64
}

// crossing is a corner that lies on a grid line.
type crossing struct {
	line, cell int     // which line, and which cell along it
	along      float64 // within that cell
	level      int
}

// maxCrossings bounds the memory of a [Snapper].
const maxCrossings = 1 << 19

// Snapper makes the outlines of tiles on one grid agree with it and with each
// other. Add each kind of tile, Place it wherever it lies, then call Snap.
type Snapper struct {
	cell      physics.Vec2
	tolerance float64
	loose     bool // some coordinate is free to move
	levels    []level
	members   []member
	kinds     [][2][]crossing
	placed    [2][]crossing
}

// member is a coordinate, and the grid line that its level is measured from.
type member struct {
	at   *float64
	base float64
}

// NewSnapper returns a snapper for cells of the given size.
func NewSnapper(cell physics.Vec2) *Snapper {
	return &Snapper{cell: cell, tolerance: tolerance(cell)}
}

// Add takes the figures of a tile, measured from its cell's top left, and
// returns a number for Place. Snap will change their points.
func (s *Snapper) Add(figures []Figure) (kind int) {
	var crossings [2][]crossing
	var corners []corner
	for number, figure := range figures {
		if figure.Curved {
			continue
		}
		first := len(s.levels)
		for i := range figure.Points {
			corners = append(corners, corner{figure.Points[i], number, len(s.levels)})
			s.addCorner(&figure.Points[i], &crossings)
		}
		for i := range figure.Points {
			if next := (i + 1) % len(figure.Points); next > 0 || !figure.Open {
				s.straighten(first+2*i, first+2*next)
			}
		}
	}
	s.weld(corners)
	s.kinds = append(s.kinds, crossings)
	return len(s.kinds) - 1
}

// addCorner adds a level for the point's x, and the next for its y.
func (s *Snapper) addCorner(point *physics.Vec2, crossings *[2][]crossing) {
	first := len(s.levels)
	var index [2]int
	for axis := range 2 {
		at, size := coordinate(point, axis), *coordinate(&s.cell, axis)
		value, line := *at, math.Round(*at/size)
		if off := math.Abs(value - float64(line*size)); off < 1e-9 || off < s.tolerance && !whole(value) {
			value = float64(line * size)
		} else {
			line = math.Floor(value / size)
		}
		base := float64(line * size)
		fixed := value == base || whole(value)
		value -= base
		s.levels = append(s.levels, level{parent: first + axis, low: value, high: value, fixed: fixed, value: value})
		s.members = append(s.members, member{at, base})
		s.loose = s.loose || !fixed
		index[axis] = int(min(max(line, -1e8), 1e8))
	}
	for axis := range 2 {
		other := 1 - axis
		if along := s.levels[first+axis].value; along != 0 && s.levels[first+other].value == 0 {
			crossings[axis] = append(crossings[axis], crossing{index[other], index[axis], along, first + axis})
		}
	}
}

// corner is a point of one of a tile's figures.
type corner struct {
	physics.Vec2
	figure, level int
}

// weld joins the corners at which a tile's figures nearly meet.
func (s *Snapper) weld(corners []corner) {
	const most = 64 // neighbours to compare, so that a crowd of corners costs no square
	slices.SortStableFunc(corners, func(a, b corner) int { return cmp.Compare(a.X, b.X) })
	for i, a := range corners {
		for _, b := range corners[i+1 : min(i+1+most, len(corners))] {
			if b.X-a.X >= s.tolerance {
				break
			}
			for axis := range 2 {
				if a.figure != b.figure && math.Abs(b.Y-a.Y) < s.tolerance && s.members[a.level+axis].base == s.members[b.level+axis].base {
					s.join(a.level+axis, b.level+axis)
				}
			}
		}
	}
}

// straighten makes the side between two corners level or upright, if it nearly is.
func (s *Snapper) straighten(from, to int) {
	for axis := range 2 {
		a, b := s.members[from+axis], s.members[to+axis]
		rise, run := math.Abs(*a.at-*b.at), math.Abs(*s.members[from+1-axis].at-*s.members[to+1-axis].at)
		if a.base == b.base && rise < s.tolerance && 8*rise <= run {
			s.join(from+axis, to+axis)
		}
	}
}

// Loose reports whether any point may move. If none may, Place has nothing to do.
func (s *Snapper) Loose() bool { return s.loose }

// Place notes that a tile lies in a cell. Add every kind first. It returns
// false if there was no room left for the note.
func (s *Snapper) Place(kind, column, row int) bool {
	index := [2]int{column, row}
	for axis, crossings := range s.kinds[kind] {
		if len(s.placed[axis])+len(crossings) > maxCrossings {
			return false
		}
		if placed := s.placed[axis]; len(placed)+len(crossings) > cap(placed) { // append alone would copy it five times over
			s.placed[axis] = slices.Grow(placed, min(3*len(placed)+len(crossings), maxCrossings-len(placed)))
		}
		for _, c := range crossings {
			s.placed[axis] = append(s.placed[axis], crossing{c.line + index[1-axis], c.cell + index[axis], c.along, c.level})
		}
	}
	return true
}

// Snap moves the points that were added.
func (s *Snapper) Snap() {
	for _, placed := range s.placed {
		slices.SortFunc(placed, func(a, b crossing) int {
			return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.cell, b.cell), cmp.Compare(a.along, b.along), cmp.Compare(a.level, b.level))
		})
		for i := 1; i < len(placed); i++ {
			if a, b := placed[i-1], placed[i]; a.line == b.line && a.cell == b.cell && b.along-a.along < s.tolerance {
				s.join(a.level, b.level)
			}
		}
	}
	for i, m := range s.members {
		*m.at = m.base + s.levels[s.root(i)].value
	}
}

func (s *Snapper) root(i int) int {
	for s.levels[i].parent != i {
		s.levels[i].parent = s.levels[s.levels[i].parent].parent
		i = s.levels[i].parent
	}
	return i
}

// join merges two levels, unless that would move a coordinate too far.
func (s *Snapper) join(i, j int) {
	i, j = s.root(i), s.root(j)
	a, b := s.levels[i], s.levels[j]
	both := level{parent: i, low: min(a.low, b.low), high: max(a.high, b.high), fixed: a.fixed || b.fixed}
	switch {
	case i == j, a.fixed && b.fixed && math.Abs(a.value-b.value) > 1e-6:
		return
	case a.fixed:
		both.value = a.value
	case b.fixed:
		both.value = b.value
	default:
		both.value = float64((both.low + both.high) / 2)
	}
	if both.value-both.low < s.tolerance && both.high-both.value < s.tolerance {
		s.levels[i], s.levels[j].parent = both, i
	}
}
