package tuning

// Areas.
const (
	// FewAreas is the number of areas up to which testing each against a body is quicker than an index.
	FewAreas = 16
	// RoundSides is how many sides a circle has under water. They stray from it by 0.12% of its radius.
	RoundSides = 64
	// FlatWater is how many times larger than a shape a round pool must be for its surface to count as flat there.
	FlatWater = 8
	// SliverShare is the share of a shape's size below which a piece that is cut from it is rounding, as at the seam of two tiles.
	SliverShare = 1e-9
	// WaterlineMargin divides the square of the phase by which a floating body may bob in one tick. The leapfrog rule
	// is stable up to 4, but a body that leaves the water in each bob gains energy well before that.
	WaterlineMargin = 2
)
