package gallery

// A tug, a barge and its cargo, in water that may have a current.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	quayLeft, quayRight, quayTop = 60, 900, 270
	seaLevel, seaBed             = 300, 490
	seaDensity                   = 2
	tugThrust                    = 600 // as an acceleration of the tug alone
	harborCurrent                = -60
	mostCargo                    = 30
)

var cargo = donburi.NewComponentType[bool]().SetName("Cargo")

type harbor struct {
	*scene.Stage
	sea, tug, barge *donburi.Entry
}

func harborScene() scene.Scene {
	return scene.Scene{
		Name: "harbor", About: "Load the barge and tow it: light things float, and heavy ones sink",
		Keys:   []scene.Key{{Name: "Left, Right", Does: "drive the tug"}, {Name: "Space", Does: "drop cargo"}, {Name: "Up", Does: "switch the current"}},
		Config: systems.Config{Gravity: xy(0, 980)},
		Keep:   []systems.Kept{systems.Keep("cargo", cargo), systems.Keep("burst", burst)},
		Build:  func(s *scene.Stage) { newHarbor(s) },
	}
}

func density(value float64) archetypes.Option { return archetypes.Set(components.Density, value) }

func newHarbor(s *scene.Stage) *harbor {
	h := &harbor{Stage: s}
	basin := scene.Must(physics.Outline(
		xy(-60, -300), xy(0, -300), xy(0, quayTop), xy(quayLeft, quayTop), xy(quayLeft, seaBed), xy(quayRight, seaBed), xy(quayRight, quayTop),
		xy(960, quayTop), xy(960, -300), xy(1020, -300), xy(1020, 600), xy(-60, 600)))
	archetypes.Ground(basin).Spawn(s.World, 0, 0)
	h.sea = archetypes.Trigger(physics.Box(quayRight-quayLeft, seaBed-seaLevel), scene.Hidden(),
		archetypes.Set(components.Water, components.WaterData{Density: seaDensity})).Spawn(s.World, (quayLeft+quayRight)/2, (seaLevel+seaBed)/2)

	// The tug's ballast keeps it upright. Its cabin and funnel are parts that weigh nothing.
	h.tug = archetypes.Rigid(polygon(xy(-55, -16), xy(62, -16), xy(40, 16), xy(-46, 16)), density(1), archetypes.Set(components.CenterOfMass, xy(0, 10)),
		scene.Named("tug"), scene.Colored(paint.Coral)).Spawn(s.World, 440, seaLevel)
	archetypes.Collider(physics.RoundedBox(40, 26, 3), scene.Colored(paint.Cream)).Attach(s.World, h.tug.Entity(), 8, -29)
	archetypes.Collider(physics.Box(10, 36), scene.Colored(paint.Steel)).Attach(s.World, h.tug.Entity(), -24, -34)

	h.barge = archetypes.Rigid(polygon(xy(-100, -18), xy(100, -18), xy(88, 18), xy(-88, 18)), density(0.5),
		scene.Named("barge"), scene.Colored(paint.Steel)).Spawn(s.World, 230, seaLevel-9)
	for _, x := range []float64{-96, 96} {
		archetypes.Collider(physics.Box(8, 18), scene.Colored(paint.Steel)).Attach(s.World, h.barge.Entity(), x, -27)
	}
	archetypes.Rope(h.barge.Entity(), h.tug.Entity(), xy(328, seaLevel-20), xy(388, seaLevel-10), 70).Spawn(s.World, scene.Colored(paint.Mist))

	archetypes.Rigid(physics.Box(90, 10), density(0.9), archetypes.Set(components.Rotation, 1.2), scene.Named("plank"), scene.Colored(paint.Amber)).Spawn(s.World, 640, 150)
	archetypes.Rigid(physics.Circle(14), density(5), scene.Named("stone"), scene.Colored(paint.Mist)).Spawn(s.World, 730, 100)
	// Its low centre of mass rights the buoy.
	buoy := archetypes.Rigid(physics.Circle(18), density(1), archetypes.Set(components.CenterOfMass, xy(0, 9)), archetypes.Set(components.Rotation, 2),
		scene.Named("buoy"), scene.Colored(paint.Gold)).Spawn(s.World, 830, 200)
	archetypes.Collider(polygon(xy(-7, 0), xy(0, -30), xy(7, 0)), scene.Colored(paint.Coral)).Attach(s.World, buoy.Entity(), 0, -16)

	s.Control, s.React, s.DrawBack, s.DrawFront, s.Status = h.control, h.react, drawHills, h.drawSea, h.status
	s.Autoplay = func() scene.Input { // load the barge, then tow it
		return scene.Input{Buttons: when(s.Ticks < 300 && s.Ticks%50 == 0, scene.Space) | when(s.Ticks > 300 && position(h.tug).X < 660, scene.Right)}
	}
	return h
}

func (h *harbor) control() {
	if h.Move() != 0 && position(h.tug).Y > seaLevel-20 {
		systems.ApplyForce(h.tug, xy(tugThrust*h.Move()*systems.BodyOf(h.tug).Mass, 0))
	}
	if water := components.Water.Get(h.sea); h.Pressed(scene.Up) {
		water.Flow.X = harborCurrent - water.Flow.X
	}
	if _, count := h.countCargo(); h.Pressed(scene.Space) && count < mostCargo {
		kind := archetypes.Rigid(physics.Box(28, 28), density(0.8), scene.Named("crate"), scene.Colored(paint.Amber))
		if count%4 == 3 {
			kind = archetypes.Rigid(physics.Box(24, 16), density(3), scene.Named("ingot"), scene.Colored(paint.Violet))
		}
		along := [...]float64{0, -34, 34, 66, -66}[count%5]
		kind.With(archetypes.Set(cargo, true)).Spawn(h.World, position(h.barge).X+along, seaLevel-130)
	}
}

// react shows a splash where something falls in.
func (h *harbor) react() {
	ageBursts(h.Stage)
	for _, event := range systems.Events(h.World) {
		if event.Kind == systems.SensorEntered && event.Speed > 150 {
			spark(h.Stage, event.Point, 36, paint.Sky, 0)
		}
	}
}

func (h *harbor) countCargo() (dry, all int) {
	for entry := range h.All(cargo) {
		if all++; position(entry).Y < position(h.barge).Y-20 {
			dry++
		}
	}
	return dry, all
}

func (h *harbor) status() string {
	dry, all := h.countCargo()
	return fmt.Sprintf("dry cargo %d of %d   current %.0f", dry, all, components.Water.Get(h.sea).Flow.Length())
}

func (h *harbor) drawSea(c *paint.Canvas) {
	c.Gradient(scene.Area(quayLeft, seaLevel, quayRight, seaBed), paint.Sky.Fade(0.45), paint.Sky.Fade(0.15))
	c.Line(xy(quayLeft, seaLevel), xy(quayRight, seaLevel), 2, paint.Sky.Fade(0.7))
	const span = quayRight - quayLeft - 40
	drift := int(-components.Water.Get(h.sea).Flow.X * h.Time)
	for i := range 16 {
		at := xy(float64(quayRight-30-(53*i+drift)%span)+6*heading(h.Time+float64(i)).Y, float64(seaLevel+14+i*37%150))
		c.Line(at, at.Add(xy(18, 0)), 2, paint.Sky.Fade(0.3))
	}
	drawBursts(h.Stage, c)
}
