package systems_test

// Walkers: characters that are seen from above.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type gait = components.WalkerData

func (s *scene) walker(shape physics.Shape, x, y float64, data gait, options ...archetypes.Option) *body {
	data.Move = s.direction(data.Move)
	return s.add(archetypes.Walker(shape, archetypes.Set(components.Walker, data)).With(options...), x, y)
}

func (b *body) walk(move physics.Vec2) {
	components.Walker.Get(b.entry()).Move = b.scene.direction(move)
}

// everyRate runs test in a world with no gravity, at 30 to 240 Hz.
func everyRate(t *testing.T, test func(s *scene, play func(seconds float64, checks ...func()))) {
	for _, rate := range []float64{30, 60, 144, 240} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) {
			s := asWritten.scene(t, systems.Config{TickRate: rate})
			test(s, func(seconds float64, checks ...func()) { t.Helper(); s.run(int(math.Round(seconds*rate)), checks...) })
		})
	}
}

func TestAWalkerRunsUpAndIsKnockedBackAlikeInEveryDirection(t *testing.T) {
	everyRate(t, func(s *scene, play func(float64, ...func())) {
		for _, angle := range []float64{0, 0.4, math.Pi / 2, 2.5, -math.Pi / 4} {
			way := vec(1, 0).Rotate(angle)
			w := s.walker(physics.Circle(8), 0, 0, gait{Move: way.Scale(3), RunUpTime: 0.11})
			play(0.5)
			s.nearVec("its way", w.position(), way.Scale(heroSpeed*(0.5-0.11/2)), 1e-9)
			w.walk(vec(0, 0))
			w.setPosition(0, 0)
			w.setVelocity(500*way.Y, -500*way.X)
			play(0.5)
			s.nearVec("its knock-back", w.position(), way.PerpBack().Scale(500*500/(2*heroSpeed/0.11)), 1e-9)
			s.runUntilAsleep(w)
			w.walk(way.Scale(0.5))
			play(0.5)
			s.nearVec("its velocity with half of the stick", w.velocity(), way.Scale(heroSpeed/2), 1e-9)
			w.remove()
		}
	})
}

func TestAWalkerSlidesAlongATiledWallAndRoundItsCorner(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(8), physics.Box(14, 14)} {
		everyRate(t, func(s *scene, play func(float64, ...func())) {
			s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, strings.Repeat("#", 20)))), 0, 0)
			w := s.walker(shape, 10, -10, gait{Move: vec(1, 1)})
			play(0.5)
			play(1, func() { s.nearVec("its velocity", w.velocity(), vec(heroSpeed/math.Sqrt2, 0), 0.05) })
			play(2)
			s.nearVec("its velocity past the corner", w.velocity(), vec(1, 1).Unit().Scale(heroSpeed), 1e-6)
		})
	}
}

func TestAWalkerSlipsIntoADoorThatItMissesByALittle(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(7), physics.Box(14, 14), physics.Box(16, 16)} {
		everyRate(t, func(s *scene, play func(float64, ...func())) {
			s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "#### ####", "#### ####"))), -72, 0)
			for _, miss := range []float64{-4, 2, 4.5, 20} {
				w := s.walker(shape, miss, -20, gait{Move: vec(0, 1)})
				play(1)
				if miss == 20 {
					s.nearVec("one that misses by far", w.position(), vec(20, -shape.Bounds(physics.Pose{}).Max.Y), 0.1)
				} else {
					s.atLeast(fmt.Sprint("the y of one that misses by ", miss), w.position().Y, 100)
				}
				w.remove()
			}
		})
	}
}

func TestAWalkerPushesLightThingsAndIsStoppedByHeavyOnes(t *testing.T) {
	everyRate(t, func(s *scene, play func(float64, ...func())) {
		// It can push with 100·1800, and friction holds a crate with 600 times its mass.
		for i, c := range []struct{ mass, strength, speed float64 }{{50, 0, heroSpeed}, {280, 0, -1}, {320, 0, 0}, {5000, 0, 0}, {320, 3, heroSpeed}, {50, components.Off, 0}} {
			way := vec(1, 0).Rotate(float64(i))
			at := way.Scale(18)
			crate := s.add(archetypes.Body(physics.Box(20, 20), turned(float64(i)), weighing(c.mass), archetypes.Set(components.FloorFriction, 600.0)), at.X, at.Y)
			w := s.walker(physics.Circle(8), 0, 0, gait{Move: way, Strength: c.strength}, weighing(100))
			play(1)
			from := crate.position()
			play(1)
			moved := crate.position().Sub(from).Dot(way)
			switch what := fmt.Sprintf("the way of a crate in a second, with %+v", c); c.speed {
			case 0:
				s.near(what, moved, 0, 0.05)
			case -1: // the force that friction leaves accelerates both
				s.near(what, moved, 1.5*(100*1800-600*c.mass)/(100+c.mass), 5)
			default:
				s.near(what, moved, c.speed, 0.02*c.speed)
			}
			crate.remove()
			w.remove()
		}
	})
}

