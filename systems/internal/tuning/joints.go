package tuning

// Joints.
const (
	// Recovery is the share of an error that one sub-step takes back. Compliance is
	// the speed allowed per speed that the impulse would give the bare bodies.
	//
	// A direct solve needs only enough compliance to share load between redundant
	// joints and to bound the forces of joints that contradict each other.
	DirectRecovery   = 0.25
	DirectCompliance = 1e-4
	// A group that touches something recovers more gently, because a contact passes the bias velocity on
	// and does not take it back. Any faster, and a bridge throws its load like a trampoline and a rag doll
	// never lies still.
	TouchedRecovery = 0.1
	// Dense joints get one Gauss-Seidel pass a sub-step, which is stable only if it is this much softer.
	IterativeRecovery   = 0.3
	IterativeCompliance = 0.08

	// A joint that is pulled far apart closes no faster than this, in metres and in radians a second, so
	// that its bodies still collide with what is in their way.
	ClosingSpeed = 20
	ClosingSpin  = 30

	// For a body that turns by more radians than this in a sub-step, as the tip of a whip does, predicting
	// its next move from its last would add energy.
	PredictableAngle = 0.15
	// Added inertia keeps this share of its speed, so that a vibration dies away.
	AddedSpeedKept = 0.99

	// An axis changes regime only for more than this, in metres or radians a
	// second, so that rounding cannot flip it to and fro.
	RegimeMargin = 1e-9
	// Each round of a direct solve tightens at least one more link of a slack rope. After BlockPivotRounds
	// only one axis changes regime a round, which breaks most cycles (Murty's rule). After MaxRounds the
	// group gets FallbackPasses of iteration.
	BlockPivotRounds = 8
	MaxRounds        = 64
	FallbackPasses   = 16

	// A group is solved directly if that takes at most BaseWork products of blocks plus WorkPerJoint for
	// each joint, and elimination couples no joint to more than MaxFront others.
	BaseWork     = 1500
	WorkPerJoint = 24
	MaxFront     = 24

	// In an impact a limit counts as reached within this many metres or radians.
	LimitReach      = 1e-3
	LimitReachAngle = 2e-3
	// In an impact each joint is solved alone, so its compliance only keeps the matrix invertible.
	ImpactCompliance = 1e-12
	// A ratchet found this many radians more than a pitch behind its tooth was
	// put there by the game, and takes a new tooth.
	RatchetSlip = 0.25
	// An anchor stops this many metres short of its pulley, where the rope would have no direction.
	PulleyClearance = 0.04
	// Lengths below this many metres have no direction worth trusting.
	TinyLength = 1e-8
	// LeastDivisor is the shortest length that is divided by. Its square is still far from underflow.
	LeastDivisor = 1e-100
	// LeastDamping, times an axis's mass, is too little damping to show, and keeps its inverse finite.
	LeastDamping = 1e-20
	// A ratchet that rounding has left this share of a pitch short of a tooth is on that tooth.
	ToothMargin = 1e-9

	// JointRounds is how many more times joints and the contacts of their bodies are solved in turn in a
	// sub-step. A contact sees only the mass of the plank that it touches, so with no more rounds a heavy
	// crate on a bridge never settles.
	JointRounds = 2
	// PenetrationRounds bounds the passes that keep bodies out of jointed ones, and PenetrationTries the
	// trial impulses on one point.
	PenetrationRounds = 3
	PenetrationTries  = 4
	// PenetrationRecovery is the share of any excess depth that such a pass corrects.
	PenetrationRecovery = 0.2
)
