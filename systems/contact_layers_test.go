package systems_test

// Layers and groups decide who meets whom.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestLayersDecideWhoMeets(t *testing.T) {
	type layers = components.LayersData
	for _, c := range []struct {
		name string
		a, b layers
		meet bool
	}{
		{"zero values", layers{}, layers{}, true},
		{"different layers", layers{In: 2}, layers{In: 4}, true},
		{"one ignores the other", layers{Ignore: 4}, layers{In: 4}, false},
		{"one ignores a third", layers{Ignore: 8}, layers{In: 4}, true},
		{"zero is layer 1", layers{Ignore: 1}, layers{}, false},
		{"one of several layers is ignored", layers{Ignore: 2}, layers{In: 6}, false},
		{"the highest bit", layers{Ignore: 1 << 63}, layers{In: 1 << 63}, false},
		{"only the other's layer", layers{Ignore: ^uint64(4)}, layers{In: 4}, true},
		{"one group", layers{Group: 7}, layers{Group: 7}, false},
		{"one negative group", layers{Group: -7}, layers{Group: -7}, false},
		{"two groups", layers{Group: 7}, layers{Group: 7 + 1<<32}, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				box := physics.Box(16, 16).Offset(8, 8)
				for kind, target := range []archetypes.Archetype{
					archetypes.Ground(box), archetypes.Platform(box), archetypes.Rigid(box), archetypes.Trigger(box),
					archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "#"))),
				} {
					for _, pair := range [][2]layers{{c.a, c.b}, {c.b, c.a}} {
						s := w.scene(t, space)
						s.add(target.With(archetypes.Set(components.Layers, pair[0])), 0, 0)
						ball := s.add(archetypes.Rigid(physics.Circle(2), moving(600, 0), archetypes.Set(components.Layers, pair[1])), -25, 8)
						s.run(10)
						s.require(len(s.log) > 0 == c.meet, "target %d: the events are %+v", kind, s.log)
						if !c.meet {
							s.nearVec("the ball", ball.position(), vec(75, 8), exact)
						}
					}
				}
			})
		})
	}
}

func TestLayersHoldForPairsThatABounceCreates(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.rect(25, -50, 35, 50)
		ghost := s.add(archetypes.Body(physics.Box(10, 10), archetypes.Set(components.Layers, components.LayersData{In: 2})), -35, 0)
		ball := s.add(archetypes.Body(physics.Circle(5), elastic, moving(6000, 0), archetypes.Set(components.Layers, components.LayersData{Ignore: 2})), 0, 0)
		s.tick()
		s.nearVec("the ball", ball.position(), vec(-60, 0), exact)
		s.expect(0, systems.ContactBegan, ghost)
	})
}
