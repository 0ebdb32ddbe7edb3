package systems_test

// Resting contact, with sleep off so that it hides nothing.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAnUnevenColumnOfTwentyStands(t *testing.T) {
	t.Parallel()
	everyVariant(t, func(t *testing.T, w variant) {
		d, s := seeded(len(w.name)), w.scene(t, sleepless)
		s.floor()
		var boxes []*body
		for i := range 20 {
			boxes = append(boxes, s.add(archetypes.Rigid(physics.Box(32, 32)), d.between(-0.1, 0.1), -16-32*float64(i)))
		}
		s.run(3600, func() {
			for _, box := range boxes {
				p := box.position()
				s.near("a box's x", p.X, box.start.X, 2)
				s.near("a box's y", p.Y, box.start.Y, 16)
			}
		})
	})
}

func TestALightBoxBearsOneAHundredTimesItsMass(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, mass := range []float64{1, 1024} {
			for _, offset := range []float64{0, 1} {
				s := w.scene(t, sleepless)
				s.floor()
				s.add(archetypes.Rigid(physics.Box(32, 32), weighing(mass)), 0, -16)
				heavy := s.add(archetypes.Rigid(physics.Box(32, 32), weighing(100*mass)), offset, -48)
				s.run(600)
				s.nearVec(fmt.Sprintf("%g off centre, the heavy box", offset), heavy.position(), heavy.start, 4.4)
				s.nearVec("its velocity", heavy.velocity(), vec(0, 0), 1)
			}
		}
	})
}

func TestFrictionHoldsABoxOnAGentleSlopeAndNotOnASteepOne(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, size := range []float64{32, 8, 100} {
			onSlope := func(degrees float64) (s *scene, box *body, downhill physics.Vec2) {
				s, angle := w.scene(t, sleepless), degrees*math.Pi/180
				s.add(archetypes.Ground(physics.Box(4000, 40), turned(angle)), 0, 0)
				at := vec(0, -20-size/2).Rotate(angle)
				return s, s.add(archetypes.Rigid(physics.Box(size, size), turned(angle)), at.X, at.Y), vec(1, 0).Rotate(angle)
			}
			s, box, downhill := onSlope(25)
			s.run(600)
			s.near("the creep", box.position().Sub(box.start).Dot(downhill), 0, 0.1)

			s, box, downhill = onSlope(35)
			s.run(120)
			want := gravity * (downhill.Y - 0.6*downhill.X)
			s.near("the speed after 2 s", box.velocity().Dot(downhill), 2*want, 0.02*want)
			s.near("the distance after 2 s", box.position().Sub(box.start).Dot(downhill), 2*want, 0.02*want)
		}
	})
}

func TestAFallEndsFlushAndStill(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, height := range []float64{150, 3, 37, 2000} {
			s := w.scene(t, sleepless)
			s.floor()
			hero := s.add(archetypes.Body(heroBox), 0, -12-height)
			landing, what := int(math.Sqrt(2*height/gravity)/dt)+1, fmt.Sprintf("after a fall of %g, ", height)
			s.run(landing+60, func() {
				s.atMost(what+"the depth", hero.position().Y+12, 0.1)
				if s.ticks > landing {
					s.nearVec(what+"position", hero.position(), vec(0, -12), 0.1)
					s.nearVec(what+"velocity", hero.velocity(), vec(0, 0), 0.1)
				}
			})
		}
	})
}

func TestABodyDrivenIntoAWallStaysOutside(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{300, 40, 1000} {
			for _, cfg := range []systems.Config{sleepless, {NoSleep: true}} {
				s := w.scene(t, cfg)
				s.floor()
				s.rect(30, -200, 46, 0)
				hero := s.add(archetypes.Body(heroBox), 0, -12)
				what := fmt.Sprintf("at %g, under gravity %g, the depth", speed, cfg.Gravity.Y)
				for range 300 {
					hero.setVelocity(speed, hero.velocity().Y)
					s.tick()
					s.atMost(what, hero.position().X-24, 0.5)
				}
				s.atLeast(what, hero.position().X-24, -0.5)
			}
		}
	})
}

func TestTwoCirclesBornOnOneSpotPartGently(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		part := func() [2][6]uint64 {
			s := w.scene(t, systems.Config{NoSleep: true})
			ball := archetypes.Rigid(physics.Circle(8))
			a, b := s.add(ball, 10, 20), s.add(ball, 10, 20)
			s.run(60)
			s.atMost("overlap", overlap(a, b), 0.4)
			s.atMost("the gap", -overlap(a, b), 20)
			s.atMost("speed", max(a.velocity().Length(), b.velocity().Length()), 10)
			return [2][6]uint64{a.bits(), b.bits()}
		}
		if first, second := part(), part(); first != second {
			t.Error("a second run parted them differently")
		}
	})
}

func TestFiftyBoxesBornOnOneSpotAreNotFiredAway(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		part := func(size float64) (bits [50][6]uint64) {
			s := w.scene(t, systems.Config{NoSleep: true})
			var boxes []*body
			for range bits {
				boxes = append(boxes, s.add(archetypes.Rigid(physics.Box(size, size)), 0, 0))
			}
			s.run(600, func() {
				for _, box := range boxes {
					s.atMost("speed", box.velocity().Length(), 150)
				}
			})
			s.atMost("the deepest overlap", deepestOverlap(boxes...), size/4)
			for i, box := range boxes {
				bits[i] = box.bits()
			}
			return bits
		}
		part(32)
		if first, second := part(16), part(16); first != second {
			t.Error("a second run parted them differently")
		}
	})
}

func TestAFarHeavierBoxRestsStillOnLightOnes(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, ratio := range []float64{30, 1e3, 1e6} {
			for _, lights := range []int{1, 3} {
				s := w.scene(t, sleepless)
				s.floor()
				s.stack(lights, 32, 0, weighing(1))
				heavy := s.add(archetypes.Rigid(physics.Box(32, 32), weighing(ratio)), 4, -16-32*float64(lights))
				s.run(600)
				s.nearVec("the heavy box", heavy.position(), heavy.start, 2)
				s.atMost("its speed", heavy.velocity().Length(), 0.5)
			}
		}
	})
}

func TestAHeapOfBoxesFallsAsleep(t *testing.T) {
	for seed := range 3 {
		s, d := asWritten.scene(t, earth), seeded(seed)
		s.room(300, 2000, 20)
		var boxes []*body
		for i := range 300 {
			size := d.between(8, 18)
			boxes = append(boxes, s.add(archetypes.Rigid(physics.Box(size, 1.3*size), turned(d.between(0, 1))), float64(i%10)*30-135, 980-float64(i/10)*30))
		}
		s.runUntilAsleep(boxes...)
	}
}

func TestLightBoxesStayPutWhenAFarHeavierOneIsLiftedOff(t *testing.T) {
	for _, ratio := range []float64{30, 1e3, 1e6} {
		for _, cfg := range []systems.Config{earth, sleepless} {
			s := asWritten.scene(t, cfg)
			s.floor()
			lights := s.stack(3, 32, 0, weighing(1))
			heavy := s.add(archetypes.Rigid(physics.Box(32, 32), weighing(ratio)), 4, -212)
			s.run(200)
			s.add(archetypes.Rigid(physics.Circle(4), weighing(1), moving(600, 0)), -40, -112) // wakes them in mid-tick
			s.run(60, func() { s.near("the heavy box's y", heavy.position().Y, -112, 2) })
			heavy.remove()
			s.run(30, func() {
				for _, light := range lights {
					s.atMost("a light box's speed", light.velocity().Length(), 20)
				}
			})
		}
	}
}
