package tuning

// Giving memory back. None of these changes a result.
const (
	// CompactRows is the size of a store from which its memory is worth having back.
	CompactRows = 1024
	// CompactShare is how many times more rows than objects a store must have. A population
	// that merely rises and falls keeps its room, and so its ticks allocate nothing.
	CompactShare = 4
	// CompactWait is for how many ticks that must last, so that a level which replaces another takes over its room.
	CompactWait = 60
	// The wait grows CompactBackoff times whenever memory is given back, up to
	// CompactLongestWait ticks. A game of regular waves then soon keeps its room.
	CompactBackoff     = 4
	CompactLongestWait = 7200
)
