package systems_test

// Worlds that are hard on an engine end each tick with a bounded amount of work and memory.

import (
	"math"
	"runtime"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// oneBodysBudget is the most impacts that one body may have in a tick. docs/limits.md
// allows 64 in each sub-step of 1/240 s, and a tick of 1/60 s reaches into five of those.
const oneBodysBudget = 64 * 5

// impactsAtMost returns a check of the number of impacts in the last tick.
func (s *scene) impactsAtMost(limit int) func() {
	return func() {
		s.atMost("the number of impacts", float64(systems.Stats(s.world).Impacts), float64(limit))
		s.log = s.log[:0]
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

const crowdRadius = 8

func crowdOnOneSpot(t testing.TB, shape physics.Shape, size int) (*scene, []*body) {
	s := asWritten.scene(t, earth)
	s.floor()
	crowd := make([]*body, size)
	for i := range crowd {
		crowd[i] = s.add(archetypes.Rigid(shape, surface(0.3, 0.9)), 0, -crowdRadius-1)
	}
	return s, crowd
}

func TestABouncyCrowdOnOneSpotStaysOutOfTheGround(t *testing.T) {
	for _, c := range []struct{ size, ticks int }{{500, 6}, {60, 240}} {
		before := liveHeap()
		s, crowd := crowdOnOneSpot(t, physics.Circle(crowdRadius), c.size)
		// Bodies that overlap are pushed apart without impacts. That leaves each, on
		// average, no more than a landing and a bounce off a neighbour in one tick.
		s.run(c.ticks, s.impactsAtMost(2*c.size), func() {
			for _, b := range crowd {
				s.atMost("a body's depth in the ground", b.position().Y+crowdRadius, 0.5)
			}
		})
		s.atMost("the bytes for each pair", (liveHeap()-before)/float64(c.size*c.size/2), 2000)
		runtime.KeepAlive(s)
	}
}

func BenchmarkABouncyCrowdOnOneSpot(b *testing.B) {
	for name, shape := range map[string]physics.Shape{"circles": physics.Circle(crowdRadius), "boxes": physics.Box(16, 16)} {
		b.Run(name, func(b *testing.B) {
			var worst float64
			for range b.N {
				s, _ := crowdOnOneSpot(b, shape, 500)
				s.spawn()
				for range 60 {
					start := b.Elapsed()
					s.game.Update()
					worst = max(worst, (b.Elapsed() - start).Seconds())
				}
			}
			b.ReportMetric(worst, "s/worst-tick")
		})
	}
}

func TestAnElasticBallInAClosingViceStaysBetweenItsJaws(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.rect(-100, -100, 0, 100, elastic)
		jaw := s.add(archetypes.Platform(physics.Box(100, 200), elastic, moving(-60, 0)), 150, 0)
		ball := s.add(archetypes.Rigid(physics.Circle(10), elastic, moving(500, 0)), 50, 0)
		between := func() {
			s.atLeast("its place", ball.position().X, 10-0.5)
			s.atMost("its place", ball.position().X, max(jaw.position().X-50-10, 10)+1)
			s.near("its height", ball.position().Y, 0, 1)
		}
		s.run(88, s.impactsAtMost(oneBodysBudget), between) // the gap is then 12, and the ball is 20 wide
		jaw.setVelocity(0, 0)
		s.run(30, s.impactsAtMost(oneBodysBudget), between)
	})
}

func TestMassRatiosOfAMillionStayFiniteAndOutOfTheGround(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, c := range []struct {
			material archetypes.Option
			impacts  int
		}{
			{surface(0.6, 0), 4},      // one landing, which may strike two corners of each of two contacts
			{elastic, oneBodysBudget}, // the light body rattles, and has a part in every impact
		} {
			for _, shape := range []physics.Shape{physics.Box(32, 32), physics.Circle(16)} {
				s := w.scene(t, sleepless)
				floor := s.floor()
				light := s.add(archetypes.Rigid(shape, c.material, weighing(1)), 0, -16)
				heavy := s.add(archetypes.Rigid(shape, c.material, weighing(1e6)), 0, -100)
				// No body can have more energy than the heavy one's fall gives.
				s.run(180, s.impactsAtMost(c.impacts), func() {
					s.atMost("the light body's depth", overlap(light, floor), 0.5)
					s.atMost("the heavy body's depth", overlap(heavy, floor), 0.5)
					s.atMost("the kinetic energy", kineticEnergy(light, heavy), 1e6*gravity*100)
				})
			}
		}
	})
}

