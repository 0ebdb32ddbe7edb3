// Package tuning holds every tolerance of the engine, each with its reason.
package tuning

// Figures that do not depend on the unit of length.
const (
	// StepRate is the least number of sub-steps in a second.
	StepRate = 240

	// ContactHertz is the stiffness of a held contact between dynamic bodies.
	// Softer piles overlap more, and stiffer ones jitter at this StepRate.
	ContactHertz = 42
	// ContactDamping is its damping ratio. It is high so that overlap creeps away and does not spring.
	ContactDamping = 10
	// FixedHertz and FixedDamping are those against an immovable body. Only one
	// side gives, so it can be stiff enough to carry a whole pile within slop.
	FixedHertz   = 280
	FixedDamping = 40

	// JointedHertz, with ContactDamping, is that between an immovable body and a
	// jointed one. Were both ground and joints nearly rigid, a rag doll would never rest.
	JointedHertz = 70

	// ReuseAngle is how far a held body turns before its manifolds are built
	// again. A manifold that holds still lets a tall column stand.
	ReuseAngle = 0.01

	// RestlessAngle is the turn in one tick beyond which a corner strays from its tangent.
	RestlessAngle = 0.05

	// MassRatio is the most that the solver lets a body outweigh one that it squeezes.
	MassRatio = 8

	// OneWayCosine is how squarely a normal must face a one-way surface's solid side.
	OneWayCosine = 0.45

	// DeadBodies and DeadPasses bound the work on an impact with no bounce. The
	// contact solver finishes what they leave.
	DeadBodies = 8
	DeadPasses = 20
	// BouncyBodies and BouncyPasses bound that on a bounce, which gets no second chance.
	BouncyBodies = 32
	BouncyPasses = 200

	// ImpactWork bounds passes times contacts, for a cluster that is thick with them.
	ImpactWork = 4000

	// CollapseHits is the number of impacts on one body in a sub-step after which
	// its lossy bounces count as dead: they would crowd toward one instant for ever.
	CollapseHits = 32
	// ParkHits is the number after which the body waits out the sub-step.
	ParkHits = 64
	// WorkBase and WorkPerBody bound the contacts that a sub-step's impacts may look at.
	WorkBase    = 20_000
	WorkPerBody = 40

	// SwampedHolds is the number of held contacts beyond which a body is taken to
	// be inside a crowd. Each impact there would have to look at all of them.
	SwampedHolds = 48

	// Throng is the number of neighbours from which bodies born overlapping get
	// contacts with only about ThrongSample of those that they overlap.
	Throng       = 64
	ThrongSample = 8

	// SleepTime is how many seconds an island stays still before it sleeps.
	SleepTime = 0.5

	// LeadTicks is how many ticks of travel a body's box in the index allows for.
	LeadTicks = 12
)

// Lengths holds the tolerances that are lengths or speeds, in the world's units.
type Lengths struct {
	Pixel   float64 // a hundredth of a metre
	Touch   float64 // shapes this near are in touch
	Slop    float64 // the overlap that resting contact may have
	Margin  float64 // shapes this near get a second contact point, and may be held
	Pad     float64 // added round each swept box; two make a Margin
	Flush   float64 // surfaces this near are one surface
	Graze   float64 // corners that overlap by this little slide past each other
	Reuse   float64 // how far a held pair slides before its manifold is built again
	Swerve  float64 // or how far a turning face may stray from its plane in a tick
	Round   float64 // two circles whose radii add up to this are measured in float32, to a hundredth of Touch
	Still   float64 // a body that stays within this distance may sleep
	Cell    float64 // the finest cell of the broadphase's grids
	Creep   float64 // a speed too low to count as an impact
	Dead    float64 // a rebound too slow to follow, even where nothing presses
	Squeeze float64 // a body is squeezed if one contact alone would give it this speed in a sub-step
	PushOut float64 // the most speed with which overlap is undone
}

// For returns the tolerances for a world with the given units to a metre.
func For(unitsPerMeter float64) Lengths {
	pixel := unitsPerMeter / 100
	return Lengths{
		Pixel: pixel, Touch: float64(0.01 * pixel), Slop: float64(0.25 * pixel), Margin: float64(2 * pixel), Pad: pixel,
		Flush: float64(0.05 * pixel), Graze: float64(1e-6 * pixel), Reuse: pixel, Still: float64(0.05 * pixel), Cell: float64(48 * pixel),
		Swerve: float64(0.0625 * pixel), Round: float64(256 * pixel),
		Creep: pixel, Dead: float64(1e-3 * pixel), Squeeze: float64(40 * pixel), PushOut: float64(60 * pixel),
	}
}
