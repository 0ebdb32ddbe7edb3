package polygon

// A uniform grid, to find the segments or points near a place.

import "math"

// grid lists ids in each cell that their segments pass through.
type grid struct {
	origin        Point
	cell          float64
	columns, rows int
	cells         [][]int32
	seen          []uint32 // by id: the last search that found it
	searches      uint32
}

// newGrid returns an empty grid over some rings, with a cell for every few of their points.
func newGrid(rings []Ring) *grid {
	const pointsPerCell = 4
	low, high, count := rings[0][0], rings[0][0], 0
	for _, ring := range rings {
		count += len(ring)
		for _, p := range ring {
			low = Point{min(low.X, p.X), min(low.Y, p.Y)}
			high = Point{max(high.X, p.X), max(high.Y, p.Y)}
		}
	}
	size, cells := high.minus(low), float64(1+count/pointsPerCell)
	g := &grid{origin: low, cell: max(math.Sqrt(size.X*size.Y/cells), max(size.X, size.Y)/cells, Weld)}
	g.columns, g.rows = 1+int(size.X/g.cell), 1+int(size.Y/g.cell)
	g.cells = make([][]int32, g.columns*g.rows)
	return g
}

// span returns the width or the height, whichever is greater.
func (g *grid) span() float64 { return float64(g.cell * float64(max(g.columns, g.rows))) }

func (g *grid) index(offset float64, count int) int {
	return int(max(0, min(offset/g.cell, float64(count-1))))
}

// along calls visit for each cell that comes within a margin of the segment ab, on both axes.
func (g *grid) along(a, b Point, margin float64, visit func(cell *[]int32)) {
	a, b = a.minus(g.origin), b.minus(g.origin)
	if b.Y < a.Y {
		a, b = b, a
	}
	xAt := func(y float64) float64 { return a.X + float64((b.X-a.X)*max(0, min((y-a.Y)/(b.Y-a.Y), 1))) }
	for row, last := g.index(a.Y-margin, g.rows), g.index(b.Y+margin, g.rows); row <= last; row++ {
		enter, leave := a.X, b.X
		if a.Y != b.Y {
			top := float64(float64(row) * g.cell)
			enter, leave = xAt(top-margin), xAt(top+g.cell+margin)
		}
		for column, end := g.index(min(enter, leave)-margin, g.columns), g.index(max(enter, leave)+margin, g.columns); column <= end; column++ {
			visit(&g.cells[row*g.columns+column])
		}
	}
}

// add lists the segment ab under an id.
func (g *grid) add(id int32, a, b Point) {
	for int(id) >= len(g.seen) {
		g.seen = append(g.seen, 0)
	}
	g.along(a, b, Weld, func(cell *[]int32) { *cell = append(*cell, id) })
}

// near appends, once each, the ids that may be within a margin of the segment ab.
func (g *grid) near(a, b Point, margin float64, dst []int32) []int32 {
	g.searches++
	g.along(a, b, margin, func(cell *[]int32) {
		for _, id := range *cell {
			if g.seen[id] != g.searches {
				g.seen[id] = g.searches
				dst = append(dst, id)
			}
		}
	})
	return dst
}
