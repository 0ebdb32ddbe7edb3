package systems_test

// Attaching parts in a scene, and checking that a scene survives a snapshot.

import (
	"errors"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// attach gives b a part at once, in the test's own coordinates.
func (b *body) attach(archetype archetypes.Archetype, x, y float64) *body {
	s := b.scene
	entry := archetype.Attach(s.world, b.entity(), s.handed(x), y)
	if s.mirrored {
		s.mirror(entry)
		components.Attached.Get(entry).Angle *= -1
	}
	return &body{scene: s, id: entry.Entity()}
}

func (b *body) link() *components.AttachedData { return components.Attached.Get(b.entry()) }

func (b *body) whole() physics.Body { return systems.BodyOf(b.entry()) }

// faultyScene returns a scene that collects its bad values.
func faultyScene(t testing.TB, cfg systems.Config) (*scene, *[]systems.BadValue) {
	var faults []systems.BadValue
	cfg.OnError = func(err error) {
		var bad *systems.BadValue
		if !errors.As(err, &bad) {
			t.Fatal(err)
		}
		faults = append(faults, *bad)
	}
	return asWritten.scene(t, cfg), &faults
}

// runRestored is run, and checks in every tick that a new world which is restored from a snapshot goes on with the same bits.
// The edits come before the save, so they are waiting in it.
func (s *scene) runRestored(ticks int, edits ...func()) {
	s.t.Helper()
	s.spawn()
	for range ticks {
		for _, edit := range edits {
			edit()
		}
		twin := newGame()
		systems.Install(twin, systems.Settings(s.world))
		systems.SetContactRule(twin.World, s.twinRule)
		must(systems.Restore(twin.World, must(systems.Save(s.world, nil))))
		s.require(systems.Hash(twin.World) == systems.Hash(s.world), "a restored world has another hash")
		updateChecked(s.t, twin, 0)
		s.tick()
		s.require(systems.Hash(twin.World) == systems.Hash(s.world), "a restored world has gone another way")
	}
}

// expectNoAllocations fails if ticks allocate, with the edits before each.
func (s *scene) expectNoAllocations(edits ...func()) {
	s.t.Helper()
	play := func() {
		for range 30 {
			for _, edit := range edits {
				edit()
			}
			s.game.Update()
		}
	}
	s.spawn()
	for range 8 {
		play()
	}
	s.atMost("the allocations of 30 ticks", testing.AllocsPerRun(2, play), 0)
}
