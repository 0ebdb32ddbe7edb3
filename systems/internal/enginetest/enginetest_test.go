package enginetest

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
)

func TestABallLandsWhenTheClosedFormSaysAndIsLogged(t *testing.T) {
	w := New(t)
	w.Floor()
	w.Spawn(Dynamic(physics.Circle(5)), At(0, -105))
	w.Run(60)
	want := math.Mod(math.Sqrt(2*100/Gravity), Duration)
	if len(w.Log) != 1 || w.Log[0].Kind != event.ContactBegan || math.Abs(w.Log[0].Time-want) > 1e-9 {
		t.Errorf("the events are %+v, want one begin at %g s into its tick", w.Log, want)
	}
}
