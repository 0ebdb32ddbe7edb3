package systems_test

// Contact events, what touches now, and the tick's statistics.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestABounceIsABeginAndAnEndThatDescribeIt(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		wall := s.rect(17, -100, 30, 100)
		ball := s.add(archetypes.Rigid(physics.Circle(5), surface(0, 0.5), weighing(2), moving(300, 100)), 0, 0)
		s.run(2)
		s.expectNoEvents()
		events := s.tick()
		s.require(len(events) == 2 && events[0].Kind == systems.ContactBegan && events[1].Kind == systems.ContactEnded, "the events are %+v", events)
		s.require(events[0].A == events[1].A && events[0].B == events[1].B, "the end swaps A and B: %+v", events)
		hit := s.expect(1, systems.ContactBegan, ball, wall)[0]
		s.near("Time", hit.Time, 0.04-2*dt, 1e-9)
		s.nearVec("Point", hit.Point, vec(17, 4), exact)
		s.nearVec("Normal", hit.Normal, vec(1, 0), exact)
		s.near("Speed", hit.Speed, 300, exact)
		s.near("Impulse", hit.Impulse, 2*1.5*300, exact)
		s.require(len(ball.touching()) == 0, "it still touches %+v", ball.touching())
		s.require(len(s.tick()) == 0, "the events outlived their tick")
	})
}

func TestARestIsOneBeginAndItsEndComesOnLeaving(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, cfg := range []systems.Config{earth, sleepless} {
			s := w.scene(t, cfg)
			floor := s.floor()
			crate := s.add(archetypes.Rigid(physics.Box(20, 20), weighing(3)), 0, -110)
			s.run(300)
			landing, speed := s.expect(1, systems.ContactBegan, crate, floor)[0], math.Sqrt(2*gravity*100)
			s.near("the time", landing.when, speed/gravity, exact)
			s.near("Speed", landing.Speed, speed, 1e-4)
			s.near("Impulse", landing.Impulse, 3*speed, 0.01*3*speed)
			s.nearVec("Normal", landing.Normal, vec(0, 1), exact)
			s.expect(0, systems.ContactEnded)
			crate.setVelocity(0, -300)
			s.tick()
			s.expect(1, systems.ContactEnded, crate, floor)
		}
	})
}

func TestEventsComeInOrderOfTime(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		d, s := seeded(3), w.scene(t, earth)
		s.room(300, 300, 10)
		s.add(archetypes.Trigger(physics.Circle(60)), 0, 0)
		for i := range 36 {
			a := archetypes.Rigid(d.convex(12), surface(0.2, d.between(0.5, 1)), moving(d.between(-900, 900), d.between(-900, 900)))
			s.add(a, float64(i%6)*40-100, float64(i/6)*40-100)
		}
		for range 120 {
			last := 0.0
			for _, e := range s.tick() {
				s.atLeast("an event's Time", e.Time, last)
				last = e.Time
			}
			s.atMost("the last event's Time", last, dt+1e-12)
		}
		s.atLeast("the number of events", float64(len(s.log)), 500)
	})
}

func TestOtherNamesThePartner(t *testing.T) {
	world := newGame().World
	a, b, c := world.Create(components.Position), world.Create(components.Position), world.Create(components.Position)
	event := systems.Event{Kind: systems.ContactBegan, A: a, B: b}
	for _, pair := range [][2]donburi.Entity{{a, b}, {b, a}} {
		if other, ok := event.Other(pair[0]); !ok || other != pair[1] {
			t.Errorf("Other(%v) = %v, %t, want %v", pair[0], other, ok, pair[1])
		}
	}
	if _, ok := event.Other(c); ok {
		t.Error("Other knows a partner for a stranger")
	}
}

