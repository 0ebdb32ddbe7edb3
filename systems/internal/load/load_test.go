package load_test

import (
	"testing"

	"github.com/tendon2d/tendon/physics"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
)

func TestATalliedCrateTakesTheImpulsesFromAboveAndBelow(t *testing.T) {
	w := rig.New(t)
	w.Settings.NoSleep = true
	w.Floor()
	crate := rig.Dynamic(physics.Box(20, 20))
	crate.Tallied = true
	w.Spawn(crate, rig.At(0, -10))
	owner := w.LastSerial
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(0, -30))
	w.Run(120)

	if len(w.Loads.Taken) != 1 || w.Loads.Taken[0].Owner != owner {
		t.Fatalf("the loads are %+v, want only that of owner %d", w.Loads.Taken, owner)
	}
	// The crate above presses with one weight, and the ground with two.
	const weight = rig.Gravity * rig.Duration
	rig.Near(t, "the total, in weights", w.Loads.Taken[0].Total/weight, 3, 0.01)
	rig.Near(t, "the largest, in weights", w.Loads.Taken[0].Largest/weight, 2, 0.01)
}
