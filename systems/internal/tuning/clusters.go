package tuning

// Solving the cluster of bodies that one impact reaches.
const (
	// MaxPointCoupling keeps the 2×2 matrix of a contact invertible when its two points act
	// alike, as they do on a body that cannot turn.
	MaxPointCoupling = 1 - 1e-9
	// SqueezedShare is the net impulse on a body, as a share of all the impulses on it, below
	// which it is caught between others. One that is only pushed along must keep its mass.
	SqueezedShare = 0.25
)
