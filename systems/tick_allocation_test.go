package systems_test

// A warm tick allocates nothing.

import (
	"runtime"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// allocations calls work once to warm it up, and returns the total of the allocations in some more
// calls. testing.AllocsPerRun rounds their mean down, so it forgives up to one less than the calls.
func allocations(calls int, work func()) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	work()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range calls {
		work()
	}
	runtime.ReadMemStats(&after)
	return float64(after.Mallocs - before.Mallocs)
}

func TestAWarmTickDoesNotAllocate(t *testing.T) {
	for name, cfg := range map[string]systems.Config{"with sleep": earth, "without": sleepless} {
		t.Run(name, func(t *testing.T) {
			s := asWritten.scene(t, cfg)
			s.rect(-1000, 0, -16, 16)
			s.tileMap(nil, "####################")
			s.stack(6, 20, -500)
			crate := s.stack(3, 20, 40)[0]
			s.add(archetypes.Trigger(physics.Circle(10)), 200, -50)
			s.add(archetypes.Rigid(physics.Circle(5), elastic), 200, -100)
			s.add(archetypes.Rigid(physics.Box(10, 10), elastic), -200, -70)
			s.add(archetypes.Platform(physics.Box(60, 4), spinning(2)), -800, -200)
			s.add(archetypes.Particle(), 0, 0)
			hopper := s.add(archetypes.Body(heroBox), 280, -12)
			s.spawn()
			contacts, events := make([]systems.Contact, 0, 64), 0
			play := func() {
				for tick := range 240 {
					if tick == 0 {
						components.Velocity.SetValue(hopper.entry(), vec(0, -300))
					}
					s.game.Update()
					events += len(systems.Events(s.world)) + systems.Stats(s.world).Parked
					contacts = systems.Touching(s.world, crate.entity(), contacts[:0])
				}
			}
			for range 8 { // until every buffer has met its busiest tick
				play()
			}
			events = 0
			s.near("the allocations in 480 ticks", allocations(2, play), 0, 0)
			s.atLeast("the number of events", float64(events), 30)
		})
	}
}

func TestAWarmTickOfManyImpactsDoesNotAllocate(t *testing.T) {
	d, s := seeded(1), asWritten.scene(t, space)
	s.room(600, 600, 20, elastic)
	for i := range 400 {
		s.add(archetypes.Rigid(physics.Circle(d.between(3, 8)), elastic, moving(d.between(-200, 200), d.between(-200, 200))),
			float64(i%20)*30-285, float64(i/20)*30-285)
	}
	s.run(300)
	s.atLeast("the number of events", float64(len(s.log)), 1000)
	s.near("the allocations in 100 ticks", allocations(100, s.game.Update), 0, 0)
}
