package systems_test

// Shapes that start apart never pass through each other.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// bulletVelocity is 1e3 to 1e5 long, and within 30° of +x.
func bulletVelocity(d random) physics.Vec2 {
	return vec(math.Pow(10, d.between(3, 5)), 0).Rotate(d.between(-math.Pi/6, math.Pi/6))
}

func TestNoBulletPassesAThinWallOrHasItsSpeedCapped(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 1000 {
			d := seeded(seed)
			v, distance := bulletVelocity(d), d.between(20, 120)
			label := fmt.Sprintf("seed %d: ", seed)
			for _, bounce := range []float64{0, 1} {
				s := w.scene(t, earth)
				s.rect(2, -5e4, 4, 5e4)
				bullet := s.add(archetypes.Rigid(physics.Circle(2), surface(0.6*(1-bounce), bounce), moving(v.X, v.Y)), -distance, 0)
				s.run(12, func() { s.atMost(label+"x", bullet.position().X, 0.5) })
				hits := s.events(systems.ContactBegan)
				s.require(len(hits) > 0, "%sit never hit", label)
				s.near(label+"the time of impact", hits[0].when, distance/v.X, 1e-9)
				s.near(label+"the closing speed", hits[0].Speed, v.X, 1e-9*v.X)
				if bounce == 1 {
					free := parabola(bullet.start, v, earth.Gravity, s.now)
					s.nearVec(label+"position", bullet.position(), vec(-free.X, free.Y), exact)
					s.nearVec(label+"velocity", bullet.velocity(), vec(-v.X, v.Y+gravity*s.now), exact)
				}
			}
		}
	})
}

func TestBulletsThatMeetHeadOnNeverPass(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 1000 {
			d := seeded(seed)
			v := bulletVelocity(d)
			along := v.Unit()
			back, from := along.Scale(-math.Pow(10, d.between(3, 5))), along.Scale(d.between(20, 120))
			label := fmt.Sprintf("seed %d: ", seed)
			for _, bounce := range []float64{0, 1} {
				s := w.scene(t, earth)
				bullet := archetypes.Rigid(physics.Circle(2), surface(0.6*(1-bounce), bounce))
				a := s.add(bullet.With(moving(v.X, v.Y)), 0, 0)
				b := s.add(bullet.With(moving(back.X, back.Y)), from.X, from.Y)
				s.run(6, func() { s.atLeast(label+"b's lead", b.position().Sub(a.position()).Dot(along), 3.5) })
				mean, closing := v.Lerp(back, 0.5).AddScaled(earth.Gravity, s.now), v.Sub(back)
				s.nearVec(label+"a's velocity", a.velocity(), mean.AddScaled(closing, -bounce/2), exact*closing.Length())
				s.nearVec(label+"b's velocity", b.velocity(), mean.AddScaled(closing, bounce/2), exact*closing.Length())
			}
		}
	})
}

func TestAFastBallStaysInItsRoomAndKeepsItsSpeed(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.room(320, 240, 4, elastic)
		ball := s.add(archetypes.Rigid(physics.Circle(4), elastic, moving(8000, 10000)), 11, -7)
		s.run(36000, func() {
			s.near("x", ball.position().X, 0, 156+exact)
			s.near("y", ball.position().Y, 0, 116+exact)
			s.near("speed", ball.velocity().Length(), math.Hypot(8000, 10000), exact)
			s.log = s.log[:0]
		})
		s.nearVec("the position after 600 s", ball.position(), vec(fold(11+8000*600, 156), fold(-7+10000*600, 116)), 0.01)
	})
}

// fold returns where a point that would be at x is, between mirrors at ±half.
func fold(x, half float64) float64 { return half - math.Abs(math.Mod(x+half, 4*half)-2*half) }

func TestABallNeverCrossesAMovingPaddle(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.room(320, 240, 4, elastic)
		ball := s.add(archetypes.Rigid(physics.Circle(4), elastic, moving(800, 1000)), 100, -7)
		paddle := s.add(archetypes.Platform(physics.Box(8, 60), elastic), -60, -45)
		hits := 0
		for tick := range 36000 {
			sign := float64(1 - tick/60%2*2)
			paddle.setVelocity(120*sign, 90*sign)
			// Between impacts the ball's path is straight, also as the paddle sees it.
			start := paddle.position()
			from := ball.position().Sub(start)
			flyTo := func(centre physics.Vec2, seconds float64) {
				to := centre.Sub(start.AddScaled(paddle.velocity(), seconds))
				for i, steps := 0.0, math.Ceil(from.Distance(to)/4)+1; i <= steps; i++ {
					p := from.Lerp(to, i/steps)
					s.atLeast("the distance from the paddle", vec(max(math.Abs(p.X)-4, 0), max(math.Abs(p.Y)-30, 0)).Length(), 3.5)
				}
				from = to
			}
			for _, e := range s.tick() {
				if e.Kind != systems.ContactBegan {
					continue
				}
				if e.A == ball.entity() {
					e.A, e.Normal = e.B, e.Normal.Neg()
				}
				if e.A == paddle.entity() {
					hits++
				}
				flyTo(e.Point.AddScaled(e.Normal, 4), e.Time)
			}
			flyTo(ball.position(), dt)
			s.near("x", ball.position().X, 0, 156.01)
			s.near("y", ball.position().Y, 0, 116.01)
			s.log = s.log[:0]
		}
		s.atLeast("the number of hits on the paddle", float64(hits), 100)
	})
}

