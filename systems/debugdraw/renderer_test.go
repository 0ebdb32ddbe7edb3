package debugdraw

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func xy(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newGame() *ecs.ECS {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, systems.Config{Gravity: xy(0, 980), OnError: func(error) {}})
	return game
}

// drawn returns what r draws of game on a screen of 640×480.
func drawn(r *Renderer, game *ecs.ECS) *mesh {
	r.fraction = r.clockFraction()
	r.build(game.World, physics.Bounds{Max: xy(640, 480)})
	return &r.mesh
}

// covers reports whether a triangle of the given ink holds pixel.
func (m *mesh) covers(pixel physics.Vec2, i ink) bool {
	at := func(v ebiten.Vertex) physics.Vec2 { return xy(float64(v.DstX), float64(v.DstY)).Sub(pixel) }
	want := painted(i)
	for n := 0; n < len(m.indices); n += 3 {
		first := m.vertices[m.indices[n]]
		a, b, c := at(first), at(m.vertices[m.indices[n+1]]), at(m.vertices[m.indices[n+2]])
		first.DstX, first.DstY = 0, 0
		low, high := min(a.Cross(b), b.Cross(c), c.Cross(a)), max(a.Cross(b), b.Cross(c), c.Cross(a))
		if first == want && (low >= 0) != (high <= 0) {
			return true
		}
	}
	return false
}

func expect(t *testing.T, m *mesh, what string, pixel physics.Vec2, i ink, want bool) {
	t.Helper()
	if got := m.covers(pixel, i); got != want {
		t.Errorf("%s at %v: drawn is %v, want %v", what, pixel, got, want)
	}
}

func TestEveryKindOfShapeIsFilledWhereItIs(t *testing.T) {
	shapes := map[string]physics.Shape{
		"circle":   physics.Circle(40).Offset(10, 5),
		"box":      physics.Box(90, 30),
		"capsule":  physics.Capsule(30, 100),
		"rounded":  physics.RoundedBox(90, 60, 20),
		"triangle": must(physics.Polygon(xy(0, 0), xy(-60, 10), xy(20, 50))),
		"concave":  must(physics.Outline(xy(-50, -50), xy(0, 0), xy(50, -50), xy(50, 40), xy(-50, 40))),
		"compound": must(physics.Compound(physics.Circle(20).Offset(-40, 0), physics.Box(30, 30).Offset(30, 10))),
		"vast":     physics.Box(1e8, 40),
	}
	for name, shape := range shapes {
		for _, zoom := range []float64{0.5, 3, 9} {
			game, pose := newGame(), physics.At(5e6, -3e6).Turned(0.7)
			archetypes.Ground(shape, archetypes.Set(components.Rotation, 0.7)).Spawn(game.World, pose.Position.X, pose.Position.Y)
			camera := Camera{Position: pose.Position.AddScaled(xy(320, 240), -1/zoom), Zoom: zoom}
			m, random, inside := drawn(&Renderer{Camera: camera}, game), rand.New(rand.NewPCG(1, 2)), 0
			probe := physics.Circle(0.5 / zoom)
			for range 1000 {
				pixel := xy(random.Float64()-0.5, random.Float64()-0.5).Scale(min(480, 160*zoom)).Add(xy(320, 240))
				depth := physics.Nearest(shape, pose, probe, physics.Pose{Position: camera.ToWorld(pixel)}, math.Inf(1)).Depth * zoom
				if depth > 1 {
					inside++
				}
				if depth > 1 || depth < 0 { // more than half a pixel from the edge
					expect(t, m, name, pixel, staticInk.faint(), depth > 1)
				}
			}
			if inside == 0 {
				t.Errorf("%s at zoom %g: no sample fell inside", name, zoom)
			}
		}
	}
}

func TestBordersLieJustInsideAndChainsAreLines(t *testing.T) {
	game := newGame()
	archetypes.Ground(physics.Box(40, 40)).Spawn(game.World, 100, 100)
	archetypes.Ground(must(physics.Chain(xy(-1e7, 0), xy(300, 0), xy(400, 100)))).Spawn(game.World, 0, 300)
	m := drawn(&Renderer{}, game)
	expect(t, m, "border", xy(80.5, 100), staticInk, true)
	expect(t, m, "border", xy(81.5, 100), staticInk, false)
	expect(t, m, "border", xy(79.5, 100), staticInk, false)
	expect(t, m, "chain", xy(5, 300), staticInk, true)
	expect(t, m, "chain", xy(350, 350), staticInk, true)
	expect(t, m, "chain", xy(350, 340), staticInk, false)
}

