// Package tuning holds every threshold of the engine, each with its reason.
// Figures that do not depend on the unit of length are constants, grouped in a
// file for each topic. Lengths and speeds scale with the world: see [Lengths].
package tuning

// The contact solver.
const (
	// StepRate is the least number of sub-steps in a second.
	StepRate = 240

	// ContactHertz is the stiffness of a resting contact between dynamic bodies.
	// Softer piles overlap more, and stiffer ones jitter at this StepRate.
	ContactHertz = 42
	// ContactDamping is its damping ratio. It is high so that overlap creeps away and does not spring.
	ContactDamping = 10
	// FixedHertz and FixedDamping are those against an immovable body. Only one
	// side gives, so it can be stiff enough to carry a whole pile within slop.
	FixedHertz   = 280
	FixedDamping = 40
	// UnsteadyRecovery is the share of its overlap that an unsteady contact
	// undoes in a sub-step. Such surfaces sink faster than a soft contact pushes out.
	UnsteadyRecovery = 0.8
	// FloorRounds bounds the passes that keep bodies out of immovable ones.
	FloorRounds = 4
	// RepeatConstraints is the number from which a sub-step may repeat each body's last gain in place of a
	// warm start. That repeats its rounding too, which is not worth the saving in a small world.
	RepeatConstraints = 200
	// MostRepeats is how many sub-steps in a row may do that, as the rounding grows with its square.
	MostRepeats = 3
	// StepRounding is the most that a sub-step rounds away, as a share of a body's speed.
	// It adds to the velocity about eight times, and each sum may lose 2⁻²⁴ of it.
	StepRounding = 8.0 / (1 << 24)
)

// Manifolds.
const (
	// ReuseAngle is how far a body turns before the manifolds of its resting
	// contacts are built again. A manifold that holds still lets a tall column stand.
	ReuseAngle = 0.01
	// LooseReuse multiplies the limits on reuse where nothing balances on the manifold.
	LooseReuse = 4
	// CrowdSlide is how far two bodies of a crowd may always move on one manifold, as a share of the thinner one's
	// thickness. Two circles that slide so far are then out by a 400th of their radius.
	CrowdSlide = 0.1
	// CrowdTurn is the most that a body of a crowd turns on one manifold. A corner is then out by a 200th of its radius.
	CrowdTurn = 0.1
	// UnsteadyAngle is the turn in one tick beyond which a corner strays from its tangent.
	UnsteadyAngle = 0.05
	// CarrierSize is how many times larger a body is than one that merely rides on
	// it. The rider feels only the part of it that is underneath.
	CarrierSize = 8

	// SameNormal is the cosine within which a new normal is the old one, and keeps its forces.
	SameNormal = 0.9
	// WhirlAngle is the turn in one sub-step that alone takes a face's normal beyond SameNormal.
	WhirlAngle = 0.45
	// ReversedNormal is the cosine below which a new normal leads out through the far side.
	ReversedNormal = -0.5
	// OneWayCosine is how squarely a normal must face a one-way surface's solid side.
	OneWayCosine = 0.45
)

// Impacts.
const (
	// InelasticBodies, InelasticPasses and InelasticTolerance bound the work on an
	// impact with no bounce. The contact solver finishes what they leave.
	InelasticBodies    = 8
	InelasticPasses    = 20
	InelasticTolerance = 1e-3
	// BouncyBodies, BouncyPasses and BouncyTolerance bound that on a bounce, which gets no second chance.
	BouncyBodies    = 32
	BouncyPasses    = 200
	BouncyTolerance = 1e-9
	// HeavyBodies is the bound on bodies where a heavy body or a character lands on a pile.
	HeavyBodies = 64
	// ImpactWork bounds passes times contacts, for an impact that reaches many contacts.
	ImpactWork = 4000

	// CollapseHits is the number of impacts on one body in a sub-step after which its
	// lossy bounces count as inelastic: they would crowd toward one instant for ever.
	CollapseHits = 32
	// ParkHits is the number after which the body is out of budget, and SpentHits that once the whole sub-step is.
	ParkHits  = 64
	SpentHits = 4
	// HubContacts is the number of contacts from which a body is not looked at all round after each impact.
	HubContacts = 32
	// WorkBase and WorkPerBody bound the contacts that a sub-step's impacts may look at.
	WorkBase    = 20_000
	WorkPerBody = 40
)

