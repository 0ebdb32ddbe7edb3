package components

// What a body does with the impulses that it takes.

import "github.com/yohamta/donburi"

var (
	// Breakable makes a shape give way to a hard blow or a heavy load, with a systems.Broke
	// event. It also covers the entity's parts, unless they have one of their own. On a tile
	// map it applies to each tile, and a tile that breaks is emptied.
	Breakable = donburi.NewComponentType[BreakableData]().SetName("Breakable")
	// ImpulseTaken is an output: Tendon writes in it what the entity and its parts took in the last tick.
	ImpulseTaken = donburi.NewComponentType[ImpulseTakenData]().SetName("ImpulseTaken")
)

// BreakableData says how strong something is, and whether it has broken.
type BreakableData struct {
	// Impulse is the most that it can take, in mass × speed. If stopping a blow needs more, it
	// takes just this much and lets the other body through. A resting load breaks it if its force
	// gives more than this in 1/60 s. With 0 anything breaks it, and with +Inf nothing does.
	Impulse float64
	// Broken is set when it breaks. It and its parts then collide with nothing, and no
	// query finds them. Remove the entity, or clear Broken to mend it.
	Broken bool
}

// ImpulseTakenData holds impulses along contact normals, in mass × speed. They include blows that
// arrive through other bodies, and resting loads, even while the bodies are asleep.
type ImpulseTakenData struct {
	// Total is the sum of them all. A crate that is squeezed from two sides counts both.
	Total float64
	// Largest is the most that one impact gave, or that one resting shape gave in the tick.
	Largest float64
}
