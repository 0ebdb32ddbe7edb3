package systems_test

// A restored world goes on as the saved one did.

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestCratesInAPitReplayFromASaveThroughSpawnsAndRemovals(t *testing.T) {
	t.Parallel()
	crate := archetypes.Rigid(physics.Box(20, 20))
	script := func(p *scriptedWorld, tick int) {
		if tick > 100 && tick%10 == 0 {
			p.find(fmt.Sprint("crate ", tick/10)).Remove()
			p.put(fmt.Sprint("crate ", 50+tick/10), crate, float64(tick%70-30), -300)
		}
	}
	p := newScriptedWorld(t, earth, script)
	p.put("pit", archetypes.Ground(must(physics.Chain(vec(-100, -600), vec(-70, 0), vec(70, 0), vec(100, -600)))), 0, 0)
	for i := range 50 {
		p.put(fmt.Sprint("crate ", i), crate, float64(25*(i%5)-50+i/5%3), float64(-40-30*(i/5)))
	}
	p.run(100)
	data := p.save()
	recording := p.run(300)
	for _, into := range []*scriptedWorld{p, newScriptedWorld(t, space, script), p} {
		into.restore(data)
		into.replay(recording)
	}
}

func TestEveryFeatureReplaysFromAnySavePoint(t *testing.T) {
	t.Parallel()
	const ticks, stride, replayed = 600, 7, 25
	recording := everyFeature(t, 1, 30).run(ticks + replayed)
	p, other := everyFeature(t, 1, 30), newScriptedWorld(t, space, everyFeatureScript)
	for tick := 0; tick < ticks; tick += stride {
		data := p.save()
		for _, into := range []*scriptedWorld{newScriptedWorld(t, space, everyFeatureScript), other} {
			into.restore(data)
			into.replay(recording[tick : tick+replayed])
		}
		p.replay(recording[tick : tick+replayed])
		if p.restore(data); tick > 0 && p.result().hash != recording[tick-1].hash {
			t.Fatalf("tick %d has another hash once it is restored", tick)
		}
		p.replay(recording[tick : tick+stride])
	}
}

func TestAWorldMayBeRestoredForwardAndBackwardWithNoTickBetween(t *testing.T) {
	p := everyFeature(t, 1, 30)
	var saves [][]byte
	var recording []tickResult
	for range 320 {
		saves, recording = append(saves, p.save()), append(recording, p.run(1)...)
	}
	d := seeded(1)
	for range 40 {
		var tick int
		for range 1 + d.IntN(8) {
			tick = d.IntN(300)
			p.restore(saves[tick])
		}
		p.replay(recording[tick : tick+10])
	}
}

// Each edit is saved before a tick has taken it in, and after Refresh has.
func TestEditsThatAwaitTheNextTickAreSaved(t *testing.T) {
	t.Parallel()
	for name, edit := range map[string]func(*scriptedWorld){
		"a teleport":      func(p *scriptedWorld) { components.Position.SetValue(p.find("crate 0"), vec(600, -50)) },
		"a removal":       func(p *scriptedWorld) { p.find("crate 0").Remove() },
		"a reused id":     func(p *scriptedWorld) { p.find("crate 0").Remove(); p.put("new", archetypes.Ground(heroBox), 700, -12) },
		"a lost Position": func(p *scriptedWorld) { p.find("crate 0").RemoveComponent(components.Position) },
		"a lost Shape":    func(p *scriptedWorld) { p.find("floor").RemoveComponent(components.Shape) },
		"a new material": func(p *scriptedWorld) {
			donburi.Add(p.find("crate 1"), components.Material, &physics.Material{Friction: 2})
		},
		"a NaN":            func(p *scriptedWorld) { components.Velocity.Get(p.find("block 2")).X = math.NaN() },
		"nil data":         func(p *scriptedWorld) { components.Mass.Set(p.find("crate 2"), nil) },
		"an invalid shape": func(p *scriptedWorld) { components.Shape.SetValue(p.find("crate 2"), physics.Box(-1, 1)) },
		"a force":          func(p *scriptedWorld) { systems.ApplyForce(p.find("crate 4"), vec(1e6, 0)) },
		"a removed joint":  func(p *scriptedWorld) { p.find("link 2").Remove() },
		"a lost Joint":     func(p *scriptedWorld) { p.find("link 2").RemoveComponent(components.Joint) },
		"a joint's body":   func(p *scriptedWorld) { p.find("block 2").Remove() },
		"both":             func(p *scriptedWorld) { p.find("block 2").Remove(); p.find("link 2").RemoveComponent(components.Joint) },
		"a lost Character": func(p *scriptedWorld) { p.find("hero").RemoveComponent(components.Character) },
		"a dug tile": func(p *scriptedWorld) {
			for column := range 21 {
				_ = components.TileMap.Get(p.find("level")).Set(components.Cell{Column: column, Row: 3}, components.Tile{})
			}
		},
		"another grid": func(p *scriptedWorld) {
			components.TileMap.Get(p.find("level")).TileGrid = must(components.ParseTileGrid(32, 32, nil, "", "##########"))
		},
		"groups that pass each other": func(p *scriptedWorld) {
			components.Layers.Get(p.find("ghost 2")).Group = 3
			components.Layers.Get(p.find("ghost 0")).Group = 2
			p.find("ghost 0").AddComponent(components.Torque)
		},
	} {
		for _, refreshed := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " ", refreshed), func(t *testing.T) {
				quiet := systems.Config{Gravity: vec(0, gravity), OnError: func(error) {}}
				edited := func() *scriptedWorld {
					p := everyFeature(t, 1, 0)
					systems.Configure(p.World, quiet)
					p.run(80)
					if edit(p); refreshed {
						systems.Refresh(p.World)
					}
					p.script = nil
					return p
				}
				control := edited()
				for range 20 { // it is never saved or hashed on the way
					control.Update()
				}
				p := edited()
				data, hash := p.save(), systems.Hash(p.World)
				recording := p.run(20)
				if recording[19].hash != systems.Hash(control.World) {
					t.Error("saving changed the run")
				}
				for _, into := range []*scriptedWorld{newScriptedWorld(t, quiet, nil), p} {
					into.restore(data)
					if into.restore(into.save()); systems.Hash(into.World) != hash {
						t.Error("the restored world has another hash")
					}
					into.replay(recording)
				}
			})
		}
	}
}

