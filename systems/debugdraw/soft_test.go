package debugdraw

// Soft bodies, cords and pins.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestSoftBodiesCordsAndPinsAreDrawnWhereTheyAre(t *testing.T) {
	game := newGame()
	archetypes.Ground(physics.Box(600, 20)).Spawn(game.World, 300, 310)
	slab := archetypes.Soft(physics.Box(100, 40)).Spawn(game.World, 100, 280)
	pin := archetypes.Pin(slab.Entity(), donburi.Null, xy(70, 280)).Spawn(game.World)
	archetypes.Cord(donburi.Null, donburi.Null, xy(400, 50), xy(400, 200)).WithThickness(6).WithLooseEnd().Spawn(game.World)
	for range 5 {
		game.Update()
	}
	m := drawn(&Renderer{}, game)
	expect(t, m, "the soft body", xy(147, 265), dynamicInk.faint(), true)
	expect(t, m, "beside it", xy(153, 265), dynamicInk.faint(), false)
	contacts := systems.Contacts(game.World, nil)
	if len(contacts) != 1 || contacts[0].A != slab.Entity() {
		t.Fatalf("the contacts are %+v", contacts)
	}
	expect(t, m, "its contact", xy(contacts[0].Points[0].Position.X, 300), touchingInk, true)
	expect(t, m, "the pin", xy(70, 280), jointInk, true)
	expect(t, m, "the cord", xy(402.5, 150), dynamicInk, true)
	expect(t, m, "beside it", xy(403.5, 150), dynamicInk, false)
	expect(t, m, "its tied end", xy(404.5, 50), jointInk, true)
	expect(t, m, "its loose end", xy(404.5, 200), jointInk, false)
	expect(t, drawn(&Renderer{Show: Bounds}, game), "its bounds", xy(397.5, 150), boundsInk, true)

	components.Pin.Get(pin).Broken = true
	for range 200 {
		game.Update()
	}
	m = drawn(&Renderer{}, game)
	expect(t, m, "the broken pin", xy(70, 280), brokenInk, true)
	expect(t, m, "the sleeping body", xy(140, 270), asleepInk.faint(), true)
}
