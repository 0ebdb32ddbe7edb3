package systems_test

// Bodies that are thin, or that tumble, at the moment when contact turns from impact to rest.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// tumbler is a turning body at a seeded angle, thrown downward.
func tumbler(d random, shape physics.Shape, speed float64, options ...archetypes.Option) archetypes.Archetype {
	return archetypes.Rigid(shape, turned(d.between(0, 2*math.Pi)), moving(d.between(-0.5, 0.5)*speed, speed)).With(options...)
}

func TestTumblingSliverStaysAboveALine(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 300 {
			d, s := seeded(seed), w.scene(t, earth)
			s.add(archetypes.Ground(physics.Segment(vec(-1e5, 0), vec(1e5, 0))), 0, 0)
			sliver := s.add(tumbler(d, physics.Box(d.between(2, 8), d.between(0.1, 0.5)), d.between(200, 1e4)), 0, -20)
			s.run(20, func() { s.require(sliver.position().Y < 0.25, "seed %d: it is at %v", seed, sliver.position()) })
		}
	})
}

func TestTumblingCrateLandsOnAOneWaySlabInItsFirstTick(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 200 {
			d, s := seeded(seed), w.scene(t, earth)
			s.rect(-1e5, 0, 1e5, 4, archetypes.Set(components.OneWay, components.OneWayData{}))
			crate := s.add(tumbler(d, physics.Box(20, d.between(2, 20)), d.between(3e3, 2e4)), 0, -20)
			s.run(10, func() { s.require(crate.position().Y < 0, "seed %d: it is at %v", seed, crate.position()) })
		}
	})
}

func TestBouncyPileStaysOnAOneWaySlab(t *testing.T) {
	t.Parallel()
	for seed := range 150 {
		d, s := seeded(seed), asWritten.scene(t, earth)
		s.rect(-1e5, 0, 1e5, 4, archetypes.Set(components.OneWay, components.OneWayData{}))
		var crates []*body
		for i := range 5 {
			crates = append(crates, s.add(tumbler(d, physics.RoundedBox(20, 14, 2), 0, surface(0.6, 0.5)), d.between(-8, 8), -20-30*float64(i)))
		}
		s.run(90)
		for _, crate := range crates {
			s.require(crate.position().Y < 0, "seed %d: one is at %v", seed, crate.position())
		}
	}
}

func TestSharpTipStopsInTheInnerCornerOfAChain(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, length := range []float64{4, 6, 10, 20} {
			s := w.scene(t, systems.Config{Gravity: vec(700, 7000)})
			s.add(archetypes.Ground(must(physics.Chain(vec(-100, 0), vec(0, 0), vec(0, -100)))), 0, 0)
			wedge := s.add(archetypes.Rigid(must(physics.Polygon(vec(0, 0), vec(-length, 0), vec(-length, -length/4))), slick), -2, 0.04)
			s.run(60, func() { s.atMost("the tip's x", wedge.position().X, 0.5) })
		}
	})
}

func TestSmallCompoundIsNotPushedThroughALine(t *testing.T) {
	const size = 1.5
	corner := must(physics.Outline(vec(0, 0), vec(size/3, 0), vec(size/3, 2*size/3), vec(size, 2*size/3), vec(size, size), vec(0, size)))
	for seed := range 300 {
		d, s := seeded(seed), asWritten.scene(t, earth)
		s.add(archetypes.Ground(physics.Segment(vec(-1e5, 0), vec(1e5, 0))), 0, 0)
		b := s.add(tumbler(d, corner, d.between(100, 1500), slick), 0, -5)
		s.run(30, func() { s.require(b.mechanics().Center.Y < 0, "seed %d: it is at %v", seed, b.position()) })
	}
}

func TestElasticBounceKeepsEnergyWhenOneOfTwoCornersIsParting(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, spin := range []float64{11, 12, 15, 20} {
			s := w.scene(t, space)
			s.floor(elastic)
			wedge := must(physics.Polygon(vec(-10, 0), vec(10, 0), vec(0, -1)))
			b := s.add(archetypes.Rigid(wedge, elastic, moving(0, 100), spinning(spin)), 0, 0)
			before := kineticEnergy(b)
			s.run(10)
			s.near("the share of energy kept", kineticEnergy(b)/before, 1, exact)
		}
	})
}

func TestBouncyBallComesToRestWithOneSubStepATick(t *testing.T) {
	for seed := range 20 {
		s := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity), TickRate: 240})
		s.floor()
		ball := s.add(archetypes.Rigid(physics.Circle(20), surface(0.6, 0.8), moving(10, 0),
			archetypes.Set(components.RollingResistance, 0.1)), 0, -20-seeded(seed).between(1, 10))
		s.runUntilAsleep(ball)
	}
}

func TestLongPlankTopplesOntoTheFloorAndNotIntoIt(t *testing.T) {
	for seed := range 60 {
		d, s := seeded(seed), asWritten.scene(t, earth)
		floor, length, angle := s.floor(), d.between(200, 500), d.between(0.05, 0.3)
		plank := s.add(archetypes.Rigid(physics.Box(length, 40), turned(angle)), 0, -length/2*math.Sin(angle)-20*math.Cos(angle))
		s.run(60, func() { s.atMost("its depth", overlap(plank, floor), 0.5) })
	}
}

func TestCharacterThatEndsATickAHairAboveARampDoesNotSlide(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, hair := range []float64{0.001, 0.01, 0.02} {
			s := w.scene(t, earth)
			s.add(archetypes.Ground(must(physics.Polygon(vec(-100, 100), vec(100, 100), vec(100, -100)))), 0, 0)
			fall := gravity * (20 * dt) * (20 * dt) / 2
			hero := s.add(archetypes.Player(heroBox), -6, -12-fall-hair)
			s.run(60, func() { s.near("its x", hero.position().X, -6, 0.01) })
		}
	})
}

func TestTumblingOutlineDoesNotSwingACornerIntoTheFloor(t *testing.T) {
	for seed := range 200 {
		d, s := seeded(seed), asWritten.scene(t, earth)
		size := d.between(20, 300)
		corner := must(physics.Outline(vec(0, 0), vec(size/3, 0), vec(size/3, 2*size/3), vec(size, 2*size/3), vec(size, size), vec(0, size)))
		floor, b := s.floor(), s.add(tumbler(d, corner, d.between(100, 1000)), 0, -1.5*size)
		s.run(90, func() { s.atMost("its depth", overlap(b, floor), 0.5) })
	}
}
