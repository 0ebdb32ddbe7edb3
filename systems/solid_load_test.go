package systems_test

// Heavy, driven and steered bodies among light ones: nothing gives way, and nothing loses time.

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAPaddleOnAMotorKeepsItsTimeInAVatOfSmallBodies(t *testing.T) {
	t.Parallel()
	s := asWritten.scene(t, inMeters)
	rim := make([]physics.Vec2, 361)
	for i := range rim {
		rim[i] = vec(0, 40).Rotate(2 * math.Pi * float64(i%360) / 360)
	}
	vat := s.add(archetypes.Ground(must(physics.Chain(rim...)), surface(0.1, 0)), 0, -32)
	paddle := s.add(archetypes.Rigid(physics.Box(0.8, 40).Inflate(0.2), slick), 0, -12)
	hinge := s.join(archetypes.Hinge(vat.entity(), paddle.entity(), vec(0, -12)).WithMotor(5, math.Inf(1)))
	shapes := []physics.Shape{physics.Capsule(1, 0.5), physics.Circle(0.35), physics.Box(0.7, 0.7)}
	for n := range 1000 {
		shape := shapes[n%3]
		s.add(archetypes.Rigid(shape, weighing(shape.Area()/4), surface(0.1, 0.1)), 0.5*float64(n%92)-23, -2-0.5*float64(n/92))
	}
	s.run(50, func() {
		s.log = s.log[:0]
		s.atMost("the hinge's gap", hinge.gap(), 0.02)
	})
	s.near("the paddle's angle", paddle.angle(), 5*50*dt, 0.005)
}

func TestAHeavyBodyLosesNoTimeInACrowd(t *testing.T) {
	t.Parallel()
	for _, restitution := range []float64{0, 0.5, 1} {
		s := asWritten.scene(t, space)
		var all []*body
		for n := range 900 {
			all = append(all, s.add(archetypes.Rigid(physics.Box(8, 8), weighing(1), surface(0.3, restitution)), 8.1*float64(n%30), 8.1*float64(n/30-15)))
		}
		block := s.add(archetypes.Rigid(physics.Box(100, 200), weighing(1e5), moving(2000, 0), slick), -60, 0)
		energy := newLedger(0, append(all, block))
		for range 12 {
			from, before := block.position(), block.velocity()
			s.run(1, energy.note)
			s.atLeast("how far the block has come", block.position().X-from.X, min(before.X, block.velocity().X)*dt-0.5)
			for _, b := range all {
				s.atMost("a box's depth in the block", overlap(b, block), 25) // at 50 it would come out of the far side
			}
		}
		s.atMost("the rise of energy", energy.rise, 0.001*energy.inPlay)
	}
}

func TestACharacterComesToRestUnderARoofThatCloses(t *testing.T) {
	for _, degrees := range []float64{1, 2, 5, 15, 40} {
		for _, shape := range []physics.Shape{heroBox, physics.Capsule(12, 24)} {
			s, slope := asWritten.scene(t, earth), math.Tan(degrees*math.Pi/180)
			s.floor()
			s.add(archetypes.Ground(must(physics.Polygon(vec(0, -24-106*slope), vec(120, -24+14*slope), vec(120, -200), vec(0, -200)))), 0, 0)
			hero := s.add(archetypes.Player(shape), 0, -12)
			components.Character.Get(hero.entry()).Move = 1
			s.run(120)
			at := hero.position()
			s.near("where it stops", at.X, 100, 6+0.25/slope)
			s.run(120, func() { s.nearVec(fmt.Sprint("its place at ", degrees, "°"), hero.position(), at, 0.1) })
		}
	}
}