func TestColorsTellKindsOfBodyApart(t *testing.T) {
	box := physics.Box(20, 20)
	for name, c := range map[string]struct {
		body archetypes.Archetype
		want ink
	}{
		"static":    {archetypes.Ground(box), staticInk.faint()},
		"frozen":    {archetypes.Rigid(box, archetypes.Tag(components.Static)), staticInk.faint()},
		"kinematic": {archetypes.Platform(box), kinematicInk.faint()},
		"dynamic":   {archetypes.Body(box), dynamicInk.faint()},
		"sensor":    {archetypes.Trigger(box), sensorInk.faint()},
		"particle":  {archetypes.Particle(), particleInk},
		"small":     {archetypes.Rigid(physics.Box(5, 5)), dynamicInk},
		"speck":     {archetypes.Rigid(physics.Circle(0.1)), dynamicInk},
	} {
		game := newGame()
		c.body.Spawn(game.World, 50, 50)
		expect(t, drawn(&Renderer{}, game), name, xy(50, 50), c.want, true)
	}
}

func TestOneWaySideTurnsWithItsBody(t *testing.T) {
	game := newGame()
	slab := archetypes.Ground(physics.Box(60, 10), archetypes.Tag(components.OneWay))
	slab.Spawn(game.World, 100, 100)
	slab.With(archetypes.Set(components.Rotation, math.Pi/2)).Spawn(game.World, 300, 100)
	m := drawn(&Renderer{}, game)
	expect(t, m, "top", xy(100, 94), oneWayInk, true)
	expect(t, m, "bottom", xy(100, 106), oneWayInk, false)
	expect(t, m, "end", xy(131, 100), oneWayInk, false)
	expect(t, m, "turned top", xy(306, 100), oneWayInk, true)
	expect(t, m, "turned bottom", xy(294, 100), oneWayInk, false)
}

func TestEachSegmentOfAOneSidedChainShowsItsSolidSide(t *testing.T) {
	game := newGame()
	archetypes.Ground(must(physics.Chain(xy(0, 0), xy(60, 0), xy(60, 60))), archetypes.Tag(components.OneSided)).Spawn(game.World, 100, 100)
	m := drawn(&Renderer{}, game)
	expect(t, m, "above", xy(130, 98.5), oneWayInk, true)
	expect(t, m, "below", xy(130, 101.5), oneWayInk, false)
	expect(t, m, "right", xy(161.5, 130), oneWayInk, true)
	expect(t, m, "left", xy(158.5, 130), oneWayInk, false)
}

func TestTilesShowTheirFormsAndKinds(t *testing.T) {
	game := newGame()
	legend := map[rune]components.Tile{
		's': {Form: components.TileSolid, Sensor: true},
		'o': {Shape: physics.Box(200, 4)},
	}
	archetypes.Tiles(must(components.ParseTileGrid(20, 20, legend, "#/ -s"))).Spawn(game.World, 100, 100)
	archetypes.Tiles(must(components.ParseTileGrid(20, 20, legend, "o"))).Spawn(game.World, -80, 300)
	m := drawn(&Renderer{}, game)
	expect(t, m, "solid", xy(110, 110), staticInk.faint(), true)
	expect(t, m, "under the slope", xy(135, 115), staticInk.faint(), true)
	expect(t, m, "over the slope", xy(125, 105), staticInk.faint(), false)
	expect(t, m, "gap", xy(150, 110), staticInk.faint(), false)
	expect(t, m, "one-way", xy(170, 99), oneWayInk, true)
	expect(t, m, "sensor", xy(190, 110), sensorInk.faint(), true)
	expect(t, m, "overhang from off screen", xy(20, 310), staticInk.faint(), true)
}

