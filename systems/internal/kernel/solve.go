package kernel

// The kinds of pass over the contacts, whose kernels are in spec_contact.go.

// Pass says what kind of pass the solver makes.
type Pass struct {
	invH       float32
	leastGap   float32 // a deeper overlap counts as this gap, which bounds the speed of recovery
	hardening  float32 // by how much of itself the spring's stiffness grows with each unit of depth
	accumulate float32 // 1 to add the impulses to the tick's total
	soft       bool    // overlap is resolved through a spring
}

// SoftPass returns a pass that stops closing and resolves overlap through a
// spring that hardens with depth. An overlap beyond deepest is resolved no faster than one of that depth.
func SoftPass(h, deepest, hardening float32) Pass {
	return Pass{invH: 1 / h, soft: true, leastGap: -deepest, hardening: hardening}
}

// RigidPass returns a pass that removes the speed which resolving overlap gave.
// With accumulate, it adds the impulses to the tick's total.
func RigidPass(h float32, accumulate bool) Pass {
	return Pass{invH: 1 / h, accumulate: float32(bit(accumulate))}
}

// Where K₁₂²/K₁₁K₂₂ is above maxCoupling, two points act as one and K is nearly
// singular. Multiplying K₁₂ by couplingScale keeps it invertible.
const maxCoupling, couplingScale = 0.998, 0.999
