package systems_test

// The components that spread a body's mass and limit its motion.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func locked(x, y bool) archetypes.Option {
	return archetypes.Set(components.Lock, components.LockData{X: x, Y: y})
}
func limited(speed float64) archetypes.Option { return archetypes.Set(components.SpeedLimit, speed) }
func dense(density float64) archetypes.Option { return archetypes.Set(components.Density, density) }

func TestAWeightedToyRightsItselfWithThePeriodOfTheory(t *testing.T) {
	const radius, low, mass, inertia, tilt = 20.0, 8.0, 3.0, 500.0, 0.08
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		toy := s.add(archetypes.Rigid(physics.Circle(radius), weighing(mass), turned(tilt),
			archetypes.Set(components.CenterOfMass, vec(0, low)), archetypes.Set(components.Inertia, inertia)), 0, -radius)
		var crossings []float64
		last := tilt
		s.run(400, func() {
			if now := toy.angle(); last > 0 && now <= 0 {
				crossings = append(crossings, s.now-dt*now/(now-last))
			}
			last = toy.angle()
		})
		want := 2 * math.Pi * math.Sqrt((inertia+mass*(radius-low)*(radius-low))/(mass*gravity*low))
		s.near("the period", (crossings[3]-crossings[0])/3, want, 0.01*want)
		t.Logf("period %g, theory %g", (crossings[3]-crossings[0])/3, want)
		s.runRestored(2)
	})
}

func TestDensityCountsWhereMassIsZero(t *testing.T) {
	s := asWritten.scene(t, space)
	box := physics.Box(10, 20)
	for want, b := range map[float64]*body{
		50: s.add(archetypes.Rigid(box, dense(0.25)), 0, 0), 7: s.add(archetypes.Rigid(box, dense(0.25), weighing(7)), 100, 0),
		200: s.add(archetypes.Rigid(box, dense(0)), 200, 0),
	} {
		systems.ApplyForce(b.entry(), vec(0, want*60))
		s.tick()
		s.near("the speed", b.velocity().Y, 1, 1e-12)
		s.near("the inertia", b.whole().Inertia, want*500/12, 1e-9)
	}
}

func TestALockedAxisDoesNotMoveByOneBit(t *testing.T) {
	for _, lock := range []components.LockData{{X: true}, {Y: true}, {X: true, Y: true}} {
		s, d := asWritten.scene(t, systems.Config{Gravity: vec(200, gravity)}), seeded(3)
		s.room(200, 200, 20)
		var held []*body
		for i, kind := range []archetypes.Archetype{
			archetypes.Rigid(physics.Box(30, 10)), archetypes.Body(physics.Circle(8)), archetypes.Player(heroBox), archetypes.Platform(physics.Box(8, 8), accelerating(1, 1)),
		} {
			held = append(held, s.add(kind.With(locked(lock.X, lock.Y), moving(7, -9)), float64(40*i)-60.1, float64(30*i)-30.3))
		}
		for range 20 {
			s.add(archetypes.Rigid(d.convex(10), surface(0.5, 0.5), moving(d.between(-900, 900), d.between(-900, 900))), d.between(-80, 80), d.between(-80, 80))
		}
		components.Character.Get(held[2].entry()).Move = 1
		s.run(120, func() {
			for _, b := range held {
				p, v := b.position(), b.velocity()
				s.require((!lock.X || p.X == b.start.X && v.X == 0) && (!lock.Y || p.Y == b.start.Y && v.Y == 0), "%+v: a body from %v is at %v with %v", lock, b.start, p, v)
			}
		})
		s.runRestored(3)
		s.require(systems.Stats(s.world).Joints == 0, "a lock counts as a joint")
	}
}

func TestALockedBodyFliesExactlyAndIsAWallAlongItsLock(t *testing.T) {
	s := asWritten.scene(t, earth)
	paddle := s.add(archetypes.Body(physics.Box(10, 4000), locked(true, false), elastic, weighing(1), moving(0, -300)), 100, 0)
	ball := s.add(archetypes.Body(physics.Circle(5), elastic, weighing(50), moving(70, 0)), 0, 0)
	s.run(60)
	s.nearVec("the paddle", paddle.position(), parabola(vec(100, 0), vec(0, -300), vec(0, gravity), 1), 1e-9)
	s.run(30)
	s.near("the ball's speed", ball.velocity().X, -70, 1e-4)
	paddle.setPosition(300, 0)
	s.runRestored(2)
	s.near("the teleported paddle", paddle.position().X, 300, 0)
	paddle.entry().RemoveComponent(components.Lock)
	paddle.setVelocity(60, 0)
	s.runRestored(2)
	s.near("the freed paddle", paddle.position().X, 302, exact)
}

