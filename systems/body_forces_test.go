package systems_test

// Accelerations, forces, impulses and damping.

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

func TestAccelerationsAddUp(t *testing.T) {
	force := archetypes.Set(components.Force, vec(120, -40))
	scale := func(x float64) archetypes.Option { return archetypes.Set(components.GravityScale, x) }
	ball := archetypes.Rigid(physics.Circle(5), weighing(4))
	for _, c := range []struct {
		name      string
		archetype archetypes.Archetype
		want      physics.Vec2
	}{
		{"its own", ball.With(accelerating(50, -80)), vec(50, 900)},
		{"its own, without mass", archetypes.Archetype{}.With(accelerating(50, -80)), vec(50, -80)},
		{"its own, when kinematic", archetypes.Platform(heroBox, accelerating(50, -80)), vec(50, -80)},
		{"a force", ball.With(force), vec(30, 970)},
		{"a force without mass", archetypes.Platform(heroBox, force), vec(0, 0)},
		{"the default gravity scale", ball.With(archetypes.Tag(components.GravityScale)), vec(0, 980)},
		{"no gravity", ball.With(scale(0)), vec(0, 0)},
		{"reversed gravity", ball.With(scale(-2)), vec(0, -1960)},
		{"all at once", ball.With(scale(0.5), force, accelerating(50, -80)), vec(80, 400)},
	} {
		t.Run(c.name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				for _, rate := range tickRates {
					s := w.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
					b := s.add(c.archetype.With(moving(7, -9)), 1, 2)
					s.run(int(2 * rate))
					s.nearVec("position", b.position(), parabola(b.start, vec(7, -9), c.want, 2), exact)
					s.nearVec("velocity", b.velocity(), vec(7, -9).AddScaled(c.want, 2), exact)
				}
			})
		})
	}
}

func TestImpulsesAndOneTickForcesFollowNewton(t *testing.T) {
	const mass, inertia = 3, 3 * (40*40 + 20*20) / 12.0
	// The centre of mass is at (110, 50), so the point's arm is (20, -10).
	push, point := vec(60, 90), vec(130, 40)
	const moment = 20*90 + 10*60
	for _, c := range []struct {
		name             string
		apply            func(*scene, *donburi.Entry)
		linear, angular  float64 // the shares of push and moment that arrive as momentum
		firstTickAverage float64 // the share of the final velocity that the first tick travels at
	}{
		{"ApplyImpulse", func(s *scene, e *donburi.Entry) { systems.ApplyImpulse(e, s.direction(push)) }, 1, 0, 1},
		{"ApplyImpulseAt", func(s *scene, e *donburi.Entry) { systems.ApplyImpulseAt(e, s.direction(push), s.toWorld(point)) }, 1, 1, 1},
		{"ApplyAngularImpulse", func(s *scene, e *donburi.Entry) { systems.ApplyAngularImpulse(e, s.handed(moment)) }, 0, 1, 1},
		{"ApplyForce", func(s *scene, e *donburi.Entry) { systems.ApplyForce(e, s.direction(push)) }, dt, 0, 0.5},
		{"ApplyForceAt", func(s *scene, e *donburi.Entry) { systems.ApplyForceAt(e, s.direction(push), s.toWorld(point)) }, dt, dt, 0.5},
	} {
		t.Run(c.name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				for _, ticksBefore := range []int{0, 1, 200} { // new, awake, and perhaps asleep
					s := w.scene(t, space)
					b := s.add(archetypes.Rigid(physics.Box(40, 20).Offset(10, 0), weighing(mass)), 100, 50)
					wall := s.rect(1000, 0, 1010, 10)
					lift := s.add(archetypes.Platform(heroBox), -1000, 0)
					s.run(ticksBefore)
					for _, target := range []*body{b, b, wall, lift} {
						c.apply(s, target.entry())
					}
					s.run(10)
					velocity, spin := push.Scale(2*c.linear/mass), 2*c.angular*moment/inertia
					seconds := (9 + c.firstTickAverage) * dt
					s.nearVec("velocity", b.velocity(), velocity, exact)
					s.near("spin", b.spin(), spin, exact)
					s.nearVec("the centre", b.mechanics().Center, vec(110, 50).AddScaled(velocity, seconds), exact)
					s.near("angle", b.angle(), spin*seconds, exact)
					s.nearVec("the static body", wall.position(), wall.start, 0)
					s.nearVec("the kinematic body", lift.position(), lift.start, 0)
				}
			})
		})
	}
}

