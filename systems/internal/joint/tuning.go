package joint

// Every tolerance of the package, with its reason.

const (
	// Recovery is the share of an error that one sub-step takes back. Give is
	// the speed allowed per speed that the impulse would give the bare bodies.
	//
	// A direct solve needs only enough give to share load between redundant
	// joints and to bound the forces of joints that contradict each other.
	directRecovery, directGive = 0.25, 1e-4
	// A group that touches something recovers more gently, as a contact hands on
	// the speed of mending and does not take it back. Any faster, and a bridge
	// throws its load like a trampoline and a rag doll never lies still.
	touchedRecovery = 0.1
	// A single sweep is stable only if it is this much softer.
	meshRecovery, meshGive = 0.3, 0.08

	// A joint that is pulled far apart closes no faster than this, in metres and
	// in radians a second, so that its bodies still meet what is in their way.
	closingSpeed, closingSpin = 20, 30

	// A body that turns by more radians than this in a sub-step is whipping, and
	// guessing its next move from its last would add energy.
	whipAngle = 0.15
	// Ballast keeps this share of its speed, so that a shiver dies away.
	ballastKept = 0.99

	// An axis changes regime only for more than this, in metres or radians a
	// second, so that rounding cannot flip it to and fro.
	regimeMargin = 1e-9
	// Each round of a direct solve tightens at least one more link of a slack
	// rope. After boldRounds only one axis changes regime a round, which breaks
	// most cycles (Murty's rule). After maxRounds sweeps take over.
	boldRounds, maxRounds, rescueSweeps = 8, 64, 16

	// A group is solved directly if that takes at most this many products of
	// blocks, plus so many a joint, and no joint comes to meet more than maxFront others.
	baseWork, workPerJoint, maxFront = 1500, 24, 24

	// In an impact a limit counts as reached within this many metres or radians.
	limitReach, limitReachAngle = 1e-3, 2e-3
	// A brace is one joint alone, so its give only keeps the matrix invertible.
	braceGive = 1e-12
	// A ratchet found this many radians more than a pitch behind its tooth was
	// put there by the game, and takes a new tooth.
	ratchetSlip = 0.25
	// An anchor stops this many metres short of its pulley, where the rope would have no direction.
	pulleyClearance = 0.04
	// Lengths below this many metres have no direction worth trusting.
	tinyLength = 1e-8
)
