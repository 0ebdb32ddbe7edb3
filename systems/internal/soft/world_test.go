package soft_test

// Queries, snapshots, allocations and bad values.

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

func TestAnyShapeKeepsItsOutline(t *testing.T) {
	for i, shape := range []physics.Shape{
		physics.Circle(2), physics.Capsule(20, 90), physics.RoundedBox(80, 40, 8), physics.Box(600, 3), must(physics.Polygon(v(0, 0), v(200, 0), v(0, 12))),
		star(), ring(), must(physics.Compound(physics.Circle(20), physics.Box(61, 4).Offset(50, 0), physics.Circle(20).Offset(100, 0))),
		must(physics.Compound(physics.Box(20, 20), physics.Box(20, 20).Offset(50, 0))), must(physics.Chain(v(0, 0), v(50, 30), v(100, 0))),
	} {
		s, _ := floored(t)
		box := shape.Bounds(physics.Pose{})
		e := archetypes.Soft(shape).Spawn(s.World, 0, -box.Max.Y-10)
		systems.Refresh(s.World)
		area := s.shape(e).Area()
		for _, p := range s.shape(e).Points {
			if d := physics.Distance(shape, physics.At(0, -box.Max.Y-10), physics.Circle(1e-3), physics.Pose{Position: p}); d > 2.5 {
				t.Errorf("shape %d: the point %v is %g outside", i, p, d)
			}
		}
		if shape.Area() > 0 {
			s.near("the area of "+shape.String(), area/shape.Area(), 1, 0.02)
		}
		s.run(0.7)
		s.near("the area after landing of "+shape.String(), s.shape(e).Area()/area, 1, 0.05)
		s.between("its foot", s.bounds(e).Max.Y, -10, 1)
	}
}

func TestQueriesFindThemWhereTheyAre(t *testing.T) {
	s := newScene(t, systems.Config{})
	wall := s.wall(10, 400, 200, 0)
	jelly := archetypes.Soft(physics.Box(40, 40), archetypes.Set(components.Layers, components.LayersData{In: 2})).Spawn(s.World, 0, 0)
	cord := archetypes.Cord(donburi.Null, donburi.Null, v(100, -100), v(100, 100)).Spawn(s.World)
	systems.Refresh(s.World)
	var all systems.Filter
	names := func(what string, hits []systems.Hit, want ...*donburi.Entry) {
		if !slices.EqualFunc(hits, want, func(h systems.Hit, e *donburi.Entry) bool { return h.Entity == e.Entity() }) {
			t.Errorf("%s found %+v", what, hits)
		}
	}
	hits := systems.RaycastAll(s.World, v(-100, 3), v(300, 3), all, nil)
	names("a ray", hits, jelly, cord, wall)
	s.near("its point on the body", hits[0].Point.X, -20, 1e-6)
	s.near("its normal", hits[0].Normal.X, -1, 1e-6)
	s.near("its point on the cord", hits[1].Point.X, 98, 1e-6)
	names("a ray from inside", systems.RaycastAll(s.World, v(0, 3), v(150, 3), all, nil), cord)
	names("a ray that ignores its layer", systems.RaycastAll(s.World, v(-100, 3), v(150, 3), systems.Filter{Ignore: 2}, nil), cord)
	names("a ray that skips the cord", systems.RaycastAll(s.World, v(-100, 3), v(150, 3), systems.Filter{Skip: cord.Entity()}, nil), jelly)
	hit, _ := systems.ShapeCast(s.World, physics.Circle(5), physics.At(0, -125), v(0, 200), all)
	s.near("a cast's fraction", hit.Fraction, 0.5, 1e-3)
	names("a point", systems.OverlapPoint(s.World, v(19.9, 0), all, nil), jelly)
	names("a point outside", systems.OverlapPoint(s.World, v(20.1, 0), all, nil))
	names("a box", systems.OverlapBounds(s.World, physics.BoundsFromCorners(v(5, 1), v(250, 2)), all, nil), wall, jelly, cord)
	names("a shape inside", systems.OverlapShape(s.World, physics.Circle(2), physics.At(0, 0), all, nil), jelly)
	hits = systems.OverlapShape(s.World, physics.Circle(10), physics.At(27, 0), all, nil)
	s.near("the depth of an overlap", hits[0].Depth, 3, 1e-6)

	rigid := archetypes.Rigid(physics.Box(40, 40)).Spawn(s.World, -120, 0)
	systems.Refresh(s.World)
	systems.ApplyRadialImpulse(s.World, v(-60, 0), 100, 1e5, all)
	systems.Explode(s.World, systems.Explosion{Center: v(-60, 0), Radius: 100, Impulse: 1e3})
	s.near("what blasts give it, beside a rigid twin", velocity(jelly).X/velocity(rigid).X, -1, 0.01)
	s.Remove(jelly.Entity())
	names("a point in a removed body", systems.OverlapPoint(s.World, v(0, 0), all, nil))
}

