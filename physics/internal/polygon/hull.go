package polygon

// The convex hull, by the monotone chain.

import "slices"

// Hull returns the corners of the least convex ring round some points, which it
// reorders. It returns fewer than three if they are in a line.
func Hull(points []Point) Ring {
	slices.SortFunc(points, comparePoints)
	var hull Ring
	for range 2 { // one side, and then the other
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && orient(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(start, len(hull)-1)]
		slices.Reverse(points)
	}
	return hull.without(isNoCorner)
}
