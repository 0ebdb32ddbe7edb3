package tuning

// Queries.
const (
	// A sweep searches the broadphase CellsPerStretch cells at a time, so that an early
	// hit spares the rest. One search costs about as much as testing CollidersPerSearch colliders.
	CellsPerStretch    = 4
	CollidersPerSearch = 32
	// ChildrenPerStretch is the length, in child shapes, below which halving a path
	// through a compound or a tile map costs more than the children that it rules out.
	ChildrenPerStretch = 3

	// CastRounds bounds the times at which a sweep is tested against one child. A
	// curved path that grazes it takes a round for every sub-step.
	CastRounds = 100_000
	// CastInstant is the least advance, in seconds, that counts as progress along a curved path.
	CastInstant = 1e-6
	// CastSpeed, times Lengths.Creep, stands for the speed of a cast, which no rule must take for rest.
	CastSpeed = 1e6
	// A time within StepMargin of a step from its end is at the end, and a tick within
	// StepCountMargin of a whole number of sub-steps has that number. Both absorb rounding.
	StepMargin      = 1e-6
	StepCountMargin = 1e-9

	// SlideHits bounds the surfaces that one sliding move follows, and DepenetrationRounds the
	// pushes that free its shape first. Both could go on for ever in a narrowing gap.
	SlideHits           = 16
	DepenetrationRounds = 16

	// BlastStrips is into how many strips an explosion cuts the width of a body. Each costs a ray, and is hidden or not as a whole.
	BlastStrips = 16
)
