package systems_test

// A body that slides from one child shape to the next has one contact with the whole.

import (
	"math"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestASmallCircleSlidesEitherWayOverATileMapAsOneContact(t *testing.T) {
	grid := must(components.ParseTileGrid(16, 16, nil, strings.Repeat("#", 200)))
	for _, cfg := range []systems.Config{earth, platformer} {
		for _, speed := range []float64{1200, -1200} {
			for start := range 16 {
				s := asWritten.scene(t, cfg)
				s.add(archetypes.Tiles(grid), -1600, 0)
				s.add(dynamic(start%2 == 0, physics.Circle(2), slick, moving(speed, 0)), float64(start), -2-float64(start%3*5))
				s.run(60)
				s.expect(1, systems.ContactBegan)
				s.expect(0, systems.ContactEnded)
			}
		}
	}
}

func TestASmallFastShapeSlidesOverAFloorOfManyPartsAsOneContact(t *testing.T) {
	t.Parallel()
	const half = 16 * 1000.0
	var points []physics.Vec2
	for x := 0.0; x <= 2*half; x += 16 {
		points = append(points, vec(x, 0))
	}
	for name, floor := range map[string]archetypes.Archetype{
		"tile map": archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, strings.Repeat("#", 2000)))),
		"chain":    archetypes.Ground(must(physics.Chain(points...))),
	} {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for seed := range 60 {
					d := seeded(seed)
					radius, speed, rate, angle := 2.0, 1200.0, 60.0, 0.0
					if seed > 11 {
						radius, speed = d.between(0.5, 10), math.Pow(10, d.between(2, 4.7))
						rate, angle = []float64{30, 60, 144}[d.IntN(3)], float64(d.IntN(2))*d.between(-3, 3)
					}
					s := w.scene(t, systems.Config{Gravity: vec(0, gravity).Rotate(angle), TickRate: rate})
					s.add(floor.With(turned(angle)), 0, 0)
					shape := []physics.Shape{physics.Circle(radius), physics.Box(2*radius, 2*radius), physics.Capsule(3*radius, 2*radius)}[seed/4%3]
					at, v := vec(half+d.between(0, 16), -radius).Rotate(angle), vec(speed*float64(1-seed%2*2), 0).Rotate(angle)
					b := s.add(dynamic(seed/2%2 == 0, shape, slick, turned(angle), moving(v.X, v.Y)), at.X, at.Y)
					s.run(int(min(1, 0.9*half/speed) * rate))
					began, ended := len(s.events(systems.ContactBegan)), len(s.events(systems.ContactEnded))
					if began != 1 || ended != 0 || b.position().Distance(at.AddScaled(v, s.now)) > 0.05 {
						t.Errorf("seed %d: a %v at %.0f px/s, angle %.2f: %d begins and %d ends, and it is %v off its line",
							seed, shape, speed, angle, began, ended, b.position().Sub(at.AddScaled(v, s.now)).Rotate(-angle))
					}
				}
			})
		})
	}
}
