package systems_test

// The same input gives the same bits, on any machine and with any number of workers or worlds.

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
	recording := everyFeature(t, 1, heap).run(600)
	for kind := systems.ContactBegan; kind <= systems.Broke; kind++ {
		if !slices.ContainsFunc(recording, func(s tickResult) bool { return strings.Contains(strings.Join(s.events, ""), kind.String()) }) {
			t.Errorf("the scene has no %v event", kind)
		}
	}
	for _, workers := range []int{2, 4} {
		everyFeature(t, workers, heap).replay(recording)
	}
	extensions := extensionsHash(t, 1)
	if extensionsHash(t, 3) != extensions {
		t.Error("with 3 workers, the extensions give other bits than with one")
	}
	got := fmt.Sprintf("%016x", recording[len(recording)-1].hash^extensions)
	if want := recordedHash(t, got); got != want {
		t.Errorf("the hash is %s, but %s was recorded. If the simulation was meant to change: go test ./systems -run SameBits -update", got, want)
	}
}

func TestManyWorldsOnManyGoroutinesEachEqualTheirSoloRun(t *testing.T) {
	t.Parallel()
	const worlds, kinds, ticks = 64, 4, 60
	var solo [kinds][]tickResult
	for kind := range solo {
		solo[kind] = everyFeature(t, 1, 5*kind).run(ticks)
	}
	var group sync.WaitGroup
	for i := range worlds {
		group.Go(func() {
			p := everyFeature(t, i%3, 5*(i%kinds))
			recording := p.run(ticks / 2)
			data, err := systems.Save(p.World, nil, keptProfile)
			if p.run(6); err == nil {
				_, err = systems.Restore(p.World, data, keptProfile)
			}
			recording = append(recording, p.run(ticks/2)...)
			if same := slices.EqualFunc(recording, solo[i%kinds], func(a, b tickResult) bool { return a.hash == b.hash }); err != nil || !same {
				t.Errorf("world %d differs from its solo run; error: %v", i, err)
			}
		})
	}
	group.Wait()
}

func TestADroppedWorldIsCollected(t *testing.T) {
	before := runtime.NumGoroutine()
	position := func() weak.Pointer[physics.Vec2] {
		p := everyFeature(t, 4, 1100)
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
	recording := everyFeature(t, 1, 20).run(260)
	sprite := donburi.NewComponentType[string]()
	p := everyFeature(t, 1, 20)
	p.script = func(p *scriptedWorld, tick int) {
		scenery := p.World.CreateMany(1+tick%3, components.Position, sprite)
		p.World.Remove(scenery[0])
		if crate := p.find(fmt.Sprint("crate ", tick%5)); crate != nil && tick%3 == 0 {
			crate.AddComponent(sprite)
		} else if crate != nil {
			crate.RemoveComponent(sprite)
		}
		everyFeatureScript(p, tick)
	}
	p.replay(recording)
}

func TestTheHashSeesTheLeastChange(t *testing.T) {
	p := everyFeature(t, 1, 0)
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

// heap drops enough mixed bodies into a pit for workers to share the ticks.
func heap(t *testing.T, workers int) *scene {
	s, d := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, Workers: workers}), seeded(5)
	s.room(1000, 800, 50)
	for i := range 1500 {
		x, y := float64(i%60)*16-472, 390-float64(i/60)*16
		s.add(archetypes.Rigid(d.convex(7), surface(0.5, 0.6*float64(i%7/6)), weighing(1+50*float64(i%31/30))), x, y)
	}
	return s
}

func TestWorkersChangeNothingInALargeWorld(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var alone []uint64
	for _, workers := range []int{1, 2, 4} {
		s, hashes := heap(t, workers), []uint64(nil)
		for range 5 {
			s.run(8)
			hashes = append(hashes, systems.Hash(s.world))
		}
		s.atLeast("the number of contacts", float64(systems.Stats(s.world).Contacts), 1000)
		if alone == nil {
			alone = hashes
		}
		s.require(slices.Equal(hashes, alone), "%d workers give other bits than one", workers)
	}
}

func TestNoWorkerOutlastsTheTicks(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	before, s := runtime.NumGoroutine(), heap(t, 4)
	s.run(3)
	for yields := 0; runtime.NumGoroutine() > before; yields++ {
		s.require(yields < 1e9, "%d goroutines are left over", runtime.NumGoroutine()-before)
		runtime.Gosched()
	}
}
