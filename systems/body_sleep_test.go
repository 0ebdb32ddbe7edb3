package systems_test

// Sleep saves work and is otherwise invisible.

import (
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestASettledStackSleepsStillAndSilent(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		crates := s.stack(5, 32, 0)
		s.runUntilAsleep(crates...)
		top, before := crates[4], crates[4].bits()
		s.log = nil
		s.run(300, func() { s.require(top.asleep() && top.bits() == before, "the top crate stirred") })
		s.nearVec("its velocity", top.velocity(), vec(0, 0), 0)
		s.nearVec("its position", top.position(), top.start, 1)
		s.expectNoEvents()
	})
}

func TestNoSleepKeepsEverythingAwake(t *testing.T) {
	s := asWritten.scene(t, sleepless)
	s.floor()
	crate := s.stack(1, 32, 0)[0]
	s.run(600, func() { s.require(!crate.asleep(), "it sleeps") })
	s.near("y", crate.position().Y, -16, 0.1)
}

func TestAHitWakesItsIslandAndNoOther(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		struck, other := s.stack(3, 32, 0), s.stack(3, 32, -300)
		s.runUntilAsleep(slices.Concat(struck, other)...)
		s.add(archetypes.Rigid(physics.Circle(10), weighing(2000), moving(900, 0)), -35, -16)
		s.tick()
		for i := range 3 {
			s.require(!struck[i].asleep(), "crate %d of the struck stack sleeps on", i)
			s.require(other[i].asleep(), "crate %d of the other stack woke", i)
		}
		s.atLeast("the struck crate's speed", struck[0].velocity().X, 100)
	})
}

func TestASleeperTakesAHitAsIfAwake(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor(slick)
		crate := archetypes.Body(physics.Box(20, 20), elastic)
		row := []*body{s.add(crate, 0, -10), s.add(crate, 30, -10)}
		s.runUntilAsleep(row...)
		// In one tick the striker crosses 10 to the first, which crosses 10 to the second.
		striker := s.add(crate.With(moving(3000, 0)), -30, row[0].position().Y)
		s.tick()
		s.nearVec("the striker", striker.position(), vec(-20, -10), 0.1)
		s.nearVec("the first", row[0].position(), vec(10, -10), 0.1)
		s.nearVec("the second", row[1].position(), vec(60, -10), 0.1)
	})
}

func TestAForceMovesASleeperOnTheFirstTick(t *testing.T) {
	for name, push := range map[string]func(b *body, force physics.Vec2){
		"Force":        func(b *body, force physics.Vec2) { write(b, components.Force, force) },
		"ApplyForce":   func(b *body, force physics.Vec2) { systems.ApplyForce(b.entry(), force) },
		"Acceleration": func(b *body, force physics.Vec2) { write(b, components.Acceleration, force.Scale(0.5)) },
	} {
		t.Run(name, func(t *testing.T) {
			everyVariant(t, func(t *testing.T, w variant) {
				for _, force := range []float64{200, 1} {
					s := w.scene(t, earth)
					s.floor()
					crate := s.add(archetypes.Rigid(physics.Box(20, 20), slick, weighing(2)), 0, -10)
					s.runUntilAsleep(crate)
					from := crate.position().X
					for tick := range 60 {
						push(crate, s.direction(vec(force, 0)))
						if s.tick(); tick == 0 {
							s.atLeast("the first tick's travel", crate.position().X-from, force/2*dt*dt/4)
						}
					}
					s.near("the travel", crate.position().X-from, force/4, 0.01)
				}
			})
		})
	}
}

func TestASleeperWakesForWhateverWouldMoveIt(t *testing.T) {
	for _, c := range []struct {
		name string
		edit func(*scene, *body)
		rise float64 // the speed upward after one tick
	}{
		{"velocity", func(_ *scene, b *body) { b.setVelocity(0, -300) }, 300 - gravity*dt},
		{"an impulse", func(_ *scene, b *body) { systems.ApplyImpulse(b.entry(), vec(0, -600)) }, 300 - gravity*dt},
		{"gravity scale", func(_ *scene, b *body) { write(b, components.GravityScale, -1) }, gravity * dt},
		{"SetGravity", func(s *scene, _ *body) { systems.SetGravity(s.world, vec(0, -gravity)) }, gravity * dt},
		{"Configure", func(s *scene, _ *body) { systems.Configure(s.world, systems.Config{Gravity: vec(0, -gravity)}) }, gravity * dt},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := asWritten.scene(t, earth)
			s.floor()
			crate := s.stack(1, 20, 0, weighing(2))[0]
			s.runUntilAsleep(crate)
			c.edit(s, crate)
			s.tick()
			s.require(!crate.asleep(), "it sleeps on")
			s.nearVec("velocity", crate.velocity(), vec(0, -c.rise), 0.1*c.rise)
		})
	}
}

func TestSlowBodiesInEmptySpaceNeverStop(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, slow := range []float64{1, 0.001} {
			s := w.scene(t, space)
			drifter := s.add(archetypes.Rigid(heroBox, moving(slow, 0)), 0, 0)
			spinner := s.add(archetypes.Rigid(heroBox, spinning(slow/100)), 0, 100)
			pushed := s.add(archetypes.Rigid(heroBox, accelerating(slow/100, 0)), 0, 200)
			s.run(1200)
			s.nearVec("the drifter", drifter.position(), vec(20*slow, 0), exact)
			s.near("the spinner's angle", spinner.angle(), slow/5, exact)
			s.nearVec("the pushed body", pushed.position(), vec(2*slow, 200), exact)
		}
	})
}

func TestARiderStaysWithASlowPlatformAndWakesWhenOneStarts(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, v := range []physics.Vec2{vec(0.2, 0), vec(0, 0.2), vec(0, -0.2)} {
			s := w.scene(t, earth)
			lift := s.add(archetypes.Platform(physics.Box(100, 10)), 0, 5)
			crate := s.stack(1, 20, 0)[0]
			s.runUntilAsleep(crate)
			lift.setVelocity(v.X, v.Y)
			s.run(600)
			s.nearVec("the crate", crate.position(), crate.start.AddScaled(v, 10), 0.1)
		}
	})
}

func TestASleeperCarriesWhatIsSetOnItFromTheFirstTick(t *testing.T) {
	s := asWritten.scene(t, earth)
	plank := s.add(archetypes.Body(physics.Box(200, 10), weighing(2), archetypes.Set(components.GravityScale, 0)), 0, 5)
	s.runUntilAsleep(plank)
	load := archetypes.Body(physics.Box(20, 20), weighing(1))
	left, right := s.add(load, -50, -10), s.add(load, 50, -10)
	s.run(1)
	s.near("the momentum", 2*plank.velocity().Y+left.velocity().Y+right.velocity().Y, 2*earth.Gravity.Y/60, 1e-4)
}