func TestAnyLightBodyCarriesAFarHeavierOne(t *testing.T) {
	for _, kind := range []string{"hinged", "welded", "hanging", "character"} {
		for _, ratio := range []float64{30, 1e3, 1e4} {
			s := asWritten.scene(t, earth)
			s.floor()
			archetype := archetypes.Rigid(physics.Box(32, 24), weighing(1))
			if kind == "character" {
				archetype = archetypes.Player(physics.Box(32, 24), weighing(1))
			}
			top := -24.0
			if kind == "hanging" {
				top = -60
			}
			light := s.add(archetype, 0, top+12)
			other := s.add(archetypes.Rigid(physics.Box(24, 10), weighing(1)), 50, -5)
			switch kind {
			case "hinged":
				s.join(archetypes.Hinge(light.entity(), other.entity(), vec(30, -5)))
			case "welded":
				s.join(archetypes.Weld(light.entity(), other.entity(), vec(30, -5)))
			case "hanging":
				s.join(archetypes.Rod(donburi.Null, light.entity(), vec(-60, -200), vec(-16, top)))
				s.join(archetypes.Rod(donburi.Null, light.entity(), vec(60, -200), vec(16, top)))
			}
			heavy := s.add(archetypes.Rigid(physics.Box(24, 24), weighing(ratio)), 0, top-12-30)
			s.run(60, func() {
				s.atMost(fmt.Sprint("how far ", ratio, " sinks on the ", kind), heavy.position().Y-(top-12), 2)
			})
			s.sleepsBy(600, light, heavy)
			s.nearVec("the heavy box", heavy.position(), vec(0, top-12), 1)
		}
	}
}

func TestNoRockBreaksThroughABridge(t *testing.T) {
	for seed := range count(60) {
		s, d := asWritten.scene(t, earth), seeded(seed)
		hinges := s.bridge(d.between(0, 40))
		mass := math.Pow(10, d.between(2, 4))
		rock := s.add(archetypes.Rigid(d.convex(d.between(20, 50)), weighing(mass), moving(0, d.between(1000, 5000))), d.between(100, 350), -100)
		s.run(20, func() {
			at := rock.position()
			s.require(at.Y < 250 || at.X < 50 || at.X > 400, "seed %d: it is at %v", seed, at)
			for _, hinge := range hinges {
				s.atMost("a gap", hinge.gap(), 10)
			}
		})
	}
}

func TestAStackFallsAtOnceWhenItsSupportGoes(t *testing.T) {
	for _, rate := range []float64{60, 144, 240, 1000} {
		for _, how := range []string{"remove", "move", "lowest"} {
			s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
			ledge := s.rect(-100, 0, 100, 20)
			crates := s.stack(8, 32, 0)
			s.runUntilAsleep(crates...)
			switch how {
			case "remove":
				ledge.remove()
			case "move":
				ledge.setPosition(1000, 0)
			case "lowest":
				crates[0].remove()
			}
			s.tick()
			for _, crate := range crates[1:] {
				s.near(fmt.Sprint("a crate's speed at ", rate, " Hz after ", how), crate.velocity().Y, gravity/rate, 0.25*gravity/rate+0.5) // the stack also expands
			}
		}
	}
}

func TestAWhipNeverGainsEnergy(t *testing.T) {
	overSeeds(t, 20, func(t *testing.T, seed int) {
		s, d := asWritten.scene(t, sleepless), seeded(seed)
		last, spin, taper := donburi.Null, d.between(5, 80), d.between(0.4, 1.2)
		var links []*body
		for i := range 2 + d.IntN(14) {
			x := 16 * float64(i)
			link := s.add(archetypes.Rigid(physics.Box(16, 3), ghostly, weighing(math.Pow(taper, float64(i))), spinning(spin), moving(0, spin*(x+8)*d.Float64())), x+8, 0)
			if i > 0 || seed%2 == 0 {
				s.join([]archetypes.Joint{
					archetypes.Hinge(last, link.entity(), vec(x, 0)), archetypes.Rod(last, link.entity(), vec(x-3, 0), vec(x+3, 0)),
					archetypes.Rope(last, link.entity(), vec(x-3, 0), vec(x+3, 0), 12),
				}[seed%3])
			}
			last, links = link.entity(), append(links, link)
		}
		energy := newLedger(gravity, links)
		s.run(120, energy.note)
		s.atMost("the rise of energy", energy.rise/energy.inPlay, 0.01)
	})
}
