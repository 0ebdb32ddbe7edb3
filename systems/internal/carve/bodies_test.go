package carve_test

// The pieces of bodies and parts: their components, mass, motion and joints.

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestSlicingAndShatteringKeepMassAndMomentum(t *testing.T) {
	cup, _ := physics.Outline(physics.V(0, 0), physics.V(9, 0), physics.V(9, 30), physics.V(30, 30), physics.V(30, 0), physics.V(40, 0), physics.V(40, 40), physics.V(0, 40))
	crumbs := 0
	for seed := range uint64(120) {
		s, between := newScene(t, physics.Vec2{}), seeded(seed)
		body := archetypes.Rigid([]physics.Shape{physics.Box(60, 20), cup.Offset(-20, -20)}[seed%2], destructible,
			archetypes.Set(components.Rotation, between(-3, 3)), archetypes.Set(components.AngularVelocity, between(1, 5)),
			archetypes.Set(components.Velocity, physics.V(between(50, 300), between(-300, -50))),
			archetypes.Set(components.Debris, components.DebrisData{MinArea: 60}),
		).With([]archetypes.Option{
			{}, archetypes.Set(components.Mass, 7), archetypes.Set(components.Density, 3),
			archetypes.Set(components.CenterOfMass, physics.V(3, 1)), archetypes.Set(components.Inertia, 1e6),
		}[seed%5]).Spawn(s.World, 500, 300)
		if seed%3 == 0 {
			archetypes.Collider(physics.Box(30, 6), destructible, archetypes.Set(components.Mass, 90)).Attach(s.World, body.Entity(), 10, 5)
		}
		s.run(1)
		before, center := s.totals(nil), systems.PoseOf(body).Position
		along := physics.V(100, 0).Rotate(between(0, 7))
		through := center.Add(physics.V(between(-9, 9), between(-9, 9)))
		cuts := systems.Slice(s.World, through.Sub(along), through.Add(along), systems.Filter{}, nil)
		cuts = systems.Shatter(s.World, body.Entity(), center, 6, seed, cuts)
		for i, got := range s.totals(cuts) {
			s.wantNear([]string{"the mass", "the momentum along x", "the momentum along y", "the angular momentum"}[i], got, before[i], 1e-9*math.Abs(before[i]))
		}
		crumbs += len(cuts[len(cuts)-1].Crumbs)
		before = s.totals(nil)
		s.run(1)
		s.wantNear("the momentum after a tick", s.totals(nil)[1], before[1], 1e-4*math.Abs(before[1]))
	}
	if crumbs == 0 {
		t.Error("there were no crumbs to count")
	}
}

func TestAPieceHasCopiesOfTheComponentsAndTheVelocityOfItsMaterial(t *testing.T) {
	s := newScene(t, physics.Vec2{})
	plank := archetypes.Rigid(physics.Box(100, 10), destructible, archetypes.Set(health, 7), archetypes.Set(components.Mass, 50),
		archetypes.Set(components.AngularVelocity, 2), archetypes.Tag(components.StartAsleep)).SpawnOn(s.game, 3, 200, 100)
	cuts := s.carve(physics.Box(10, 40), 215, 100)
	if len(cuts) != 1 || cuts[0].Entity != plank.Entity() || cuts[0].Gone || len(cuts[0].Pieces) != 1 {
		t.Fatalf("the report is %+v", cuts)
	}
	piece := s.Entry(cuts[0].Pieces[0])
	health.SetValue(plank, 1)
	if health.GetValue(piece) != 7 || len(piece.Archetype().ComponentTypes()) != len(plank.Archetype().ComponentTypes())-1 {
		t.Errorf("the piece is %v", piece)
	}
	s.wantNear("the area", cuts[0].Area, 100, 1e-9)
	for entry, want := range map[*donburi.Entry]struct{ mass, arm float64 }{plank: {30, -20}, piece: {15, 35}} {
		body := systems.BodyOf(entry)
		s.wantNear("a mass", body.Mass, want.mass, 1e-9)
		s.wantNear("a velocity", body.Velocity.Distance(physics.V(0, 2*want.arm)), 0, 1e-9)
		s.wantNear("a spin", body.AngularVelocity, 2, 0)
	}
}

