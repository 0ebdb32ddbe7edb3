package liquid_test

// Actions, sleep, queries, rollback, allocations and bad values.

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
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

func TestAShapeIsFilledWithOneParticleForEachSquareOfItsArea(t *testing.T) {
	bent, _ := physics.Outline(v(0, 0), v(200, 0), v(200, 30), v(30, 30), v(30, 150), v(0, 150))
	for _, shape := range []physics.Shape{physics.Box(200, 100), physics.Box(400, 3), physics.Circle(70), physics.Capsule(40, 200).Rotate(1), bent} {
		r := newRig(t)
		entry := archetypes.Liquid(shape, archetypes.Set(components.Rotation, 0.4)).Spawn(r.world, 500, -70)
		want := shape.Area() / size / size
		r.near("the number of drops in "+shape.String(), float64(len(r.drops(entry.Entity()))), want, 1+0.02*want)
		r.near("the number outside", float64(r.count(entry.Entity(), func(p physics.Vec2) bool { return !shape.Contains(systems.PoseOf(entry), p) })), 0, 0)
	}
}

func TestPouringDrainingPushingAndCountingAgreeWithDrops(t *testing.T) {
	r := configured(t, systems.Config{})
	water, oil := r.water(0, 0, 80, 80), r.water(0, 100, 80, 180)
	left, at := physics.Box(40, 1000), physics.At(20, 0)
	counts := []int{
		systems.CountDrops(r.world, water, left, at),
		systems.CountDrops(r.world, donburi.Null, everywhere, at),
		systems.Pour(r.world, water, physics.Box(160, 80), physics.At(80, 40), v(30, 0)), // half of it is taken
		systems.PushDrops(r.world, oil, left, at, v(0, 8)),
	}
	r.near("the mean velocity after pouring", r.mean(water).Velocity.X, 15, 1e-9)
	r.near("the mean velocity after pushing", r.mean(oil).Velocity.Y, 4, 1e-9)
	counts = append(counts, systems.Drain(r.world, donburi.Null, left, at), len(r.drops(water)), systems.Drain(r.world, oil, everywhere, at), len(r.drops(oil)))
	if want := []int{50, 200, 100, 50, 100, 150, 50, 0}; !slices.Equal(counts, want) {
		t.Errorf("the counts are %v, want %v", counts, want)
	}
}

func TestPouringInEveryTickFillsATankAtTheStreamsRate(t *testing.T) {
	r := newRig(t)
	r.tank(160)
	water, poured := archetypes.Liquid(everywhere).Spawn(r.world, 0, 0).Entity(), 0
	for range 120 {
		poured += systems.Pour(r.world, water, physics.Box(24, 8), physics.At(80, -200), v(0, 240))
		r.ticks(1)
	}
	r.near("the area poured", float64(poured)*size*size, 24*240*2, 0.15*24*240*2)
	r.settle(15, water)
	r.near("the level", -r.surface(water, 0, 160), float64(poured)*size*size/160, size/2)
}

func TestASleepingLiquidWakesWhenItsSurroundingsChange(t *testing.T) {
	for name, change := range map[string]func(r *rig, floor, water *donburi.Entry){
		"the floor is removed": func(_ *rig, floor, _ *donburi.Entry) { floor.Remove() },
		"the floor is moved":   func(_ *rig, floor, _ *donburi.Entry) { components.Position.Get(floor).Y += 30 },
		"the floor is carved": func(r *rig, floor, _ *donburi.Entry) {
			floor.AddComponent(components.Destructible)
			systems.Carve(r.world, physics.Box(40, 60), physics.At(32, 10), systems.Filter{}, nil)
		},
		"the floor becomes a sensor": func(_ *rig, floor, _ *donburi.Entry) { floor.AddComponent(components.Sensor) },
		"gravity turns":              func(r *rig, _, _ *donburi.Entry) { systems.SetGravity(r.world, v(gravity, 0)) },
		"its gravity scale changes":  func(_ *rig, _, water *donburi.Entry) { components.GravityScale.SetValue(water, -1) },
		"a wind begins": func(r *rig, _, _ *donburi.Entry) {
			r.place(archetypes.Trigger, 0, -100, 64, 0, archetypes.Set(components.Field, components.FieldData{Acceleration: v(900, 0)}))
		},
		"a bullet comes": func(r *rig, _, _ *donburi.Entry) {
			r.place(archetypes.Rigid, 20, -500, 40, -480, archetypes.Set(components.Velocity, v(0, 3e4)))
		},
		"more is poured": func(r *rig, _, water *donburi.Entry) {
			systems.Pour(r.world, water.Entity(), physics.Box(24, 24), physics.At(32, -60), v(0, 300))
		},
		"some is drained": func(r *rig, _, water *donburi.Entry) {
			systems.Drain(r.world, water.Entity(), physics.Box(32, 32), physics.At(16, 0))
		},
		"there is an explosion": func(r *rig, _, _ *donburi.Entry) {
			systems.Explode(r.world, systems.Explosion{Center: v(32, -16), Radius: 60, Impulse: 1e4})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			floor, water := r.tank(64), r.water(0, -32, 64, 0, archetypes.Set(components.GravityScale, 1.0))
			r.settle(10, water)
			before := r.drops(water)
			archetypes.Rigid(physics.Circle(5)).Spawn(r.world, 300, 0)
			r.ticks(3)
			if !slices.Equal(before, r.drops(water)) {
				t.Error("it moves in its sleep")
			}
			change(r, floor, r.world.Entry(water))
			r.ticks(6)
			if systems.Asleep(r.world, water) || r.fastest(water) < 20 {
				t.Errorf("its fastest drop has a speed of %g", r.fastest(water))
			}
		})
	}
}

