package soft

// The defaults, and the thresholds with their reasons. Lengths and speeds are in pixels.

const (
	defaultFrequency    = 10
	defaultDampingRatio = 0.2
	// defaultCells is a soft body's area in squares of its default spacing. That gives a disc about 20 edges, which looks round.
	defaultCells = 30
	// mostDefaultEdges makes the spacing wider for a shape that is nearly all outline.
	mostDefaultEdges = 120
	// flatness is how closely a round edge is followed, as a share of the shape's size.
	flatness = 2e-4
	// wireRadius is how far a shape with no area is inflated.
	wireRadius = 2

	// stillSpeed is the mean speed of a node, over a tick or over stillTime, that keeps its body awake. One that trembles
	// on the spot, as in a tip under a heavy load, does so only at trembling times that speed.
	stillSpeed = 2
	stillTime  = 1.0 / 60
	trembling  = 4
	// topSpeed bounds a node's speed, and with that the region in which it can meet anything in a tick.
	topSpeed = 100_000
	// followSpeed is the most at which the end of a cord goes after an anchor that the game has moved. It is enough for a mouse.
	followSpeed = 3000
	// wettingReach is the distance over which the pressures of a liquid are averaged, in its particles or in spacings, whichever are larger.
	wettingReach = 2
	// slowTravel is how far a rigid body may go in a tick and still be found through the engine's index.
	slowTravel = 8
	// spareStandIns is how many bodies a search adds that are near only through contacts and joints. They
	// carry the weight of a stack, and the support of what is underneath.
	spareStandIns = 48
	// leastMassRatio is the least mass of a rigid body that lies on the ground, as a share of that of a body which is
	// near. It lies while it is slower than lyingSpeed.
	leastMassRatio = 0.05
	lyingSpeed     = 100
	// mostSqueeze is the most acceleration with which the engine is told that a rigid body is pressed against static shapes.
	mostSqueeze = 30_000
	// steadyAcceleration is the most that the force on a stand-in with joints would give it if those let go.
	steadyAcceleration = 5000
	// joltSpeed is the change of a rigid body's velocity from which its contacts are classified afresh.
	joltSpeed = 10
)
