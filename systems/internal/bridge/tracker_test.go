package bridge

// Entities that are added, changed and removed, and the memory that they take.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// configure sets up a world, and returns the list to which its faults are appended.
func configure(world donburi.World) (*World, *[]Fault) {
	var faults []Fault
	record := func(f Fault) error {
		faults = append(faults, f)
		return nil
	}
	return Configure(world, Config{OnError: func(error) {}}, record), &faults
}

func particle(world donburi.World) *donburi.Entry {
	return world.Entry(world.Create(components.Position, components.Velocity, components.Mass))
}

func TestBodiesAreAddedInOrderOfCreationWhateverTheirIDs(t *testing.T) {
	world := donburi.NewWorld()
	w, _ := configure(world)
	placeholder := particle(world)
	older := particle(world).Entity()
	placeholder.Remove()
	newer := particle(world).Entity()
	w.Refresh()
	if newer.Id() > older.Id() {
		t.Fatal("donburi did not reuse the id, so this tests nothing")
	}
	if w.engine.IdentityOf(w.objectOf(older)).Serial > w.engine.IdentityOf(w.objectOf(newer)).Serial {
		t.Error("the newer entity has the older body")
	}
}

func TestABodySurvivesAMoveToAnotherArchetype(t *testing.T) {
	world := donburi.NewWorld()
	w, _ := configure(world)
	entry := particle(world)
	w.Refresh()
	serial := w.engine.IdentityOf(w.objectOf(entry.Entity())).Serial
	entry.AddComponent(components.Force)
	w.Refresh()
	if w.engine.IdentityOf(w.objectOf(entry.Entity())).Serial != serial {
		t.Error("the body was made again")
	}
	entry.RemoveComponent(components.Position)
	w.Refresh()
	if w.objectOf(entry.Entity()) != (edit.Object{}) || w.Stats().Bodies != 0 {
		t.Error("an entity without a Position still has a body")
	}
}

func TestAFaultIsReportedOnceAndForgottenWithItsEntity(t *testing.T) {
	world := donburi.NewWorld()
	w, faults := configure(world)
	entry := particle(world)
	for i, step := range []struct {
		mass            float64
		reports, bodies int
	}{{-1, 1, 0}, {-2, 1, 0}, {1, 1, 1}, {-1, 2, 0}} {
		components.Mass.SetValue(entry, step.mass)
		w.Refresh()
		if len(*faults) != step.reports || w.Stats().Bodies != step.bodies {
			t.Fatalf("step %d: %d bodies, and the reports %v", i, w.Stats().Bodies, *faults)
		}
	}
	if allocations := testing.AllocsPerRun(5, w.Refresh); allocations != 0 {
		t.Errorf("a fault that lasts costs %g allocations in each scan", allocations)
	}
	entry.Remove()
	w.Refresh()
	if len(w.bodies.reported) != 0 {
		t.Errorf("a removed entity is still listed: %v", w.bodies.reported)
	}
}

func TestAJointWaitsForAnInvalidBodyAndBreaksWithoutIt(t *testing.T) {
	world := donburi.NewWorld()
	w, _ := configure(world)
	body, link := particle(world), world.Entry(world.Create(components.Joint))
	components.Joint.SetValue(link, components.JointData{Kind: components.DistanceJoint, B: body.Entity()})
	expect := func(when string, joints int, broken bool) {
		t.Helper()
		w.Refresh()
		if w.Stats().Joints != joints || components.Joint.Get(link).Broken != broken {
			t.Fatalf("%s: %d joints, and Broken is %t", when, w.Stats().Joints, components.Joint.Get(link).Broken)
		}
	}
	expect("at first", 1, false)
	components.Mass.SetValue(body, -1)
	expect("with an invalid body", 0, false)
	components.Mass.SetValue(body, 1)
	expect("once that is fixed", 1, false)
	body.Remove()
	expect("without the body", 0, true)
}

func TestAMassSpawnLeavesNoLargeListsAndChurnAllocatesNothing(t *testing.T) {
	const population, churn = 20_000, 1000
	world := donburi.NewWorld()
	w, _ := configure(world)
	entities := make([]donburi.Entity, population)
	for i := range entities {
		entities[i] = particle(world).Entity()
	}
	// The tracker is scanned by itself, so that the engine's allocations do not count.
	scan := func() {
		for _, row := range w.bodies.scan(func(edit.Object) {}) {
			_, in := w.bodies.beginRow(row)
			w.bodies.endRow(w.bodies.tables[0], &in)
		}
	}
	w.bodies.addTables()
	scan()
	if room := max(cap(w.bodies.changed), cap(w.bodies.tables[0].dirty)); room > spareRows {
		t.Errorf("a list has kept room for %d rows", room)
	}
	for tick := range 10 {
		for i := tick * churn; i < (tick+1)*churn; i++ {
			world.Remove(entities[i])
			entities[i] = particle(world).Entity()
		}
		// AllocsPerRun calls its function once before it counts, and that call must not use up the changes.
		calls := 0
		allocations := testing.AllocsPerRun(1, func() {
			calls++
			if calls == 2 {
				scan()
			}
		})
		if tick >= 2 && allocations != 0 {
			t.Errorf("tick %d: %g allocations", tick, allocations)
		}
	}
}