// busy returns a scene with every feature, and what the game does in each tick.
func busy(t *testing.T) (*scene, func(s *scene, tick int)) {
	s, _ := floored(t)
	archetypes.Trigger(physics.Box(100, 60), archetypes.Set(components.Water, components.WaterData{Density: 2})).Spawn(s.World, -200, -30)
	s.ball(-200, -80, archetypes.Yield(0.1))
	archetypes.Soft(physics.Box(80, 20)).Spawn(s.World, 0, -10)
	archetypes.Player(physics.Box(10, 20)).Spawn(s.World, 20, -32)
	archetypes.Soft(physics.Box(20, 20)).Spawn(s.World, -20, -32)
	torn := archetypes.Soft(physics.Box(14, 50), archetypes.Tear(0.5)).Spawn(s.World, 200, -200)
	weight := archetypes.Rigid(physics.Circle(8), mass(2000), moving(0, 300)).Spawn(s.World, 200, -160)
	archetypes.Pin(torn.Entity(), donburi.Null, v(200, -225)).Spawn(s.World)
	archetypes.Cord(torn.Entity(), weight.Entity(), v(200, -175), position(weight)).Spawn(s.World)
	s.wall(10, 80, -440, -40)
	s.wall(10, 80, -360, -40)
	archetypes.Liquid(physics.Box(70, 32)).Spawn(s.World, -400, -16)
	archetypes.Soft(physics.Box(30, 14)).Spawn(s.World, -400, -50)
	crate := archetypes.Rigid(physics.Box(20, 20)).Spawn(s.World, 500, -100)
	archetypes.Ground(physics.Circle(6)).Spawn(s.World, 430, -60)
	archetypes.Cord(donburi.Null, crate.Entity(), v(400, -100), position(crate)).Spawn(s.World)
	return s, func(s *scene, now int) {
		components.Cord.Each(s.World, func(e *donburi.Entry) {
			if cord := components.Cord.Get(e); now < 30 && cord.Length > 50 {
				cord.Length--
			}
		})
		if now == 50 {
			systems.CutCords(s.World, v(0, -95), v(1000, -95), systems.Filter{}, nil)
		}
		if now == 90 {
			s.Remove(systems.Ordered(s.World, donburi.NewQuery(filter.Contains(components.Soft)), nil)[1])
		}
	}
}

func TestARestoredWorldGoesOnWithTheSameBits(t *testing.T) {
	const ticks = 95
	s, play := busy(t)
	var hashes []uint64
	var saved [][]byte
	var counts []int
	for now := range ticks {
		play(s, now)
		data, err := systems.Save(s.World, nil)
		if err != nil {
			t.Fatal(err)
		}
		s.run(tick)
		saved, hashes, counts = append(saved, data), append(hashes, systems.Hash(s.World)), append(counts, len(systems.Events(s.World)))
	}
	if s.count(systems.Broke) == 0 {
		t.Error("nothing has torn")
	}
	other := falling(t)
	other.Remove(other.Create(components.Mass))
	for now := ticks - 1; now >= 0; now -= 3 {
		twin := []*scene{s, other}[now%2]
		if _, err := systems.Restore(twin.World, saved[now]); err != nil {
			t.Fatal(err)
		}
		for later := now; later < min(now+2, ticks); later++ {
			if later > now {
				play(twin, later)
			}
			twin.run(tick)
			if systems.Hash(twin.World) != hashes[later] || len(systems.Events(twin.World)) != counts[later] {
				t.Fatalf("restored before tick %d, it differs after tick %d", now, later)
			}
		}
	}
}

func TestACheckpointAndAReplayRepeatReelingCuttingAndTearing(t *testing.T) {
	const ticks, saveAt = 95, 20
	s, play := busy(t)
	var recording bytes.Buffer
	recorder := must(systems.Record(s.World, &recording))
	var checkpoint systems.Checkpoint
	var hashes []uint64
	for now := range ticks {
		if now == saveAt {
			if err := checkpoint.Save(s.World); err != nil {
				t.Fatal(err)
			}
		}
		play(s, now)
		s.run(tick)
		hashes = append(hashes, systems.Hash(s.World))
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}

	must(checkpoint.Restore(s.World))
	for now := saveAt; now < ticks; now++ {
		play(s, now)
		if s.run(tick); systems.Hash(s.World) != hashes[now] {
			t.Fatalf("after the checkpoint, it differs after tick %d", now)
		}
	}
	replay := must(systems.OpenReplay(recording.Bytes()))
	for now := range ticks {
		if err := replay.Step(); err != nil || systems.Hash(replay.World()) != hashes[now] {
			t.Fatalf("the replay differs after tick %d, with the error %v", now, err)
		}
	}
}

