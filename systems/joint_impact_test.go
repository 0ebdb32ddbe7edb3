package systems_test

// Jointed bodies that hit things.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAnImpactMeetsTheMassBehindAJoint(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		// The two discs on the rod weigh what the ball does, so it stops dead.
		s := w.scene(t, space)
		ball, near, far := s.disc(4, -100, 0, elastic, moving(300, 0)), s.disc(1, 0, 0, elastic), s.disc(3, 60, 0)
		s.join(archetypes.Rod(near.entity(), far.entity(), s.at(0, 0), s.at(60, 0)))
		s.run(30)
		s.nearVec("the ball's velocity", ball.velocity(), vec(0, 0), 0.5)
		s.nearVec("the far disc's", far.velocity(), vec(300, 0), 0.5)

		// A hinged bar struck at r has the mass I/r².
		s = w.scene(t, space)
		ball = s.disc(2, -100, 80, elastic, moving(300, 0))
		bar := s.add(archetypes.Rigid(physics.Box(4, 100), weighing(6), elastic), 0, 50)
		s.join(archetypes.Hinge(donburi.Null, bar.entity(), s.at(0, 0)))
		s.run(25)
		mass := 6 * ((4*4+100*100)/12.0 + 50*50) / (80 * 80)
		s.near("the ball's speed", ball.velocity().X, 300*(2-mass)/(2+mass), 0.5)
		s.near("the bar's spin", bar.spin(), -300*2*2/(2+mass)/80, 0.01)
	})
}

func TestALimitThatIsReachedIsAWallToAnImpact(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, c := range []struct{ from, after float64 }{{-1, -300}, {1, 0}} {
			s := w.scene(t, space)
			ball, sled := s.disc(1, 100*c.from, 0, elastic, moving(-300*c.from, 0)), s.disc(1, 0, 0, elastic)
			s.join(archetypes.Slider(donburi.Null, sled.entity(), s.at(0, 0), s.direction(vec(1, 0))).WithLimit(-500, 0))
			s.run(30)
			s.near("the ball's speed", ball.velocity().X, c.after, 0.5)
		}
	})
}

func TestACradleSendsOutAsManyBallsAsCameIn(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for lifted := 1; lifted <= 3; lifted++ {
			s, balls := w.scene(t, earth), []*body(nil)
			for i := range 5 {
				top, down := vec(20*float64(i), 0), vec(0, 200)
				if i < lifted {
					down = down.Rotate(0.5)
				}
				at := top.Add(down)
				balls = append(balls, s.disc(1, at.X, at.Y, elastic))
				s.join(archetypes.Rod(donburi.Null, balls[i].entity(), s.toWorld(top), s.toWorld(at)))
			}
			period := 2 * math.Pi * math.Sqrt(200/gravity) * (1 + 0.5*0.5/16)
			s.run(int(math.Round(2.5 * period / dt)))
			for i, ball := range balls {
				want := 0.0
				if i >= 5-lifted {
					want = 200 * math.Sin(0.5)
				}
				s.near("a ball's swing", ball.position().X-20*float64(i), want, 2)
			}
		}
	})
}

func TestAFlipperNeverPassesThroughTheBall(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 150 {
			s, d := w.scene(t, earth), seeded(seed)
			flipper := s.add(archetypes.Rigid(physics.Capsule(80, 6).Offset(40, 0), weighing(d.between(0.5, 10)), turned(0.5)), 0, 0)
			reach, speed := d.between(20, 60), d.between(0, 4000)
			ball := s.add(archetypes.Rigid(physics.Circle(4), weighing(1), moving(0, speed), surface(0.2, max(0, d.between(-0.8, 0.8)))), reach, -d.between(0, 60)-10)
			low, high := min(0, s.handed(-1)), max(0, s.handed(-1))
			hinge := s.join(archetypes.Hinge(donburi.Null, flipper.entity(), s.at(0, 0)).WithLimit(low, high).WithMotor(s.handed(-d.between(20, 60)), 1e9))
			for range 20 {
				s.tick()
				own := ball.position().Rotate(-flipper.angle())
				if own.X < 0 || own.X > 77 {
					break
				}
				s.require(own.Y < -3, "seed %d: the ball is at %v on the flipper", seed, own)
				s.require(hinge.gap() < 4, "seed %d: the hinge is %g apart", seed, hinge.gap())
			}
		}
	})
}

