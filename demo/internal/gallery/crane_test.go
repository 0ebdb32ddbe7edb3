package gallery

import (
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems"
)

func TestTheCraneReelsInAndTheHammockCatchesWhatIsCutLoose(t *testing.T) {
	c := startWith(t, craneScene(), newCrane)
	for range 480 {
		c.Step(c.Autoplay())
	}
	if length := components.Cord.Get(c.cord).Length; length > 240 {
		t.Errorf("the cable is still %g long", length)
	}
	pieces := 0
	for entry := range c.All(components.Cord) {
		var mesh systems.Mesh
		systems.ReadMesh(c.World, entry.Entity(), 1, &mesh)
		pieces += mesh.Pieces
	}
	if pieces <= 3 {
		t.Errorf("the three cords are in %d pieces", pieces)
	}
	for entry := range c.All(components.Mass) {
		if at := position(entry); at.X > 640 && at.Y > yardFloor-25 {
			t.Errorf("a body has fallen through the hammock, to %v", at)
		}
	}
}