func TestAFloatFallsWhenItsLiquidNoLongerHoldsIt(t *testing.T) {
	for name, edit := range map[string]func(water *donburi.Entry){
		"disabled":   func(water *donburi.Entry) { water.AddComponent(components.Disabled) },
		"ignoring":   func(water *donburi.Entry) { components.Layers.Get(water).Ignore = 2 },
		"very light": func(water *donburi.Entry) { components.Liquid.Get(water).Density = 0.1 },
	} {
		for _, tag := range []donburi.IComponentType{components.Position, components.NeverSleep} {
			t.Run(name+" with "+tag.Name(), func(t *testing.T) {
				r := newRig(t)
				r.tank(96)
				water := r.water(0, -48, 96, 0, archetypes.Tag(tag, components.Layers))
				box := r.place(archetypes.Body, 28, -68, 68, -48, archetypes.Set(components.Layers, components.LayersData{In: 2}))
				r.settle(10, box.Entity())
				r.run(1)
				edit(r.world.Entry(water))
				r.run(1.5)
				r.near("its y", r.at(box).Y, -10, size)
			})
		}
	}
}

func TestQueriesForSensorsFindALiquid(t *testing.T) {
	r := configured(t, systems.Config{})
	water := r.water(0, 0, 80, 80, archetypes.Set(components.Layers, components.LayersData{In: 2}))
	wall, wet := r.wall(200, -100, 210, 100).Entity(), systems.Filter{Sensors: true}
	systems.Refresh(r.world)
	names := func(what string, hits []systems.Hit, want ...donburi.Entity) {
		t.Helper()
		if !slices.EqualFunc(hits, want, func(h systems.Hit, e donburi.Entity) bool { return h.Entity == e }) {
			t.Fatalf("%s found %+v", what, hits)
		}
	}
	ray := func(x float64, filter systems.Filter) []systems.Hit {
		return systems.RaycastAll(r.world, v(x, 33), v(300, 33), filter, nil)
	}
	names("a ray", ray(-100, wet), water, wall)
	r.near("the x at which it enters", ray(-100, wet)[0].Point.X, 0, size/4)
	names("a ray for solids", ray(-100, systems.Filter{}), wall)
	names("a ray from inside", ray(40, wet), wall)
	names("a ray that ignores its layer", ray(-100, systems.Filter{Sensors: true, Ignore: 2}), wall)
	names("a ray that skips it", ray(-100, systems.Filter{Sensors: true, Skip: water}), wall)
	hit, _ := systems.ShapeCast(r.world, physics.Box(20, 20), physics.At(40, -110), v(0, 200), wet)
	r.near("how far a cast goes", 200*hit.Fraction, 100, size/3)
	for x := 0.5; x < 80; x += 1.5 {
		names("a point", systems.OverlapPoint(r.world, v(x, 80-x), wet, nil), water)
	}
	names("a point outside", systems.OverlapPoint(r.world, v(84, 40), wet, nil))
	names("a box", systems.OverlapBounds(r.world, physics.BoundsFromCorners(v(70, 1), v(250, 2)), wet, nil), wall, water)
	names("a shape", systems.OverlapShape(r.world, physics.Circle(20), physics.At(95, 40), wet, nil), water)
	r.world.Remove(water)
	names("a point in a removed liquid", systems.OverlapPoint(r.world, v(40, 40), wet, nil))
}