func TestOnlyWhatIsDestructibleAndAdmittedIsCut(t *testing.T) {
	s := newScene(t, physics.Vec2{})
	spawn := func(options ...archetypes.Option) donburi.Entity {
		return archetypes.Ground(physics.Box(20, 20), options...).Spawn(s.World, 0, 0).Entity()
	}
	spawn()
	spawn(destructible, archetypes.Tag(components.Disabled))
	spawn(destructible, archetypes.Set(components.Layers, components.LayersData{In: 2}))
	spawn(destructible, archetypes.Set(components.Layers, components.LayersData{Group: 5}))
	spawn(destructible, archetypes.Tag(components.OneWay))
	skipped := spawn(destructible)
	archetypes.Collider(physics.Box(20, 20), destructible).Attach(s.World, skipped, 0, 0)
	sensor, plain := spawn(destructible, archetypes.Tag(components.Sensor)), spawn(destructible)
	filter := systems.Filter{Ignore: 2, Group: 5, Skip: skipped, SkipOneWay: true}
	if cuts := systems.Carve(s.World, physics.Box(4, 4), physics.At(12, 0), filter, nil); len(cuts) > 0 {
		t.Errorf("a cut that only touches gives %+v", cuts)
	}
	cuts := systems.Carve(s.World, physics.Circle(3), physics.At(0, 0), filter, nil)
	filter.Sensors = true
	cuts = systems.Carve(s.World, physics.Circle(30), physics.At(0, 0), filter, cuts)
	if len(cuts) != 3 || cuts[0].Entity != plain || cuts[1].Entity != sensor || !cuts[2].Gone || s.Valid(plain) {
		t.Fatalf("the report is %+v", cuts)
	}
	s.wantNear("the area of a round hole", cuts[0].Area, 9*math.Pi, 1e-9)
}

func TestACutIsPlacedByItsPoseAndByTheEntitysOwn(t *testing.T) {
	s := newScene(t, physics.Vec2{})
	archetypes.Ground(physics.Box(200, 200), destructible, archetypes.Set(components.Rotation, 0.4)).Spawn(s.World, 3e6, -2e6)
	pose := physics.At(3e6+20, -2e6).Turned(1.1)
	systems.Carve(s.World, physics.Box(60, 4), pose, systems.Filter{}, nil)
	for local, want := range map[physics.Vec2]bool{{X: 29.9, Y: 1.9}: false, {X: -29.9, Y: -1.9}: false, {X: 30.1}: true, {Y: 2.1}: true} {
		if at := pose.ToWorld(local); s.solidAt(at.X, at.Y) != want {
			t.Errorf("at %v of the cut, solid is not %t", local, want)
		}
	}
}

func TestJointsAndPartsGoWithThePieceAtTheirAnchor(t *testing.T) {
	s := newScene(t, gravity)
	beam := archetypes.Rigid(physics.Box(200, 10), destructible).Spawn(s.World, 0, 0).Entity()
	left := archetypes.Hinge(donburi.Null, beam, physics.V(-90, 0)).Spawn(s.World)
	middle := archetypes.Hinge(beam, donburi.Null, physics.V(30, 0)).Spawn(s.World)
	s.run(1)
	right := archetypes.Hinge(beam, donburi.Null, physics.V(90, 0)).Spawn(s.World) // its anchor is still in the world's frame
	lamp := archetypes.Collider(physics.Circle(2)).Attach(s.World, beam, 60, -12)
	piece := s.carve(physics.Box(10, 40), 30, 0)[0].Pieces[0]
	s.run(20)
	if components.Joint.Get(left).B != beam || components.Joint.Get(right).A != piece || components.Attached.Get(lamp).To != piece ||
		!components.Joint.Get(middle).Broken || components.Joint.Get(right).Broken {
		t.Fatalf("the joints are %v, %v and %v", left, middle, right)
	}
	pose := systems.PoseOf(s.Entry(piece))
	s.wantNear("the gap at the hinge", pose.ToWorld(physics.V(90, 0)).Distance(physics.V(90, 0)), 0, 0.1)
	s.wantNear("the lamp's place", pose.ToWorld(physics.V(60, -12)).Distance(systems.PoseOf(lamp).Position), 0, 1e-6)
	if math.Abs(pose.Rotation.Angle()) < 0.5 {
		t.Error("the piece has not swung down")
	}
}

