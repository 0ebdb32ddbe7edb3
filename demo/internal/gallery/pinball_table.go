package gallery

// The pinball table's walls and machinery.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const (
	pinballRadius  = 10
	tableMiddle    = 192 // of the playfield; the plunger's lane lies to its right
	tableBottom    = 720
	serveX, serveY = 405, 624
)

type pinballTable struct {
	field           physics.Shape // all that the outer wall encloses
	flippers        [2]*donburi.Entry
	hinges          [2]*donburi.Entry
	plunger, slider *donburi.Entry
	drain           *donburi.Entry
	lanes           [3]donburi.Entity
}

func newPinballTable(world donburi.World) (t pinballTable) {
	// The parts share a group, so that they meet the ball and not each other.
	part := archetypes.Set(components.Layers, components.LayersData{Group: 1})
	wall := func(shape physics.Shape, options ...archetypes.Option) {
		archetypes.Ground(shape, part, material(0.1, 0.3)).With(options...).Spawn(world, 0, 0)
	}
	bumper := func(shape physics.Shape, x, y float64, k kickerData) {
		archetypes.Ground(shape, part, material(0.1, 0.5), archetypes.Set(kicker, k), scene.Colored(k.Color)).Spawn(world, x, y)
	}

	rim := []physics.Vec2{xy(420, tableBottom), xy(0, tableBottom)}
	for i := range 49 {
		rim = append(rim, xy(210, 210).AddScaled(heading(math.Pi*(1+float64(i)/48)), 210))
	}
	t.field = polygon(rim...)
	wall(scene.Must(physics.Loop(rim...)), scene.Hidden())
	wall(physics.Segment(xy(387, 220), xy(387, tableBottom)).Inflate(3))
	wall(polygon(rim[10], rim[16], rim[16].Lerp(xy(210, 210), 0.14))) // stops a launch, and sends it back over the lanes
	gate := components.OneWayData{Side: xy(-1, -1)}
	wall(physics.Segment(xy(387, 219), xy(418, 186)).Inflate(1.5), archetypes.Set(components.OneWay, gate), scene.Colored(paint.Mint))

	for i, side := range []float64{-1, 1} {
		at := func(out, y float64) physics.Vec2 { return xy(tableMiddle+side*out, y) }
		wall(polygon(at(192, 560), at(80, 627), at(80, tableBottom), at(192, tableBottom)), material(0.1, 0))
		wall(polygon(at(192, 310), at(160, 385), at(192, 410)))
		wall(polygon(at(150, 486), at(150, 546), at(96, 578)).Inflate(4), scene.Colored(paint.Steel))
		bumper(physics.Segment(at(143, 490), at(98, 567)).Inflate(5), 0, 0, kickerData{10, 260, paint.Mint})
		bumper(physics.Circle(24), at(62, 0).X, 240, kickerData{100, 330, paint.Coral})
		bumper(physics.Circle(11), at(104, 0).X, 345, kickerData{250, 200, paint.Violet})

		pivot := at(80, 640)
		t.flippers[i] = archetypes.Rigid(polygon(xy(0, -4), xy(62, 0), xy(0, 4)).Inflate(6), part, material(0.4, 0.15),
			archetypes.Set(components.Mass, 5), archetypes.Set(components.Rotation, math.Pi/2+side*(math.Pi/2-0.5)),
			scene.Named("flipper"), scene.Colored(paint.Gold)).Spawn(world, pivot.X, pivot.Y)
		t.hinges[i] = archetypes.Hinge(donburi.Null, t.flippers[i].Entity(), pivot).
			WithLimit(min(side, 0), max(side, 0)).WithMotor(0, 2e7).Spawn(world, scene.Colored(paint.Night))
	}
	bumper(physics.Circle(24), tableMiddle, 320, kickerData{100, 330, paint.Sky})
	for i := range 4 {
		wall(physics.Capsule(8, 44).Offset(float64(tableMiddle-66+44*i), 130), scene.Colored(paint.Steel))
	}
	for i := range t.lanes {
		t.lanes[i] = archetypes.Trigger(physics.Circle(4), part, scene.Hidden()).Spawn(world, float64(tableMiddle-44+44*i), 130).Entity()
	}

	blade := physics.Capsule(46, 6)
	mill := archetypes.Rigid(scene.Must(physics.Compound(blade, blade.Rotate(math.Pi/2))), part, material(0.1, 0.4),
		archetypes.Set(components.Mass, 1), scene.Named("mill"), scene.Colored(paint.Amber)).Spawn(world, tableMiddle, 410)
	archetypes.Hinge(donburi.Null, mill.Entity(), position(mill)).WithMotor(2, 4000).Spawn(world, scene.Colored(paint.Night))

	t.plunger = archetypes.Body(physics.Box(26, 12), part, material(0.1, 0), archetypes.Set(components.Mass, 6),
		scene.Named("plunger"), scene.Colored(paint.Coral)).Spawn(world, serveX, serveY+pinballRadius+6)
	t.slider = archetypes.Slider(donburi.Null, t.plunger.Entity(), position(t.plunger), xy(0, 1)).
		WithLimit(0, 50).WithSpring(5.5, 0.05).Spawn(world, scene.Hidden())
	t.drain = archetypes.Trigger(physics.Box(160, 10), part, scene.Hidden()).Spawn(world, tableMiddle, tableBottom-5)
	return t
}
