package systems_test

// Whatever a game does to components and entities, the next tick obeys.

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestSleepersFallAtOnceWhenTheirSupportGoes(t *testing.T) {
	for name, edit := range map[string]func(ledge, lowest *body){
		"the ledge is removed":      func(ledge, _ *body) { ledge.remove() },
		"the ledge loses its Shape": func(ledge, _ *body) { ledge.entry().RemoveComponent(components.Shape) },
		"the ledge is moved":        func(ledge, _ *body) { ledge.setPosition(500, 5) },
		"its Position is replaced": func(ledge, _ *body) {
			elsewhere := ledge.scene.toWorld(vec(500, 5))
			components.Position.Set(ledge.entry(), &elsewhere)
		},
		"its Shape is replaced":       func(ledge, _ *body) { write(ledge, components.Shape, physics.Circle(1).Offset(0, 200)) },
		"it becomes a sensor":         func(ledge, _ *body) { ledge.entry().AddComponent(components.Sensor) },
		"it ignores their layer":      func(ledge, _ *body) { write(ledge, components.Layers, components.LayersData{Ignore: 1}) },
		"the lowest crate is removed": func(_, lowest *body) { lowest.remove() },
	} {
		t.Run(name, func(t *testing.T) {
			everyVariant(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth)
				ledge := s.rect(-50, 0, 50, 10)
				crates := s.stack(5, 32, 0)
				s.runUntilAsleep(crates...)
				edit(ledge, crates[0])
				if !s.world.Valid(crates[0].entity()) {
					crates = crates[1:]
				}
				s.tick()
				for _, crate := range crates {
					s.require(!crate.asleep(), "the crate from %v sleeps on", crate.start)
					s.near("a crate's speed", crate.velocity().Y, gravity*dt, gravity*dt/2)
				}
				s.run(9)
				for _, crate := range crates {
					s.nearVec("a crate", crate.position(), parabola(crate.start, vec(0, 0), earth.Gravity, 10*dt), 2)
				}
			})
		})
	}
}

func TestAReusedIDInheritsNothing(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, cfg := range []systems.Config{earth, sleepless} {
			for _, inPlace := range []bool{false, true} {
				s := w.scene(t, cfg)
				floor := s.floor()
				crate := archetypes.Rigid(physics.Box(20, 20))
				old := s.add(crate, 0, -10)
				s.run(120)
				at := old.position()
				if !inPlace {
					at.Y -= 500
				}
				old.remove()
				heir := s.add(crate, at.X, at.Y)
				s.require(heir.entity().Id() == old.entity().Id(), "the id was not reused")
				s.require(len(heir.touching()) == 0 && !heir.asleep(), "the newcomer has a past")
				s.log = nil
				s.tick()
				s.expect(1, systems.ContactEnded, old, floor)
				s.run(10)
				s.expect(1, systems.ContactEnded)
				s.require(len(old.touching()) == 0, "the old entity touches %+v", old.touching())
				if inPlace {
					s.expect(1, systems.ContactBegan, heir, floor)
				} else {
					s.expect(0, systems.ContactBegan)
					s.nearVec("the newcomer", heir.position(), parabola(at, vec(0, 0), earth.Gravity, 11*dt), exact)
				}
			}
		}
	})
}

func TestATeleportHitsNothingOnTheWay(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, ticks := range []int{5, 180} { // awake and asleep
			s := w.scene(t, earth)
			floor := s.floor()
			s.rect(100, -500, 116, 0)
			s.add(archetypes.Trigger(physics.Circle(30)), 200, -50)
			hero := s.add(archetypes.Body(heroBox), 0, -12)
			s.run(ticks)
			s.log = nil
			v := hero.velocity()
			hero.setPosition(300, -100)
			s.tick()
			s.nearVec("position", hero.position(), parabola(vec(300, -100), v, earth.Gravity, dt), exact)
			s.expect(1, systems.ContactEnded, hero, floor)
			s.require(len(s.log) == 1, "the events are %+v", s.log)
		}
	})
}

func TestABodyChangesItsKindWithItsComponents(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		b := s.add(archetypes.Body(physics.Box(20, 20), moving(10, 0)), 0, -2000)
		s.run(30)
		at, v := parabola(b.start, vec(10, 0), earth.Gravity, 0.5), vec(10, gravity/2)

		b.entry().AddComponent(components.Static)
		s.run(30)
		s.nearVec("while static, position", b.position(), at, exact)

		b.entry().RemoveComponent(components.Static)
		b.entry().RemoveComponent(components.Mass)
		b.setVelocity(v.X, v.Y)
		s.run(30)
		at = at.AddScaled(v, 0.5)
		s.nearVec("while kinematic, position", b.position(), at, exact)

		b.entry().AddComponent(components.Mass)
		s.run(30)
		s.nearVec("dynamic again, position", b.position(), parabola(at, v, earth.Gravity, 0.5), exact)

		s.runUntilAsleep(b)
		write(b, components.Shape, physics.Box(20, 8))
		s.run(60)
		s.near("with a lower shape, y", b.position().Y, -4, 0.1)
	})
}

