package systems_test

// One-way surfaces are solid from one side only.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var oneWay = archetypes.Tag(components.OneWay)

// oneWaySlabs runs test with each kind of one-way slab from (-96, 0) to (96, 4), for each kind of crate 16 high.
func oneWaySlabs(t *testing.T, test func(start func() *scene, crate archetypes.Archetype)) {
	slab := physics.Box(192, 4)
	for name, build := range map[string]func(*scene){
		"static":    func(s *scene) { s.add(archetypes.Ground(slab, oneWay), 0, 2) },
		"kinematic": func(s *scene) { s.add(archetypes.Platform(slab, oneWay), 0, 2) },
		"in pieces": func(s *scene) {
			for x := -96.0; x < 96; x += 16 {
				s.rect(x, 0, x+16, 4, oneWay)
			}
		},
		"tiles": func(s *scene) {
			s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 8, nil, "------------"))), -96, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for _, crate := range []archetypes.Archetype{
					archetypes.Body(physics.Box(16, 16)), archetypes.Rigid(physics.Box(16, 16)), archetypes.Rigid(physics.Circle(8)),
				} {
					test(func() *scene {
						s := w.scene(t, platformer)
						build(s)
						return s
					}, crate)
				}
			})
		})
	}
}

func TestAOneWaySlabCatchesACrateFromAboveAtAnySpeed(t *testing.T) {
	t.Parallel()
	oneWaySlabs(t, func(start func() *scene, crate archetypes.Archetype) {
		for seed := range 25 {
			d, s := seeded(seed), start()
			b := s.add(crate.With(moving(0, math.Pow(10, d.between(0, 5)))), d.between(-40, 40), -8-d.between(0, 60))
			s.run(30, func() { s.atMost("the depth", b.position().Y+8, 0.25) })
			s.nearVec(fmt.Sprintf("seed %d: position", seed), b.position(), vec(b.start.X, -8), 0.25)
		}
	})
}

func TestACrateJumpsUpThroughAOneWaySlabAndLandsOnIt(t *testing.T) {
	oneWaySlabs(t, func(start func() *scene, crate archetypes.Archetype) {
		for _, clearance := range []float64{1, 30, 400} {
			s, speed := start(), math.Sqrt(2*platformerGravity*(48+clearance))
			b := s.add(crate.With(moving(0, -speed)), 3, 40)
			s.run(int(speed/platformerGravity/dt), func() {
				s.nearVec("on the way up, position", b.position(), parabola(b.start, vec(0, -speed), platformer.Gravity, s.now), exact)
			})
			s.expectNoEvents()
			s.run(60)
			s.nearVec(fmt.Sprintf("having cleared it by %g, position", clearance), b.position(), vec(3, -8), 0.1)
		}
	})
}

func TestACrateThatDoesNotClearAOneWaySlabFallsBack(t *testing.T) {
	oneWaySlabs(t, func(start func() *scene, crate archetypes.Archetype) {
		for _, shortBy := range []float64{3, 10, 18} {
			s, speed := start(), math.Sqrt(2*platformerGravity*(48-shortBy))
			b := s.add(crate.With(moving(0, -speed)), 3, 40)
			s.run(40)
			s.nearVec(fmt.Sprintf("short by %g, position", shortBy), b.position(), parabola(b.start, vec(0, -speed), platformer.Gravity, s.now), exact)
			s.expectNoEvents()
		}
	})
}

func TestACratePassesAOneWaySlabFromTheSide(t *testing.T) {
	oneWaySlabs(t, func(start func() *scene, crate archetypes.Archetype) {
		for _, v := range []float64{300, -300, 20000} {
			for _, y := range []float64{0, 2, 9} {
				s := start()
				b := s.add(crate.With(moving(v, 0), archetypes.Set(components.GravityScale, 0.0)), -math.Copysign(121, v), y)
				s.run(60)
				s.nearVec("position", b.position(), vec(b.start.X+v, y), exact)
				s.expectNoEvents()
			}
		}
	})
}

func TestABoxSlidesAlongAOneWaySlabWithoutCatching(t *testing.T) {
	oneWaySlabs(t, func(start func() *scene, crate archetypes.Archetype) {
		s := start()
		b := s.add(crate.With(slick, moving(150, 0)), -75, -8)
		s.glide("on top", b, 60, vec(1, 0), vec(0, -1), 150, 0)
	})
}

func TestAOneWaySurfaceCanFaceAnyDirection(t *testing.T) {
	facing := func(x, y float64) archetypes.Option {
		return archetypes.Set(components.OneWay, components.OneWayData{Side: vec(x, y)})
	}
	flat, upright := physics.Box(200, 4), physics.Box(4, 200)
	everyVariant(t, func(t *testing.T, w variant) {
		for i, c := range []struct {
			slab archetypes.Archetype
			out  physics.Vec2
		}{
			{archetypes.Ground(flat, facing(0, 1)), vec(0, 1)},
			{archetypes.Ground(upright, facing(50, 0)), vec(1, 0)},
			{archetypes.Ground(upright, facing(-0.001, 0)), vec(-1, 0)},
			{archetypes.Ground(flat, oneWay, turned(0.5)), vec(0, -1).Rotate(0.5)},
			{archetypes.Ground(flat, oneWay, turned(3)), vec(0, -1).Rotate(3)},
			{archetypes.Platform(upright, facing(1, 0), turned(-2)), vec(1, 0).Rotate(-2)},
			{archetypes.Ground(physics.Segment(vec(-70, -70), vec(70, 70)).Inflate(2), facing(1, -1)), vec(1, -1).Unit()},
		} {
			for _, speed := range []float64{200, 30000} {
				// Either way it ends on the solid side: bounced back, or passed through.
				for side, want := range map[float64]float64{1: speed/2 - 21, -1: speed/2 - 31} {
					s := w.scene(t, space)
					s.add(c.slab, 0, 0)
					at, v := c.out.Scale(31*side), c.out.Scale(-speed*side)
					ball := s.add(archetypes.Rigid(physics.Circle(3), elastic, moving(v.X, v.Y)), at.X, at.Y)
					s.run(30)
					s.nearVec(fmt.Sprintf("slab %d from side %g at %g: position", i, side, speed), ball.position(), c.out.Scale(want), 1e-4)
				}
			}
		}
	})
}

func TestARisingOneWaySlabCatchesASlowerRisingHero(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, platformer)
		s.add(archetypes.Platform(physics.Box(64, 4), oneWay, moving(0, -120)), 0, 202)
		hero := s.add(archetypes.Body(heroBox, moving(0, -100)), 0, 186)
		s.run(2)
		s.run(120, func() { s.nearVec("position", hero.position(), vec(0, 188-120*s.now), 0.1) })
	})
}

func TestAOneWaySlabSinksThroughACrateAndLiftsItOnTheWayBack(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{60, 1800} {
			s := w.scene(t, platformer)
			s.floor()
			crate := s.stack(1, 20, 0)[0]
			slab := s.add(archetypes.Platform(physics.Box(64, 4), oneWay, moving(0, speed)), 0, -41)
			s.run(int(3600/speed), func() { s.nearVec("the crate", crate.position(), crate.start, 0.1) })
			s.expect(0, systems.ContactBegan, slab, crate)
			slab.setVelocity(0, -speed)
			s.run(60)
			s.nearVec("the lifted crate", crate.position(), vec(0, 19-speed-12), 0.1)
		}
	})
}