func TestAWalkerStandsStillInACorner(t *testing.T) {
	for _, runUpTime := range []float64{0, components.Off} {
		everyRate(t, func(s *scene, play func(float64, ...func())) {
			s.add(archetypes.Ground(must(physics.Chain(vec(-100, -275), vec(0, 0), vec(-100, 275)))), 0, 0)
			w := s.walker(physics.Circle(8), -50, -20, gait{Move: vec(300, 25), Speed: math.Hypot(300, 25), RunUpTime: runUpTime})
			play(1.5)
			play(2, func() { s.nearVec("its position", w.position(), vec(-8*math.Hypot(100, 275)/275, 0), 0.1) })
		})
	}
}

func TestAConveyorAndARaftCarryWalkersAndCrates(t *testing.T) {
	everyRate(t, func(s *scene, play func(float64, ...func())) {
		s.add(archetypes.Trigger(physics.Box(1000, 1000), turned(math.Pi/2), archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: vec(50, 0)})), 0, 0)
		s.add(archetypes.Trigger(physics.Box(100, 100), moving(-30, 10), archetypes.Tag(components.MovingFloor)), 300, 0)
		idle, walking, rider := s.walker(physics.Circle(8), 0, 0, gait{}), s.walker(physics.Circle(8), -50, 0, gait{Move: vec(-1, 0)}), s.walker(physics.Circle(8), 300, 0, gait{})
		crate := s.add(archetypes.Rigid(physics.Box(16, 16), archetypes.Set(components.FloorFriction, 600.0)), 50, 0)
		play(1)
		s.nearVec("an idle walker", idle.velocity(), vec(0, 50), 1e-6)
		s.nearVec("one that walks", walking.velocity(), vec(-heroSpeed, 50), 1e-6)
		s.nearVec("one on the raft", rider.velocity(), vec(-30, 10), 1e-6)
		s.nearVec("a crate", crate.position(), vec(50, 50-50.0*50/(2*600)), 1e-6)
	})
}

func TestFloorFrictionStopsABodyExactly(t *testing.T) {
	everyRate(t, func(s *scene, play func(float64, ...func())) {
		friction := archetypes.Set(components.FloorFriction, 130.0)
		free := s.add(archetypes.Rigid(physics.Box(16, 16), friction, moving(120, -160), spinning(9)), 0, 0)
		s.rect(150, 900, 160, 1100, surface(0, 1))
		bounced := s.add(archetypes.Rigid(physics.Circle(8), friction, moving(230, 0), surface(0, 1)), 42, 1000)
		held := s.add(archetypes.Rigid(physics.Box(16, 16), friction, accelerating(0, 129)), -500, 0)
		play(2.5)
		s.nearVec("where it stops", free.position(), vec(0.6, -0.8).Scale(200*200/(2*130.0)), 1e-6)
		s.near("how far it turns", free.angle(), 9*9/(2*130/(16/math.Sqrt(6))), 1e-6)
		s.near("where one stops after a bounce", bounced.position().X, 142-(230*230/(2*130.0)-100), 0.2)
		s.nearVec("one that a weaker force pulls", held.position(), vec(-500, 0), 1e-9)
		s.require(free.asleep() && bounced.asleep(), "they are awake")
	})
}

