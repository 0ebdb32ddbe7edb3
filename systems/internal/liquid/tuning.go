package liquid

// The defaults, the limits and the thresholds, each with its reason.

import "github.com/tendon2d/tendon/systems/internal/particle"

// The defaults. Lengths are in metres.
const (
	defaultSize = 0.08
	// defaultDensity is that of components.Water.
	defaultDensity = 2
	// earthGravity is the least for which a liquid is made stiff enough, since blows squeeze it too.
	earthGravity = particle.EarthGravity
)

// The limits. Within them, no number in the solver leaves the range of float32.
const (
	leastSize, mostSize       = 0.001, 10
	leastDensity, mostDensity = 1e-9, 1e9
	mostGravityScale          = 1e6
	// mostSizeRatio bounds how many small particles are the neighbours of a large one.
	mostSizeRatio = 4
	// mostStepRate bounds the cost of a tick. Past it, a liquid is softer than its gravity calls for.
	mostStepRate = 3840
	// mostCompression bounds that in a snapshot, far beyond what a particle's neighbours can give.
	mostCompression = 1e6
	// mostEmptied is how many drained places are remembered apart.
	mostEmptied = 64
)

// These are in particle sizes.
const (
	// solidRadius is how near a particle's centre may come to an obstacle. The pressure holds the first layer a little farther out.
	solidRadius = 0.25
	// queryRadius covers the widest gap in a liquid at rest.
	queryRadius = 0.75
	// pouringRoom is how far a new particle must be from the others.
	pouringRoom = 0.9
	// jitter is the range by which new particles are out of line.
	jitter = 0.02
	// patchWidth weighs the cost of each patch's search against that of the obstacles which its particles share.
	patchWidth = 16
	// patchMargin is the room round a patch's expected paths. It must be more than the reach of a wall, and than half that of a particle.
	patchMargin = 1.75
	// emptiedMargin reaches the bodies that a removed particle touched.
	emptiedMargin = 2
	// unstuckSpeed, for each second, is the speed at which a body keeps the particles round it from settling.
	unstuckSpeed = 4
	// jostledSpeed, for each second, is the most that particles at rest give a body.
	jostledSpeed = 0.3
	// speckRadius is that of a body which fits between particles.
	speckRadius = 0.5
	// leastAllowance is the travel that a patch's moving obstacles are allowed beyond their speed, before its particles are looked at again.
	leastAllowance = 0.125
	// hidingDepth is how far behind a thin wall a particle must be for all of the wall to count as between it and another.
	hidingDepth = 0.25
	// swimBand is the width of the liquid on each side of a swimmer that gives the level, and flowReach how far round it the current is measured.
	swimBand, flowReach = 4, 6
	// A particle is still if it is slower than stillSpeed for each second, and the mean of its patch is slower than stillFlow.
	// Single particles go on finding better places long after the liquid as a whole has stopped.
	stillSpeed, stillFlow = 0.75, 0.125
)

// These are in seconds.
const (
	sleepTime = 0.5
	// driftTime is that over which a particle's velocity is averaged, to tell whether it is still.
	driftTime = 0.1
	// settleTime is how long the particles round a body must have been still for its own motion to count as their jostling.
	settleTime = 1.5
	// sleepInterval is how often pools are looked for, and swapInterval how often a light particle may rise by one place.
	sleepInterval, swapInterval = 0.1, 0.1
	// roundRate is the least number of searches for neighbours in a second.
	roundRate = 60
)

const (
	// parallelDrops is the least number for which workers pay.
	parallelDrops = 1024
	// speckDrag is the share of their approach that a speck and a particle lose in a step.
	speckDrag = 0.5
	// filmCompression is more than that of a particle with only one other on it.
	filmCompression = 0.004
	// swimDrag is the default Drag of components.Water, so that swimming feels the same in both.
	swimDrag = 3
	// mostLift bounds the buoyancy of a swimmer, as a multiple of its weight. With more, a very light one would hop on the surface.
	mostLift = 3
	// wetTolerance is how far a swimmer's submerged share may be from the share of its side that particles touch.
	wetTolerance = 0.28
	// latticeFriction is the share of the pressure's force on a body with which the layers of particles can hold it.
	latticeFriction = 0.2
	// oppositeCosine is that between the normals of two sides of an obstacle which count as its front and its back.
	oppositeCosine = -0.95
	// parallelCosine is that between two normals which differ only by rounding.
	parallelCosine = 1 - 1e-9
	// clearContrast is the difference in density, as a share, from which a body gets all the help in leaving a lattice.
	clearContrast = 0.25
)
