package systems_test

// Free flight is exact.

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var tickRates = []float64{10, 30, 60, 144, 240}

func TestBodiesWithoutMassDriftInStraightLines(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		drifter := func(shape physics.Shape) archetypes.Archetype {
			return archetypes.Archetype{}.With(archetypes.Set(components.Shape, shape))
		}
		box := s.add(drifter(physics.Box(50, 50)).With(moving(30, 108)), 25, 25)
		ball := s.add(drifter(physics.Circle(30)).With(moving(-120, -72)), 400, 400)
		s.run(60)
		s.nearVec("the box", box.position(), vec(55, 133), exact)
		s.nearVec("the ball", ball.position(), vec(280, 328), exact)
	})
}

func TestAThrowFollowsItsParabola(t *testing.T) {
	throw := func(thrown archetypes.Archetype, list ...ecs.System) func(*testing.T, variant) {
		return func(t *testing.T, w variant) {
			s := w.scene(t, systems.Config{Gravity: vec(0, 7200)}, list...)
			b := s.add(thrown.With(moving(600, -2400)), 75, 475)
			s.run(10)
			s.nearVec("position", b.position(), vec(175, 175), exact)
			s.run(10)
			s.nearVec("position", b.position(), vec(275, 75), exact)
			s.run(20)
			s.nearVec("position", b.position(), vec(475, 475), exact)
			s.nearVec("velocity", b.velocity(), vec(600, 2400), exact)
		}
	}
	t.Run("a box", func(t *testing.T) { everyVariant(t, throw(archetypes.Body(physics.Box(50, 50)))) })
	t.Run("a particle and two systems", func(t *testing.T) {
		everyVariant(t, throw(archetypes.Particle(), systems.Gravity, systems.Integrate))
	})
}

func TestAJumpIsTheSameParabolaAtAnyTickRate(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, rate := range tickRates {
			for _, speed := range []float64{490, 35, 4000} {
				s := w.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
				hero := s.add(archetypes.Body(heroBox, moving(70, -speed)), 0, 0)
				what := fmt.Sprintf("at %g Hz, launched at %g, position", rate, speed)
				s.run(int(rate), func() {
					want := parabola(hero.start, vec(70, -speed), earth.Gravity, float64(s.ticks)/rate)
					s.nearVec(what, hero.position(), want, exact)
				})
			}
		}
	})
}

func TestAJumpAlongAFrictionlessWallKeepsItsParabola(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, rate := range tickRates {
			for _, press := range []float64{0, 500} {
				s := w.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
				s.rect(6, -1000, 50, 1000, slick)
				hero := s.add(archetypes.Body(heroBox, moving(0, -490), accelerating(press, 0)), 0, 0)
				what := fmt.Sprintf("at %g Hz, pressed by %g, position", rate, press)
				s.run(int(rate), func() {
					want := parabola(hero.start, vec(0, -490), earth.Gravity, float64(s.ticks)/rate)
					s.nearVec(what, hero.position(), want, 0.01)
				})
			}
		}
	})
}

func TestAConstantTorqueTurnsABoxExactly(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, rate := range tickRates {
			for _, torque := range []float64{10, 3000, -20000} {
				const inertia = 3 * (40*40 + 20*20) / 12.0
				s := w.scene(t, systems.Config{TickRate: rate})
				box := s.add(archetypes.Rigid(physics.Box(40, 20), weighing(3), archetypes.Set(components.Torque, torque)), 5, 7)
				s.run(int(2*rate), func() {
					seconds := float64(s.ticks) / rate
					s.near("angle", box.angle(), torque*seconds*seconds/(2*inertia), exact)
					s.near("spin", box.spin(), torque*seconds/inertia, exact)
				})
				s.nearVec("position", box.position(), box.start, exact)
			}
		}
	})
}

func TestANearMissLeavesThePathUntouched(t *testing.T) {
	ball, box := physics.Circle(10), physics.Box(20, 20)
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{300, 3000, 1e5} {
			for _, shape := range []physics.Shape{ball, box} {
				for _, obstacle := range []archetypes.Archetype{
					archetypes.Ground(ball), archetypes.Ground(box), archetypes.Rigid(ball), archetypes.Rigid(box),
				} {
					s := w.scene(t, space)
					other := s.add(obstacle, 0, 20.05)
					flyer := s.add(archetypes.Rigid(shape, moving(speed, 0)), -73, 0)
					s.run(30, func() {
						s.nearVec("position", flyer.position(), vec(-73+speed*s.now, 0), exact)
						s.nearVec("velocity", flyer.velocity(), vec(speed, 0), exact)
					})
					s.near("spin", flyer.spin(), 0, exact)
					s.nearVec("the obstacle", other.position(), other.start, exact)
					s.expectNoEvents()
				}
			}
		}
	})
}
