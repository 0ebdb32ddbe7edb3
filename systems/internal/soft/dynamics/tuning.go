package dynamics

// The thresholds, each with its reason.

// Steps.
const (
	// stepRate is the least number of steps in a second. With fewer, a single pass of the solver no longer holds a stack.
	stepRate = 960
	// stepTravel is how far, in spacings, a body and an obstacle may close in a step. Past that the steps are
	// made shorter, by up to mostRefinement times.
	stepTravel     = 0.25
	mostRefinement = 16
	// searchSteps is how many steps of travel a search for contacts allows for, and searchMargin how many spacings more.
	searchSteps  = 4
	searchMargin = 0.2
	// mostSearches bounds the searches in one step, when the solve keeps changing where things are heading.
	mostSearches = 3
	// A tick is undone if it leaves a rigid body faster than runawayRatio times anything as it began, and runawaySpeed more, in metres per
	// second. No blow does that, but contacts that contradict each other can.
	runawayRatio, runawaySpeed = 4, 100
	// mostSettlingSteps bounds the steps that take the obstacles to where the engine has put them.
	mostSettlingSteps = 256
)

// Contacts. Lengths are shares of the body's Radius.
const (
	// slop is the overlap that a contact leaves alone.
	slop = 0.05
	// recovery is the share of any more that it undoes in a step. More makes a warm-started contact ring.
	recovery = 0.1
	// guardDepth is the overlap from which a contact is solved again, up to guardRounds times, so that nothing crosses an edge.
	guardDepth  = 0.5
	guardRounds = 8
	// stuckWarmth is the share of its force that an overlap keeps from step to step if there may be no room to undo it, as the force would then grow
	// without end. That is so between a crushed body and an immovable shape, and past buriedDepth, which no load reaches but a spawn or a tear may.
	stuckWarmth = 0.8
	buriedDepth = 0.75
	// nearGap is the gap within which a touch that has begun goes on.
	nearGap = 1.5
	// deepOverlap is the overlap, in spacings, from which two soft bodies part as wholes. Their contacts would lock them together.
	deepOverlap = 0.4
)

// Bearings.
const (
	// bearingShare times the DampingRatio, up to mostBearingShare, is the share of the carried weight that the drag may reach. It is also
	// the share of the contact's half-width at which the rolling resistance acts. More would let a body overhang a ledge visibly.
	bearingShare     = 2.5
	mostBearingShare = 0.5
	// A body's own weight counts toward that resistance by its spin over loneSpin, between these two shares.
	loneSpin                      = 0.5
	leastLoneShare, mostLoneShare = 0.15, 0.5
	// bearingDrag times the share and the Frequency is the rate at which the carried mass is damped. By default that is about critical for a stack of any height.
	bearingDrag = 6
	// bearingSpeed is the speed, in metres per second, from which a contact counts as a blow.
	bearingSpeed = 1
	// bearingRounds is enough for a stack of ten to stop swaying.
	bearingRounds = 8
)

// sagSteps is the gap that is left alone at a pin or at the end of a cord, in how far its force would move the two sides in one step.
const sagSteps = 1.5

// warmSpeed, in metres per second, is the most that the last force of a pin or a cord gives a point of a soft body as a step begins.
// The triangles would pass more on to the other nodes before it could be corrected, and the force would grow without end.
const warmSpeed = 5

// pinSpeed is the most speed, in metres per second, at which a pin closes, as after a teleport.
const pinSpeed = 10

