package solver

// Body is the solver's working copy of a body. DX, DY and DA are how far its
// centre of mass has moved and turned since the tick began.
type Body struct {
	VX, VY, W, InvMass     float32
	DX, DY, DA, InvInertia float32
}
