package tuning

// Solving the cluster of bodies that one impact reaches.
const (
	// MaxPointCoupling keeps the 2×2 matrix of a contact invertible when its two points act
	// alike, as they do on a body that cannot turn.
	MaxPointCoupling = 1 - 1e-9
	// BouncyRefinements is how many solves bring a direct solve to the precision of float64.
	BouncyRefinements = 3
	// TrialWork is what a trial of a direct solve costs for each contact, in passes of iteration.
	TrialWork = 4
	// UnconvergedShare is how much of the closing speed the last pass over an impact with no bounce may
	// still change. Any more, and the contact solver would not finish it either, so it is solved directly.
	UnconvergedShare = 0.02
)
