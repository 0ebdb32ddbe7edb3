package systems_test

// Impacts happen at their true time, and elastic ones are exact.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestABallMeetsACornerInMidAirExactly(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, systems.Config{Gravity: vec(0, 7200)})
		box := s.add(archetypes.Body(physics.Box(50, 50), elastic, weighing(10), moving(600, -1800)), 75, 475)
		ball := s.add(archetypes.Body(physics.Circle(50), elastic, weighing(2.5), moving(-1200, -1260)), 500, 400)
		s.run(30)
		hit := s.expect(1, systems.ContactBegan, box, ball)[0]
		s.near("the time of impact", hit.when, 0.194588046, exact)
		s.nearVec("the normal", hit.Normal, vec(0.994830, 0.101551), exact)
		s.nearVec("the box", box.position(), vec(164.035672, 453.465055), 1e-4)
		s.nearVec("the box's velocity", box.velocity(), vec(-90.753342, 1729.488861), 1e-4)
		s.nearVec("the ball", ball.position(), vec(743.857311, 756.139779), 1e-4)
		s.nearVec("the ball's velocity", ball.velocity(), vec(1563.013367, 2622.044557), 1e-4)
	})
}

func TestTwoBodiesBounceOffEachOtherAndTheGroundExactly(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, systems.Config{Gravity: vec(0, 7200)})
		box := s.add(archetypes.Body(physics.Box(50, 50), elastic, weighing(10), moving(600, -1500)), 75, 325)
		ball := s.add(archetypes.Body(physics.Circle(50), elastic, weighing(2.5), moving(-1200, -1260)), 500, 300)
		s.add(archetypes.Ground(physics.Box(4000, 100), elastic), 0, 450)
		s.run(60)
		s.expect(5, systems.ContactBegan)
		s.nearVec("the box", box.position(), vec(95, 267.665486), 1e-4)
		s.nearVec("the box's velocity", box.velocity(), vec(-120, -1193.475176), 1e-4)
		s.nearVec("the ball", ball.position(), vec(1620, 191.040395), 1e-4)
		s.nearVec("the ball's velocity", ball.velocity(), vec(1680, -136.314673), 1e-4)
	})
}

func TestThreeBoxesThatMeetAtOnceKeepTheirMomentum(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		boxes := []*body{
			s.add(archetypes.Rigid(physics.Box(60, 60), slick, moving(120, 0)), 100, 190),
			s.add(archetypes.Rigid(physics.Box(40, 40), slick, moving(-120, 0)), 500, 230),
			s.add(archetypes.Rigid(physics.Box(40, 40), slick, moving(0, -120)), 300, 400),
		}
		const summed = (3600 + 1600 + 1600) * 120
		linear, angular := momenta(boxes...)
		energy := kineticEnergy(boxes...)
		s.run(300, func() {
			nowLinear, nowAngular := momenta(boxes...)
			s.nearVec("momentum", nowLinear, linear, 1e-5*summed)
			s.near("angular momentum", nowAngular, angular, 0.01*math.Abs(angular))
			s.atMost("energy", kineticEnergy(boxes...), energy*(1+1e-12))
			s.atMost("overlap", deepestOverlap(boxes...), 0.5)
		})
		for _, box := range boxes {
			s.require(len(s.events(systems.ContactBegan, box)) > 0, "the box from %v met nothing", box.start)
		}
	})
}

func TestTurningBoxesThatMeetCornerToCornerPart(t *testing.T) {
	t.Parallel()
	materials := []archetypes.Option{slick, elastic, surface(0.6, 0), surface(0.6, 0.5)}
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 1000 {
			d, s := seeded(seed), w.scene(t, space)
			// Each box keeps to its own side of x = 0 until its corner reaches the
			// origin, since no point of it turns as fast as it travels.
			meeting, speed := d.between(0.02, 0.06), d.between(150, 600)
			approach := func(side, miss float64) *body {
				lean, spin := d.between(-0.7, 0.7), d.between(-5, 5)
				centre := vec(side*20*math.Sqrt2, 0).Rotate(lean)
				return s.add(archetypes.Rigid(physics.Box(40, 40), materials[seed/2%4], moving(-side*speed, 0),
					turned(lean+math.Pi/4-spin*meeting), spinning(spin)), centre.X+side*speed*meeting, centre.Y+miss)
			}
			a, b := approach(-1, 0), approach(1, float64(seed%2)*d.between(-0.01, 0.01))
			energy, label := kineticEnergy(a, b), fmt.Sprintf("seed %d: ", seed)
			for range 24 {
				apart := b.position().Sub(a.position())
				for _, e := range s.tick() {
					if e.Kind != systems.ContactBegan {
						continue
					}
					if e.A != a.entity() {
						e.Normal = e.Normal.Neg()
					}
					// Along a normal that parts them the centres are 40 apart or more, give or take a tick's travel.
					s.near(label+"the normal's length", e.Normal.Length(), 1, exact)
					s.atLeast(label+"the centres' distance along the normal", e.Normal.Dot(apart), 39-2*speed*dt)
				}
				s.atMost(label+"energy", kineticEnergy(a, b), energy*(1+exact))
				s.atMost(label+"overlap", overlap(a, b), 1)
			}
			s.require(len(s.events(systems.ContactBegan)) > 0, "%sthey never met", label)
		}
	})
}

