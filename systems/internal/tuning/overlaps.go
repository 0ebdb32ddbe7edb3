package tuning

// Parting bodies that were born overlapping.
const (
	// JammedShare is the net push on a body, as a share of all the pushes on it, below which it stays
	// where it is, as friction would keep it. Bodies that have no room to part can then sleep.
	JammedShare = 0.1
	// From one body in ShiftedShare, it is quicker to look at all contacts than at those of each. That changes no result.
	ShiftedShare = 8
	// WallPasses is how often a shift is cut against the walls round its body. Two
	// passes settle a corner, and the last finds out whether the walls conflict.
	WallPasses = 3
)