func TestASpinningPlankHitsAPost(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, spin := range []float64{60, 20, 300} {
			for _, bearing := range []float64{0.5, 1.5, 2.5} {
				s := w.scene(t, space)
				plank := s.add(archetypes.Rigid(physics.Box(100, 2), spinning(spin)), 0, 0)
				at := vec(40, 0).Rotate(bearing)
				post := s.add(archetypes.Ground(physics.Circle(2)), at.X, at.Y)
				s.run(10, func() { s.atMost("overlap", overlap(plank, post), 0.5) })
				hits := s.events(systems.ContactBegan, plank, post)
				s.require(len(hits) > 0, "at %g rad/s it missed the post at %g", spin, bearing)
				s.near("the time of impact", hits[0].when, (bearing-math.Asin(3.0/40))/spin, exact)
				s.atMost("the spin afterwards", plank.spin(), 0.9*spin)
			}
		}
	})
}

func TestRandomFastBodiesStayInTheirRoomAndOutOfEachOther(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 24 {
			d, cfg := seeded(seed), []systems.Config{space, earth}[seed%2]
			s := w.scene(t, cfg)
			walls := s.room(300, 240, 2)
			var bodies []*body
			for i := range 12 {
				v := vec(d.between(200, 5000), 0).Rotate(d.between(0, 7))
				a := archetypes.Rigid(d.convex(d.between(8, 20)), moving(v.X, v.Y), turned(d.between(0, 7)),
					spinning(d.between(-30, 30)), surface(d.between(0, 0.8), []float64{0, 0.5, 0.9, 1}[d.IntN(4)]))
				bodies = append(bodies, s.add(a, float64(i%4)*70-105, float64(i/4)*70-70))
			}
			all, label := slices.Concat(bodies, walls), fmt.Sprintf("seed %d: ", seed)
			s.run(90, func() {
				for i, b := range bodies {
					s.near(label+"x", b.mechanics().Center.X, 0, 150)
					s.near(label+"y", b.mechanics().Center.Y, 0, 120)
					for _, other := range all[i+1:] {
						s.atMost(label+"overlap", overlap(b, other), 0.75) // as docs/limits.md promises
					}
				}
			})
			s.atLeast(label+"the number of hits", float64(len(s.events(systems.ContactBegan))), 12)
		}
	})
}

// In a corridor too narrow for two abreast, bodies can change order only by passing through each other.
func TestRandomFastBodiesInACorridorKeepTheirOrder(t *testing.T) {
	t.Parallel()
	shapes := []physics.Shape{
		physics.Circle(10), physics.Box(20, 20), physics.Capsule(28, 20), physics.RoundedBox(22, 20, 4),
		must(physics.Polygon(vec(12, 0), vec(6, 10), vec(-6, 10), vec(-12, 0), vec(-6, -10), vec(6, -10))),
	}
	twoVariants(t, func(t *testing.T, w variant) {
		for seed := range 24 {
			d, s := seeded(seed), w.scene(t, space)
			s.room(600, 34, 2)
			var bodies []*body
			for i := range 6 {
				a := archetypes.Rigid(shapes[d.IntN(len(shapes))], moving(d.between(-2e4, 2e4), d.between(-500, 500)),
					spinning(d.between(-30, 30)), weighing(d.between(1, 10)), surface(d.between(0, 0.5), d.between(0, 1)))
				bodies = append(bodies, s.add(a, float64(i)*100-250, 0))
			}
			label := fmt.Sprintf("seed %d: ", seed)
			s.run(45, func() {
				left := -300.0
				for _, b := range bodies {
					s.near(label+"y", b.position().Y, 0, 8.5)
					s.atLeast(label+"the lead over what is on the left", b.position().X-left, 8)
					left = b.position().X
				}
				s.atMost(label+"the last body's x", left, 292)
			})
			s.atLeast(label+"the number of hits", float64(len(s.events(systems.ContactBegan))), 5)
		}
	})
}

func TestBodiesThatSpinViolentlyHardlyOverlap(t *testing.T) {
	overSeeds(t, 60, func(t *testing.T, seed int) {
		s, d := asWritten.scene(t, []systems.Config{space, sleepless}[seed%2]), seeded(seed)
		walls := s.room(200, 160, 20)
		var bodies []*body
		limit := 0.75
		for i := range 1 + d.IntN(3) {
			long, short := d.between(20, 44), d.between(3, 10)
			shape := physics.Box(long, short)
			if d.IntN(2) == 0 {
				shape = must(physics.Compound(shape, physics.Box(short, long/2).Offset((long-short)/2, long/4+short/2)))
				limit = 2 // a corner is not stopped at a seam between parts until it meets an exposed face
			}
			bodies = append(bodies, s.add(archetypes.Rigid(shape, spinning(d.between(-100, 100)), moving(d.between(-4500, 4500), d.between(-4500, 4500)),
				surface(d.between(0, 0.8), d.between(0, 0.6)*float64(d.IntN(2)))), 64*float64(i-1), 0))
		}
		driven := bodies[0].velocity().Scale(float64(d.IntN(3) / 2))
		s.run(30, func() {
			for i, b := range bodies {
				for _, other := range append(walls, bodies[:i]...) {
					s.atMost("the overlap", overlap(b, other), limit)
				}
			}
			if driven != (physics.Vec2{}) {
				bodies[0].setVelocity(driven.X, driven.Y)
			}
		})
	})
}
