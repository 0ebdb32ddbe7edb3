package tuning

// Breaking things, and bounces that the game decides.
const (
	// LoadTime is for how many seconds a resting force acts before it is compared with the impulse that
	// breaks a shape. It is one tick at the default rate, and is fixed so that no tick rate makes things stronger.
	LoadTime = 1.0 / 60
	// BreakTie is the share within which two pieces reach their strengths together, and both break. It absorbs the error of iteration.
	BreakTie = 1e-6
	// FastestRebound bounds the speed to which a restitution above 1 throws a body. Between two bumpers it would overflow in a few ticks.
	FastestRebound = 1e6
)
