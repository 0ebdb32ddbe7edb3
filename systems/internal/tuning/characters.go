package tuning

// The platformer controller.
const (
	// CeilingCosine makes a ceiling of whatever overhangs by more than 30°.
	CeilingCosine = 0.5
	// UprightSine is the sine of the lean within which a wall is plumb.
	UprightSine = 0.02
	// GlancingSine is the sine of the lean within which a head slips under a ceiling that it just fits.
	GlancingSine = 0.15
	// TimerEpsilon is less time than any tick, and more than a timer's rounding.
	TimerEpsilon = 1e-9
	// NominalGravity, in pixels, gives a weightless character a weight to push with.
	NominalGravity = 1800
	// CornerSine is how far a normal must point down for its corner to be one overhead. It is small
	// because a round head that barely clips a corner has a nearly level normal.
	CornerSine = UprightSine / 10
	// ApproachSine is the sine of the angle below which a cast runs along a surface and does not hit it.
	ApproachSine = 1e-4
	// FaceCosine is the cosine within which a normal is that of a face, but for rounding.
	FaceCosine = 1 - 1e-9
	// SteepestCosine bounds the slope that a snap allows for, whose fall would have no bound near the vertical.
	SteepestCosine = 0.1

	// In choosing ground, heading into a slope counts HeadingWeight times as much as flatness,
	// so that a character at the foot of a ramp takes the ramp. SameGroundBonus only breaks ties.
	HeadingWeight   = 4
	SameGroundBonus = 1e-6

	// UsualFriction is that of ground on which a character that feels friction has just its RunUpTime.
	UsualFriction = 0.6
	// MostSteps bounds the steps that it climbs in one tick, and StepTries the heights, each half the last, at which it tries one.
	MostSteps = 64
	StepTries = 4
	// A character's shape is not turned by less than LeastTurn radians, so that it can sleep. It turns in at
	// most TurnSteps, and after each is pushed out of what it overlaps at most ClearingRounds times.
	LeastTurn      = 1e-4
	TurnSteps      = 64
	ClearingRounds = 8
	// It swims once SwimmingShare of it is under water, and until less than StillSwimmingShare is, so that
	// the state does not flicker as it bobs. Swimming up raises it until TreadingShare is left under.
	SwimmingShare      = 0.3
	StillSwimmingShare = 0.1
	TreadingShare      = 0.75

	// Two surfaces can crush a character if the cosine between their normals is below
	// FacingCosine. Below SquarelyCosine it cannot slip out, so any overlap counts.
	FacingCosine   = -0.3
	SquarelyCosine = -0.95
	// Between other surfaces it is crushed at an overlap of CrushedSlops times Lengths.Slop, which resting
	// contact does not reach. It stays so down to StillCrushedSlops, so that the state does not flicker.
	CrushedSlops      = 4
	StillCrushedSlops = 2
	// CrushDepth is how many dynamic bodies in a row may pass a squeeze on.
	CrushDepth = 4
	// LeaningCosine is how squarely a body must lean on another to pass a squeeze on.
	LeaningCosine = 0.5
)
