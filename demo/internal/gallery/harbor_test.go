package gallery

import (
	"testing"

	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func TestTugTowsTheLoadedBargeAndAllComesToRest(t *testing.T) {
	h := startWith(t, harborScene(), newHarbor)
	for range 1800 {
		h.Step(h.Autoplay())
	}
	if dry, all := h.countCargo(); dry != all || all < 5 || position(h.barge).X < 400 {
		t.Errorf("the barge is at %v, with %d of %d pieces of cargo", position(h.barge), dry, all)
	}
	if !systems.Asleep(h.World, h.barge.Entity()) {
		t.Error("the barge is awake")
	}
	from := position(h.barge).X
	if hold(h.Stage, scene.Up, 180); position(h.barge).X > from-100 {
		t.Errorf("the current took the barge from %g to %g", from, position(h.barge).X)
	}
}
