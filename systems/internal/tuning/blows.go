package tuning

// A hard blow with no bounce that passes through a few bodies, such as a hammer on a plank on a crate. It is solved to
// the end, as the contact solver would spread the rest over the next ticks and throw the hammer back.
const (
	// HardBlow is the least closing speed, in meters a second. The rest of a slower one is too small to see.
	HardBlow = 3
	// ShortChain is the most contacts. The impacts inside a pile have more, and keep their bound on work.
	ShortChain = 4
	// ShortChainPasses is enough to reach InelasticTolerance at any ratio of masses up to MassRatio.
	ShortChainPasses = 80
)