// Piles and crowds.
const (
	// PileContacts is the number of resting contacts, summed over two bodies, from
	// which they are in a pile. There the neighbours keep bodies in order, and
	// stiff contacts and impacts would set off more than they correct.
	PileContacts = 5
	// Where CrowdBodies or more move, one with CrowdContacts resting contacts is in a crowd. Its hits on its
	// neighbours are left to the solver, unless their restitution is more than CrowdRestitution.
	CrowdBodies      = 100
	CrowdContacts    = 2
	CrowdRestitution = 0.2
	// CrowdedContacts is the number of resting contacts beyond which a body must
	// overlap a crowd. Each impact there would have to look at all of them.
	CrowdedContacts = 48
	// PackedPairs is a number of pairs to a body that no pile reaches.
	PackedPairs = 8
	// CrowdNeighbours is the number of neighbours from which bodies born overlapping
	// get contacts with only about CrowdSample of those that they overlap.
	CrowdNeighbours = 64
	CrowdSample     = 8
	// FanOut is how much bodies that are deep in each other part along the line between
	// their centres, beside their normal. With one shared normal they would part in single file.
	FanOut = 0.9
)

// The broadphase.
const (
	// LeadTicks is how many ticks of travel a collider's enlarged bounds allow for.
	LeadTicks = 12
	// LeadRadii bounds that in radii of its body, or a fast body would pair with all that is ahead. CrowdLeadRadii
	// is the bound in a crowd, where each radius more brings many pairs.
	LeadRadii      = 6
	CrowdLeadRadii = 2
	// ShrinkEvery is how many ticks pass between checks for enlarged bounds that have become too large.
	ShrinkEvery = 32
	// SetAsideEvery is how many ticks pass before the pairs of sleeping bodies leave the scan.
	SetAsideEvery = 16
	// SpareShare is the part of Lengths.Pad that a body may use without a new search.
	SpareShare = 0.75
	// JostleShare is the part of its travel by which the bounds of a body in a crowd let it be deflected.
	JostleShare = 0.1
	// JostleThickness bounds that, as a share of its thickness. Twice as much costs more in contacts than it saves in searches.
	JostleThickness = 0.15
	// ManyChildren is the number of child shapes near a fast body from which it
	// pays to leave out those far from its path.
	ManyChildren = 32
	// Two colliders have a contact for every two of their children if that makes at most FewChildPairs, and
	// neither is over SimilarSize times as large as the other. A larger one's children are mostly far away.
	FewChildPairs = 6
	SimilarSize   = 4
)

// Sleep.
const (
	// SleepTime is how many seconds an island stays still before it sleeps.
	SleepTime = 0.5
	// CrawlTime is that for one which still moves, at under Lengths.Crawl, as a ball with no rolling resistance may for ever.
	CrawlTime = 3
	// UnloadedBodies is the most bodies whose forces are cleared when they lose their support. More start to fall a little later.
	UnloadedBodies = 128
	// With ManyAwake bodies or more, some body is always still, so islands are
	// found only once in IslandsEvery ticks.
	ManyAwake    = 500
	IslandsEvery = 8
)

// Workers. None of these changes a result.
const (
	// ParallelBodies is the number of awake bodies from which workers gain more than they cost.
	ParallelBodies = 1000
	// CachedItems is the number of awake bodies and contacts that stay in the cache, and need no prefetching.
	CachedItems = 2000
	// Grain is how many bodies or contacts a worker takes at a time. So many stay in the nearest cache.
	Grain = 128
	// A worker is worth having for ConstraintsPerWorker, and a partition of more
	// than ConstraintsPerPartition no longer fits the cache.
	ConstraintsPerWorker    = 1500
	ConstraintsPerPartition = 6000
	// RepartitionEvery is how many ticks pass between checks that the partitions are even.
	RepartitionEvery = 8
)