func TestMatchOrdersTheEntitiesByComponentAndSkipsTheRemoved(t *testing.T) {
	world := donburi.NewWorld()
	red, blue := donburi.NewTag("Red"), donburi.NewTag("Blue")
	gone := world.Create(red)
	world.Remove(gone)
	r, b, both := world.Create(red), world.Create(blue), world.Create(red, blue) // r takes over gone's id
	for name, c := range map[string]struct {
		a, b          donburi.Entity
		first, second donburi.IComponentType
		want          [2]donburi.Entity
	}{
		"in order":       {r, b, red, blue, [2]donburi.Entity{r, b}},
		"swapped":        {b, r, red, blue, [2]donburi.Entity{r, b}},
		"any partner":    {b, r, red, nil, [2]donburi.Entity{r, b}},
		"either way":     {both, r, red, red, [2]donburi.Entity{both, r}},
		"one has both":   {both, r, red, blue, [2]donburi.Entity{r, both}},
		"only one fits":  {a: r, b: b, first: red, second: red},
		"a removed one":  {a: gone, b: b, first: red, second: blue},
		"with no second": {a: r, b: donburi.Null, first: red},
	} {
		var got [2]donburi.Entity
		if first, second, ok := (systems.Event{A: c.a, B: c.b}).Match(world, c.first, c.second); ok {
			got = [2]donburi.Entity{first.Entity(), second.Entity()}
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEventKindsPrintTheirNames(t *testing.T) {
	got := fmt.Sprint(systems.ContactBegan, systems.ContactEnded, systems.SensorEntered, systems.SensorExited)
	if want := "ContactBegan ContactEnded SensorEntered SensorExited"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTouchingListsWhatABodyTouchesWithTheLoad(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, cfg := range []systems.Config{earth, sleepless} {
			s := w.scene(t, cfg)
			floor := s.floor()
			crates := s.stack(2, 20, 0, weighing(3))
			s.rect(10.5, -15, 30, -5) // near, and not touching
			zone := s.add(archetypes.Trigger(physics.Circle(4)), 0, -10)
			s.run(180)
			list := systems.Touching(s.world, crates[0].entity(), make([]systems.Contact, 1))
			s.require(len(list) == 4, "Touching gave %+v, want three appended", list)
			with := func(other *body) systems.Contact {
				i := slices.IndexFunc(list, func(c systems.Contact) bool { return c.A == crates[0].entity() && c.B == other.entity() })
				s.require(i > 0 && list[i].Sensor == (other == zone), "no right contact with the body from %v in %+v", other.start, list)
				return list[i]
			}
			with(zone)
			s.nearVec("the normal toward the floor", with(floor).Normal, vec(0, 1), 1e-3)
			s.nearVec("the normal toward the upper crate", with(crates[1]).Normal, vec(0, -1), 1e-3)
			s.near("the load on the floor", with(floor).Force, 6*gravity, 0.02*6*gravity)
			s.near("the load from above", with(crates[1]).Force, 3*gravity, 0.02*3*gravity)
			s.require(len(floor.touching()) == 1 && len(zone.touching()) == 1, "the floor touches %+v and the zone %+v", floor.touching(), zone.touching())
			s.require(len(systems.Touching(s.world, donburi.Null, nil)) == 0, "the null entity touches something")
		}
	})
}

func TestStatsSumEnergyAndMomentum(t *testing.T) {
	s := asWritten.scene(t, earth)
	bodies := []*body{
		s.add(archetypes.Rigid(physics.Box(20, 10).Offset(5, 5), weighing(2), moving(30, -200), spinning(3)), 100, 50),
		s.add(archetypes.Rigid(physics.Circle(4), moving(-70, 10), spinning(-1)), -300, 20),
	}
	s.tick()
	energy := systems.Stats(s.world).Energy
	s.run(60, func() {
		stats := systems.Stats(s.world)
		s.require(stats.Tick == uint64(s.ticks) && stats.Bodies == 2 && stats.Awake == 2 &&
			stats.Pairs+stats.Contacts+stats.Joints+stats.Impacts+stats.Parked == 0, "Stats gave %+v", stats)
		linear, angular := momenta(bodies...)
		s.nearVec("Momentum", stats.Momentum, linear, exact)
		s.near("AngularMomentum", stats.AngularMomentum, angular, 1e-9*math.Abs(angular))
		s.near("KineticEnergy", stats.KineticEnergy, kineticEnergy(bodies...), 1e-4)
		s.near("the sum of the energies", stats.KineticEnergy+stats.PotentialEnergy, stats.Energy, 1e-4)
		s.near("Energy", stats.Energy, energy, 1e-4)
	})
}

func TestStatsCountContactsImpactsAndSleepers(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	crates := s.stack(3, 20, 0)
	s.run(5)
	stats := systems.Stats(s.world)
	s.require(stats.Awake == 3 && stats.Contacts == 3 && stats.Pairs >= 3 && stats.Impacts == 0, "with a stack, Stats gave %+v", stats)
	s.runUntilAsleep(crates...)
	s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(0, 600)), 200, -10)
	s.tick()
	stats = systems.Stats(s.world)
	s.require(stats.Awake == 1 && stats.Impacts == 1 && stats.Parked == 0, "with a bounce, Stats gave %+v", stats)
	s.tick()
	s.require(systems.Stats(s.world).Impacts == 0, "an impact is counted on the next tick too")
}

func TestABodyWithTooManyImpactsIsParkedAndStaysInside(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.room(10.1, 100, 2, elastic)
		ball := s.add(archetypes.Rigid(physics.Circle(5), elastic, moving(1e6, 0)), 0, 0)
		s.run(10, func() {
			s.atLeast("Parked", float64(systems.Stats(s.world).Parked), 1)
			s.nearVec("position", ball.position(), vec(0, 0), 0.05+exact)
			s.near("speed", ball.velocity().Length(), 1e6, 1e-3)
		})
	})
}

func TestPublishedEventsArriveOnceInTheirTickAndNeverPileUp(t *testing.T) {
	published := events.NewEventType[systems.Event]()
	s := asWritten.scene(t, earth, append(slices.Clip(sixSystems), systems.PublishEvents(published))...)
	s.floor(elastic)
	s.add(archetypes.Trigger(physics.Circle(2)), 0, -10)
	s.add(archetypes.Rigid(physics.Circle(2), elastic), 0, -20)
	s.run(120) // with no subscriber

	var got []systems.Event
	published.Subscribe(s.world, func(w donburi.World, event systems.Event) {
		got = append(got, event)
		archetypes.Particle().Spawn(w, 0, 0)
	})
	published.ProcessEvents(s.world)
	s.require(len(s.log) > 10 && len(got) == 0, "of %d events, %d were left in the queue", len(s.log), len(got))
	total := 0
	s.run(120, func() {
		s.require(slices.Equal(got, systems.Events(s.world)), "got %+v, want %+v", got, systems.Events(s.world))
		total, got = total+len(got), got[:0]
	})
	s.atLeast("the events", float64(total), 10)
	expectPanic(t, func() { systems.PublishEvents(nil) }, "NewEventType")
}
