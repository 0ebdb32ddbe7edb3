package tuning

// The thresholds that scale with the unit of length.

// Lengths holds the thresholds that are lengths or speeds, in the world's units.
type Lengths struct {
	Meter   float64
	Pixel   float64 // a hundredth of a metre
	Touch   float64 // shapes this near are in touch
	Slop    float64 // the overlap that resting contact may have
	Margin  float64 // shapes this near get a second contact point, and may go to the solver
	Pad     float64 // added round each swept box; two make a Margin
	Flush   float64 // surfaces this near are one surface
	Graze   float64 // corners that overlap by this little slide past each other
	Reuse   float64 // how far a resting pair slides before its manifold is built again
	Swerve  float64 // or how far a turning face may stray from its plane in a tick
	Round   float64 // two circles whose radii add up to this are measured in float32, to a hundredth of Touch
	Still   float64 // a body that stays within this distance may sleep
	Crawl   float64 // and so may one that stays below this speed for longer
	Cell    float64 // the finest cell of the broadphase's grids
	Creep   float64 // a speed too low to count as an impact
	Fast    float64 // from this speed on, float32 would round a frictionless slide off its parabola
	Dead    float64 // a rebound too slow to follow, even where nothing presses
	PushOut float64 // the most speed with which an overlap that bodies were born in is undone
	// Hardening is the depth at which a soft contact is twice as stiff, so that a crushed body does not vanish into its neighbour.
	Hardening float64
	// Recovery is the most that a soft contact asks for, before hardening. Deeper than where it reaches that, its force
	// grows no further, so too low a speed lets a loaded crowd creep into itself.
	Recovery float64
}

// For returns the thresholds for a world with the given units to a metre.
func For(unitsPerMeter float64) Lengths {
	pixel := unitsPerMeter / 100
	pixels := func(count float64) float64 { return float64(count * pixel) }
	return Lengths{
		Meter: unitsPerMeter, Pixel: pixel, Touch: pixels(0.01), Slop: pixels(0.25), Margin: pixels(2), Pad: pixel,
		Flush: pixels(0.05), Graze: pixels(1e-6), Reuse: pixel, Swerve: pixels(0.0625), Round: pixels(256),
		Still: pixels(0.05), Cell: pixels(48), Creep: pixel, Dead: pixels(1e-3), PushOut: pixels(60), Fast: pixels(50),
		Crawl: pixels(0.6), Hardening: pixels(20), Recovery: pixels(300),
	}
}
