package tuning

// Joints.
const (
	// Recovery is the share of an error that one sub-step takes back. Compliance is
	// the speed allowed per speed that the impulse would give the bare bodies.
	//
	// A direct solve needs only enough compliance to share load between redundant
	// joints and to bound the forces of joints that contradict each other.
	DirectRecovery, DirectCompliance = 0.25, 1e-4
	// A group that touches something recovers more gently, as a contact hands on
	// the speed of recovery and does not take it back. Any faster, and a bridge
	// throws its load like a trampoline and a rag doll never lies still.
	TouchedRecovery = 0.1
	// A single sweep is stable only if it is this much softer.
	MeshRecovery, MeshCompliance = 0.3, 0.08

	// A joint that is pulled far apart closes no faster than this, in metres and
	// in radians a second, so that its bodies still meet what is in their way.
	ClosingSpeed, ClosingSpin = 20, 30

	// A body that turns by more radians than this in a sub-step is whipping, and
	// guessing its next move from its last would add energy.
	WhipAngle = 0.15
	// Added inertia keeps this share of its speed, so that a shiver dies away.
	FlywheelKept = 0.99

	// An axis changes regime only for more than this, in metres or radians a
	// second, so that rounding cannot flip it to and fro.
	RegimeMargin = 1e-9
	// Each round of a direct solve tightens at least one more link of a slack
	// rope. After BoldRounds only one axis changes regime a round, which breaks
	// most cycles (Murty's rule). After MaxRounds sweeps take over.
	BoldRounds, MaxRounds, RescueSweeps = 8, 64, 16

	// A group is solved directly if that takes at most this many products of
	// blocks, plus so many a joint, and no joint comes to meet more than MaxFront others.
	BaseWork, WorkPerJoint, MaxFront = 1500, 24, 24

	// In an impact a limit counts as reached within this many metres or radians.
	LimitReach, LimitReachAngle = 1e-3, 2e-3
	// In an impact each joint is solved alone, so its compliance only keeps the matrix invertible.
	ImpactCompliance = 1e-12
	// A ratchet found this many radians more than a pitch behind its tooth was
	// put there by the game, and takes a new tooth.
	RatchetSlip = 0.25
	// An anchor stops this many metres short of its pulley, where the rope would have no direction.
	PulleyClearance = 0.04
	// Lengths below this many metres have no direction worth trusting.
	TinyLength = 1e-8

	// JointRounds is how many more times joints and the contacts of their bodies
	// answer each other in a sub-step. A contact feels only the mass of the plank
	// that it touches, so with no more rounds a heavy crate on a bridge never settles.
	JointRounds = 2
	// GuardRounds bounds the passes that keep bodies out of jointed ones, and GuardTries the impulses on one point.
	GuardRounds, GuardTries = 3, 4
	// GuardRecovery is the share of any excess depth that such a pass takes back.
	GuardRecovery = 0.2
)
