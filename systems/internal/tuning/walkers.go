package tuning

// Worlds that are seen from above.
const (
	// StoppedShare is the share of what friction can take in one tick, below which a speed is only rounding.
	StoppedShare = 1e-9
	// JostlingShare is the share of its strength with which a walker pushes other walkers. Those behind
	// push too, and at full strength a large crowd would press itself together.
	JostlingShare = 0.05
	// SurroundedContacts is the number of resting contacts from which a walker behind another looks no further.
	SurroundedContacts = 5
	// HeadOnCosine is how squarely a walker must head into a wall to be led round its end.
	HeadOnCosine = 0.9
	// CornerApproach is the share of the way that is left into a corner that a walker covers in one tick.
	CornerApproach = 0.4
)
