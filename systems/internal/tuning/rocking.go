package tuning

// A flat side on a large circle, such as a crate on a planet.
const (
	// RockingSize is how many times larger the circle must be. On a smaller one, such as the pivot of a seesaw, rocking is the point.
	RockingSize = 3
	// RockingResistance is the rolling resistance there. It stops a dropped crate in about two seconds.
	RockingResistance = 0.1
	// RockingCosine is the cosine within which a normal is that of a face, but for the rounding of float32.
	RockingCosine = 1 - 1e-5
)
