package systems_test

// The corner of a one-way surface is solid only for what comes from its solid side.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// turnedSlabs build a one-way slab from (-96, 0) to (96, 4), turned by an angle about the origin.
var turnedSlabs = map[string]func(s *scene, angle float64){
	"whole": func(s *scene, angle float64) {
		s.add(archetypes.Ground(physics.Box(192, 4).Offset(0, 2), oneWay, turned(angle)), 0, 0)
	},
	"in pieces": func(s *scene, angle float64) {
		for x := -88.0; x < 96; x += 16 {
			s.add(archetypes.Ground(physics.Box(16, 4).Offset(x, 2), oneWay, turned(angle)), 0, 0)
		}
	},
	"tiles": func(s *scene, angle float64) {
		corner := vec(-96, 0).Rotate(angle)
		s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 8, nil, "------------")), turned(angle)), corner.X, corner.Y)
	},
}

func TestASlantedFacePassesAOneWayCornerFromTheSide(t *testing.T) {
	t.Parallel()
	for name, build := range turnedSlabs {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for seed := range 200 {
					d, s := seeded(seed), w.scene(t, space)
					angle, shape := float64(seed%2)*d.between(-3, 3), d.convex(20).Rotate(d.between(0, 7))
					build(s, angle)
					box, sign := shape.Bounds(physics.Pose{}), float64(1-2*d.IntN(2))
					at := vec(-sign*d.between(120, 130), d.between(0.6, box.Size().Y)-box.Max.Y).Rotate(angle)
					v := vec(sign*math.Pow(10, d.between(2.5, 4.5)), 0).Rotate(angle)
					b := s.add(dynamic(d.IntN(2) == 0, shape, turned(angle), moving(v.X, v.Y)), at.X, at.Y)
					ticks := int(260/v.Length()/dt) + 1
					s.run(ticks)
					s.nearVec(fmt.Sprintf("seed %d, a %v: position", seed, shape), b.position(), at.AddScaled(v, s.now), exact)
					s.expectNoEvents()

					pose := physics.Pose{Position: s.toWorld(at), Rotation: physics.Turn(angle)}
					_, hit := systems.ShapeCast(s.world, shape, pose, v.Scale(s.now), systems.Filter{Skip: b.entity()})
					s.require(!hit, "seed %d: a cast of a %v hits", seed, shape)
				}
			})
		})
	}
}

func TestAOneWayCornerStopsWhatFallsOnIt(t *testing.T) {
	for name, build := range turnedSlabs {
		t.Run(name, func(t *testing.T) {
			for seed := range 50 {
				d, s := seeded(seed), asWritten.scene(t, earth)
				build(s, 0)
				// The lower end of the plank, and the lowest point of the ball, are beside the slab.
				shape := []physics.Shape{physics.Box(60, 4).Rotate(d.between(0.1, 0.8)), physics.Circle(20)}[seed%2]
				s.add(archetypes.Rigid(shape, moving(0, math.Pow(10, d.between(0, 4)))), 96+d.between(1, 14), -60)
				s.run(30)
				s.require(len(s.events(systems.ContactBegan)) > 0, "seed %d: a %v has fallen through the corner", seed, shape)
			}
		})
	}
}

func TestTheSolidSideOfAOneWayCircleTurnsWithIt(t *testing.T) {
	for _, kind := range []archetypes.Archetype{archetypes.Ground(physics.Circle(20)), archetypes.Platform(physics.Circle(20))} {
		s := asWritten.scene(t, space)
		s.add(kind.With(oneWay, turned(math.Pi/2)), 0, 0)
		ball := s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(-100, 0)), 75, 0)
		s.run(60)
		s.nearVec("position", ball.position(), vec(75, 0), exact)
	}
}

func TestARoundCharacterPassesAOneWayCornerFromTheSide(t *testing.T) {
	for below := 1.0; below < 6; below++ {
		s := asWritten.scene(t, platformer)
		s.floor()
		s.rect(50, -below, 150, 4-below, oneWay)
		hero := s.add(archetypes.Player(physics.Capsule(16, 32)), 0, -16)
		components.Character.Get(hero.entry()).Move = 1
		s.run(90, func() { s.near("y", hero.position().Y, -16, 0.1) })
		s.atLeast("x", hero.position().X, 160)
	}
}