// busy returns a scene with every feature of a liquid, and what the game does in each tick.
func busy(t *testing.T) (*rig, func(r *rig, tick int)) {
	r := newRig(t)
	r.tank(400)
	r.wall(200, -60, 201, 0)
	r.wall(470, 0, 510, 10)
	r.wall(20, -90, 70, -86, archetypes.Tag(components.OneWay))
	r.water(0, -48, 200, 0)
	r.water(100, -72, 160, -48, with(components.LiquidData{Density: 1, ParticleSize: 8, Viscosity: 900}))
	r.water(476, -8, 500, 0, with(components.LiquidData{Viscosity: 9000}))
	archetypes.Liquid(everywhere).Spawn(r.world, 0, 0)
	r.place(archetypes.Trigger, 480, -10, 500, 0)
	r.place(archetypes.Trigger, 30, -140, 50, -130, archetypes.Set(components.Field, components.FieldData{Acceleration: v(500, 0)}))
	r.place(archetypes.Rigid, 10, -70, 50, -50)
	r.place(archetypes.Player, 170, -74, 182, -50)
	wheel := r.place(archetypes.Rigid, 60, -34, 100, -30, archetypes.Set(components.AngularVelocity, 9.0))
	archetypes.Hinge(donburi.Null, wheel.Entity(), r.at(wheel)).Spawn(r.world)
	return r, func(r *rig, tick int) {
		liquids := systems.Ordered(r.world, donburi.NewQuery(filter.Contains(components.Liquid)), nil)
		switch first := r.world.Entry(liquids[0]); {
		case tick < 20:
			systems.Pour(r.world, liquids[0], physics.Box(16, 8), physics.At(40, -160), v(0, 300))
		case tick < 30:
			systems.Drain(r.world, donburi.Null, physics.Circle(8), physics.At(120, -10))
		case tick == 35:
			systems.PushDrops(r.world, donburi.Null, physics.Circle(30), physics.At(60, -10), v(50, -200))
			systems.Explode(r.world, systems.Explosion{Center: v(120, -30), Radius: 30, Impulse: 2000})
		case tick == 40:
			r.water(20, -200, 44, -176, with(components.LiquidData{ParticleSize: 6}))
		case tick == 50:
			first.AddComponent(components.Disabled)
		case tick == 52:
			first.RemoveComponent(components.Disabled)
		case tick == 70:
			r.world.Remove(liquids[1])
		case tick == 95:
			if !systems.Asleep(r.world, liquids[1]) {
				t.Error("no pool sleeps")
			}
			systems.PushDrops(r.world, liquids[1], everywhere, physics.Pose{}, v(0, -300))
		}
	}
}

const busyTicks = 105

func TestARestoredWorldGoesOnWithTheSameBits(t *testing.T) {
	r, play := busy(t)
	var hashes [busyTicks]uint64
	var events [busyTicks]int
	var saved [busyTicks][]byte
	var checkpoints [busyTicks]systems.Checkpoint
	for now := range busyTicks {
		play(r, now)
		var err error
		saved[now], err = systems.Save(r.world, nil)
		if err := errors.Join(err, checkpoints[now].Save(r.world)); err != nil {
			t.Fatal(err)
		}
		r.ticks(1)
		hashes[now], events[now] = systems.Hash(r.world), len(systems.Events(r.world))
	}
	other := newRig(t)
	other.water(0, 0, 20, 20)
	for now := busyTicks - 1; now >= 0; now-- {
		_, err := checkpoints[now].Restore(r.world)
		_, err2 := systems.Restore(other.world, saved[now])
		if err := errors.Join(err, err2); err != nil {
			t.Fatal(err)
		}
		for i, twin := range []*rig{r, other} {
			for later := now; later < min(now+2, busyTicks); later++ {
				if later > now {
					play(twin, later)
				}
				twin.ticks(1)
				if systems.Hash(twin.world) != hashes[later] || len(systems.Events(twin.world)) != events[later] {
					t.Fatalf("restored from a %s before tick %d, it differs after tick %d", [...]string{"checkpoint", "snapshot"}[i], now, later)
				}
			}
		}
	}
}

