package particle

// The thresholds, each with its reason.

const (
	// slowRange is how far, in metres, a body may go in a tick and still be found through the engine's
	// index. Every search is wider by this much, and every faster body costs an entry in a second index.
	slowRange = 0.08
	// wallDepth is how far, in metres, a carrier may go into a static shape: too little to reach a particle behind one.
	// bodyDepth is that for another body. It is more, since that may give way, and then stopping the carrier is wrong.
	wallDepth, bodyDepth = 0.03, 0.16
	// wakingAcceleration, in metres per second², is the change of load that wakes a sleeper. It is a
	// fiftieth of the Earth's gravity, which is above the noise of particles at rest.
	wakingAcceleration = 0.2
	// stirSpeed, in metres per second, is what a sleeper's carrier gains from a blow and not from the noise of particles at rest.
	stirSpeed = 0.2
	// borneShareRate, times the seconds of a tick, is the share of the mass that a body's supports bear which its carrier takes on.
	// A liquid makes up for the carrier's return in about 0.07 s, and shakes unless this is more than the inverse of that.
	borneShareRate = 21
	// rounds is how many obstacles may turn a particle in one step. After that it stops where it last was free.
	rounds = 4
	// castSteps bounds the search for where a path meets an obstacle. A face takes one or two.
	castSteps = 12
	// tolerance is the share of its radius by which a particle may overlap an obstacle.
	tolerance = 1e-3
	// faceCosine is that between a face's normal and the same one after rounding.
	faceCosine = 1 - 1e-12
	// mostRemembered bounds an acceleration in a snapshot. It is beyond any that valid components can make, and its square is finite.
	mostRemembered = 1e60
)

// EarthGravity is in metres per second².
const EarthGravity = 10
