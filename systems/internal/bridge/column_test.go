package bridge

// The columns agree with what donburi itself reports.

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestColumnsHoldWhatAQueryFinds(t *testing.T) {
	world, r := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2))
	w, _ := configure(world)
	query := donburi.NewQuery(filter.Contains(components.Position, components.Velocity))
	var entities []donburi.Entity
	for step := range 600 {
		entities = append(entities, world.Create(components.Position, components.Velocity))
		entity := entities[r.IntN(len(entities))]
		switch {
		case !world.Valid(entity):
		case step%4 == 0:
			world.Remove(entity)
		case step%4 == 1:
			world.Entry(entity).AddComponent(components.Mass)
		case step%4 == 2:
			components.Position.Set(world.Entry(entity), &physics.Vec2{X: r.Float64()})
		default:
			components.Position.Get(world.Entry(entity)).Y = r.Float64()
		}
		w.readEdits()
		if got, want := w.engine.Objects, query.Count(world); got != want {
			t.Fatalf("step %d: %d bodies, want %d", step, got, want)
		}
		query.Each(world, func(entry *donburi.Entry) {
			o, stored := w.objectOf(entry.Entity()), components.Position.Get(entry)
			at := w.bodies.locations[o.Body]
			if w.engine.StateOf(o).Position != *stored || w.bodies.byArchetype[at.archetype].position.locate(true)[at.row] != stored {
				t.Fatalf("step %d: %v is not as stored", step, entry.Entity())
			}
		})
	}
}

func TestNextChangeFindsOneChangedRowOfAnySize(t *testing.T) {
	findsEachChange(t, 1.0)
	findsEachChange(t, physics.Vec2{Y: 1})
	findsEachChange(t, components.LayersData{Group: 1})
}

func findsEachChange[T comparable](t *testing.T, changed T) {
	t.Helper()
	const rows = 3*stride + 1
	seen := make([]T, rows)
	for row := range rows {
		for _, value := range []*T{&changed, nil} {
			stored := make([]*T, rows)
			for i := range stored {
				stored[i] = new(T)
			}
			stored[row] = value
			first, next := nextChange(stored, seen, 0), nextChange(stored, seen, row+1)
			if first != row || next != rows {
				t.Errorf("%T in row %d of %d: found %d, then %d", changed, row, rows, first, next)
			}
		}
	}
}
