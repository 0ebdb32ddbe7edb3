package systems_test

// Materials, conveyors and rolling resistance.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAPairTakesTheGeometricMeanOfFriction(t *testing.T) {
	none := archetypes.Tag()
	for _, c := range []struct {
		name         string
		floor, crate archetypes.Option
		friction     float64
	}{
		{"no materials", none, none, 0.6},
		{"one material", surface(0.15, 0), none, 0.3},
		{"two materials", surface(0.1, 0), surface(0.4, 0), 0.2},
		{"the zero material is ice", archetypes.Tag(components.Material), surface(5, 0), 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			everyVariant(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth)
				s.floor(c.floor)
				crate := s.add(archetypes.Rigid(physics.Box(40, 20), c.crate, moving(500, 0)), 0, -10)
				s.run(30)
				loss := c.friction * gravity / 2
				s.near("speed", crate.velocity().X, 500-loss, 0.01+0.01*loss)
			})
		})
	}
}

func TestAPairTakesTheLargerRestitution(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, bounces := range [][2]float64{{0.8, 0.2}, {0.2, 0.8}, {0, 0.3}, {0, 0}} {
			s := w.scene(t, space)
			s.floor(surface(0, bounces[0]))
			ball := s.add(archetypes.Rigid(physics.Circle(5), surface(0, bounces[1]), moving(0, 200)), 0, -20)
			s.run(10)
			s.nearVec("velocity", ball.velocity(), vec(0, -200*max(bounces[0], bounces[1])), 1e-4)
		}
	})
}

func TestASlidingDiscEndsUpRollingAtTwoThirdsOfItsSpeed(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, radius := range []float64{4, 10, 50} {
			s := w.scene(t, earth)
			s.floor()
			ball := s.add(archetypes.Rigid(physics.Circle(radius), moving(300, 0)), 0, -radius)
			s.run(300)
			s.nearVec("velocity", ball.velocity(), vec(200, 0), 2)
			s.near("the rim's speed", ball.spin()*radius, 200, 2)
		}
	})
}

func TestRollingResistanceBringsABallToRest(t *testing.T) {
	resisting := func(x float64) archetypes.Option { return archetypes.Set(components.RollingResistance, x) }
	none := archetypes.Tag()
	everyVariant(t, func(t *testing.T, w variant) {
		for _, radius := range []float64{5, 30} {
			for _, pair := range [][2]archetypes.Option{{resisting(0.05), none}, {none, resisting(0.05)}, {resisting(0.05), resisting(0.02)}} {
				s := w.scene(t, earth)
				s.floor(pair[0])
				ball := s.add(archetypes.Rigid(physics.Circle(radius), pair[1], moving(100, 0), spinning(100/radius)), 0, -radius)
				// The torque c·mgr acts on an inertia of 1.5mr² about the contact.
				const slowing = 0.05 * gravity / 1.5
				s.run(60)
				s.near("the speed after 1 s", ball.velocity().X, 100-slowing, 0.03*slowing)
				s.run(180)
				s.runUntilAsleep(ball)
				s.near("the distance", ball.position().X, 100*100/(2*slowing), 5)
			}
		}
	})
}

func TestAConveyorCarriesThingsRoundItself(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{100, -250, 0.5} {
			s := w.scene(t, earth)
			belt := s.rect(-2000, 0, 2000, 20, archetypes.Set(components.SurfaceSpeed, speed))
			above := s.stack(1, 20, 0)[0]
			below := s.add(archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.GravityScale, -1.0)), 0, 30)
			ice := s.add(archetypes.Rigid(physics.Box(20, 20), slick), 1500, -10)
			s.run(180)
			travel := 3*speed - speed*math.Abs(speed)/(2*0.6*gravity)
			s.nearVec("the velocity on top", above.velocity(), vec(speed, 0), 0.05)
			s.nearVec("the velocity underneath", below.velocity(), vec(-speed, 0), 0.05)
			s.near("the travel on top", above.position().X, travel, 0.01*math.Abs(travel))
			s.nearVec("the frictionless crate", ice.position(), ice.start, 0.1)
			s.nearVec("the belt", belt.position(), belt.start, 0)
		}
	})
}

func TestStartingAConveyorWakesItsLoad(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		belt := s.floor()
		crate := s.stack(1, 20, 0)[0]
		s.runUntilAsleep(crate)
		write(belt, components.SurfaceSpeed, s.handed(100))
		s.run(6)
		s.near("speed", crate.velocity().X, 0.6*gravity/10, 2)
		s.expect(0, systems.ContactEnded)
	})
}