func TestJointedBodiesDoNotTunnel(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 60 {
			s, d := w.scene(t, earth), seeded(seed)
			s.rect(200, -1e5, 202, 1e5)
			velocity, links := vec(d.between(1e3, 3e4), 0).Rotate(d.between(-0.5, 0.5)), []*body(nil)
			for i := range 4 {
				x := 12 * float64(i)
				links = append(links, s.add(archetypes.Rigid(physics.Box(12, 3), moving(velocity.X, velocity.Y)), x, 0))
				if i > 0 {
					s.join(archetypes.Hinge(links[i-1].entity(), links[i].entity(), s.at(x-6, 0)))
				}
			}
			// A body that a joint drags at the wall stays on its side, too.
			dragged := s.disc(1, 100, -500)
			target := s.join(archetypes.Target(dragged.entity(), s.at(100, -500), 0).WithSpring(d.between(0, 30), 1))
			s.tick()
			target.joint().AnchorA = s.at(d.between(300, 3000), -500)
			s.run(30, func() {
				for _, b := range append(links, dragged) {
					s.require(b.position().X < 200, "seed %d: a body is at %v", seed, b.position())
				}
			})
		}
	})
}

func TestJointedBodiesCollideOnlyIfAsked(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		floor, ball := s.floor(), s.disc(1, 0, -10)
		j := s.join(archetypes.Rope(floor.entity(), ball.entity(), s.at(0, 0), s.at(0, -10), 50).WithCollision())
		s.runUntilAsleep(ball)
		s.near("the ball's height", ball.position().Y, -10, 0.25)
		j.joint().Collide = false
		s.run(60)
		s.near("the ball's height", ball.position().Y, 50, 0.05)
		s.expect(1, systems.ContactEnded, ball, floor)
		j.remove()
		s.tick()
		s.expect(2, systems.ContactBegan, ball, floor)
	})
}

// bridge adds 15 planks of mass 1 that sag between (0, 0) and (450, 0). Its first and last hinges push on the planks.
func (s *scene) bridge(sag float64) (hinges []*body) {
	pin := func(i int) physics.Vec2 { return vec(30*float64(i), sag*(1-(float64(i)/7.5-1)*(float64(i)/7.5-1))) }
	last := donburi.Null
	for i := range 15 {
		middle, span := pin(i).Lerp(pin(i+1), 0.5), pin(i+1).Sub(pin(i))
		plank := s.add(archetypes.Rigid(physics.Box(span.Length(), 6), weighing(1), turned(span.Angle())), middle.X, middle.Y).entity()
		hinges, last = append(hinges, s.join(archetypes.Hinge(last, plank, s.toWorld(pin(i))))), plank
	}
	return append(hinges, s.join(archetypes.Hinge(donburi.Null, last, s.toWorld(pin(15)))))
}

func TestABridgeCarriesAHeavyCrate(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, sag := range []float64{0, 30} {
			s := w.scene(t, earth)
			hinges := s.bridge(sag)
			s.add(archetypes.Rigid(physics.Box(40, 40), weighing(50)), 200, -100)
			s.tick()
			start, load := systems.Stats(s.world).Energy+50*gravity, 0.0 // with a lift of 1 to spare
			s.run(300, func() { s.atMost("the energy", systems.Stats(s.world).Energy, start) })
			s.run(120, func() {
				load += (hinges[0].joint().Force.Y + hinges[15].joint().Force.Y) / 120
				for _, h := range hinges {
					s.atMost("a gap", h.gap(), 1)
				}
			})
			s.near("the mean load on the banks", load, -65*gravity, 0.01*65*gravity)
		}
	})
}

func TestAHeavyBodyDoesNotBreakThroughABridge(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 30 {
			s, d := w.scene(t, earth), seeded(seed)
			s.bridge(d.between(0, 40))
			rock := s.add(archetypes.Rigid(d.convex(20), weighing(d.between(1, 50)), moving(0, d.between(0, 3000))), d.between(100, 350), -100)
			s.run(40, func() {
				at := rock.position()
				s.require(at.Y < 100 || at.X < 50 || at.X > 400, "seed %d: it is at %v", seed, at)
			})
		}
	})
}
