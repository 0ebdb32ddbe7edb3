package systems_test

// A fast frictionless slide loses nothing to the solver's float32.

import (
	"fmt"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAFastSlideAlongAWallStaysOnItsParabola(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 32 {
			d := seeded(seed)
			speed, angle, press := []float64{1600, 5000, 20_000, 50_000}[seed%4]*d.between(1, 1.1), float64(seed/4%2)*d.between(-3, 3), float64(seed/8%2)*d.between(10, 2000)
			rate, size := []float64{30, 60, 144}[d.IntN(3)], d.between(4, 100)
			along := vec(0, gravity).Rotate(angle)
			s := w.scene(t, systems.Config{Gravity: along.Add(vec(press, 0).Rotate(angle)), TickRate: rate})
			wall, at, v := vec(50, 0).Rotate(angle), vec(-size/2, 0).Rotate(angle), vec(0, -speed).Rotate(angle)
			s.add(archetypes.Ground(physics.Box(100, 2e6), turned(angle)), wall.X, wall.Y)
			shape := []physics.Shape{physics.Box(size, size), physics.Circle(size / 2)}[d.IntN(2)]
			b := s.add(dynamic(d.IntN(2) == 0, shape, slick, turned(angle), moving(v.X, v.Y)), at.X, at.Y)
			what := fmt.Sprintf("seed %d: position", seed)
			s.run(int(10*rate), func() { s.nearVec(what, b.position(), parabola(at, v, along, s.now), 0.01) })
		}
	})
}

func TestAFastSlideStillFeelsALittleFriction(t *testing.T) {
	const friction, speed = 0.001, 2000
	s := asWritten.scene(t, earth)
	s.floor(surface(friction, 0))
	b := s.add(archetypes.Body(physics.Box(20, 20), surface(friction, 0), moving(speed, 0)), 0, -10)
	s.run(120)
	s.near("the speed lost", speed-b.velocity().X, 2*friction*gravity, 0.05)
}
