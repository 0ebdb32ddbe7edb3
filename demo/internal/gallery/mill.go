package gallery

// A stream of liquid that turns a mill wheel, and a pond to swim in.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

const (
	pondLeft, pondRight, pondLevel, pondBed = 40, 860, 390, 480
	mostOil                                 = 600 // particles
	grateLayer                              = 2
)

// tapShut is on the water, and says that no more of it is poured.
var tapShut = donburi.NewComponentType[bool]().SetName("TapShut")

type mill struct {
	*scene.Stage
	water, oil, wheel, swimmer *donburi.Entry
}

func millScene() scene.Scene {
	return scene.Scene{
		Name: "mill", About: "A stream turns a wheel and fills a pond, on which wood and oil float",
		Keys: []scene.Key{
			{Name: "Arrows, Space", Does: "swim and jump"}, {Name: "1", Does: "switch the tap"},
			{Name: "2", Does: "pour oil at the pointer"}, {Name: "3", Does: "splash"}, {Name: "4", Does: "drain"},
		},
		Config: systems.Config{Gravity: xy(0, 980)},
		Keep:   []systems.Kept{systems.Keep("tapShut", tapShut)},
		Build:  func(s *scene.Stage) { newMill(s) },
	}
}

func millLiquid(shape physics.Shape, color paint.Color, data components.LiquidData) archetypes.Archetype {
	return archetypes.Liquid(shape, archetypes.Set(components.Liquid, data), archetypes.Set(components.Layers, components.LayersData{Ignore: grateLayer}),
		archetypes.Set(render.Sprite, render.SpriteData{Color: color, Smooth: true}))
}

func newMill(s *scene.Stage) *mill {
	m := &mill{Stage: s}
	// The right bank is a weir, which keeps the level.
	banks := scene.Must(physics.Outline(
		xy(-60, -300), xy(pondLeft, -300), xy(pondLeft, pondBed), xy(pondRight-120, pondBed), xy(pondRight, pondLevel-14), xy(pondRight+30, pondLevel-14),
		xy(pondRight+30, 600), xy(-60, 600)))
	archetypes.Ground(banks).Spawn(s.World, 0, 0)
	archetypes.Ground(physics.Box(150, 8), archetypes.Set(components.Rotation, 0.2), scene.Colored(paint.Steel)).Spawn(s.World, pondLeft+70, 135)
	// The grate stops the bodies, and the liquids ignore its layer.
	archetypes.Ground(physics.Box(4, 676), archetypes.Set(components.Layers, components.LayersData{In: grateLayer}),
		scene.Colored(paint.Steel.Fade(0.4))).Spawn(s.World, pondRight+28, pondLevel-14-338)

	blade := physics.Box(180, 6)
	m.wheel = archetypes.Rigid(scene.Must(physics.Compound(physics.Circle(44), blade, blade.Rotate(math.Pi/4), blade.Rotate(math.Pi/2), blade.Rotate(3*math.Pi/4))),
		archetypes.Set(components.Damping, components.DampingData{Angular: 2}), scene.Named("wheel"), scene.Colored(paint.Amber)).Spawn(s.World, 200, 270)
	archetypes.Hinge(donburi.Null, m.wheel.Entity(), position(m.wheel)).Spawn(s.World)

	pond := polygon(xy(pondLeft, pondLevel), xy(pondRight-16, pondLevel), xy(pondRight-120, pondBed), xy(pondLeft, pondBed))
	m.water = millLiquid(pond, paint.Sky.Fade(0.6), components.LiquidData{}).With(archetypes.Set(tapShut, false)).Spawn(s.World, 0, 0)
	m.oil = millLiquid(physics.Circle(36), paint.Gold.Fade(0.8), components.LiquidData{Density: 1.4, Viscosity: 500}).Spawn(s.World, 380, 200)

	archetypes.Rigid(physics.Box(90, 16), density(0.9), scene.Named("plank"), scene.Colored(paint.Amber)).Spawn(s.World, 470, 300)
	archetypes.Rigid(physics.Circle(18), density(0.5), scene.Named("ball"), scene.Colored(paint.Mint)).Spawn(s.World, 580, 220)
	archetypes.Rigid(physics.Box(30, 24), density(6), scene.Named("stone"), scene.Colored(paint.Mist)).Spawn(s.World, 660, 120)
	m.swimmer = archetypes.Player(physics.RoundedBox(18, 30, 6), scene.Named("swimmer"), scene.Colored(paint.Coral)).Spawn(s.World, pondRight+10, pondLevel-30)

	s.Control, s.DrawBack, s.Status = m.control, drawHills, m.status
	s.Autoplay = func() scene.Input { // swim out, and dive
		return scene.Input{Buttons: when(s.Ticks > 90 && s.Ticks < 260, scene.Left) | when(s.Ticks > 220 && s.Ticks < 260, scene.Down)}
	}
	return m
}

func (m *mill) control() {
	controls := components.Character.Get(m.swimmer)
	controls.Move, controls.Climb, controls.Jump = m.Move(), axis(m.Stage, scene.Down, scene.Up), m.Held(scene.Space)

	shut, pointer := tapShut.Get(m.water), physics.Pose{Position: m.Input.Pointer}
	if m.Pressed(scene.One) {
		*shut = !*shut
	}
	if !*shut {
		systems.Pour(m.World, m.water.Entity(), physics.Box(8, 24), physics.At(pondLeft+10, 103), xy(190, 20))
	}
	if m.Held(scene.Two) && m.count(m.oil) < mostOil {
		systems.Pour(m.World, m.oil.Entity(), physics.Box(16, 8), pointer, xy(0, 200))
	}
	if m.Pressed(scene.Three) {
		systems.PushDrops(m.World, donburi.Null, physics.Circle(50), pointer, xy(0, -700))
	}
	if m.Held(scene.Four) {
		systems.Drain(m.World, donburi.Null, physics.Circle(24), pointer)
	}
	systems.Drain(m.World, donburi.Null, physics.Box(1e5, 1e4), physics.At(0, 600+1e4/2)) // what has left the screen
}

func (m *mill) count(liquid *donburi.Entry) int {
	return systems.CountDrops(m.World, liquid.Entity(), physics.Shape{}, physics.Pose{})
}

func (m *mill) status() string {
	return fmt.Sprintf("water %d   oil %d   wheel %.0f rpm", m.count(m.water), m.count(m.oil), components.AngularVelocity.GetValue(m.wheel)*30/math.Pi)
}
