package gallery

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/demo/internal/scene"
)

func TestBridgeCarriesItselfAndTheBuggy(t *testing.T) {
	b := startWith(t, bridgeScene(), newBridge)
	hold(b.Stage, 0, 300)
	for i, plank := range b.planks {
		if sag := position(plank).Y - deckLevel - 5; math.Abs(sag) > 5 {
			t.Errorf("plank %d sags %.1f under no load", i, sag)
		}
	}
	most := 0.0
	for range 420 {
		hold(b.Stage, scene.Right, 1)
		worst, _ := b.survey()
		most = max(most, worst)
	}
	t.Logf("the buggy strains it to %.0f%%", 100*most)
	if _, broken := b.survey(); broken > 0 || position(b.chassis).X < bridgeRight+50 || position(b.chassis).Y > deckLevel {
		t.Errorf("%d joints broke, and the buggy got to %v", broken, position(b.chassis))
	}
}

func TestBridgeHoldsAndThenBreaksUnderLoad(t *testing.T) {
	b, weights := startWith(t, bridgeScene(), newBridge), 0
	hold(b.Stage, 0, 60)
	for broken := 0; broken == 0; weights++ {
		if weights == 15 {
			t.Fatalf("it still stands under %d weights", weights)
		}
		hold(b.Stage, scene.Space, 120)
		hold(b.Stage, 0, 1)
		_, broken = b.survey()
	}
	t.Logf("it broke under %d weights", weights)
	if weights < 4 {
		t.Errorf("it broke under only %d weights", weights)
	}
	for range 4 {
		hold(b.Stage, scene.Space, 90)
		hold(b.Stage, 0, 1)
	}
	if !slices.ContainsFunc(b.planks[:], func(plank *donburi.Entry) bool { return position(plank).Y > riverLevel }) {
		t.Error("no plank reached the river")
	}
}
