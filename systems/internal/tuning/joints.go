package tuning

// Joints.
const (
	// JointRecovery is the share of a joint's error that one sub-step of 1/StepRate takes back.
	JointRecovery = 0.25
	// MeshHertz and MeshDamping make the joints of a mesh damped springs. They get one Gauss-Seidel pass before
	// each move and one after, and any stiffer would gain energy from starting with the last impulses.
	MeshHertz   = 74
	MeshDamping = 2.26
	// LimitRecoveryShare is the share of that stiffness which the limit of an iterated hinge has. With all, long chains flutter.
	LimitRecoveryShare = 0.5
	// Such a spring is stiffer along its arms than across them, and so gains energy once it is stretched by about
	// their length. A mesh of up to SmallMesh joints is solved directly once one is open by SmallMeshStrain of
	// its arms. One of up to LargeMesh, for which that is a hundred times as dear, waits until LargeMeshStrain.
	SmallMesh       = 1500
	SmallMeshStrain = 0.25
	LargeMesh       = 8000
	LargeMeshStrain = 2
	// The damper that settles a joint has a torque of its load times its shorter arm, plus its spring's stiffness, times the angle
	// that it bends through in SettlingTime seconds. It fades above SettlingSpin radians a second.
	SettlingTime = 0.2
	SettlingSpin = 0.5
	// A motor is stalled, and lets its bodies sleep, if it makes less than this share of its speed.
	StalledShare = 1e-4

	// A joint that is pulled far apart closes no faster than this, in metres and in radians a second, so
	// that its bodies still collide with what is in their way.
	ClosingSpeed = 20
	ClosingSpin  = 30

	// For a body that turns by more radians than this in a sub-step, as the tip of a whip does, predicting
	// its next move from its last would add energy.
	PredictableAngle = 0.15
	// A group whose bodies turn by less than CalmAngle from one solve to the next needs fewer solves.
	CalmAngle = 0.03
	// It takes up to LongestStride sub-steps as one, in which no spring may go through more than SpringPhase radians
	// of its cycle, as one of 10 Hz does in a sub-step. No joint may be open by StrideGap times what is negligible.
	LongestStride = 4
	SpringPhase   = 0.26
	StrideGap     = 1000
	// SwingPhase is the same for a swing under gravity. Each change of stride shifts its energy by up to an
	// eighth of that squared, which must be well within CreditShare.
	SwingPhase = 0.08
	// A group may gain back, within about CreditTime seconds, energy that it has lost, up to CreditShare of its kinetic energy.
	CreditShare = 0.004
	CreditTime  = 20
	// SlowingPerTurn is the share of its kinetic energy that this may take from it, for each radian that it turns.
	SlowingPerTurn = 4
	// A joint that is open by less than NegligibleGap metres and NegligibleAngle radians is not worth a solve of its own.
	NegligibleGap   = 2e-6
	NegligibleAngle = 1e-6
	// In all but the first sub-step of a tick, a joint must be open by LaterCorrection times as much as that.
	LaterCorrection = 100
	// In the first, a group with a loaded contact waits for TouchingCorrection times as much, which is still a hundredth of that contact's slop.
	TouchingCorrection = 10
	// StiffeningRounds bounds the solves in which a group finds the geometric stiffness that it needs. Each at least doubles some.
	StiffeningRounds = 16
	// A link that an impact turns by more than OvershootAngle in a sub-step passes the pose that its joints pull it to.
	OvershootAngle = 0.3
	// FlightRounding is the share of a group's momentum that float32 may lose in a sub-step.
	FlightRounding = 1e-6
	// Added inertia keeps this share of its speed, so that a vibration dies away.
	AddedSpeedKept = 0.99

	// ImpactMotorShare is the share of its impulse for a sub-step that a motor may add to one impact.
	ImpactMotorShare = 0.01
	// ClosingWorkShare is the share of their kinetic energy that joints which go on closing may add to the bodies of an impact.
	ClosingWorkShare = 1e-6
	// In an impact a limit counts as reached within this many metres or radians.
	LimitReach      = 1e-3
	LimitReachAngle = 2e-3
	// A ratchet found this many radians more than a pitch behind its tooth was
	// put there by the game, and takes a new tooth.
	RatchetSlip = 0.25
	// An anchor stops this many metres short of its pulley, where the rope would have no direction.
	PulleyClearance = 0.04
	// Lengths below this many metres have no direction worth trusting.
	TinyLength = 1e-8
	// LeastDivisor is the shortest length that is divided by. Its square is still far from underflow.
	LeastDivisor = 1e-100
	// A ratchet that rounding has left this share of a pitch short of a tooth is on that tooth.
	ToothMargin = 1e-9
)