// Soft bodies.
const (
	// skin is a soft body's Radius in spacings.
	skin = 0.125
	// discMode is ω·R/c for the lowest mode of a disc of radius R in which shear waves have the speed c.
	discMode = 2.39
	// bulkRatio is a triangle's bulk modulus over its shear modulus. More would lock the mesh, so the area is held for a piece as a whole.
	bulkRatio = 6
	// stiffest bounds a triangle's stiffness times its response to a force in one step. Past 1, a single warm-started
	// pass lags so far that it adds energy to slow motions, so a stiffer material is made softer than it asks.
	stiffest = 0.4
	// mostPressure bounds the pressure that holds that area, in shear moduli. A press that leaves no room must win.
	mostPressure = 100
	// areaLead is the number of steps in which a wrong area is mended, and areaSpeed, in metres per second, the most at which that moves the outline.
	areaLead  = 4
	areaSpeed = 3
	// mostSkin bounds the share of its area that a stretched piece gives up for its longer skin.
	mostSkin = 0.2
	// A body is crushed when a piece's area is wrong by the share crushedArea, or its mean |s|² is crushedShear, as at five times its
	// length. Until it is back within recoveredArea and recoveredShear, it deforms at no more than crushedSpeed times the speed of its shear waves.
	crushedArea, crushedShear     = 0.2, 6
	recoveredArea, recoveredShear = 0.05, 0.05
	crushedSpeed                  = 0.5
	// creepPeriods is the time, in periods of its wobble, in which a body that leans on something creeps to rest.
	creepPeriods = 3
	// calmSpeed is the speed, in metres per second, below which a body that leans on something is calmed.
	calmSpeed = 0.3
	// leastArea is the share of its area below which a triangle is rigid.
	leastArea = 0.2
	// unfoldRate is the rate, in the body's own angular frequencies, at which a piece with an inverted triangle is drawn to its shape.
	// unfoldSpeed is the most speed for that, as a share of that of its shear waves.
	unfoldRate, unfoldSpeed = 1, 0.3
	// mostFlow is the most that a triangle yields in a step, and mostDistortion how thin that may make it. An equilateral one has √3.
	mostFlow       = 0.05
	mostDistortion = 16
	// tearRate is the most nodes that split in a second. The rest of an overloaded region is then relieved, and does not shatter.
	tearRate = 240
	// leastPiece is the fewest triangles that tear off. Crumbs would cost much, and be slow to come to rest.
	leastPiece = 6
	// mostRefusals bounds the triangles that are tried in a tick and cannot be torn.
	mostRefusals = 8
)

// Liquids.
const (
	// A pressure is smoothed over soakTime, in seconds, or over soakTicks times the ratio of the mass of liquid that the body moves to its own.
	soakTime  = 0.2
	soakTicks = 3
	// soakDrag times that ratio is the rate at which the bending of a body that is wet all round is damped.
	soakDrag = 10
	// mostBending bounds the differences of pressure round a body, in shear moduli. More would crumple a very soft one.
	mostBending = 1
)

// Cords.
const (
	// cordStiffness is the tension that would double a cord's length, as an acceleration of its own mass in metres per second².
	// It is finite so that a cord which is taut between two walls has a definite tension.
	cordStiffness = 2e7
	// cordLead is the number of steps in which a stretched link recovers.
	cordLead = 4
	// recoverySpeed is the most speed, in metres per second, at which an overstretched cord shortens.
	recoverySpeed = 1.5
	// A contact's stiffness is contactTautness times that of the tension across a link, and that of contactMass nodes more.
	contactTautness = 100
	contactMass     = 30
	// nearlyTaut is the share of its length from which a link is first guessed to be taut.
	nearlyTaut = 0.95
	// stuckSpeed is the speed, in spacings a second, below which a contact is first guessed to stick.
	stuckSpeed = 4
	// activeRounds bounds the guesses in one step that may add links or contacts.
	activeRounds = 8
	// mostTurn is the angle by which a taut link may turn in a step.
	mostTurn = 0.1
	// tiedMass multiplies the mass of a tied end, so that the system does not move it.
	tiedMass = 1e18
	// bendDamping is the rate at which a kink's motion decays, per second.
	bendDamping = 60
	// mostReeling is how many links can be reeled in a second.
	mostReeling = 120
	// stallStretch is the stretch from which reeling in waits. Otherwise a cord that is stuck would be reeled through what holds it.
	stallStretch = 0.01
	// mostLink bounds the length of a stored link, in spacings. The longest tick pays out less.
	mostLink = 4096
)
