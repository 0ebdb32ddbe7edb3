package systems

import (
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestColumnsHoldWhatAQueryFinds(t *testing.T) {
	for _, direct := range []bool{true, false} {
		world, r := donburi.NewWorld(), rand.New(rand.NewPCG(1, 2))
		Configure(world, Config{})
		s, query := stateOf(world), donburi.NewQuery(filter.Contains(components.Position, components.Velocity))
		var entities []donburi.Entity
		for step := range 600 {
			entities = append(entities, world.Create(components.Position, components.Velocity))
			switch entity := entities[r.IntN(len(entities))]; {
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
			s.takeIn()
			for _, table := range s.tables {
				if table != nil && !table.position.direct && direct {
					t.Fatal("donburi's storage is no longer a list of lists, so columns are read the slow way")
				} else if table != nil {
					table.position.direct = direct
				}
			}
			if got, want := s.engine.Counts.Bodies, query.Count(world); got != want {
				t.Fatalf("direct %t, step %d: %d bodies, want %d", direct, step, got, want)
			}
			query.Each(world, func(entry *donburi.Entry) {
				b, stored := s.bodyOf(entry.Entity()), components.Position.Get(entry)
				if b == nil || b.Position != *stored || s.tables[b.Table].position.live[b.Row] != stored {
					t.Fatalf("direct %t, step %d: %v is not as stored", direct, step, entry.Entity())
				}
			})
		}
	}
}