func TestAForceIsNotInheritedWithAnEntityID(t *testing.T) {
	s := asWritten.scene(t, space)
	old := s.add(archetypes.Body(heroBox), 0, 0)
	s.tick()
	systems.ApplyForce(old.entry(), vec(1e5, 0))
	old.remove()
	heir := s.add(archetypes.Body(heroBox), 0, 0)
	s.run(2)
	s.nearVec("velocity", heir.velocity(), vec(0, 0), 0)
}

func TestDampingIsExponentialAtAnyTickRate(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, rate := range tickRates {
			for _, k := range []components.DampingData{{Linear: 0.5, Angular: 2}, {Linear: 2}, {Angular: 0.5}, {Linear: 500, Angular: 500}} {
				s := w.scene(t, systems.Config{TickRate: rate, NoSleep: true})
				b := s.add(archetypes.Rigid(heroBox, moving(300, -400), spinning(8), archetypes.Set(components.Damping, k)), 0, 0)
				what := fmt.Sprintf("at %g Hz with %+v, ", rate, k)
				s.run(int(rate), func() {
					s.nearVec(what+"velocity", b.velocity(), vec(300, -400).Scale(math.Exp(-k.Linear*s.now)), exact)
					s.near(what+"spin", b.spin(), 8*math.Exp(-k.Angular*s.now), exact)
				})
				if k.Linear > 0 && k.Linear < rate {
					want := vec(300, -400).Scale((1 - math.Exp(-k.Linear)) / k.Linear)
					s.nearVec(what+"position", b.position(), want, 0.01*want.Length())
				}
			}
		}
	})
}

func TestADampedFallReachesItsTerminalSpeed(t *testing.T) {
	s := asWritten.scene(t, earth)
	b := s.add(archetypes.Body(heroBox, archetypes.Set(components.Damping, components.DampingData{Linear: 2})), 0, 0)
	s.run(600)
	s.nearVec("velocity", b.velocity(), vec(0, gravity/2), 0.02*gravity/2)
}

func TestGravityCanChangeWhileTheGameRuns(t *testing.T) {
	s := asWritten.scene(t, earth)
	b := s.add(archetypes.Particle(), 0, 0)
	s.run(60)
	systems.SetGravity(s.world, vec(100, -50))
	s.run(60)
	s.nearVec("position", b.position(), parabola(vec(0, gravity/2), vec(0, gravity), vec(100, -50), 1), exact)
	s.nearVec("the setting", systems.Settings(s.world).Gravity, vec(100, -50), 0)
}

func TestARadialImpulseFallsOffWithDistanceAndActsOnTheNearestPoint(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s, ball := w.scene(t, space), archetypes.Rigid(physics.Circle(10), weighing(2))
		near, far, outside := s.add(ball, 35, 0), s.add(ball, -51, 68), s.add(ball, 0, -110.5)
		plank := s.add(archetypes.Rigid(physics.Box(60, 10), weighing(2)), 20, -55)
		covering, spark := s.add(ball, 0, 3), s.add(archetypes.Particle(weighing(2)), -50, 0)
		ignored := s.add(ball.With(archetypes.Set(components.Layers, components.LayersData{In: 2})), 0, 40)
		skipped, lift := s.add(ball, -30, -20), s.add(archetypes.Platform(heroBox), 40, 40)
		s.refresh()
		systems.ApplyRadialImpulse(s.world, s.toWorld(vec(0, 0)), 100, 200, systems.Filter{Ignore: 2, Skip: skipped.entity()})
		for b, want := range map[*body]physics.Vec2{
			near: vec(75, 0), far: vec(-15, 20), plank: vec(0, -50), covering: vec(0, 100), spark: vec(-50, 0), outside: {}, ignored: {}, skipped: {}, lift: {},
		} {
			s.nearVec("the velocity", b.velocity(), want, 1e-5)
		}
		s.near("the plank's spin", plank.spin(), 20*100/(2*(60*60+10*10)/12.0), 1e-5)
		s.near("the ball's spin", far.spin(), 0, 1e-5)
	})
}

func TestARadialImpulseWakesSleepers(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	crate := s.add(archetypes.Body(heroBox, weighing(1)), 0, -12)
	s.runUntilAsleep(crate)
	systems.ApplyRadialImpulse(s.world, crate.position().Add(vec(0, -62)), 100, -600, noFilter)
	s.tick()
	s.nearVec("the velocity", crate.velocity(), vec(0, -300+gravity*dt), 0.01)
}
