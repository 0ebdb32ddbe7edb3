package snapshot

// Saving and restoring small worlds.

import (
	"errors"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

func newWorld() *bridge.World {
	return bridge.Configure(donburi.NewWorld(), bridge.Config{}, func(f bridge.Fault) error { return errors.New(f.Reason) })
}

func spawn(w *bridge.World, others ...donburi.IComponentType) *donburi.Entry {
	entry := w.Donburi.Entry(w.Donburi.Create(append(others, components.Position, components.Velocity)...))
	components.Velocity.SetValue(entry, physics.Vec2{X: 60})
	return entry
}

func tick(w *bridge.World) {
	w.Integrate(false)
	w.Broadphase()
	w.Narrowphase()
	w.Rewind()
	w.Resolve()
}

func save(t *testing.T, w *bridge.World, kept ...catalog.Kept) []byte {
	t.Helper()
	data, err := Save(w.Donburi, nil, kept)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t *testing.T, w *bridge.World, data []byte, kept ...catalog.Kept) catalog.Restored {
	t.Helper()
	restored, err := Restore(w.Donburi, data, kept)
	if err != nil {
		t.Fatal(err)
	}
	return restored
}

func TestEditsThatNoTickHasReadAreRestoredAsEdits(t *testing.T) {
	for name, edit := range map[string]func(body, link *donburi.Entry){
		"nothing":           func(_, _ *donburi.Entry) {},
		"a moved body":      func(body, _ *donburi.Entry) { components.Position.Get(body).Y = 5 },
		"a removed body":    func(body, _ *donburi.Entry) { body.Remove() },
		"a removed joint":   func(_, link *donburi.Entry) { link.Remove() },
		"no longer a body":  func(body, _ *donburi.Entry) { body.RemoveComponent(components.Velocity) },
		"no longer a joint": func(_, link *donburi.Entry) { link.RemoveComponent(components.Joint) },
	} {
		original := newWorld()
		body, link := spawn(original, components.Mass), spawn(original, components.Joint)
		components.Joint.SetValue(link, components.JointData{Kind: components.DistanceJoint, B: body.Entity()})
		tick(original)
		edit(body, link)
		data := save(t, original)
		tick(original)
		want := Hash(original.Donburi)
		for i, w := range []*bridge.World{original, newWorld()} {
			restore(t, w, data)
			restore(t, w, data) // the first must leave nothing behind for the next tick
			tick(w)
			if Hash(w.Donburi) != want {
				t.Errorf("%s: world %d plays on differently", name, i)
			}
		}
	}
}

func TestAKeptReferenceFollowsAnEntityThatIsCreatedAgain(t *testing.T) {
	target := donburi.NewComponentType[donburi.Entity]()
	kept := catalog.Keep("target", target)
	w := newWorld()
	prey, hunter := spawn(w).Entity(), spawn(w, target)
	target.SetValue(hunter, prey)
	data := save(t, w, kept)
	w.Donburi.Remove(prey)
	now := restore(t, w, data, kept).Entity(prey)
	if now == prey || !w.Donburi.Valid(now) || target.GetValue(hunter) != now {
		t.Errorf("%v is now %v, and the reference is %v", prey, now, target.GetValue(hunter))
	}
	if version := storeOf(w).version; version != latestVersion {
		t.Errorf("it was read as version %d", version)
	}
}

func TestSavingAndRestoringAgainAllocatesNothing(t *testing.T) {
	w := newWorld()
	for range 100 {
		spawn(w)
	}
	tick(w)
	data := save(t, w)
	rollBack := func() {
		data, _ = Save(w.Donburi, data[:0], nil)
		tick(w)
		restore(t, w, data)
	}
	rollBack()
	if allocations := testing.AllocsPerRun(1, rollBack); allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}
