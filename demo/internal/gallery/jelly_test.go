package gallery

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func TestTheBallOutlivesThePressAndTheStrapTearsOnlyWhenPulled(t *testing.T) {
	k := startWith(t, jellyScene(), newKitchen)
	hold(k.Stage, scene.Down, 100)
	if systems.ReadMesh(k.World, k.ball.Entity(), 1, &k.mesh); k.mesh.Bounds().Size().Y > 36 {
		t.Errorf("under the press the ball is %g high", k.mesh.Bounds().Size().Y)
	}
	hold(k.Stage, 0, 100)
	if systems.ReadMesh(k.World, k.ball.Entity(), 1, &k.mesh); math.Abs(k.mesh.Bounds().Size().Y-72) > 10 {
		t.Errorf("afterwards it is %g high", k.mesh.Bounds().Size().Y)
	}
	if hero := components.Character.Get(k.hero); !hero.Grounded || position(k.hero).Y > kitchenFloor-70 {
		t.Errorf("the player is not on the mattress, but at %v", position(k.hero))
	}

	if systems.ReadMesh(k.World, k.strap.Entity(), 1, &k.mesh); k.mesh.Pieces != 1 {
		t.Error("the strap has torn by itself")
	}
	for _, y := range []float64{240, 440} { // the mouse takes the weight, and pulls it down
		k.Input.Pointer = xy(540, y)
		hold(k.Stage, scene.Click, 20)
	}
	if systems.ReadMesh(k.World, k.strap.Entity(), 1, &k.mesh); k.mesh.Pieces < 2 {
		t.Error("the strap has not torn")
	}
}
