package systems_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var update = flag.Bool("update", false, "record testdata/hash.txt again")

// recordedHash returns the hash in testdata, which -update first replaces with the present one.
func recordedHash(t *testing.T, present string) string {
	t.Helper()
	const path = "testdata/hash.txt"
	if *update {
		if err := os.WriteFile(path, []byte(present+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(data))
}

func TestEveryFeatureGivesTheSameBitsOnEveryMachineAndWorkerCount(t *testing.T) {
	const heap = 1100 // enough to be spread over workers
	film := fairground(t, 1, heap).run(600)
	for kind := systems.ContactBegan; kind <= systems.Crushed; kind++ {
		if !slices.ContainsFunc(film, func(s still) bool { return strings.Contains(strings.Join(s.events, ""), kind.String()) }) {
			t.Errorf("the scene has no %v event", kind)
		}
	}
	for _, workers := range []int{2, 4} {
		fairground(t, workers, heap).replay(film)
	}
	got := fmt.Sprintf("%016x", film[len(film)-1].hash)
	if want := recordedHash(t, got); got != want {
		t.Errorf("the hash is %s, but %s was recorded. If the simulation was meant to change: go test ./systems -run SameBits -update", got, want)
	}
}

func TestManyWorldsOnManyGoroutinesEachEqualTheirSoloRun(t *testing.T) {
	const worlds, kinds, ticks = 64, 4, 60
	var solo [kinds][]still
	for kind := range solo {
		solo[kind] = fairground(t, 1, 5*kind).run(ticks)
	}
	var group sync.WaitGroup
	for i := range worlds {
		group.Go(func() {
			p := fairground(t, i%3, 5*(i%kinds))
			film := p.run(ticks / 2)
			data, err := systems.Save(p.World, nil, keptProfile)
			if p.run(6); err == nil {
				_, err = systems.Restore(p.World, data, keptProfile)
			}
			film = append(film, p.run(ticks/2)...)
			if same := slices.EqualFunc(film, solo[i%kinds], func(a, b still) bool { return a.hash == b.hash }); err != nil || !same {
				t.Errorf("world %d differs from its solo run; error: %v", i, err)
			}
		})
	}
	group.Wait()
}

func TestADroppedWorldIsCollected(t *testing.T) {
	before := runtime.NumGoroutine()
	position := func() weak.Pointer[physics.Vec2] {
		p := fairground(t, 4, 1100)
		p.run(40)
		p.restore(p.save())
		return weak.Make(components.Position.Get(p.find("hero")))
	}()
	for range 2000 {
		if runtime.GC(); position.Value() == nil && runtime.NumGoroutine() <= before {
			return
		}
		time.Sleep(time.Millisecond) // for cleanups to run
	}
	t.Errorf("the world is kept: %v; %d goroutines, from %d", position.Value() != nil, runtime.NumGoroutine(), before)
}

func TestTheHashIgnoresEntityIdsAndWhatIsNotSimulated(t *testing.T) {
	film := fairground(t, 1, 20).run(260)
	sprite := donburi.NewComponentType[string]()
	p := fairground(t, 1, 20)
	p.script = func(p *play, tick int) {
		scenery := p.World.CreateMany(1+tick%3, components.Position, sprite)
		p.World.Remove(scenery[0])
		if crate := p.find(fmt.Sprint("crate ", tick%5)); crate != nil && tick%3 == 0 {
			crate.AddComponent(sprite)
		} else if crate != nil {
			crate.RemoveComponent(sprite)
		}
		fairgroundScript(p, tick)
	}
	p.replay(film)
}

func TestTheHashSeesTheLeastChange(t *testing.T) {
	p := fairground(t, 1, 0)
	p.run(100)
	data, seen := p.save(), map[uint64]string{systems.Hash(p.World): "nothing"}
	for name, change := range map[string]func(){
		"a position's last bit": func() { components.Position.Get(p.find("crate 0")).X += 1.2e-13 },
		"a material":            func() { components.Material.Get(p.find("rubber")).Friction = 0.5 },
		"a tag":                 func() { p.find("gate").RemoveComponent(components.Sensor) },
		"a shape":               func() { components.Shape.SetValue(p.find("grain"), physics.Circle(6.5)) },
		"a tile":                func() { _ = components.TileMap.Get(p.find("level")).Set(components.Cell{}, components.Tile{}) },
		"a joint's body":        func() { components.Joint.Get(p.find("hand")).B = p.find("kite").Entity() },
		"an input":              func() { components.Character.Get(p.find("victim")).Jump = true },
		"a force":               func() { systems.ApplyForce(p.find("grain"), vec(1, 0)) },
		"gravity":               func() { systems.SetGravity(p.World, vec(0, 981)) },
		"the time scale":        func() { systems.SetTimeScale(p.World, 0.5) },
		"a spawn":               func() { archetypes.Particle().Spawn(p.World, 0, 0) },
		"a removal":             func() { p.find("star").Remove() },
		"sleep alone": func() {
			crate := p.find("crate 0")
			for _, speed := range []float64{1, 0} {
				components.Velocity.Get(crate).X = speed
				systems.Refresh(p.World)
			}
		},
	} {
		p.restore(data)
		change()
		if other, known := seen[systems.Hash(p.World)]; known {
			t.Errorf("changing %s gives the same hash as changing %s", name, other)
		}
		seen[systems.Hash(p.World)] = name
	}
}
