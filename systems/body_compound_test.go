package systems_test

// Shapes of several parts: compounds, outlines and chains.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestATableStandsOnItsLegsAsOneContact(t *testing.T) {
	leg := physics.Box(6, 30)
	table := must(physics.Compound(physics.Box(80, 6).Offset(0, -33), leg.Offset(-37, -15), leg.Offset(37, -15)))
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		floor := s.floor()
		stool := s.rect(-20, -20, 20, 0)
		b := s.add(archetypes.Rigid(table), 0, -40)
		vase := s.add(archetypes.Rigid(physics.Box(10, 10)), 25, -120)
		s.runUntilAsleep(b, vase)
		s.nearVec("the table", b.position(), vec(0, 0), 0.25)
		s.near("its angle", b.angle(), 0, 0.005)
		s.nearVec("the vase", vase.position(), vec(25, -41), 0.5)
		s.expect(0, systems.ContactBegan, b, stool)
		s.require(len(s.events(systems.ContactBegan, b, floor))-len(s.events(systems.ContactEnded, b, floor)) == 1, "the events are %+v", s.log)
	})
}

func TestAHitOnOnePartMovesTheWholeCompound(t *testing.T) {
	end := physics.Circle(5)
	dumbbell := must(physics.Compound(end.Offset(0, -20), end.Offset(0, 20)))
	everyVariant(t, func(t *testing.T, w variant) {
		shoot := func(y float64) (s *scene, target, ball *body) {
			s = w.scene(t, space)
			target = s.add(archetypes.Rigid(dumbbell, elastic, weighing(2)), 0, 0)
			ball = s.add(archetypes.Rigid(physics.Circle(2), elastic, weighing(1), moving(600, 0)), -24, y)
			s.run(3)
			return s, target, ball
		}
		const inertia = 2 * (5*5/2.0 + 20*20)
		const impulse = 2 * 600 / (1 + 0.5 + 20*20/inertia)
		s, target, ball := shoot(20)
		s.nearVec("its velocity", target.velocity(), vec(impulse/2, 0), exact)
		s.near("its spin", target.spin(), -20*impulse/inertia, exact)
		s.nearVec("the ball's velocity", ball.velocity(), vec(600-impulse, 0), exact)

		s, _, ball = shoot(0)
		s.nearVec("a ball through the gap", ball.position(), vec(6, 0), exact)
		s.expectNoEvents()
	})
}

func TestAConcaveCupHoldsWhatFallsIn(t *testing.T) {
	cup := must(physics.Outline(vec(-30, -50), vec(-24, -50), vec(-24, -6), vec(24, -6), vec(24, -50), vec(30, -50), vec(30, 0), vec(-30, 0)))
	everyVariant(t, func(t *testing.T, w variant) {
		for _, a := range []archetypes.Archetype{archetypes.Ground(cup), archetypes.Rigid(cup)} {
			for _, speed := range []float64{0, 20000} {
				s := w.scene(t, earth)
				s.floor()
				s.add(a, 0, 0)
				ball := s.add(archetypes.Rigid(physics.Circle(5), moving(0, speed)), 3, -150)
				s.run(120)
				s.near("y", ball.position().Y, -11, 0.25)
				s.near("x", ball.position().X, 0, 19.25)
			}
		}
	})
}

func TestALoopHoldsAFastBall(t *testing.T) {
	corners := make([]physics.Vec2, 12)
	for i := range corners {
		corners[i] = vec(100, 0).Rotate(float64(i) * math.Pi / 6)
	}
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.add(archetypes.Ground(must(physics.Loop(corners...))), 0, 0)
		ball := s.add(archetypes.Rigid(physics.Circle(3), elastic, moving(3000, 4000)), 20, -7)
		s.run(1200, func() {
			s.atMost("the distance from the middle", ball.position().Length(), 97)
			s.near("speed", ball.velocity().Length(), 5000, exact)
		})
		s.atLeast("the number of bounces", float64(len(s.events(systems.ContactBegan))), 500)
	})
}

func TestAChainIsSolidFromBothSides(t *testing.T) {
	chain := must(physics.Chain(vec(-40, 0), vec(0, 0), vec(40, 0), vec(80, 30)))
	everyVariant(t, func(t *testing.T, w variant) {
		for _, side := range []float64{-1, 1} {
			for _, x := range []float64{-20, 0, 0.5} { // on a link, on a join and beside one
				s := w.scene(t, space)
				s.add(archetypes.Ground(chain), 0, 0)
				ball := s.add(archetypes.Rigid(physics.Circle(3), elastic, moving(0, -side*6000)), x, side*33)
				s.tick()
				s.nearVec("position", ball.position(), vec(x, side*73), exact)
				s.expect(1, systems.ContactBegan)
			}
		}
	})
}

func TestABallRollsThroughAChainValleyAndUpTheFarSide(t *testing.T) {
	const links, radius = 90, 200
	points := make([]physics.Vec2, links+1)
	for i := range points {
		points[i] = vec(radius, 0).Rotate(float64(i) * math.Pi / links)
	}
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.add(archetypes.Ground(must(physics.Chain(points...))), 0, 0)
		from := vec(radius-10.1, 0).Rotate(math.Pi / 6)
		ball := s.add(archetypes.Rigid(physics.Circle(10), slick), from.X, from.Y)
		highest := math.Inf(1)
		s.run(110, func() {
			s.near("the distance from the middle", ball.position().Length(), radius-10, 0.5)
			if ball.position().X < 0 {
				highest = min(highest, ball.position().Y)
			}
		})
		// Each of some 60 joins turns it by 2°, and so takes at most sin²2° of its energy.
		fall := radius - 10 - from.Y
		s.near("the share of its height regained", (radius-10-highest)/fall, 0.95, 0.05)
	})
}