func TestALockedBodyCarriesALoadAndSleeps(t *testing.T) {
	s := asWritten.scene(t, earth)
	shelf := s.add(archetypes.Body(physics.Box(100, 10), locked(false, true), weighing(1)), 0, 5)
	crates := s.stack(3, 20, 0)
	s.runUntilAsleep(append(crates, shelf)...)
	s.near("the lowest crate", crates[0].position().Y, -10, 0.25)
	s.expectNoAllocations(func() { shelf.setVelocity(5, 0) })
}

func TestNoBodyEndsATickBeyondItsSpeedLimit(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.rect(500, 0, 5000, 100, slick)
	faller := s.add(archetypes.Body(physics.Circle(5), limited(200)), 0, 0)
	thrown := s.add(archetypes.Body(physics.Circle(5), limited(200), moving(-900, -700)), -100, 0)
	slider := s.add(archetypes.Body(physics.Box(10, 10), slick, limited(200)), 700, -5)
	struck := s.add(archetypes.Body(physics.Box(10, 10), slick, limited(200)), 3000, -5)
	s.add(archetypes.Body(physics.Box(10, 10), elastic, moving(900, 0)), 2900, -5)
	systems.Refresh(s.world)
	arc := systems.Predict(s.world, systems.LaunchOf(thrown.entry()), 2)
	s.tick()
	slider.setVelocity(500, 0)
	s.run(59, func() { s.atMost("the top speed", topSpeed(faller, thrown, slider, struck), 200+1e-9) })
	s.near("the faller", faller.position().Y, 200-200*200/(2*gravity), 0.05)
	s.near("the slider's speed", slider.velocity().X, 200, 0.01)
	s.nearVec("the predicted place", arc.At(1), thrown.position(), exact)
	s.runRestored(2)
}

func TestADisabledBodyIsOutOfTheSimulationWithAllElseKept(t *testing.T) {
	s := asWritten.scene(t, earth)
	ball := s.add(archetypes.Rigid(physics.Circle(5), moving(30, 0)), 0, 50)
	rod := archetypes.Rod(donburi.Null, ball.entity(), vec(0, 0), vec(0, 50)).Spawn(s.world)
	s.run(5)
	ball.entry().AddComponent(components.Disabled)
	before := ball.bits()
	s.runRestored(5)
	found := systems.OverlapPoint(s.world, ball.position(), systems.Filter{}, nil)
	s.require(ball.bits() == before && len(found) == 0 && !components.Joint.Get(rod).Broken, "it has moved, is found, or has lost its joint")
	ball.entry().RemoveComponent(components.Disabled)
	s.runRestored(30)
	s.near("the rod", ball.position().Length(), 50, 0.01)
	rod.AddComponent(components.Disabled)
	s.runRestored(30)
	s.atLeast("the distance with no rod", ball.position().Length(), 100)
	s.expectNoEvents()
}

// expectBadValue checks that an entity with an option is reported once for a component, and skipped.
func expectBadValue(t *testing.T, component string, kind archetypes.Archetype) {
	t.Helper()
	s, faults := faultyScene(t, earth)
	s.add(kind, 0, 0)
	s.run(3)
	s.require(len(*faults) == 1 && (*faults)[0].Component == component && systems.Stats(s.world).Bodies == 0, "%s: the faults are %v", component, *faults)
}

func TestBadMassAndMotionValuesAreReported(t *testing.T) {
	crate := archetypes.Rigid(physics.Box(10, 10))
	for _, x := range []float64{math.NaN(), -1e300} {
		expectBadValue(t, "CenterOfMass", crate.With(archetypes.Set(components.CenterOfMass, vec(x, 0))))
		expectBadValue(t, "Inertia", crate.With(archetypes.Set(components.Inertia, x)))
		expectBadValue(t, "Density", crate.With(dense(x)))
		expectBadValue(t, "SpeedLimit", crate.With(limited(x)))
	}
}
