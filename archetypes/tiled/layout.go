package tiled

// Where the cells and objects of a map lie, for each orientation.

import (
	"image"
	"math"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

type orientation string

const (
	orthogonal orientation = "orthogonal"
	isometric  orientation = "isometric"
	oblique    orientation = "oblique"
	staggered  orientation = "staggered"
	hexagonal  orientation = "hexagonal"
)

// layout places a map's cells. The corner of a cell is the top left of a box of the given size,
// on whose bottom left corner the cell's tile stands.
type layout struct {
	orientation     orientation
	size            physics.Vec2
	leftward, rises bool // the order in which cells are drawn

	origin, across, down physics.Vec2 // the corner of cell 0, 0, and the steps to the next column and row

	// Every second row, or column, is moved by stagger.
	stagger         physics.Vec2
	staggersColumns bool
	staggeredParity int

	outline    outline.Figure // of a cell, from its corner
	projection Transform      // from the coordinates in which objects are saved
	// pitch is the size of the cells of the tile maps, which are always rectangular. It is
	// small enough that each of the map's cells gets one of its own.
	pitch physics.Vec2
}

func (r *reader) readLayout(e *document.Element, size physics.Vec2) layout {
	kind := r.choice(e, "orientation", string(orthogonal), string(isometric), string(oblique), string(staggered), string(hexagonal))
	order := r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	l := layout{
		orientation: orientation(kind), size: size, pitch: size, across: physics.V(size.X, 0), down: physics.V(0, size.Y),
		outline: outline.Rectangle(size), projection: translation(physics.Vec2{}),
	}
	if l.orientation == orthogonal || l.orientation == oblique {
		l.leftward, l.rises = strings.HasPrefix(order, "left"), strings.HasSuffix(order, "up")
	}
	switch l.orientation {
	case isometric:
		l.makeIsometric(r.integer(e, "height", 0))
	case oblique:
		l.makeOblique(r.vector(e, "skewx", "skewy", 0))
	case staggered, hexagonal:
		l.staggersColumns = r.choice(e, "staggeraxis", "y", "x") == "x"
		if r.choice(e, "staggerindex", "odd", "even") == "odd" {
			l.staggeredParity = 1
		}
		side := 0
		if l.orientation == hexagonal {
			side = r.integer(e, "hexsidelength", 0)
		}
		l.makeStaggered(float64(side))
	}
	if l.across.Cross(l.down) == 0 {
		r.refuse(r.at(e), "the cells of this %s map have no area", kind)
	}
	return l
}

// isometricProjection returns the projection of a map with the given number of rows.
// Tiled saves both coordinates of an object in units of a cell's height.
func isometricProjection(size physics.Vec2, rows int) Transform {
	x := size.X / float64(2*size.Y)
	return axes(physics.V(x, 0.5), physics.V(-x, 0.5), physics.V(float64(float64(rows)*size.X/2), 0))
}

func (l *layout) makeIsometric(rows int) {
	half := l.size.Scale(0.5)
	l.pitch, l.across, l.down = half, half, physics.V(-half.X, half.Y)
	l.origin = physics.V(float64(float64(rows-1)*half.X), 0)
	l.projection = isometricProjection(l.size, rows)
	l.outline.Points = []physics.Vec2{{X: half.X}, {X: l.size.X, Y: half.Y}, {X: half.X, Y: l.size.Y}, {Y: half.Y}}
}

func (l *layout) makeOblique(skew physics.Vec2) {
	l.across.Y, l.down.X, l.origin.X = skew.Y, skew.X, skew.X
	if skew.X != 0 && skew.Y != 0 {
		l.pitch = l.size.Scale(0.5)
	}
	l.projection = axes(physics.V(1, skew.Y/l.size.X), physics.V(skew.X/l.size.Y, 1), physics.Vec2{})
	l.outline = outline.Rectangle(physics.V(1, 1)).Map(axes(l.across, l.down, l.origin.Neg()).Apply)
}

// makeStaggered lays out hexagons with two straight sides of the given length, or diamonds if that is 0.
func (l *layout) makeStaggered(side float64) {
	// This works out staggered rows. Staggered columns are the same with x and y swapped.
	swap := Flip{Diagonal: l.staggersColumns}.apply
	size := swap(l.size)
	// Tiled rounds toward zero, so that every corner is on a whole pixel.
	halfWidth, tip := math.Trunc(size.X/2), math.Trunc((size.Y-side)/2)
	width, step, height := halfWidth+halfWidth, tip+side, tip+side+tip
	l.size, l.pitch, l.stagger = swap(physics.V(width, height)), swap(physics.V(halfWidth, step)), swap(physics.V(halfWidth, 0))
	l.across, l.down = physics.V(width, 0), physics.V(0, step)
	if l.staggersColumns {
		l.across, l.down = swap(l.down), swap(l.across)
	}
	corners := []physics.Vec2{{X: halfWidth}, {X: width, Y: tip}, {X: width, Y: step}, {X: halfWidth, Y: height}, {Y: step}, {Y: tip}}
	l.outline = outline.Figure{Points: corners}.Map(swap)
}

func (l *layout) isStaggered(column, row int) bool {
	if l.staggersColumns {
		return column&1 == l.staggeredParity
	}
	return row&1 == l.staggeredParity
}

func (l *layout) corner(column, row int) physics.Vec2 {
	corner := l.origin.AddScaled(l.across, float64(column)).AddScaled(l.down, float64(row))
	if l.isStaggered(column, row) {
		return corner.Add(l.stagger)
	}
	return corner
}

// bounds returns the box round a rectangle of cells.
func (l *layout) bounds(cells image.Rectangle) physics.Bounds {
	if cells.Empty() {
		return physics.BoundsFromCorners(l.corner(cells.Min.X, cells.Min.Y), l.corner(cells.Max.X, cells.Max.Y))
	}
	// The second cell may be staggered where the first is not, and so may the last but one.
	outermost := func(first, end int) [4]int { return [4]int{first, min(first+1, end-1), max(first, end-2), end - 1} }
	cell := l.outline.Bounds()
	all := cell.Offset(l.corner(cells.Min.X, cells.Min.Y))
	for _, column := range outermost(cells.Min.X, cells.Max.X) {
		for _, row := range outermost(cells.Min.Y, cells.Max.Y) {
			all = all.Union(cell.Offset(l.corner(column, row)))
		}
	}
	return all
}

// rowsIn returns a range of rows that holds every cell whose corner is in box.
func (l *layout) rowsIn(box physics.Bounds) (low, high float64) {
	const far = 1e18 // an infinite box would give NaN
	clamp := func(x float64) float64 { return min(max(x, -far), far) }
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range [2]float64{box.Min.X, box.Max.X} {
		for _, y := range [2]float64{box.Min.Y, box.Max.Y} {
			row := l.across.Cross(physics.V(clamp(x), clamp(y)).Sub(l.origin)) / l.across.Cross(l.down)
			low, high = min(low, row), max(high, row)
		}
	}
	return low - 1, high + 1 // for the stagger, and for rounding
}

// drawsByRow reports whether each row is drawn whole, in the order of its columns, before the next.
func (l *layout) drawsByRow() bool { return l.orientation != isometric && !l.staggersColumns }

// gridCell returns the cell of the tile maps that holds a cell of the map, and how far the
// map's cell is from its centre. That is zero unless the map is oblique.
func (l *layout) gridCell(column, row int) (cell image.Point, rest physics.Vec2) {
	if l.orientation == orthogonal {
		return image.Pt(column, row), rest
	}
	const far = 1 << 29 // far past the limit on a grid's size, and still an int on any machine
	index := func(x float64) int { return int(min(max(math.Round(x), -far), far)) }
	corner := l.corner(column, row).Sub(l.origin)
	cell = image.Pt(index(corner.X/l.pitch.X), index(corner.Y/l.pitch.Y))
	return cell, corner.Sub(times(toVector(cell), l.pitch))
}

// gridCorner returns the top left corner of a cell of the tile maps.
func (l *layout) gridCorner(cell image.Point) physics.Vec2 {
	return times(toVector(cell), l.pitch).Add(l.origin).Add(l.size.Sub(l.pitch).Scale(0.5))
}
