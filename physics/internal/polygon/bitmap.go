package polygon

// Following the edges between the set and the clear pixels of an image.

// Bitmap returns the outlines of the pixels for which isSet reports true. Pixel (x, y) is the unit
// square from that point on. It reports false if they have more than mostCorners corners.
func Bitmap(width, height int, isSet func(x, y int) bool, mostCorners int) ([]Ring, bool) {
	// Two rows of pixels, with a clear one at each end.
	above, below := make([]bool, width+2), make([]bool, width+2)
	columnStarts := make([]Point, width+1) // where the vertical edge at each x began
	var edges []edge
	add := func(from, to Point, forward bool) {
		if !forward {
			from, to = to, from
		}
		edges = append(edges, edge{from: from, to: to})
	}
	for y := range height + 1 {
		for x := range width {
			below[x+1] = y < height && isSet(x, y)
		}
		var rowStart Point
		for x := range width + 1 {
			upLeft, upRight, downLeft, downRight := above[x], above[x+1], below[x], below[x+1]
			if upLeft == upRight && downLeft == downRight || upLeft == downLeft && upRight == downRight {
				continue
			}
			corner := Point{float64(x), float64(y)}
			if upLeft != downLeft {
				add(rowStart, corner, downLeft)
			}
			if upLeft != upRight {
				add(columnStarts[x], corner, upLeft)
			}
			rowStart, columnStarts[x] = corner, corner
		}
		if len(edges) > mostCorners {
			return nil, false
		}
		above, below = below, above
	}
	return link(edges), true
}