func TestCordsAndPinsGoWithThePieceAtTheirAnchorOrLetGo(t *testing.T) {
	s := newScene(t, gravity)
	beam := archetypes.Ground(physics.Box(200, 10), destructible).Spawn(s.World, 0, 0).Entity()
	var cords, pins []*donburi.Entry
	for _, x := range []float64{30, 80} {
		cords = append(cords, archetypes.Cord(beam, donburi.Null, physics.V(x, -4), physics.V(x, -60)).Spawn(s.World))
		jelly := archetypes.Soft(physics.Box(16, 16)).Spawn(s.World, x, 12)
		pins = append(pins, archetypes.Pin(jelly.Entity(), beam, physics.V(x, 4)).Spawn(s.World))
	}
	s.run(1)
	cut := s.carve(physics.Box(10, 40), 30, 0)[0]
	s.run(1)
	if !slices.Equal(cut.Released, []donburi.Entity{cords[0].Entity(), pins[0].Entity()}) || !components.Cord.Get(cords[0]).A.Loose || !components.Pin.Get(pins[0]).Broken {
		t.Errorf("the report is %+v", cut)
	}
	if cord, pin := components.Cord.Get(cords[1]), components.Pin.Get(pins[1]); cord.A.To != cut.Pieces[0] || cord.A.Loose || pin.To != cut.Pieces[0] || pin.Broken {
		t.Errorf("the cord is %+v, and the pin %+v", cord, pin)
	}
}

func TestThePieceOfAPartThatLeavesItsParentIsABodyOfItsOwn(t *testing.T) {
	s := newScene(t, physics.Vec2{})
	hub := archetypes.Rigid(physics.Circle(10), archetypes.Set(components.AngularVelocity, 1)).Spawn(s.World, 0, 0).Entity()
	blade := archetypes.Collider(physics.Box(100, 4), destructible).Attach(s.World, hub, 60, 0).Entity()
	tip := s.Entry(s.slice(30, -9, 30, 9)[0].Pieces[0])
	s.wantNear("the stub's area", s.shapeOf(blade).Area(), 80, 1e-9)
	if systems.Owner(s.World, blade) != hub || tip.HasComponent(components.Attached) {
		t.Fatal("the wrong piece is attached")
	}
	s.wantNear("the tip's velocity", systems.BodyOf(tip).Velocity.Distance(physics.V(0, 70)), 0, 1e-9)
}

func TestABodyThatIsCarvedAwayStaysOnlyToCarryASolidPart(t *testing.T) {
	for _, solid := range []bool{false, true} {
		s := newScene(t, gravity)
		crate := archetypes.Rigid(physics.Box(10, 10), destructible).Spawn(s.World, 0, 0).Entity()
		part := archetypes.Trigger(physics.Circle(4))
		if solid {
			part = archetypes.Collider(physics.Circle(4))
		}
		attached := part.Attach(s.World, crate, 40, 0).Entity()
		if cuts := s.carve(physics.Circle(20), 0, 0); !cuts[0].Gone || s.Valid(crate) != solid || s.Valid(attached) != solid || s.solidAt(0, 0) {
			t.Errorf("with a solid part %t, the report is %+v", solid, cuts)
		}
		s.run(2)
	}
}

