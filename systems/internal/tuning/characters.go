package tuning

// The platformer controller.
const (
	// CeilingCosine makes a ceiling of whatever overhangs by more than 30°.
	CeilingCosine = 0.5
	// UprightSine is the sine of the lean within which a wall is plumb.
	UprightSine = 0.02
	// GlancingSine is the sine of the lean within which a head slips under a ceiling that it just fits.
	GlancingSine = 0.15
	// Moment is less time than any tick, and more than a timer's rounding.
	Moment = 1e-9
	// NominalGravity, in pixels, gives a weightless character a weight to push with.
	NominalGravity = 1800

	// Two surfaces can crush a character if the cosine between their normals is below
	// FacingCosine. Below SquarelyCosine it cannot slip out, so any overlap counts.
	FacingCosine   = -0.3
	SquarelyCosine = -0.95
	// CrushDepth is how many dynamic bodies in a row may pass a squeeze on.
	CrushDepth = 4
	// BackingCosine is how squarely a body must lean on another to pass a squeeze on.
	BackingCosine = 0.5
)