func TestSideFrictionMakesACarFollowItsNose(t *testing.T) {
	everyRate(t, func(s *scene, play func(float64, ...func())) {
		tyres := []archetypes.Option{archetypes.Set(components.FloorFriction, 20.0), archetypes.Set(components.SideFriction, 900.0)}
		skidding := s.add(archetypes.Rigid(physics.Box(30, 14), append(tyres, turned(1), moving(0, 100))...), 0, 0)
		play(5)
		along, across := 100*math.Sin(1), 100*math.Cos(1)
		s.nearVec("where it stops", skidding.position(), vec(along*along/40, across*across/1800).Rotate(1), 1e-6)

		car := s.add(archetypes.Body(physics.Box(30, 14), append(tyres, turned(0), moving(200, 0))...), 0, 1000)
		play(1, func() { write(car, components.Rotation, car.angle()+systems.TickDuration(s.world)) })
		s.near("the direction in which a car that turns at 1 rad/s goes", car.velocity().Angle(), 1, 0.04)
	})
}

func TestAHordeNeitherCrushesThePlayerNorPressesItselfTogether(t *testing.T) {
	t.Parallel()
	s, d := asWritten.scene(t, space), seeded(1)
	walls := s.room(700, 700, 10)
	hero := s.walker(physics.Circle(5), 0, 300, gait{})
	all := []*body{hero}
	for i := range 2000 {
		all = append(all, s.walker(physics.Circle(5), 13*float64(i%50)-320+d.between(0, 2), 13*float64(i/50)-320, gait{}))
	}
	s.run(360, func() {
		s.log = s.log[:0]
		hero.walk(vec(1, 0).Rotate(s.now))
		for _, w := range all[1:] {
			w.walk(hero.position().Sub(w.position()).Unit())
		}
		s.require(systems.Stats(s.world).Parked == 0, "a walker is parked")
		if s.ticks%20 != 0 {
			return
		}
		for _, contact := range systems.Contacts(s.world, nil) {
			s.atMost("an overlap", contact.Depth, 2)
		}
		for _, w := range all {
			s.require(max(math.Abs(w.position().X), math.Abs(w.position().Y)) < 345.3, "a walker is in one of the %d walls", len(walls))
		}
	})
}

func TestACrowdDrainsThroughADoorFiveWalkersWide(t *testing.T) {
	t.Parallel()
	s, d := asWritten.scene(t, space), seeded(2)
	s.rect(-400, 0, -25, 16)
	s.rect(25, 0, 400, 16)
	var left []*body
	for i := range 500 {
		left = append(left, s.walker(physics.Circle(5), 12*float64(i%25)-150+d.between(0, 1), -20-12*float64(i/25), gait{Speed: 100}))
	}
	for last := 0; len(left) > 0; s.run(1) {
		s.log = s.log[:0]
		left = slices.DeleteFunc(left, func(w *body) bool {
			w.walk(vec(0, 60).Sub(w.position()).Unit())
			through := w.position().Y > 30
			if through {
				w.remove()
				last = s.ticks
			}
			return through
		})
		s.require(s.ticks < last+60, "%d walkers have jammed", len(left))
	}
}

func TestBadWalkersAndFloorsAreReported(t *testing.T) {
	for want, archetype := range map[string]archetypes.Archetype{
		"Move.Y":        archetypes.Walker(heroBox, archetypes.Set(components.Walker, gait{Move: vec(0, math.NaN())})),
		"Strength":      archetypes.Walker(heroBox, archetypes.Set(components.Walker, gait{Strength: -2})),
		"Character":     archetypes.Walker(heroBox, archetypes.Tag(components.Character)),
		"FloorFriction": archetypes.Body(heroBox, archetypes.Set(components.FloorFriction, -1.0)),
		"SideFriction":  archetypes.Body(heroBox, archetypes.Set(components.SideFriction, math.Inf(1))),
		"MovingFloor":   archetypes.Trigger(heroBox, archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: vec(1e300, 0)})),
	} {
		var reports []error
		s := asWritten.scene(t, systems.Config{OnError: func(err error) { reports = append(reports, err) }})
		s.add(archetype, 0, 0)
		s.run(3)
		s.require(len(reports) == 1 && strings.Contains(reports[0].Error(), want), "the reports on %s are %v", want, reports)
	}

	var reports []error
	s := asWritten.scene(t, systems.Config{OnError: func(err error) { reports = append(reports, err) }})
	w := s.walker(heroBox, 0, 0, gait{Move: vec(1, 0)})
	s.run(3)
	w.walk(vec(math.Inf(1), 0))
	s.run(3)
	w.walk(vec(0, 1))
	s.run(30)
	s.require(len(reports) == 1, "the reports on a Move that became infinite are %v", reports)
	s.nearVec("its velocity once mended", w.velocity(), vec(0, systems.WalkerTuning(w.entry()).Speed), 1e-9)
}