func TestABoxDroppedFlatLandsOnTwoPointsAndDoesNotSpin(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, size := range []physics.Vec2{vec(32, 32), vec(80, 6), vec(8, 24)} {
			for _, bounce := range []float64{0, 0.5, 1} {
				s := w.scene(t, earth)
				s.floor()
				box := s.add(archetypes.Rigid(physics.Box(size.X, size.Y), surface(0.6, bounce)), 37, -100)
				what := fmt.Sprintf("%v with restitution %g: ", size, bounce)
				s.run(120, func() {
					s.near(what+"spin", box.spin(), 0, 1e-3)
					s.near(what+"angle", box.angle(), 0, 1e-4)
				})
				if bounce == 0 {
					contacts := box.touching()
					s.require(len(contacts) == 1 && contacts[0].Count == 2, "%sit rests on %+v, want one contact of two points", what, contacts)
				}
			}
		}
	})
}

func TestASlowOvertakingSwapsVelocities(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, radius := range []float64{2, 10, 150} {
			s := w.scene(t, space)
			behind := s.add(archetypes.Rigid(physics.Circle(radius), elastic, moving(100, 0)), 0, 0)
			ahead := s.add(archetypes.Rigid(physics.Circle(radius), elastic, moving(99, 0)), 2*radius+1, 0)
			s.run(180)
			s.near("the time of impact", s.expect(1, systems.ContactBegan)[0].when, 1, exact)
			s.expect(1, systems.ContactEnded)
			s.nearVec("the velocity behind", behind.velocity(), vec(99, 0), exact)
			s.nearVec("the velocity ahead", ahead.velocity(), vec(100, 0), exact)
			s.near("their gap", -overlap(behind, ahead), 2, exact)
		}
	})
}

// reach returns the height above rest that a body's energy would lift it to.
func reach(b *body, rest float64) float64 {
	return rest - b.position().Y + b.velocity().LengthSquared()/(2*gravity)
}

func TestAnElasticBallKeepsItsHeightForAHundredBounces(t *testing.T) {
	t.Parallel()
	everyVariant(t, func(t *testing.T, w variant) {
		for _, height := range []float64{300, 20} {
			s := w.scene(t, earth)
			s.floor(elastic)
			ball := s.add(archetypes.Rigid(physics.Circle(10), elastic), 0, -10-height)
			fall := math.Sqrt(2 * height / gravity)
			s.run(int(200 * fall / dt))
			s.near("the time of the last bounce", s.expect(100, systems.ContactBegan)[99].when, 199*fall, 0.001)
			s.near("height", reach(ball, -10), height, 0.001)
		}
	})
}

func TestAHalfElasticBallLosesThreeQuartersOfItsHeightAndComesToRest(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		ball := s.add(archetypes.Rigid(physics.Circle(10), surface(0.6, 0.5)), 0, -110)
		apex := 100.0
		s.run(180, func() {
			if bounces := len(s.events(systems.ContactBegan)); bounces <= 4 {
				apex = 100 / math.Pow(4, float64(bounces))
				s.near("the apex", reach(ball, -10), apex, exact)
			}
		})
		s.near("the last apex above 0.25", apex, 100.0/256, 0)
		s.run(300, func() {
			s.nearVec("velocity", ball.velocity(), vec(0, 0), 0.01)
			s.nearVec("position", ball.position(), vec(0, -10), 0.1)
		})
	})
}

func TestAnImpactTravelsDownARowOfBalls(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, gap := range []float64{0, 0.01, -0.01} {
			for _, speed := range []float64{300, 90, 2000} {
				s := w.scene(t, space)
				ball := archetypes.Rigid(physics.Circle(10), elastic)
				balls := []*body{s.add(ball.With(moving(speed, 0)), -53, 0)}
				for i := range 4 {
					balls = append(balls, s.add(ball, float64(i)*(20+gap), 0))
				}
				s.run(60)
				for i, want := range []float64{0, 0, 0, 0, speed} {
					s.nearVec(fmt.Sprintf("gap %g, speed %g: ball %d's velocity", gap, speed, i), balls[i].velocity(), vec(want, 0), 0.5)
				}
			}
		}
	})
}