func TestWorkIsBoundedByTheView(t *testing.T) {
	game, grid := newGame(), must(components.NewTileGrid(600, 600, 16, 16))
	for i := range 600 * 600 {
		if err := grid.Set(components.Cell{Column: i % 600, Row: i / 600}, components.Tile{Form: components.TileSolid}); err != nil {
			t.Fatal(err)
		}
	}
	archetypes.Tiles(grid).Spawn(game.World, -1000, -1000)
	if got, most := len(drawn(&Renderer{}, game).vertices), 12*44*34; got == 0 || got > most {
		t.Errorf("a screen of tiles took %d vertices, want 1 to %d", got, most)
	}
	far := drawn(&Renderer{Camera: Camera{Zoom: 0.05}}, game)
	expect(t, far, "distant tiles", xy(200, 200), staticInk, true)
	expect(t, far, "past the map", xy(431, 200), staticInk, false)
	if got, most := len(far.vertices), 4*170*130; got > most {
		t.Errorf("distant tiles took %d vertices, want at most %d", got, most)
	}

	game = newGame()
	points := make([]physics.Vec2, 10000)
	for i := range points {
		points[i] = xy(float64(20*i), float64(i%2))
	}
	archetypes.Ground(must(physics.Chain(points...))).Spawn(game.World, -5000, 100)
	archetypes.Rigid(physics.Circle(50)).Spawn(game.World, 800, 100)
	if got := len(drawn(&Renderer{}, game).vertices); got < 4*32 || got > 4*36 {
		t.Errorf("some 34 visible segments took %d vertices", got)
	}
}

func TestShowSelectsDetails(t *testing.T) {
	game := newGame()
	archetypes.Rigid(physics.Circle(10).Offset(0, 30), archetypes.Set(components.Velocity, xy(500, 0))).Spawn(game.World, 100, 100)
	for _, show := range []Detail{0, Shapes, Bounds, Velocities, All} {
		m := drawn(&Renderer{Show: show}, game)
		expect(t, m, "shape", xy(100, 135), dynamicInk.faint(), show == 0 || show&Shapes != 0)
		expect(t, m, "bounds", xy(90.5, 121), boundsInk, show&Bounds != 0)
		expect(t, m, "velocity", xy(149, 130), velocityInk, show&Velocities != 0)
		expect(t, m, "past the velocity", xy(151, 130), velocityInk, false)
	}
}

func TestRestingCrateShowsContactsAndThenSleep(t *testing.T) {
	game := newGame()
	archetypes.Ground(physics.Box(600, 20)).Spawn(game.World, 320, 410)
	archetypes.Rigid(physics.Box(40, 40)).Spawn(game.World, 100, 380)
	for range 5 {
		game.Update()
	}
	m := drawn(&Renderer{}, game)
	expect(t, m, "awake", xy(100, 380), dynamicInk.faint(), true)
	for _, x := range []float64{80, 120} {
		expect(t, m, "contact", xy(x, 400), touchingInk, true)
		if m.covers(xy(x, 392), normalInk) == m.covers(xy(x, 408), normalInk) {
			t.Errorf("want one upright normal at x = %g", x)
		}
	}
	for range 300 {
		game.Update()
	}
	expect(t, drawn(&Renderer{}, game), "asleep", xy(100, 380), asleepInk.faint(), true)
	expect(t, drawn(&Renderer{Show: Shapes}, game), "sleep not shown", xy(100, 380), dynamicInk.faint(), true)
}

func TestClockDrawsBetweenTicks(t *testing.T) {
	game, clock := newGame(), &systems.Clock{}
	archetypes.Platform(physics.Box(10, 10), archetypes.Set(components.Velocity, xy(6000, 0))).Spawn(game.World, 100, 100)
	clock.Advance(game, 1.5/60)
	expect(t, drawn(&Renderer{}, game), "at the tick", xy(200, 100), kinematicInk.faint(), true)
	expect(t, drawn(&Renderer{Clock: clock}, game), "between ticks", xy(150, 100), kinematicInk.faint(), true)
}

func TestJointsFollowTheirBodies(t *testing.T) {
	game := newGame()
	body := archetypes.Rigid(physics.Circle(5), archetypes.Set(components.Rotation, math.Pi/2)).Spawn(game.World, 300, 100)
	entry := archetypes.Rod(donburi.Null, body.Entity(), xy(100, 120), xy(300, 120)).Spawn(game.World)
	expect(t, drawn(&Renderer{}, game), "new rod", xy(200, 120), jointInk, true)

	joint := components.Joint.Get(entry)
	joint.InWorld, joint.AnchorB = false, xy(20, 0)
	expect(t, drawn(&Renderer{}, game), "rod", xy(290, 120), jointInk, true)

	joint.Kind, joint.PulleyA, joint.PulleyB = components.PulleyJoint, xy(100, 20), xy(300, 20)
	expect(t, drawn(&Renderer{}, game), "pulley", xy(200, 20), jointInk, true)

	joint.Kind, joint.Axis, joint.Limit = components.SliderJoint, xy(0, 3), components.Limit{Enabled: true, Min: -10, Max: 50}
	expect(t, drawn(&Renderer{}, game), "slider's stop", xy(103, 170), jointInk, true)

	joint.Broken = true
	expect(t, drawn(&Renderer{}, game), "broken", xy(300, 120), brokenInk, true)
	expect(t, drawn(&Renderer{}, game), "broken", xy(200, 120), jointInk, false)

	game.World.Remove(body.Entity())
	if got := len(drawn(&Renderer{}, game).vertices); got != 0 {
		t.Errorf("a joint without its body drew %d vertices", got)
	}
}