func TestAReplayPoursDrainsAndPushesAsTheGameDid(t *testing.T) {
	r, play := busy(t)
	var file bytes.Buffer
	recorder, err := systems.Record(r.world, &file)
	if err != nil {
		t.Fatal(err)
	}
	var hashes [busyTicks]uint64
	for now := range busyTicks {
		play(r, now)
		r.ticks(1)
		hashes[now] = systems.Hash(r.world)
	}
	err = recorder.Close()
	replay, err2 := systems.OpenReplay(file.Bytes())
	if err := errors.Join(err, err2); err != nil {
		t.Fatal(err)
	}
	for now := range busyTicks {
		if err := replay.Step(); err != nil || systems.Hash(replay.World()) != hashes[now] {
			t.Fatalf("it differs after tick %d; error: %v", now, err)
		}
	}
	if err := replay.Seek(37); err != nil || systems.Hash(replay.World()) != hashes[36] {
		t.Errorf("it differs after a seek; error: %v", err)
	}
	t.Logf("the recording has %d bytes", file.Len())
}

func TestADamagedStateIsRefusedOrRuns(t *testing.T) {
	r, play := busy(t)
	for now := range 90 {
		play(r, now)
		r.ticks(1)
	}
	systems.Drain(r.world, donburi.Null, physics.Box(400, 1000), physics.At(220, 0)) // Fewer drops leave more damage for the rest.
	w, random, refused := bridge.Of(r.world), rand.New(rand.NewPCG(1, 2)), 0
	var good bridge.ExtensionState
	w.Extension(bridge.Liquids).Save(&good)
	for range 1500 {
		damaged := bridge.ExtensionState{Data: slices.Clone(good.Data), Entities: slices.Clone(good.Entities)}
		damaged.Data[random.IntN(len(damaged.Data))] = byte(random.Uint32())
		if random.IntN(8) == 0 {
			damaged.Entities[random.IntN(len(damaged.Entities))] = good.Entities[random.IntN(len(good.Entities))]
		}
		if w.Extension(bridge.Liquids).Check(&damaged) != nil {
			refused++
			continue
		}
		w.RestoreExtension(bridge.Liquids, &damaged)
		r.ticks(1)
		damaged.Reset()
		w.Extension(bridge.Liquids).Save(&damaged)
		if err := w.Extension(bridge.Liquids).Check(&damaged); err != nil {
			t.Fatal(err)
		}
	}
	if refused == 0 {
		t.Error("none was refused")
	}
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	r, play := busy(t)
	for now := range 45 {
		play(r, now)
		r.ticks(1)
	}
	water := systems.Ordered(r.world, donburi.NewQuery(filter.Contains(components.Liquid)), nil)[0]
	tap, drain := physics.Box(16, 8), physics.Circle(8)
	var drops []systems.Drop
	var checkpoint systems.Checkpoint
	frame := func() {
		if systems.CountDrops(r.world, water, everywhere, physics.Pose{}) < 170 {
			systems.Pour(r.world, water, tap, physics.At(100, -100), v(0, 300))
		}
		systems.Drain(r.world, water, drain, physics.At(20, -10))
		r.ticks(1)
		systems.Raycast(r.world, v(100, -200), v(100, 0), systems.Filter{Sensors: true})
		drops = systems.Drops(r.world, water, drops[:0])
		_ = checkpoint.Save(r.world)
	}
	for range 200 {
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n > 0 {
		t.Errorf("a tick allocates %g times", n)
	}
}

func TestABadValueIsReportedOnceAndSpreadsNowhere(t *testing.T) {
	nan, segment := math.NaN(), physics.Segment(v(0, 0), v(50, 0))
	for _, c := range []struct {
		names string
		spoil archetypes.Option
	}{
		{"ParticleSize", with(components.LiquidData{ParticleSize: nan})},
		{"ParticleSize", with(components.LiquidData{ParticleSize: -8})},
		{"other liquids", with(components.LiquidData{ParticleSize: 1})},
		{"Density", with(components.LiquidData{Density: math.Inf(1)})},
		{"Viscosity", with(components.LiquidData{Viscosity: -5})},
		{"Viscosity", with(components.LiquidData{Viscosity: 1e9})},
		{"GravityScale", archetypes.Set(components.GravityScale, nan)},
		{"Velocity", archetypes.Set(components.Velocity, v(0, nan))},
		{"Rotation", archetypes.Set(components.Rotation, nan)},
		{"LiquidShape", archetypes.Set(components.LiquidShape, physics.Circle(-1))},
		{"no area", archetypes.Set(components.LiquidShape, segment)},
		{"number of particles", archetypes.Set(components.LiquidShape, physics.Box(1e7, 1e7))},
		{"must have none", archetypes.Set(components.Shape, physics.Circle(1))},
	} {
		var got []error
		r := configured(t, systems.Config{Gravity: v(0, gravity), OnError: func(err error) { got = append(got, err) }})
		r.tank(64)
		good := r.water(0, -32, 64, 0)
		spoilt := r.water(0, -64, 64, -32, c.spoil)
		r.ticks(3)
		got = slices.DeleteFunc(got, func(err error) bool { return !strings.Contains(err.Error(), c.names) })
		var bad *systems.BadValue
		if len(got) != 1 || !errors.As(got[0], &bad) || bad.Entity != spoilt {
			t.Errorf("a bad %s gave %v", c.names, got)
		}
		r.near("the y of the other liquid", r.mean(good).Position.Y, -16, 1)
	}
}

func TestALiquidThatGoesBadWaitsUntilItIsMended(t *testing.T) {
	reports := 0
	r := configured(t, systems.Config{Gravity: v(0, gravity), OnError: func(error) { reports++ }})
	water := r.water(0, 0, 32, 32)
	r.run(0.25)
	before := r.drops(water)
	components.Liquid.Get(r.world.Entry(water)).Density = math.NaN()
	r.run(0.25)
	if reports != 1 || !slices.Equal(before, r.drops(water)) {
		t.Errorf("it has moved, or there are %d reports", reports)
	}
	components.Liquid.Get(r.world.Entry(water)).Density = 1
	r.run(0.25)
	r.near("its speed", r.mean(water).Velocity.Y, gravity/2, 2)
}

func TestABadArgumentIsReportedAndChangesNothing(t *testing.T) {
	var got []error
	r := configured(t, systems.Config{OnError: func(err error) { got = append(got, err) }})
	water, wall, box, at := r.water(0, 0, 32, 32), r.wall(100, 0, 110, 10).Entity(), physics.Box(64, 64), physics.At(0, 0)
	r.ticks(1)
	nan, before := math.NaN(), systems.Hash(r.world)
	for _, c := range []struct {
		names string
		call  func() int
	}{
		{"velocity", func() int { return systems.Pour(r.world, water, box, at, v(nan, 0)) }},
		{"Pour", func() int { return systems.Pour(r.world, water, everywhere, at, v(0, 0)) }},
		{"number of particles", func() int { return systems.Pour(r.world, water, physics.Box(8*1024, 8*1024), at, v(0, 0)) }},
		{"no Liquid", func() int { return systems.Pour(r.world, wall, box, at, v(0, 0)) }},
		{"no Liquid", func() int { return systems.Drain(r.world, wall, box, at) }},
		{"Drain", func() int { return systems.Drain(r.world, water, box, physics.At(nan, 0)) }},
		{"velocity", func() int { return systems.PushDrops(r.world, water, box, at, v(0, math.Inf(1))) }},
		{"CountDrops", func() int { return systems.CountDrops(r.world, water, physics.Circle(nan), at) }},
	} {
		got = nil
		if count := c.call(); count != 0 || len(got) != 1 || !strings.Contains(got[0].Error(), c.names) || systems.Hash(r.world) != before {
			t.Errorf("for %q the count is %d, and the errors are %v", c.names, count, got)
		}
	}
}

func TestAWorldInMetresBehavesLikeOneInPixels(t *testing.T) {
	for _, unit := range []float64{0.01, 100} {
		r := configured(t, systems.Config{Gravity: v(0, gravity*unit), UnitsPerMeter: 100 * unit})
		r.wall(-20*unit, -200*unit, 0, 0)
		r.wall(120*unit, -200*unit, 140*unit, 0)
		r.wall(-20*unit, 0, 140*unit, 20*unit)
		water, box := r.water(0, -64*unit, 120*unit, 0), r.place(archetypes.Rigid, 30*unit, -100*unit, 90*unit, -70*unit)
		r.settle(15, water, box.Entity())
		r.near("the y of a float", r.at(box).Y/unit, -64-60*15/120.0, size/2)
	}
}
