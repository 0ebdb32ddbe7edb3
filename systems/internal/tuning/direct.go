package tuning

// The direct solver.
const (
	// Rigidity is the stiffness of a row that holds, in masses of its whole group. Under gravity it gives
	// way by a thousandth of a pixel in an hour, which the correction of positions takes back anyway.
	Rigidity = 1e7
	// MaxRigidity is the most, in masses of the row's own bodies. It leaves four digits of those in float64.
	MaxRigidity = 1e12

	// A free row changes regime only for more speed than RegimeMargin, in metres or radians a second, and one that
	// holds only for more impulse than its stiffness times LoadMargin. So rounding cannot flip a row to and fro.
	RegimeMargin = 1e-9
	LoadMargin   = 1e-14
	// PivotRounds is how many trials pivoting gets, and RetryRounds that if it has just failed on the same group.
	PivotRounds = 20
	RetryRounds = 6
	// A joint's friction may push along a slip of LenientSpeed radians a second, or that times LenientLength metres, or hold
	// LenientShare more than its bound, for one solve. The next starts from the right regime.
	LenientSpeed  = 0.02
	LenientShare  = 0.05
	LenientLength = 0.1
	// Among many joints with friction some always change regime, and each trial would find a few more. So
	// a solve may also have WrongFrictionShare of their friction wrong, on average.
	WrongFrictionShare = 0.1
	// A contact may close or slip the wrong way at ContactTolerance of Lengths.Creep, which is far too slow to keep a body awake.
	ContactTolerance = 0.003
	// The interior-point method ends once what is left undecided could give the lightest body no more than InteriorSpeed,
	// in metres a second, and InteriorError of its first error is left; or after InteriorRounds. Each aims for at
	// least InteriorShare of the last products, and goes InteriorStep of the way to the nearest bound.
	InteriorSpeed  = 1e-5
	InteriorError  = 1e-10
	InteriorRounds = 60
	InteriorShare  = 0.05
	InteriorStep   = 0.98
	// Its bounds of friction follow the loads for InteriorFrictionRounds. With friction there may be no answer to converge to.
	InteriorFrictionRounds = 20
	// Sliding friction follows the load of the last round. It gets up to FrictionRounds more to come within FrictionTolerance.
	FrictionRounds    = 4
	FrictionTolerance = 5e-3

	// A group is solved directly if that takes at most BaseWork products of blocks plus WorkPerConstraint for
	// each joint or contact, or MostWorkPerConstraint where iteration has failed.
	BaseWork              = 2000
	WorkPerConstraint     = 8
	MostWorkPerConstraint = 400
)

// Workers and caches. None of these changes a result.
const (
	// CachedJoints is the number of joints that stay in the cache, and need no prefetching.
	CachedJoints = 5000
	// SharedConstraints is the number of joints and contacts from which workers share the groups.
	SharedConstraints = 200
	// ChunksPerWorker is how many parts those are cut into for each worker, as their costs differ widely.
	ChunksPerWorker = 8
)

// The contacts that are solved directly.
const (
	// MassRatio is how far one body must outweigh another for its load to be watched.
	MassRatio = 8
	// OverloadedContacts is the most overloaded contacts, connected by their bodies, that are worth
	// solving directly. More are a deep pile, which spreads its load and is left to iteration.
	OverloadedContacts = 160
	// Up to FewOverloadedContacts are worth it whatever the masses.
	FewOverloadedContacts = 16
	// The load of a body that lands is foreseen if its weight is LandingOverload times too much for a soft contact,
	// and bears on at most LandingContacts. With less, the contacts sink slowly enough to show it.
	LandingOverload = 8
	LandingContacts = 64
	// WedgeCosine is that between the normals of two static surfaces, below which they wedge a body.
	// Iteration needs about 1/sin² of half the wedge's angle in passes.
	WedgeCosine = -0.8
	// ContactRecovery is the share of its excess overlap that such a contact undoes in a sub-step of 1/StepRate.
	ContactRecovery = 0.1
	// A contact has only a share of Rigidity. So where something is crushed, joints hold best, then static
	// ground, then dynamic bodies, and kinematic ones least. A softer row also changes regime more smoothly.
	StaticRigidity    = 1e-1
	DynamicRigidity   = 1e-3
	KinematicRigidity = 1e-4
)
