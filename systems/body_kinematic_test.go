package systems_test

// Kinematic bodies push, carry and crush, and are never stopped.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAKinematicBodyPushesAnyMassWithoutSlowing(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, mass := range []float64{1, 1e9} {
			for _, speed := range []float64{60, 3000} {
				s := w.scene(t, earth)
				s.floor()
				crates := []*body{s.add(archetypes.Body(physics.Box(20, 20), weighing(mass)), 0, -10), s.add(archetypes.Body(physics.Box(20, 20), weighing(mass)), 25, -10)}
				s.runUntilAsleep(crates...)
				plough := s.add(archetypes.Platform(physics.Box(4, 40), moving(speed, 0)), -33, -21)
				s.run(120, func() {
					s.atLeast("the first crate's lead", crates[0].position().X-plough.position().X, 11.5)
					s.atLeast("the second crate's lead", crates[1].position().X-crates[0].position().X, 19.5)
				})
				s.nearVec("the plough", plough.position(), vec(-33+2*speed, -21), exact)
				s.nearVec("the far crate", crates[1].position(), vec(-1+2*speed, -10), 1)
			}
		}
	})
}

func TestAKinematicBatSendsABallOffAtTwiceItsSpeed(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{100, 1e5} {
			s := w.scene(t, space)
			s.add(archetypes.Platform(physics.Box(2, 40), moving(speed, 0)), -24, 0)
			ball := s.add(archetypes.Rigid(physics.Circle(2), elastic), 0, 0)
			s.run(30)
			s.nearVec("velocity", ball.velocity(), vec(2*speed, 0), exact)
			s.nearVec("position", ball.position(), vec(speed-42, 0), exact)
		}
	})
}

func TestAKinematicBodyPassesThroughStaticAndKinematicOnes(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.rect(-10, -50, 10, 50)
		a := s.add(archetypes.Platform(heroBox, moving(100, 0)), -50, 0)
		b := s.add(archetypes.Platform(heroBox, moving(-100, 0)), 70, 0)
		s.run(120)
		s.nearVec("a", a.position(), vec(150, 0), exact)
		s.nearVec("b", b.position(), vec(-130, 0), exact)
	})
}

func TestAStackRidesAPlatform(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, v := range []physics.Vec2{vec(120, 0), vec(0, -120), vec(0, 120), vec(-900, 600)} {
			s := w.scene(t, earth)
			lift := s.add(archetypes.Platform(physics.Box(100, 10), moving(v.X, v.Y)), 0, 5)
			crates := s.stack(2, 20, 0, moving(v.X, v.Y))
			s.run(240, func() {
				s.nearVec(fmt.Sprintf("at %v, the top crate's offset", v), crates[1].position().Sub(lift.position()), vec(0, -35), 0.25)
			})
			s.expect(2, systems.ContactBegan)
			s.expect(0, systems.ContactEnded)
		}
	})
}

func TestFrictionBringsARiderUpToAPlatformsSpeed(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		lift := s.add(archetypes.Platform(physics.Box(200, 10), moving(120, 0)), 0, 5)
		crate := s.stack(1, 20, 0)[0]
		s.run(120)
		s.nearVec("velocity", crate.velocity(), vec(120, 0), 0.1)
		s.near("how far it slipped", lift.position().X-crate.position().X, 120*120/(2*0.6*gravity), 0.5)
	})
}

func TestACrushedBodyStaysOutOfTheStaticShapeAndOverlapsThePress(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{30, 120, 1800} {
			for _, victim := range []archetypes.Archetype{
				archetypes.Body(physics.Box(32, 32)), archetypes.Rigid(physics.Box(32, 32)),
				archetypes.Rigid(physics.Circle(16)), archetypes.Rigid(physics.Circle(16), surface(0.6, 0.8)),
			} {
				for _, cfg := range []systems.Config{earth, space} {
					s := w.scene(t, cfg)
					s.rect(-500, 0, 500, 4)
					b := s.add(victim, 0, -16)
					// Its face comes down 30, from 10 above the victim to 20 inside it.
					press := s.add(archetypes.Platform(physics.Box(400, 100), moving(0, speed)), 0, -92)
					what := fmt.Sprintf("%v pressed at %g under gravity %g: ", read(b, components.Shape), speed, cfg.Gravity.Y)
					outside := func() { s.atMost(what+"the depth in the floor", b.position().Y+16, 0.5) }
					s.run(int(1800/speed), outside)
					press.setVelocity(0, 0)
					s.run(30, outside)
					s.nearVec(what+"the press", press.position(), vec(0, -62), exact)
					s.atLeast(what+"the overlap with the press", overlap(b, press), 19)

					press.setVelocity(0, -300)
					s.run(60, outside, func() { s.atMost(what+"the speed once released", b.velocity().Length(), 150) })
				}
			}
		}
	})
}

func TestMoveToReachesItsPoseAndCarriesARider(t *testing.T) {
	for _, rate := range tickRates[1:] {
		s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
		lift, rider := s.add(archetypes.Platform(physics.Box(100, 10)), 0, 5), s.add(archetypes.Body(heroBox), 0, -12)
		wheel := s.add(archetypes.Platform(physics.Box(100, 10).Offset(30, 0)), 900, 0)
		for s.now < 3 {
			next := s.now + systems.TickDuration(s.world)
			target := vec(0, 5).AddScaled(vec(60, -40), 1-math.Cos(next))
			systems.MoveTo(lift.entry(), target, 0)
			systems.MoveTo(wheel.entry(), vec(900, 0), vec(1, 0).Rotate(3*next).Angle()) // which wraps
			s.tick()
			s.nearVec("the lift", lift.position(), target, exact)
			s.near("the wheel's angle", wheel.angle(), 3*next, exact)
			s.nearVec("the rider's offset", rider.position().Sub(target), vec(0, -17), 0.25)
		}
		systems.SetTimeScale(s.world, 0)
		before := lift.bits()
		systems.MoveTo(lift.entry(), vec(0, 0), 1)
		s.require(lift.bits() == before, "MoveTo changed a frozen body")
	}
}