func TestAnElasticGasKeepsItsEnergy(t *testing.T) {
	t.Parallel()
	gas := func(side int, radius func() float64) func(*testing.T, variant) {
		return func(t *testing.T, w variant) {
			state := uint32(1)
			speed := func() float64 {
				state = state*1664525 + 1013904223
				return 400*float64(state>>8)/(1<<24) - 200
			}
			s, half := w.scene(t, systems.Config{NoSleep: true}), 15*float64(side)
			s.room(2*half, 2*half, 100, elastic)
			var balls []*body
			for j := range side {
				for i := range side {
					ball := archetypes.Rigid(physics.Circle(radius()), elastic, moving(speed(), speed()))
					balls = append(balls, s.add(ball, 15-half+30*float64(i), 15-half+30*float64(j)))
				}
			}
			energy := kineticEnergy(balls...)
			s.run(240)
			s.near("the share of energy left", kineticEnergy(balls...)/energy, 1, 1e-9)
			s.atLeast("the number of impacts", float64(len(s.events(systems.ContactBegan))), float64(len(balls)))
			for _, ball := range balls {
				s.nearVec("a ball", ball.position(), vec(0, 0), half)
			}
		}
	}
	t.Run("ten thousand equal balls", func(t *testing.T) { gas(100, func() float64 { return 4 })(t, asWritten) })
	t.Run("mixed sizes", func(t *testing.T) {
		everyVariant(t, func(t *testing.T, w variant) {
			d := seeded(1)
			gas(12, func() float64 { return d.between(2, 12) })(t, w)
		})
	})
}

func TestAnApexBetweenTwoTicksHitsTheCeiling(t *testing.T) {
	const (
		rise   = 30.5 * dt
		height = gravity * rise * rise / 2
	)
	everyVariant(t, func(t *testing.T, w variant) {
		for _, shape := range []physics.Shape{physics.Circle(10), physics.Box(20, 20)} {
			launch := func(beyond float64) (*scene, *body) {
				s := w.scene(t, earth)
				ceiling := -10 - height + beyond
				s.rect(-100, ceiling-20, 100, ceiling, elastic)
				ball := s.add(archetypes.Rigid(shape, elastic, moving(0, -gravity*rise)), 0, 0)
				s.run(40)
				return s, ball
			}
			s, ball := launch(0.01)
			early := math.Sqrt(2 * 0.01 / gravity)
			s.near("the time of impact", s.expect(1, systems.ContactBegan)[0].when, rise-early, exact)
			s.near("the speed of the fall", ball.velocity().Y, gravity*(s.now-rise+2*early), 1e-4)

			s, _ = launch(-0.05)
			s.expectNoEvents()
		}
	})
}

func TestABallBouncesOffRestingCratesAsOffTheGround(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, cfg := range []systems.Config{earth, sleepless} {
			for _, pile := range []struct {
				crates int
				kept   float64
			}{{1, 0.99}, {5, 0.95}} {
				for _, height := range []float64{200, 40} {
					s := w.scene(t, cfg)
					s.floor()
					top := s.stack(pile.crates, 32, 0, weighing(5))[pile.crates-1]
					s.run(120)
					rest := top.position().Y - 26
					ball := s.add(archetypes.Rigid(physics.Circle(10), elastic, weighing(5)), 0, rest-height)
					s.run(int(math.Sqrt(2*height/gravity)/dt) + 3)
					s.expect(1, systems.ContactBegan, ball, top)
					what := fmt.Sprintf("dropped %g on %d, NoSleep %t: the share of speed kept", height, pile.crates, cfg.NoSleep)
					kept := math.Sqrt(reach(ball, rest) / height)
					s.atLeast(what, kept, pile.kept)
					s.atMost(what, kept, 1.001)
					s.atMost("the ball's velocity", ball.velocity().Y, 0)
				}
			}
		}
	})
}

func TestABallBouncesOffAWallAndHitsACrateInOneTick(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		wall := s.rect(25, -50, 35, 50, elastic)
		ball := s.add(archetypes.Body(physics.Circle(5), elastic, weighing(1), moving(6000, 0)), 0, 0)
		crate := s.add(archetypes.Body(physics.Box(20, 20), elastic, weighing(1)), -45, 0)
		s.tick()
		hits := s.expect(2, systems.ContactBegan)
		s.near("the first impact", hits[0].when, 20.0/6000, 1e-9)
		s.near("the second impact", hits[1].when, 70.0/6000, 1e-9)
		s.near("the impact on the wall", s.expect(1, systems.ContactBegan, ball, wall)[0].when, hits[0].when, 0)
		s.expect(1, systems.ContactBegan, ball, crate)
		s.nearVec("the ball", ball.position(), vec(-30, 0), exact)
		s.nearVec("the crate", crate.position(), vec(-75, 0), exact)
		s.nearVec("the crate's velocity", crate.velocity(), vec(-6000, 0), exact)
	})
}

func TestTwoDeflectedBallsMeetInTheSameTick(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.rect(45, -50, 55, 50, elastic)
		s.rect(-66, -50, -56, 50, elastic)
		right := s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(6000, 0)), 20, 0)
		left := s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(-6000, 0)), -20, 0)
		s.tick()
		hits := s.expect(3, systems.ContactBegan)
		for i, travel := range []float64{20, 31, 66} {
			s.near("the time of an impact", hits[i].when, travel/6000, 1e-9)
		}
		s.nearVec("where they meet", s.expect(1, systems.ContactBegan, left, right)[0].Point, vec(-11, 0), exact)
		s.nearVec("the right ball", right.position(), vec(28, 0), exact)
		s.nearVec("the left ball", left.position(), vec(-50, 0), exact)
	})
}
