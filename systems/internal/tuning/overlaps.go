package tuning

// Parting bodies that were born overlapping.
const (
	// WallPasses is how often a shift is cut against the walls round its body. Two
	// passes settle a corner, and the last finds out whether the walls conflict.
	WallPasses = 3
)