func TestABrokenPaneShattersAndEveryShardFalls(t *testing.T) {
	s := newScene(t, gravity)
	pane := archetypes.Ground(physics.Box(10, 100), destructible, falls, archetypes.Set(components.Breakable, components.BreakableData{Impulse: 1e5})).Spawn(s.World, 100, 0)
	archetypes.Body(physics.Circle(8), archetypes.Set(components.Velocity, physics.V(3000, 0))).Spawn(s.World, 60, 0)
	events := s.run(1)
	broke := events[slices.IndexFunc(events, func(e systems.Event) bool { return e.Kind == systems.Broke })]
	cuts := systems.Shatter(s.World, pane.Entity(), broke.Point, 8, 1, nil)
	if len(cuts) != 1 || !cuts[0].Gone || len(cuts[0].Pieces) != 8 {
		t.Fatalf("the report is %+v", cuts)
	}
	for _, shard := range cuts[0].Pieces {
		if entry := s.Entry(shard); components.Breakable.Get(entry).Broken || systems.BodyOf(entry).Mass == 0 {
			t.Errorf("a shard is %v", entry)
		}
	}
}

func TestFillAddsToTheGroundBeforeACrate(t *testing.T) {
	s := newScene(t, physics.Vec2{})
	crate := archetypes.Rigid(physics.Box(10, 10), destructible, archetypes.Set(components.Mass, 5)).Spawn(s.World, 0, -15)
	ground := archetypes.Ground(physics.Box(100, 20), destructible).Spawn(s.World, 0, 10).Entity()
	var cuts []systems.Cut
	for _, y := range []float64{-500, 10, -5, -20} { // in the air, buried, on both, and on the crate
		cuts = systems.Fill(s.World, physics.Box(10, 12), physics.At(0, y), systems.Filter{}, cuts)
	}
	if len(cuts) != 2 || cuts[0].Entity != ground || cuts[1].Entity != crate.Entity() {
		t.Fatalf("the report is %+v", cuts)
	}
	s.wantNear("the area", cuts[0].Area, -110, 1e-9)
	s.wantNear("the crate's mass", systems.BodyOf(crate).Mass, 8, 1e-9)
}

func TestBadInputIsReportedAndChangesNothing(t *testing.T) {
	s, nan := newScene(t, gravity), math.NaN()
	var reports []string
	systems.Configure(s.World, systems.Config{OnError: func(err error) {
		if bad := (*systems.BadValue)(nil); errors.As(err, &bad) {
			reports = append(reports, bad.Component)
		}
	}})
	crate := archetypes.Rigid(physics.Box(20, 20), destructible).Spawn(s.World, 0, 0).Entity()
	rope, _ := physics.Chain(physics.V(-9, 0), physics.V(9, 0))
	archetypes.Ground(rope, destructible).Spawn(s.World, 100, 0)
	archetypes.Rigid(physics.Box(20, 20), destructible, archetypes.Set(components.Velocity, physics.V(nan, 0))).Spawn(s.World, 100, 0)
	archetypes.Rigid(physics.Box(20, 20), destructible, archetypes.Set(components.Mass, -1)).Spawn(s.World, 100, 0)
	archetypes.Ground(physics.Circle(-1), destructible).Spawn(s.World, 100, 0)
	archetypes.Tiles(nil, destructible).Spawn(s.World, 100, 0)
	cuts := slices.Concat(
		s.carve(physics.Shape{}, 0, 0), s.carve(physics.Circle(3), nan, 0), s.carve(physics.Circle(3), 100, 0), s.slice(0, 0, nan, 0), s.slice(1, 1, 1, 1),
		systems.Fill(s.World, physics.Circle(3), physics.At(0, 0).Turned(nan), systems.Filter{}, nil),
		systems.Shatter(s.World, crate, physics.Vec2{}, 0, 0, nil), systems.Shatter(s.World, donburi.Null, physics.Vec2{}, 4, 0, nil),
	)
	if got := strings.Join(reports, " "); got != "Carve Carve Carve Slice Fill Shatter" || len(cuts) > 0 || s.shapeOf(crate) != physics.Box(20, 20) {
		t.Errorf("the errors are of %s, and the cuts are %+v", got, cuts)
	}
}