// A block of a million times the mass drives a light one against a wall. They
// would meet thousands of times, most of them within one tick.
func TestAHeavyBlockThatTrapsALightOneNeverCrushesItOrGainsEnergy(t *testing.T) {
	s := asWritten.scene(t, space)
	s.rect(-100, -100, 0, 100, elastic)
	light := s.add(archetypes.Body(physics.Box(10, 10), elastic, weighing(1)), 20, 0)
	heavy := s.add(archetypes.Body(physics.Box(40, 40), elastic, weighing(1e6), moving(-60, 0)), 60, 0)
	energy := kineticEnergy(light, heavy)
	// The light block has a part in every impact.
	s.run(180, s.impactsAtMost(oneBodysBudget), func() {
		s.atLeast("the light block's place", light.position().X, 5-0.5)
		s.atLeast("the gap between the blocks", heavy.position().X-light.position().X, 25-0.5)
		s.atMost("the energy", kineticEnergy(light, heavy), 1.001*energy)
	})
}

func TestEverySettingAtItsLimitsGivesFiniteTicks(t *testing.T) {
	for _, rate := range []float64{1, 1e5} {
		for _, units := range []float64{1e-3, 1e6} {
			for _, pull := range []float64{5e-324, systems.MaxAcceleration} {
				for _, scale := range []float64{1e-6, 16} {
					s := asWritten.scene(t, systems.Config{
						Gravity: vec(pull/8, pull), TickRate: rate, UnitsPerMeter: units, Workers: math.MaxInt, OnError: func(error) {},
					})
					systems.SetTimeScale(s.world, scale)
					s.floor()
					bodies := append(s.stack(2, 32, 0), s.add(archetypes.Rigid(physics.Circle(8), elastic, moving(-100, 0)), 30, -20))
					s.run(3, func() {
						for _, b := range bodies {
							s.atMost("the size of a body's state", b.position().Length()+b.velocity().Length()+math.Abs(b.spin()), math.MaxFloat64)
						}
					})
				}
			}
		}
	}
}

func TestOneHugeBodyAmongTenThousandSmallOnesMakesFewPairs(t *testing.T) {
	s := asWritten.scene(t, space)
	const side, small = 100, 100 * 100
	for i := range small {
		s.add(archetypes.Rigid(physics.Circle(2), moving(float64(i%7-3), float64(i%5-2))), float64(20*(i%side)), float64(20*(i/side)))
	}
	huge := s.add(archetypes.Rigid(physics.Circle(50_000), moving(300, 0)), -50_010, 1000)
	// It moves 5 in a tick and the small ones are 20 apart, so each row takes up at most one more
	// of them. That blow may pass through the six that the row has gathered over 100.
	s.run(20, s.impactsAtMost(side*(1+6)), func() {
		s.near("the number of bodies that ran out of impacts", float64(systems.Stats(s.world).Parked), 0, 0)
		s.atMost("the number of pairs", float64(systems.Stats(s.world).Pairs), small/2)
	})
	s.near("the huge body's speed", huge.velocity().X, 300, 0.01)
	for _, hit := range systems.OverlapShape(s.world, physics.Circle(50_000-1), huge.worldPose(), systems.Filter{Skip: huge.entity()}, nil) {
		s.fail("a small body is %g deep in the huge one", hit.Depth+1)
	}
}

func TestABodyThatFallsForEverCostsNothingMoreAndIsSkippedAtTheLimit(t *testing.T) {
	var reports []error
	s := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity), OnError: func(err error) { reports = append(reports, err) }})
	s.rect(100, 0, 200, 10)
	faller := s.add(archetypes.Rigid(heroBox, spinning(1)), 0, 0)
	s.run(1000)
	before := liveHeap()
	s.run(int(math.Sqrt(2*systems.MaxCoordinate/gravity)/dt) + 100)
	s.atMost("the heap's growth", liveHeap()-before, 256<<10)
	s.require(len(reports) == 1 && systems.Stats(s.world).Bodies == 1, "the reports are %v", reports)
	s.near("where it stopped", read(faller, components.Position).Y, systems.MaxCoordinate, math.Sqrt(2*systems.MaxCoordinate*gravity)*dt)
}