func TestARestoredWorldAnswersAsTheSavedOneDid(t *testing.T) {
	p, other := everyFeature(t, 1, 30), newScriptedWorld(t, space, nil)
	answers := func(p *scriptedWorld) string {
		hit, _ := systems.Raycast(p.World, vec(3100, -500), vec(3200, 10), systems.Filter{})
		text := fmt.Sprint(systems.Stats(p.World), p.result(), hit.Point, systems.DrawPose(p.find("hero"), 0.5),
			systems.Asleep(p.World, p.find("crate 0").Entity()), systems.TickDuration(p.World), systems.Settings(p.World).Gravity)
		for _, c := range systems.Touching(p.World, p.find("floor").Entity(), systems.Contacts(p.World, nil)) {
			text += fmt.Sprint(p.nameOf(c.A), p.nameOf(c.B), c.Manifold, c.Force)
		}
		return text
	}
	for range 10 {
		p.run(53)
		if other.restore(p.save()); answers(other) != answers(p) {
			t.Fatalf("at tick %d it answers\n%s\nwant\n%s", p.ticks(), answers(other), answers(p))
		}
	}
}

func TestSaveAppendsTheSameBytesForTheSameRun(t *testing.T) {
	var saves [2][]byte
	for i := range saves {
		p := everyFeature(t, 1+i, 30)
		p.run(100)
		saves[i] = must(systems.Save(p.World, []byte("title")[:5*i], keptProfile))
	}
	if !bytes.Equal(append([]byte("title"), saves[0]...), saves[1]) {
		t.Error("the snapshots differ")
	}
}

func TestSaveRestoreAndHashAllocateNothingOnceWarm(t *testing.T) {
	p := everyFeature(t, 1, 100)
	systems.SetContactRule(p.World, func(c *systems.Collision) { c.Friction = 0.5 })
	p.run(100)
	p.script, profile.Get(p.find("hero")).Visited = nil, nil // a slice is restored into new memory
	level := components.TileMap.Get(p.find("level"))
	data, tiles := p.save(), [2]components.Tile{{Form: components.TileSolid}, {}}
	var buffer []byte
	for name, work := range map[string]func(){
		"Save": func() {
			tiles[0], tiles[1] = tiles[1], tiles[0]
			_ = level.Set(components.Cell{}, tiles[0])
			buffer = must(systems.Save(p.World, buffer[:0], keptProfile))
		},
		"Hash":    func() { systems.Hash(p.World) },
		"Restore": func() { p.Update(); must(systems.Restore(p.World, data, keptProfile)) },
	} {
		for range 5 {
			work()
		}
		if count := allocations(20, work); count != 0 {
			t.Errorf("%s allocates %g times", name, count)
		}
	}
}

// restingPyramids is 1,000 boxes that stay awake.
func restingPyramids(b *testing.B) *scriptedWorld {
	p := newScriptedWorld(b, systems.Config{Gravity: vec(0, gravity), NoSleep: true, Workers: 1}, nil)
	archetypes.Ground(physics.Box(40000, 40)).Spawn(p.World, 0, 20)
	for i := range 1000 {
		pyramid, box := i/10, i%10
		row := [10]int{0, 0, 0, 0, 1, 1, 1, 2, 2, 3}[box]
		column := box - [4]int{0, 4, 7, 9}[row]
		archetypes.Rigid(physics.Box(32, 32)).Spawn(p.World, float64(160*pyramid+32*column+16*row), float64(-16-32*row))
	}
	p.run(120)
	return p
}

func BenchmarkSnapshotOfAThousandRestingBodies(b *testing.B) {
	p := restingPyramids(b)
	saves := [2][]byte{must(systems.Save(p.World, nil))}
	p.Update()
	saves[1] = must(systems.Save(p.World, nil))
	var buffer []byte
	for _, job := range []struct {
		name string
		work func()
	}{
		{"Tick", p.Update},
		{"Save", func() { buffer = must(systems.Save(p.World, buffer[:0])) }},
		{"Restore", func() { saves[0], saves[1] = saves[1], saves[0]; must(systems.Restore(p.World, saves[0])) }},
		{"Hash", func() { systems.Hash(p.World) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				job.work()
			}
			b.ReportMetric(float64(len(saves[0])), "bytes")
		})
	}
}