// A meeting is a begin that has had no end yet.
type meeting struct {
	low, high donburi.Entity
	sensor    bool
}

func meetingOf(a, b donburi.Entity, sensor bool) meeting {
	return meeting{min(a, b), max(a, b), sensor}
}

// randomEditor edits a scene at random.
type randomEditor struct {
	random
	scene  *scene
	bodies []*body
}

func (m *randomEditor) spawn() {
	shape := m.convex(m.between(8, 30))
	kinds := []archetypes.Archetype{
		archetypes.Rigid(shape), archetypes.Rigid(shape), archetypes.Body(shape), archetypes.Ground(shape),
		archetypes.Platform(shape, moving(m.between(-50, 50), 0)), archetypes.Trigger(shape), archetypes.Particle(),
	}
	m.bodies = append(m.bodies, m.scene.add(kinds[m.IntN(len(kinds))], m.between(-120, 120), m.between(-120, 120)))
}

func (m *randomEditor) edit(b *body) {
	switch m.IntN(13) {
	case 0:
		b.remove()
		m.bodies = slices.DeleteFunc(m.bodies, func(other *body) bool { return other == b })
		m.spawn()
	case 1, 2:
		editComponent(m, b, components.Position, m.scene.toWorld(vec(m.between(-120, 120), m.between(-120, 120))))
	case 3:
		editComponent(m, b, components.Velocity, vec(m.between(-900, 900), m.between(-900, 900)))
	case 4:
		editComponent(m, b, components.Shape, m.convex(m.between(8, 30)))
	case 5:
		editComponent(m, b, components.Mass, float64(m.IntN(4))*300)
	case 6:
		editComponent(m, b, components.Rotation, m.between(-7, 7))
	case 7:
		editComponent(m, b, components.AngularVelocity, m.between(-10, 10))
	case 8:
		editComponent(m, b, components.Material, physics.Material{Friction: m.Float64(), Restitution: m.Float64()})
	case 9:
		editComponent(m, b, components.Layers, components.LayersData{In: m.Uint64N(4), Ignore: 2 * m.Uint64N(2), Group: m.Int64N(3)})
	case 10:
		editComponent(m, b, components.OneWay, components.OneWayData{Side: vec(1, 0).Rotate(m.between(0, 7))})
	default:
		tag := []donburi.IComponentType{components.Static, components.Sensor}[m.IntN(2)]
		if b.entry().RemoveComponent(tag); m.IntN(4) == 0 {
			b.entry().AddComponent(tag)
		}
	}
}

// editComponent removes, replaces or writes a component.
func editComponent[T any](m *randomEditor, b *body, c *donburi.ComponentType[T], value T) {
	switch choice := m.IntN(6); {
	case choice == 0 && len(b.entry().Archetype().ComponentTypes()) > 1:
		b.entry().RemoveComponent(c)
	case choice < 3:
		b.entry().AddComponent(c)
		c.Set(b.entry(), &value)
	default:
		write(b, c, value)
	}
}

func TestUnderRandomEditsEveryBeginHasOneEnd(t *testing.T) {
	for seed := range 12 {
		s := []variant{asWritten, {shift: farAway}}[seed%2].scene(t, earth)
		walls := s.room(300, 300, 50)
		m := &randomEditor{random: seeded(seed), scene: s}
		for range 30 {
			m.spawn()
		}
		open := map[meeting]bool{}
		tick := func() {
			for _, e := range s.tick() {
				begins := e.Kind == systems.ContactBegan || e.Kind == systems.SensorEntered
				key := meetingOf(e.A, e.B, e.Kind == systems.SensorEntered || e.Kind == systems.SensorExited)
				s.require(open[key] != begins, "seed %d: %+v comes out of turn", seed, e)
				s.require(!begins || s.world.Valid(e.A) && s.world.Valid(e.B), "seed %d: %+v names a removed entity", seed, e)
				if delete(open, key); begins {
					open[key] = true
				}
			}
			ends := 0
			for _, b := range slices.Concat(m.bodies, walls) {
				for _, c := range b.touching() {
					s.require(open[meetingOf(c.A, c.B, c.Sensor)], "seed %d: %+v has not begun", seed, c)
					ends++
				}
			}
			s.require(ends == 2*len(open), "seed %d: Touching lists %d ends of %d meetings", seed, ends, len(open))
		}
		for range 300 {
			tick()
			events := systems.Events(s.world)
			copied := slices.Clone(events)
			for _, e := range events {
				if i := slices.IndexFunc(m.bodies, func(b *body) bool { return b.entity() == e.B }); i >= 0 && m.IntN(4) == 0 {
					m.edit(m.bodies[i])
				}
			}
			s.require(slices.Equal(events, copied), "seed %d: edits changed the events being read", seed)
			for range 2 {
				m.edit(m.bodies[m.IntN(len(m.bodies))])
			}
		}
		s.atLeast("the number of events", float64(len(s.log)), 200)
		for _, b := range m.bodies {
			b.remove()
		}
		m.bodies = nil
		tick()
		s.require(len(open) == 0, "seed %d: these never ended: %v", seed, open)
	}
}