func TestBadValuesNeverReachTheScreen(t *testing.T) {
	game, crate := newGame(), archetypes.Rigid(physics.Box(10, 10))
	world := game.World
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1e300} {
		lost := crate.Spawn(world, bad, 50)
		crate.With(archetypes.Set(components.Rotation, bad)).Spawn(world, 50, 50)
		crate.With(archetypes.Set(components.Velocity, xy(bad, 0))).Spawn(world, 50, 50)
		crate.With(archetypes.Set(components.OneWay, components.OneWayData{Side: xy(bad, 0)})).Spawn(world, 50, 50)
		archetypes.Rigid(physics.Circle(bad)).Spawn(world, 50, 50)
		archetypes.Tiles(must(components.ParseTileGrid(8, 8, nil, "#"))).Spawn(world, 0, bad)
		for kind := range components.MotorJoint + 2 {
			archetypes.Joint{Kind: kind, B: lost.Entity(), Axis: xy(1, 0)}.WithLimit(bad, bad).WithSpring(1, 1).Spawn(world)
		}
	}
	archetypes.Tiles(nil).Spawn(world, 0, 0)
	archetypes.Tiles(&components.TileGrid{}).Spawn(world, 0, 0)
	components.Position.Set(crate.Spawn(world, 50, 50), nil)
	components.Rotation.Set(crate.Spawn(world, 50, 50), nil)
	components.Velocity.Set(crate.Spawn(world, 50, 50), nil)
	components.Shape.Set(crate.Spawn(world, 50, 50), nil)
	components.Joint.Set(archetypes.Joint{}.Spawn(world), nil)
	strangers := donburi.NewWorld().CreateMany(5000, components.Position)
	archetypes.Hinge(donburi.Null, strangers[4999], xy(0, 0)).Spawn(world)

	cameras := []Camera{{}, {Zoom: math.NaN()}, {Zoom: math.Inf(1)}, {Zoom: 1e-320}, {Position: xy(math.NaN(), 0)}}
	for range 2 {
		for _, camera := range cameras {
			for _, vertex := range drawn(&Renderer{Show: All, Camera: camera}, game).vertices {
				if !(vertex.DstX > -50 && vertex.DstX < 700 && vertex.DstY > -50 && vertex.DstY < 540) {
					t.Fatalf("camera %+v: a vertex at (%g, %g)", camera, vertex.DstX, vertex.DstY)
				}
			}
		}
		game.Update()
	}
}

func TestStatsNameTheirFigures(t *testing.T) {
	text := statsText(systems.TickStats{Tick: 7, Bodies: 12, Awake: 3, Contacts: 5, Energy: 250, Momentum: xy(1, -2)})
	for _, want := range []string{"tick 7", "bodies 12", "awake 3", "contacts 5", "energy 250", "momentum (1, -2)"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
}

func crowd(count int) *ecs.ECS {
	game := newGame()
	kinds := []archetypes.Archetype{archetypes.Rigid(physics.Box(4, 4)), archetypes.Rigid(physics.Circle(2))}
	for i := range count {
		kinds[i%2].Spawn(game.World, float64(5*(i%125)), float64(5*(i/125)))
	}
	return game
}

func TestAllocationsDoNotGrowWithTheWorld(t *testing.T) {
	allocations := func(count int) float64 {
		game, r := crowd(count), &Renderer{Show: All}
		game.Update()
		return testing.AllocsPerRun(3, func() { drawn(r, game) })
	}
	if few, many := allocations(10), allocations(2000); many > few {
		t.Errorf("a frame allocates %g times for 10 shapes and %g for 2000", few, many)
	}
}

func BenchmarkTenThousandShapes(b *testing.B) {
	game := crowd(10000)
	game.Update()
	for name, show := range map[string]Detail{"shapes": Shapes | Sleep, "contacts": Contacts | Normals} {
		b.Run(name, func(b *testing.B) {
			r := &Renderer{Show: show}
			drawn(r, game) // grows the buffers
			for b.Loop() {
				drawn(r, game)
			}
		})
	}
}