func TestAReplayRepeatsTheCutOfASleepingCord(t *testing.T) {
	s := falling(t)
	cord, load := s.hang(v(0, 100), 100, 0)
	var recording bytes.Buffer
	recorder := must(systems.Record(s.World, &recording))
	s.sleep(3, cord, load)
	systems.CutCords(s.World, v(-5, 50), v(5, 50), systems.Filter{}, nil)
	s.run(0.2)
	hash := systems.Hash(s.World)
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	replay := must(systems.OpenReplay(recording.Bytes()))
	if err := replay.Seek(replay.Len()); err != nil || systems.Hash(replay.World()) != hash || position(load).Y < 115 {
		t.Errorf("the replay differs, or the load is still at %v; the error is %v", position(load), err)
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	s, _ := busy(t)
	systems.Configure(s.World, systems.Config{Gravity: v(0, gravity), NoSleep: true})
	s.run(1)
	jelly := components.Soft.MustFirst(s.World).Entity()
	components.Soft.Each(s.World, func(e *donburi.Entry) { components.Soft.Get(e).Tear = 0 }) // a tear allocates
	// Lists grow while the scene comes to new states, so the ticks that count are run again from a checkpoint.
	var checkpoint systems.Checkpoint
	if n := testing.AllocsPerRun(2, func() {
		if err := checkpoint.Save(s.World); err != nil {
			t.Fatal(err)
		}
		for range 5 {
			s.game.Update()
			systems.Raycast(s.World, v(-300, -10), v(300, -10), systems.Filter{})
			systems.ReadMesh(s.World, jelly, 0.5, &s.mesh)
		}
		must(checkpoint.Restore(s.World))
	}); n > 0 {
		t.Errorf("five ticks and a rollback allocate %g times", n)
	}
}

func TestABadValueIsReportedOnceAndSpreadsNowhere(t *testing.T) {
	nan := math.NaN()
	soft := func(edit func(*components.SoftData)) func(_, _, _ *donburi.Entry) {
		return func(jelly, _, _ *donburi.Entry) { edit(components.Soft.Get(jelly)) }
	}
	cord := func(edit func(*components.CordData)) func(_, _, _ *donburi.Entry) {
		return func(_, cord, _ *donburi.Entry) { edit(components.Cord.Get(cord)) }
	}
	for _, c := range []struct {
		names string
		spoil func(jelly, cord, pin *donburi.Entry)
	}{
		{"Shape", soft(func(d *components.SoftData) { d.Shape = physics.Circle(-1) })},
		{"Frequency", soft(func(d *components.SoftData) { d.Frequency = nan })},
		{"DampingRatio", soft(func(d *components.SoftData) { d.DampingRatio = -3 })},
		{"Tear", soft(func(d *components.SoftData) { d.Tear = math.Inf(1) })},
		{"Spacing", soft(func(d *components.SoftData) { d.Spacing = 1e-3 })},
		{"Length", cord(func(d *components.CordData) { d.Length = 1e9 })},
		{"Thickness", cord(func(d *components.CordData) { d.Thickness = -1 })},
		{"Anchor", cord(func(d *components.CordData) { d.B.Anchor.X = nan })},
		{"Route", cord(func(d *components.CordData) { d.Route = physics.Circle(4) })},
		{"Anchor", func(_, _, pin *donburi.Entry) { components.Pin.Get(pin).Anchor.Y = nan }},
		{"Soft must", func(_, cord, pin *donburi.Entry) { components.Pin.Get(pin).Soft = cord.Entity() }},
		{"Position", func(jelly, _, _ *donburi.Entry) { components.Position.Get(jelly).X = nan }},
		{"Velocity", func(_, cord, _ *donburi.Entry) { components.Velocity.Get(cord).X = nan }},
		{"Friction", func(jelly, _, _ *donburi.Entry) { components.Material.Get(jelly).Friction = nan }},
		{"only one of", func(jelly, _, _ *donburi.Entry) {
			donburi.Add(jelly, components.Shape, new(physics.Shape))
			components.Shape.SetValue(jelly, physics.Circle(1))
		}},
		{"needs Position", func(jelly, _, _ *donburi.Entry) { jelly.RemoveComponent(components.Mass) }},
	} {
		for _, after := range []float64{0, 2 * tick} {
			s, _ := floored(t)
			jelly, crate := s.ball(0, -24, friction(0.5)), archetypes.Rigid(physics.Box(20, 20)).Spawn(s.World, 0, -58)
			rope := archetypes.Cord(donburi.Null, crate.Entity(), v(0, -100), position(crate)).Spawn(s.World)
			pin := archetypes.Pin(jelly.Entity(), donburi.Null, v(0, -24)).Spawn(s.World)
			s.run(after)
			good, err := systems.Save(s.World, nil)
			c.spoil(jelly, rope, pin)
			s.run(3 * tick)
			var bad *systems.BadValue
			if len(s.errors) != 1 || !errors.As(s.errors[0], &bad) || !strings.Contains(bad.Error(), c.names) {
				t.Errorf("a bad %s after %g s gave %v", c.names, after, s.errors)
			}
			if !(position(crate).Distance(v(0, -58)) < 5) {
				t.Errorf("a bad %s has moved the crate to %v", c.names, position(crate))
			}
			spoilt, err2 := systems.Save(s.World, nil)
			_, err3 := systems.Restore(s.World, spoilt)
			_, err4 := systems.Restore(s.World, good)
			s.run(tick)
			s.errors = s.errors[1:]
			if err := errors.Join(err, err2, err3, err4); err != nil {
				t.Error(c.names, err)
			}
		}
	}
}

func TestAWorldInMetresBehavesLikeOneInPixels(t *testing.T) {
	var ends [2][2]physics.Vec2
	for i, unit := range []float64{1, 0.01} {
		s := newScene(t, systems.Config{Gravity: v(0, gravity*unit), UnitsPerMeter: 100 * unit})
		s.wall(1000*unit, 100*unit, 0, 50*unit)
		jelly := archetypes.Soft(physics.Circle(24*unit)).Spawn(s.World, 0, -100*unit)
		load := archetypes.Rigid(physics.Circle(10*unit)).Spawn(s.World, 300*unit, -200*unit)
		archetypes.Cord(donburi.Null, load.Entity(), v(200, -200).Scale(unit), position(load)).Spawn(s.World)
		s.run(0.6)
		ends[i] = [2]physics.Vec2{position(jelly).Scale(1 / unit), position(load).Scale(1 / unit)}
	}
	if ends[0][0].Distance(ends[1][0]) > 0.5 || ends[0][1].Distance(ends[1][1]) > 0.5 {
		t.Errorf("they end at %v", ends)
	}
}

func TestExtremeValuesStayFinite(t *testing.T) {
	for name, c := range map[string]struct {
		cfg  systems.Config
		kind archetypes.Archetype
	}{
		"one tick a second": {systems.Config{TickRate: 1}, archetypes.Soft(physics.Circle(24))},
		"huge gravity":      {systems.Config{Gravity: v(0, 1e6)}, archetypes.Soft(physics.Circle(24))},
		"tiny mass":         {systems.Config{}, archetypes.Soft(physics.Circle(24), mass(1e-9))},
		"huge mass":         {systems.Config{}, archetypes.Soft(physics.Circle(24), mass(1e15))},
		"tiny size":         {systems.Config{}, archetypes.Soft(physics.Circle(0.01))},
		"huge spin":         {systems.Config{}, archetypes.Soft(physics.Circle(24), archetypes.Set(components.AngularVelocity, 1e5))},
		"huge speed":        {systems.Config{}, archetypes.Soft(physics.Box(8, 8), archetypes.Tear(0.5), moving(1e6, 1e6))},
	} {
		c.cfg.Gravity.Y = max(c.cfg.Gravity.Y, gravity)
		s := newScene(t, c.cfg)
		s.wall(1e7, 2, 0, 1)
		jelly := c.kind.Spawn(s.World, 0, -30)
		archetypes.Cord(donburi.Null, jelly.Entity(), v(50, -50), position(jelly)).Spawn(s.World)
		for range 8 {
			s.game.Update()
		}
		s.between("the foot of one with "+name, s.bounds(jelly).Max.Y, -1e5, 2)
		must(systems.Restore(s.World, must(systems.Save(s.World, nil))))
	}
}

func TestASnapshotOfALaterFormIsRefused(t *testing.T) {
	s := falling(t)
	s.ball(0, 0)
	s.run(tick)
	var state bridge.ExtensionState
	bridge.Of(s.World).Extension(bridge.SoftBodies).Save(&state)
	state.Data[0]++
	if err := bridge.Of(s.World).Extension(bridge.SoftBodies).Check(&state); err == nil || !strings.Contains(err.Error(), "form 2") {
		t.Errorf("the error is %v", err)
	}
}
