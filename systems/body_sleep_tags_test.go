package systems_test

// Bodies that start asleep, and bodies that never sleep.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	startAsleep = archetypes.Tag(components.StartAsleep)
	neverSleep  = archetypes.Tag(components.NeverSleep)
)

// staysAsleep runs some ticks, and fails if a body wakes, moves by a bit or gives a tick any work.
func (s *scene) staysAsleep(ticks int, bodies ...*body) {
	s.t.Helper()
	var before [][6]uint64
	for _, b := range bodies {
		before = append(before, b.bits())
	}
	s.run(ticks, func() {
		for i, b := range bodies {
			s.require(b.asleep() && b.bits() == before[i], "body %d has woken, and is at %v", i, b.position())
		}
	})
	stats := systems.Stats(s.world)
	s.require(stats.Awake == 0 && stats.Pairs == 0, "the sleepers cost work: %+v", stats)
}

func (s *scene) allAwake(bodies ...*body) {
	s.t.Helper()
	for i, b := range bodies {
		s.require(!b.asleep(), "body %d is asleep", i)
	}
}

// hingedRow adds bars that are hinged end to end, from the origin to the right, and to the world at the origin.
func (s *scene) hingedRow(count int, options ...archetypes.Option) (bars []*body) {
	for i := range count {
		bars = append(bars, s.add(archetypes.Rigid(physics.Box(30, 4), options...), 20+40*float64(i), 0))
	}
	previous := donburi.Null
	for i, bar := range bars {
		archetypes.Hinge(previous, bar.entity(), s.toWorld(vec(40*float64(i), 0))).Spawn(s.world)
		previous = bar.entity()
	}
	return bars
}

func TestAStackSpawnedAsleepStaysPutAndWakesAsOne(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, disturb := range []func(*scene, *body){
			func(_ *scene, b *body) { b.setVelocity(1, 0) },
			func(_ *scene, b *body) { systems.ApplyForce(b.entry(), vec(0, 1)) },
			func(s *scene, b *body) { s.add(archetypes.Rigid(physics.Circle(2), moving(3000, 0)), -40, b.start.Y) },
		} {
			for _, gap := range []float64{0, 0.2, -3} {
				for _, grounded := range []bool{false, true} {
					s := w.scene(t, earth)
					if grounded {
						s.floor()
					}
					var crates []*body
					for i := range 5 {
						crate := archetypes.Rigid(physics.Box(20, 20), startAsleep, surface(0.6, float64(i%2)/2))
						crates = append(crates, s.add(crate, 0, -10-(20+gap)*float64(i)))
					}
					s.staysAsleep(40, crates...)
					disturb(s, crates[3])
					s.tick()
					s.allAwake(crates...)
				}
			}
		}
	})
}

func TestAStackSpawnedAsleepFallsOnItsParabolaWhenItsLedgeGoes(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.run(3)
		ledge, crates := s.floor(), s.stack(4, 20, 0, startAsleep)
		s.staysAsleep(10, crates...)
		s.expect(4, systems.ContactBegan)
		ledge.remove()
		s.run(30)
		for _, b := range crates {
			s.nearVec("position", b.position(), parabola(b.start, vec(0, 0), earth.Gravity, 0.5), 0.01)
		}
	})
}

func TestAJointedGroupSpawnedAsleepStaysPutAndWakesAsOne(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		bars := s.hingedRow(5, startAsleep)
		s.staysAsleep(40, bars...)
		bars[4].setVelocity(0, 1)
		s.tick()
		s.allAwake(bars...)
	})
}

func TestABodyThatCannotRestStartsAwake(t *testing.T) {
	s := asWritten.scene(t, earth)
	crate := archetypes.Rigid(physics.Box(20, 20), startAsleep)
	bars := s.hingedRow(3, startAsleep)
	weight, lift := s.add(archetypes.Rigid(physics.Circle(4)), 130, 0), s.add(archetypes.Platform(physics.Box(40, 4), moving(0, -10)), 500, 12)
	pushed, towed := s.add(crate, 400, 0), s.add(crate, 600, 0)
	others := []*body{s.add(crate.With(moving(1, 0)), 200, 0), s.add(crate.With(neverSleep), 300, 0), s.add(crate, 500, 0), pushed, towed}
	archetypes.Hinge(bars[2].entity(), weight.entity(), vec(120, 0)).Spawn(s.world)
	archetypes.Weld(lift.entity(), towed.entity(), vec(550, 0)).Spawn(s.world)
	systems.ApplyForce(pushed.entry(), vec(1, 0))
	s.tick()
	s.allAwake(append(others, bars...)...)
}

func TestNeverSleepKeepsOneIslandAwake(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		kept, other := s.stack(3, 20, 0), s.stack(3, 20, 100)
		s.runUntilAsleep(append(kept, other...)...)
		kept[2].entry().AddComponent(components.NeverSleep)
		s.run(120, func() {
			s.allAwake(kept...)
			s.require(other[0].asleep(), "the other stack has woken")
		})
		kept[2].entry().RemoveComponent(components.NeverSleep)
		s.runUntilAsleep(kept...)
	})
}

func TestTheSleepTagsSurviveASnapshot(t *testing.T) {
	for name, before := range map[string]func(*scene){
		"unread": func(*scene) {}, "refreshed": func(s *scene) { systems.Refresh(s.world) }, "simulated": func(s *scene) { s.run(5) },
	} {
		s, twin := asWritten.scene(t, earth), asWritten.scene(t, earth)
		s.rect(-500, 100, 500, 120)
		s.stack(3, 20, -100, startAsleep)
		s.add(archetypes.Rigid(physics.Box(20, 20), neverSleep), -300, 90)
		s.hingedRow(3, startAsleep)
		before(s)
		must(systems.Restore(twin.world, must(systems.Save(s.world, nil))))
		s.run(60, func() {
			twin.tick()
			s.require(systems.Hash(s.world) == systems.Hash(twin.world), "%s: the hashes differ", name)
			s.require(systems.Stats(twin.world).Awake == 1, "%s: %d bodies are awake, want 1", name, systems.Stats(twin.world).Awake)
		})
	}
}
